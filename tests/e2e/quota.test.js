import assert from "node:assert/strict";
import { open, pageTest, paste, shows } from "./support/harness.js";
import { showSection } from "./support/sections.js";
import { analyse, answer, example, field, fill, press, row, section, unfold } from "./support/views.js";

pageTest("a quota that is too small says by how much, and its fix makes everything fit", async (page) => {
  await open(page, "example=quota-exceeded");
  await shows(answer(page), "Only 2 of 3 api pods start: requests.memory is 84Mi short.");
  await shows(await showSection(page, "Findings"), "exceeded quota: team, requested: requests.memory=512Mi");
  const quota = await showSection(page, "Quota");
  assert.deepEqual((await row(quota, "requests.memory")).slice(1), [
    "1.5Gi (over the quota)",
    "3Gi (over the quota)",
    "≈1.42Gi",
  ]);
  assert.deepEqual((await row(quota, "api")).slice(0, 3), ["2 of 3", "0", "requests.memory"]);
  await press(page, /^Raise the quota/, answer(page));
  await shows(answer(page), /^Fits/);
});

pageTest("a stuck rollout is drawn under the quota's line, and follows the times", async (page) => {
  await open(page, "example=stuck-rollout");
  await shows(answer(page), "The next rollout of api gets stuck: requests.memory is 256Mi short");
  const rollouts = await showSection(page, "Quota");
  await shows(rollouts, "Quota: 3 pods");
  await rollouts.getByRole("img", { name: /at most 6 exist at once/ }).waitFor();
  await fill(page, { "Seconds to exit": "1" });
  await rollouts.getByRole("img", { name: /at most 5 exist at once/ }).waitFor();
});

pageTest("an injected value says where it comes from", async (page) => {
  await open(page, "example=limit-range");
  await press(page, "worker", section(page, "Workloads"));
  const sheet = page.getByRole("dialog", { name: "Deployment worker" });
  assert.deepEqual(await row(sheet, "worker"), ["0.1 injected", "no limit", "256Mi injected", "512Mi injected"]);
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
  await shows(answer(page), "The next rollout of api gets stuck");
});

pageTest("the suggested quota says why it is this large, and follows its choices", async (page) => {
  await open(page, "example=shop");
  await shows(await showSection(page, "Quota"), "A quota of 20 pods");
  await fill(page, { Namespace: "shop" });
  const policy = section(page, "Suggested quota");
  await shows(policy, /kind: ResourceQuota[^]*namespace: shop/);

  await unfold(page, "Why this much?");
  assert.deepEqual(await row(policy, "Replicas + surge"), ["13", "3.4", "5.5Gi", "slow"]);
  assert.deepEqual(await row(policy, "With terminating pods"), ["19", "4.6", "7.25Gi", "fits"]);

  await unfold(page, "Adjust");
  await fill(page, { "Workloads rolling at once": "1" });
  await shows(policy, "A quota of 17 pods");
  await policy.getByRole("checkbox", { name: "Add limits.cpu to the quota" }).check();
  await shows(policy, "That throttles api/api");
  await shows(policy.locator("pre"), "limits.cpu:");
});

pageTest("environments stand side by side, and stray objects can be sent to the one namespace", async (page) => {
  await open(page, "example=environments");
  const environments = page.getByRole("group", { name: "Namespaces side by side" });
  assert.deepEqual(await row(environments, "Memory request"), ["256Mi", "1Gi", "8Gi"]);
  assert.deepEqual(await row(environments, "Upgrade under its quota"), ["fits", "slow", "fits"]);

  await analyse(page, example("quota-exceeded").replace(/(name: api\n) {2}namespace: shop\n/, "$1"));
  await press(page, "Use namespace shop");
  await shows(answer(page), "Only 2 of 3 api pods start");
});

pageTest("a field that does not parse gives no verdict, and keeps its text, its fold and the focus", async (page) => {
  await open(page, "example=stuck-rollout");
  const quota = await showSection(page, "Quota");
  await unfold(page, "Adjust");
  await fill(page, { "Default memory": "2 Gi" });
  await shows(answer(page), "No verdict yet: Default memory cannot be 2 Gi.");
  assert.equal(await answer(page).getByText("gets stuck").count(), 0);
  assert.equal(await quota.locator("pre").count(), 0);
  assert.equal(await field(page, "Default memory").and(page.locator(":focus")).inputValue(), "2 Gi");

  await press(page, "Export");
  await shows(page.getByRole("dialog"), "No verdict yet");
  assert.equal(await page.getByText("Download").count(), 0);
  await page.keyboard.press("Escape");

  await showSection(page, "Workloads");
  await showSection(page, "Quota");
  await unfold(page, "Adjust");
  assert.equal(await field(page, "Default memory").inputValue(), "2 Gi");
  await press(page, /2Gi/, quota);
  await shows(quota.locator("pre"), "memory: 2Gi");
  await shows(answer(page), "gets stuck");
});
