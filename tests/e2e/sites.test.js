// The recipes of docs/recipes.md, in sites that MkDocs Material and mdBook really build from tests/e2e/sites.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ROOT, pageTest, shows } from "./support/harness.js";
import { SUMMARY } from "./support/manifests.js";
import { serve } from "./support/site.js";

/** @import { Page } from "playwright-core" */

/** Builds a site with dist/ among its pages, and returns its address. @param {"mkdocs" | "mdbook"} generator */
async function build(generator) {
  const [pages, output] = { mkdocs: ["docs", "site"], mdbook: ["src", "book"] }[generator];
  const folder = join(ROOT, "target/sites", generator);
  rmSync(folder, { recursive: true, force: true });
  cpSync(join(ROOT, "tests/e2e/sites", generator), folder, { recursive: true });
  cpSync(join(ROOT, "dist"), join(folder, pages, "podfit"), { recursive: true });
  const { url } = await serve(join(folder, output));
  execFileSync(generator, ["build"], { cwd: folder, env: { ...process.env, SITE_URL: url }, stdio: "pipe" });
  return url;
}

const [mkdocs, mdbook] = [await build("mkdocs"), await build("mdbook")];

/** @param {Page} page */
const embedIn = (page) => page.frameLocator("pod-fit iframe");

/** Follows the link from the first page to the second, and checks both embeds. @param {Page} page */
async function walk(page) {
  await shows(embedIn(page), "4 pods ask for 0.8 CPU and 256Mi");
  await page.getByRole("link", { name: "the guidelines" }).click();
  for (const text of [SUMMARY, "Only 2 of 3 web pods", "as of 2026-01-31"]) await shows(embedIn(page), text);
  assert.equal(await page.locator("pod-fit").count(), 1);
  await page.locator("pre", { hasText: "Deployment" }).waitFor({ state: "hidden" });
}

pageTest("MkDocs Material: embeds survive instant navigation, and follow the palette", async (page) => {
  await page.goto(mkdocs);
  await page.evaluate("window.neverReloaded = true");
  await walk(page);
  await page.getByTitle("Switch to dark mode").click();
  await embedIn(page).locator("html[data-theme=dark]").waitFor();

  await page.getByRole("link", { name: "Start" }).filter({ visible: true }).first().click();
  await shows(embedIn(page), "4 pods ask for");
  await embedIn(page).locator("html[data-theme=dark]").waitFor();
  assert.equal(await page.evaluate("window.neverReloaded"), true);
});

pageTest("mdBook: embeds follow the theme, and arrow keys in one do not turn the page", async (page) => {
  await page.goto(mdbook);
  await walk(page);
  await page.getByTitle("Change theme").click();
  await page.getByRole("menuitem", { name: "Navy" }).click();
  await embedIn(page).locator("html[data-theme=dark]").waitFor();

  const editor = embedIn(page).getByRole("textbox", { name: "Manifest" });
  for (const key of ["ControlOrMeta+Home", "ArrowRight", "ArrowLeft", "#"]) await editor.press(key);
  await shows(editor, "#kind: Deployment");
  assert.match(page.url(), /sizing/);
});
