// Charts and overlays on the page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { makeFolder, openFolder } from "./support/folders.js";
import { ROOT, open, pageTest, paste, settled, shows } from "./support/harness.js";
import { deployment } from "./support/manifests.js";
import { answer, choose, field, fill, press, textOf } from "./support/views.js";

/** @param {import("playwright-core").Page} page @param {string} file @param {string} use */
async function useAs(page, file, use) {
  await page.getByRole("combobox", { name: `Use of ${file}` }).selectOption(use);
  await settled(page);
}

pageTest("a packaged chart follows its values and its release's name, and shows its YAML", async (page) => {
  const archive = execFileSync("tar", ["-cz", "-C", join(ROOT, "static"), "example-chart"]);
  await open(page, "view=manifest");
  await choose(page, { "shop.tgz": archive });
  await shows(answer(page), "3 pods request 0.45 CPU and 768Mi");
  await page.locator(".cm-line", { hasText: "replicas: 2" }).click();
  await page.keyboard.press("End");
  await page.keyboard.type("0");
  await shows(answer(page), "21 pods request 2.25 CPU and 3Gi");

  await press(page, "New values file");
  await paste(page, "worker: {replicas: 0}\n");
  await shows(answer(page), "20 pods request 2 CPU");
  await fill(page, { Release: "blue" });
  await press(page, "Rendered YAML");
  assert.match(await textOf(page, "Rendered YAML"), /name: blue-web\nspec:\n {2}replicas: 20/);
});

pageTest("the cluster's version is chosen beside the namespace, and outlives the text", async (page) => {
  await open(page, "view=manifest");
  const version = page.getByRole("combobox", { name: "Kubernetes version" });
  await version.selectOption("1.31");
  await paste(page, deployment());
  await press(page, "Share");
  await open(page, (await field(page, "Link").inputValue()).split("#")[1]);
  assert.equal(await version.inputValue(), "1.31");
});

pageTest("values files are stacked in order, or compared as environments", async (page) => {
  await open(page, "example=chart");
  await useAs(page, "shop/values-dev.yaml", "Stacked");
  await useAs(page, "shop/values-prod.yaml", "Stacked");
  await shows(answer(page), "10 pods request 2.5 CPU");
  await press(page, "Apply shop/values-prod.yaml earlier");
  await shows(answer(page), "1 pod requests 0.25 CPU");
  await choose(page, { "mine.yaml": "web: {replicas: 4}\n" });
  await shows(answer(page), "4 pods request 1 CPU");
  await press(page, "Undo");

  await useAs(page, "shop/values-dev.yaml", "Environment");
  await useAs(page, "shop/values-prod.yaml", "Environment");
  await shows(page.locator(".answer").getByRole("row", { name: /values-dev/ }), "128Mi");
  await shows(page.locator(".answer").getByRole("row", { name: /values-prod/ }), "2.75Gi");
});

pageTest("Compare takes a repository on each side, and a choice among its overlays", async (page) => {
  /** @param {number} count */
  const repository = (count) => ({
    "base/kustomization.yaml": "resources: [web.yaml]\n",
    "base/web.yaml": deployment(),
    "dev/kustomization.yaml": "resources: [../base]\n",
    "prod/kustomization.yaml": `resources: [../base]\nreplicas: [{name: web, count: ${count}}]\n`,
  });
  await open(page, "view=compare");
  await openFolder(page, makeFolder("main", repository(4)), "Open the older folder");
  await openFolder(page, makeFolder("branch", repository(8)), "Open the newer folder");
  await page.getByRole("checkbox", { name: "prod" }).check();
  await shows(page, "CPU requests go from 1 to 2");
  await field(page, "Before").waitFor();
});
