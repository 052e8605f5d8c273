import assert from "node:assert/strict";
import { open, pageTest, paste, shows } from "./support/harness.js";
import { analyse, answer, example, fill, press, row, section, unfold } from "./support/views.js";

/** @import { Page } from "playwright-core" */

/** @param {Page} page @param {string} title */
async function openExample(page, title) {
  await open(page, "view=manifest");
  await page.getByRole("combobox", { name: "Examples" }).selectOption(title);
}

pageTest("a quota that is too small says by how much, and its fix makes everything fit", async (page) => {
  await openExample(page, "A quota that is too small");
  await shows(answer(page), "Only 2 of 3 api pods start: requests.memory is 84Mi short.");
  await shows(section(page, "Findings"), "exceeded quota: team, requested: requests.memory=512Mi");
  const quota = section(page, "Under the quota");
  assert.deepEqual((await row(quota, "requests.memory")).slice(1), [
    "1536Mi (over the quota)",
    "3Gi (over the quota)",
    "1452Mi",
  ]);
  assert.deepEqual((await row(quota, "api")).slice(0, 3), ["2 of 3", "0", "requests.memory"]);
  await press(page, /^Raise the quota/);
  await shows(answer(page), /^Fits/);
});

pageTest("a stuck rollout is drawn under the quota's line, and follows the times", async (page) => {
  await openExample(page, "A rollout that gets stuck");
  await shows(answer(page), "the next rollout of api gets stuck: requests.memory is 256Mi short");
  const rollouts = section(page, "Rollouts");
  await shows(rollouts, "Quota: 3 pods");
  await rollouts.getByRole("img", { name: /at most 6 exist at once/ }).waitFor();
  await fill(page, { "Seconds to exit": "1" });
  await rollouts.getByRole("img", { name: /at most 5 exist at once/ }).waitFor();
});

pageTest("an injected value says where it comes from", async (page) => {
  await openExample(page, "Defaults from a LimitRange");
  await press(page, "worker", section(page, "Who takes what"));
  const sheet = page.getByRole("dialog", { name: "Deployment worker" });
  assert.deepEqual(await row(sheet, "worker"), ["injected0.1", "unbounded", "injected256Mi", "injected512Mi"]);
  await shows(sheet, /Injected by LimitRange defaults.*already run are untouched/);
});

pageTest("a live quota takes the manifest as new, as running, or as an upgrade", async (page) => {
  const [quota, api] = example("quota-exceeded").split("---\n");
  const live = `${quota.replace("1452Mi", "2Gi")}status:\n  used: {pods: "3", requests.cpu: 750m, requests.memory: 1536Mi}\n`;
  await open(page);
  await analyse(page, `${live}---\n${api}`);
  await shows(answer(page), /Only 1 of 3 api pods.*taken as new/);
  await press(page, "Already running");
  await shows(answer(page), "It starts, but a rollout of api is slow");
  await press(page, "An upgrade");
  await paste(page, api.replace("replicas: 3", "replicas: 2"), "Older manifest");
  await shows(answer(page), "the next rollout of api gets stuck");
});

pageTest("the suggested quota says why it is this large, and follows its choices", async (page) => {
  await open(page, "view=manifest");
  await shows(answer(page), "Suggested quota: 20 pods");
  await fill(page, { "Install into": "shop" });
  const policy = section(page, "Suggested quota");
  await shows(policy, /kind: ResourceQuota[^]*namespace: shop/);

  await unfold(page, "Why this much?");
  assert.deepEqual(await row(policy, "Replicas + surge"), ["13", "3.4", "5632Mi", "slow"]);
  assert.deepEqual(await row(policy, "With terminating pods"), ["19", "4.6", "7424Mi", "fits"]);

  await unfold(page, "Adjust");
  await fill(page, { "Workloads rolling at once": "1" });
  await shows(policy, "A quota of 17 pods");
  await policy.getByRole("checkbox", { name: "Add limits.cpu to the quota" }).check();
  await shows(policy, "That throttles api/api");
  await shows(policy.locator("pre"), "limits.cpu:");
});

pageTest("environments stand side by side, and stray objects can be sent to the one namespace", async (page) => {
  await openExample(page, "Dev, staging and prod");
  const environments = section(page, "Namespaces side by side");
  assert.deepEqual(await row(environments, "Memory request"), ["256Mi", "1Gi", "8Gi"]);
  assert.deepEqual(await row(environments, "Upgrade under its quota"), ["fits", "slow", "fits"]);

  await analyse(page, example("quota-exceeded").replace(/(name: api\n) {2}namespace: shop\n/, "$1"));
  await press(page, "Install into shop");
  await shows(answer(page), "Only 2 of 3 api pods start");
});
