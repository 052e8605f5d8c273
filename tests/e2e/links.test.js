// Links that people type, and those that Share makes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, open, pageTest, paste, settled, shows } from "./support/harness.js";
import { SUMMARY, deployment } from "./support/manifests.js";

/** @import { Page } from "playwright-core" */

/** Presses Share, and returns the link's fragment. @param {Page} page @param {{ rename?: boolean }} [choices] */
async function share(page, { rename } = {}) {
  await page.getByRole("button", { name: "Share" }).click();
  if (rename) await page.getByLabel("Replace the names").check();
  return new URL(await page.getByLabel("Link", { exact: true }).inputValue()).hash.slice(1);
}

pageTest("a typed link fills the Calculator, and Share gives one back", async (page) => {
  const typed = "cpu=200m&cpuLimit=500m&memory=128Mi&memoryLimit=256Mi&replicas=4";
  await open(page, typed);
  await shows(page, "4 pods request 0.8 CPU and 512Mi");
  assert.equal(await share(page), `${typed}&view=calculator`);
});

pageTest("a link chooses the example, the namespace, muted rules, the theme and the language", async (page) => {
  const tab = page.getByRole("tab", { name: "Findings" });
  const countFindings = async () => Number((await tab.innerText()).replace(/\D/g, ""));
  await open(page, "example=slips");
  const findings = await countFindings();
  await open(page, "example=slips&ignore=memory-millibytes&namespace=shop&theme=dark");
  assert.equal(await countFindings(), findings - 1);
  assert.equal(await page.getByLabel("Namespace", { exact: true }).inputValue(), "shop");
  await page.locator("html[data-theme=dark]").waitFor();
  await open(page, "lang=fr");
  await page.locator("html[lang=fr]").waitFor();
});

pageTest("changing the fragment changes the page", async (page) => {
  await open(page);
  await page.evaluate(() => (location.hash = "cpu=3&replicas=5"));
  await shows(page, "5 pods request 15 CPU");
});

pageTest("a shared manifest gives the same answer, and holds nothing private", async (page) => {
  await open(page, "view=manifest");
  await paste(page, `# private-comment\n${deployment()}`);
  const fragment = await share(page);
  assert.doesNotMatch(await page.getByRole("dialog").innerText(), /private-/);
  await open(page, fragment);
  await shows(page, SUMMARY);
  assert.doesNotMatch(await page.locator("body").innerText(), /private-/);
});

pageTest("names can be replaced", async (page) => {
  await open(page, "view=manifest");
  await paste(page, deployment({ name: "billing" }));
  await open(page, await share(page, { rename: true }));
  await shows(page, SUMMARY);
  assert.doesNotMatch(await page.locator("body").innerText(), /billing/);
});

pageTest("the names that stay are listed", async (page) => {
  await open(page, "view=manifest");
  await paste(page, deployment().replace("limits: {", "limits: {acme.example/dongle: 1, "));
  await share(page, { rename: true });
  await shows(page.getByRole("dialog"), /stay as they are.*acme\.example.*dongle/);
});

pageTest("a Secret that does not parse stays behind, and the totals remain incomplete", async (page) => {
  await open(page, "view=manifest");
  await paste(page, `${deployment()}---\napiVersion: v1\nkind: Secret\nstringData:\n  key: "private-key\n`);
  await open(page, await share(page));
  await shows(page, `So far, ${SUMMARY}`);
  assert.doesNotMatch(await page.locator("body").innerText(), /private-/);
});

pageTest("links of podfit 0.1.0 open whole", async (page) => {
  for (const [name, text] of [
    ["calculator", "4 pods request 1 CPU and 640Mi"],
    ["shop", "6 pods request 1.8 CPU"],
    ["compare", "0.75 to 1.5"],
  ]) {
    await open(
      page,
      readFileSync(join(ROOT, `tests/links/${name}.txt`), "utf8")
        .trim()
        .slice(1),
    );
    await shows(page, text);
  }
});

pageTest("a comparison is shared with both its sides", async (page) => {
  await open(page, "view=compare");
  await paste(page, deployment(), "Before");
  await paste(page, deployment({ cpu: "1" }), "After");
  await settled(page);
  const summary = await page.locator(".headline").innerText();
  await open(page, await share(page));
  assert.equal(await page.locator(".headline").innerText(), summary);
  await shows(page.getByRole("textbox", { name: "Before" }), "250m");
});

pageTest("a link that is cut short says so, and shows no numbers on any tab", async (page) => {
  await open(page, "view=manifest");
  await open(page, (await share(page)).slice(0, 80));
  await shows(page.getByRole("alert"), "This link is damaged");
  for (const name of ["Manifest", "Calculator", "Compare"]) {
    await page.getByRole("tab", { name, exact: true }).click();
    await settled(page);
    assert.doesNotMatch(await page.locator("main").innerText(), /pods? requests?|\d (CPU|of memory)|requests go/, name);
    await page.getByRole("button", { name: "Export" }).click();
    await shows(page.getByRole("dialog"), "nothing to export");
    await page.keyboard.press("Escape");
  }
  await open(page, "example=none-such");
  await shows(page.getByRole("alert"), "example");
});

pageTest("what no link could hold gets a message in place of one", async (page) => {
  await open(page, "view=manifest");
  const buffer = Buffer.from(`${deployment()}${`# ${"x".repeat(100_000)}\n`.repeat(210)}`);
  await page.locator("input[type=file]").first().setInputFiles({ name: "dump.yaml", mimeType: "text/plain", buffer });
  await shows(page, SUMMARY);
  await page.getByRole("button", { name: "Share" }).click();
  await shows(page.getByRole("dialog"), "too much to fit in a link");
});
