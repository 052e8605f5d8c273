// The first screen of Manifest's answer, and its long tables.

import assert from "node:assert/strict";
import { makeFolder, openFolder } from "./support/folders.js";
import { open, pageTest, settled, shows } from "./support/harness.js";
import { deployment } from "./support/manifests.js";
import { showSection, visitSections } from "./support/sections.js";
import { analyse, answer, example, field, press, row } from "./support/views.js";

/** @param {string} name @param {string} resources */
const pod = (name, resources, namespace = "default") => `---
apiVersion: v1
kind: Pod
metadata: {name: ${name}, namespace: ${namespace}}
spec: {containers: [{name: app, image: app, resources: {${resources}}}]}
`;

const RELEASE = `---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: redis}
spec: {chart: {spec: {chart: redis}}}
`;

pageTest("the first screen has the verdict, its fix, the totals, the picture and what is missing", async (page) => {
  await open(page);
  await analyse(page, example("stuck-rollout") + pod("idle", "", "other") + RELEASE);
  const parts = [
    answer(page).getByText(/The next rollout of api gets stuck.* 1 release is not counted/),
    answer(page).getByRole("button", { name: /^Raise the quota/ }),
    answer(page).getByRole("button", { name: "≥ 1.75Gi" }),
    answer(page).getByRole("img", { name: "api: 1.5Gi (86%), web: 256Mi (14%)" }),
    answer(page).getByText("1 of 8 pods requests nothing."),
    answer(page).getByRole("group", { name: "Not counted" }),
    page.getByRole("tab", { name: "Runtime" }),
  ];
  for (const part of parts) {
    const box = await part.boundingBox();
    assert.ok(box && box.y + box.height <= 800, `${part} is below the first screen`);
  }
});

pageTest("a double click applies one fix, and after a fix the focus is in the editor", async (page) => {
  await open(page);
  await analyse(page, pod("a", "requests: {memory: 1m}") + pod("b", "requests: {memory: 2m}"));
  const findings = await showSection(page, "Findings");
  await shows(findings, "2 errors");
  await findings.getByRole("button", { name: /1Mi/ }).dblclick({ delay: 100 });
  await settled(page);
  await shows(findings, "1 error");

  await findings.getByRole("button", { name: /2Mi/ }).press("Enter");
  await settled(page);
  assert.equal(await findings.getByText("1 error").count(), 0);
  await field(page, "Manifest").and(page.locator(":focus")).waitFor();
});

pageTest("a table of thousands draws only what is seen, and sorts all of it", async (page) => {
  await open(page);
  const pods = Array.from({ length: 3000 }, (_, index) => pod(`p${index}`, `requests: {memory: ${index + 1}Mi}`));
  await analyse(page, pods.join(""));
  const table = page.getByRole("group", { name: "Workloads", exact: true });
  await row(table, "p2999");
  assert.ok((await table.getByRole("row").count()) < 60);
  await table.evaluate((box) => box.scrollTo(0, box.scrollHeight));
  await table.getByRole("button", { name: "p0", exact: true }).waitFor();
  await press(page, "Memory request", table);
  await table.getByRole("button", { name: "p2999", exact: true }).waitFor();
});

pageTest("no table overflows at 1280 px, with long names in any language", async (page) => {
  const long = "a-rather-long-name-as-charts-like-to-make-them";
  const resources = "requests: {cpu: 1234m, memory: 2820Mi, ephemeral-storage: 1Gi}, limits: {nvidia.com/gpu: 1}";
  const text = example("environments") + pod(long, resources, long) + "---\n" + deployment({ name: long });
  for (const language of ["en", "fr", "zh"]) {
    await open(page, `lang=${language}&manifest=${encodeURIComponent(text)}`);
    await visitSections(page, async (section) => {
      const overflowing = await page
        .locator(".answer .table")
        .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.ariaLabel));
      assert.deepEqual(overflowing, [], `${language}, ${section}`);
    });
  }
});

pageTest("alternatives stand side by side, and are counted only once one is ticked", async (page) => {
  const overlay = (/** @type {number} */ count) => `resources: [../base]\nreplicas: [{name: web, count: ${count}}]\n`;
  await open(page, "view=manifest");
  const files = {
    "base/kustomization.yaml": "resources: [web.yaml]\n",
    "base/web.yaml": deployment(),
    "dev/kustomization.yaml": overlay(1),
    "prod/kustomization.yaml": overlay(8),
  };
  await openFolder(page, makeFolder("shop", files));
  const targets = answer(page).getByRole("group", { name: "Targets" });
  assert.deepEqual(await row(targets, "dev"), ["1", "0.25", "100Mi"]);
  assert.deepEqual(await row(targets, "prod"), ["8", "2", "800Mi"]);
  await shows(answer(page), "2 targets are not counted.");
  await targets.getByRole("checkbox", { name: "Count prod" }).check();
  await shows(answer(page), "8 pods request 2 CPU and 800Mi of memory.");
});
