// What the page exports is what the command line prints.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, open, pageTest, shows } from "./support/harness.js";
import { deployment } from "./support/manifests.js";
import { press } from "./support/views.js";

const FRAGMENT = `file=stdin&manifest=${encodeURIComponent(deployment())}`;

pageTest("each download is the CLI's output in that format", async (page) => {
  await open(page, FRAGMENT);
  await page.getByRole("button", { name: "Export" }).click();
  const formats = { Markdown: "markdown", CSV: "csv", JSON: "json", "Policy YAML": "policy" };
  for (const [name, format] of Object.entries(formats)) {
    await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download").click()]);
    const printed = execFileSync(join(ROOT, "target/debug/podfit"), ["--output", format], { input: deployment() });
    assert.equal(readFileSync(await download.path(), "utf8"), printed.toString());
  }
});

pageTest("a print has every section, on white, and no control", async (page) => {
  await open(page, `${FRAGMENT}&theme=dark`);
  await page.getByRole("button", { name: "Export" }).click();
  await page.emulateMedia({ media: "print" });
  await shows(page, "3 pods request 0.75 CPU and 300Mi");
  await shows(page, "kind: ResourceQuota");
  for (const name of ["Workloads", "Quota", "Assumptions"])
    await page.getByRole("heading", { name, exact: true }).waitFor();
  assert.equal(await page.locator(":is(.editor, dialog, button, input, select, summary):visible").count(), 0);
  assert.equal(await page.locator("html").evaluate((html) => getComputedStyle(html).colorScheme), "light");
});

pageTest("the Print button has every section drawn before the browser prints", async (page) => {
  await open(page, FRAGMENT);
  await page.evaluate(() => {
    window.print = () => (document.title = `printed ${document.querySelector(".printed pre")?.textContent}`);
  });
  await press(page, "Export");
  await press(page, "Print");
  await page.waitForFunction(() => document.title.startsWith("printed"));
  assert.match(await page.title(), /kind: ResourceQuota/);
});
