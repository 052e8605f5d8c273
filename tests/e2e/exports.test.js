// What the page exports is what the command line prints.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, open, pageTest, shows } from "./support/harness.js";
import { SUMMARY, deployment } from "./support/manifests.js";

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

pageTest("a print has the answer, on white, without the editor or the dialog", async (page) => {
  await open(page, `${FRAGMENT}&theme=dark`);
  await page.getByRole("button", { name: "Export" }).click();
  await page.emulateMedia({ media: "print" });
  await shows(page, SUMMARY);
  assert.equal(await page.locator(".editor:visible, dialog:visible, .tabs:visible, .button:visible").count(), 0);
  assert.equal(await page.locator("html").evaluate((html) => getComputedStyle(html).colorScheme), "light");
});
