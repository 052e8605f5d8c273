// `.podfit.yaml` and `podfit/ignore` on the page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, openFolder } from "./support/folders.js";
import { ROOT, open, pageTest, shows } from "./support/harness.js";
import { deployment } from "./support/manifests.js";
import { showSection } from "./support/sections.js";
import { analyse, answer, press } from "./support/views.js";

const POD = `apiVersion: v1
kind: Pod
metadata:
  name: bare
  annotations: { podfit/ignore: missing-request }
spec:
  containers: [{ name: app, image: app }]
`;

/** The text of a download. @param {import("playwright-core").Page} page @param {string} name */
async function exported(page, name) {
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  await page.keyboard.press("Escape");
  return readFileSync(await download.path(), "utf8");
}

pageTest("a folder's settings apply, and their export gives the command line the page's quota", async (page) => {
  const folder = makeFolder("shop", {
    ".podfit.yaml": "margin: 50\nnamespace: shop\nexclude: [drafts]\nfailOn: never\n",
    "api.yaml": deployment(),
    "drafts/bare.yaml": POD,
  });
  await open(page, "view=manifest");
  await openFolder(page, folder);
  await shows(page, "The settings of .podfit.yaml apply.");
  await shows(answer(page), "3 pods request 0.75 CPU");

  const settings = await exported(page, "Settings");
  assert.match(settings, /\nnamespace: shop\nmargin: 50\nexclude:\n {2}- drafts\nfailOn: never\n$/);
  writeFileSync(join(folder, ".podfit.yaml"), settings);
  const printed = execFileSync(join(ROOT, "target/debug/podfit"), [".", "--output", "policy"], { cwd: folder });
  assert.equal(await exported(page, "Policy YAML"), printed.toString());
});

pageTest("a settings file with a fault is refused with its line, and the text stays", async (page) => {
  await open(page);
  await analyse(page, deployment());
  const file = { name: ".podfit.yaml", mimeType: "", buffer: Buffer.from("nodes: 2\nmarign: 20\n") };
  await page.getByLabel("Open files", { exact: true }).setInputFiles(file);
  await shows(page, "is not applied: line 2: unknown key `marign`; the nearest is `margin`");
  await shows(answer(page), "3 pods request 0.75 CPU");
});

pageTest("findings that an annotation ignores are counted", async (page) => {
  await open(page, `manifest=${encodeURIComponent(POD)}`);
  await shows(await showSection(page, "Findings"), "1 finding is ignored: missing-request.");
});
