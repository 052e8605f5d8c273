// The recipes of docs/recipes.md, in sites that MkDocs Material, mdBook and Docusaurus really build.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { ROOT, pageTest, shows } from "./support/harness.js";
import { SUMMARY } from "./support/manifests.js";
import { serve } from "./support/site.js";

/** @import { Page } from "playwright-core" */

const run = promisify(execFile);

/** Where each generator takes static files from, and where it puts the site. */
const FOLDERS = { mkdocs: ["docs", "site"], mdbook: ["src", "book"], docusaurus: ["static", "build"] };

/** Builds a site with dist/ among its pages, and returns its address. @param {keyof FOLDERS} generator */
async function build(generator) {
  const [pages, output] = FOLDERS[generator];
  const folder = join(ROOT, "target/sites", generator);
  rmSync(folder, { recursive: true, force: true });
  cpSync(join(ROOT, "tests/e2e/sites", generator), folder, { recursive: true });
  cpSync(join(ROOT, "dist"), join(folder, pages, "podfit"), { recursive: true });
  const { url } = await serve(join(folder, output));
  const options = { cwd: folder, env: { ...process.env, SITE_URL: url, NO_UPDATE_NOTIFIER: "1" } };
  if (generator === "docusaurus") {
    assert.ok(process.env.PODFIT_DOCUSAURUS, "Set PODFIT_DOCUSAURUS, or run scripts/test.");
    symlinkSync(join(process.env.PODFIT_DOCUSAURUS, "node_modules"), join(folder, "node_modules"));
    // Its cache would be in node_modules, which other checkouts share.
    const env = { ...options.env, DOCUSAURUS_NO_PERSISTENT_CACHE: "true" };
    await run("node_modules/.bin/docusaurus", ["build", "--no-minify"], { ...options, env });
  } else {
    await run(generator, ["build"], options);
  }
  return url;
}

/** @param {Page} page */
const embedIn = (page) => page.frameLocator("pod-fit iframe");

/** Follows the link from the first page to the second, and checks both embeds. @param {Page} page */
async function walk(page) {
  await shows(embedIn(page), "4 pods request 0.8 CPU and 256Mi");
  await page.getByRole("link", { name: "the guidelines" }).click();
  for (const text of [SUMMARY, "Only 2 of 3 web pods", "as of 2026-01-31"]) await shows(embedIn(page), text);
  assert.equal(await page.locator("pod-fit").count(), 1);
  await page.locator("pre", { hasText: "Deployment" }).waitFor({ state: "hidden" });
}

pageTest("MkDocs Material: embeds survive instant navigation, and follow the palette", async (page) => {
  await page.goto(await build("mkdocs"));
  await page.evaluate("window.neverReloaded = true");
  await walk(page);
  await page.getByTitle("Switch to dark mode").click();
  await embedIn(page).locator("html[data-theme=dark]").waitFor();

  await page.getByRole("link", { name: "Start" }).filter({ visible: true }).first().click();
  await shows(embedIn(page), "4 pods request");
  await embedIn(page).locator("html[data-theme=dark]").waitFor();
  assert.equal(await page.evaluate("window.neverReloaded"), true);
});

pageTest("mdBook: embeds follow the theme, and arrow keys in one do not turn the page", async (page) => {
  await page.goto(await build("mdbook"));
  await walk(page);
  await page.getByTitle("Change theme").click();
  await page.getByRole("menuitem", { name: "Navy" }).click();
  await embedIn(page).locator("html[data-theme=dark]").waitFor();

  const editor = embedIn(page).getByRole("textbox", { name: "Manifest" });
  for (const key of ["ControlOrMeta+Home", "ArrowRight", "ArrowLeft", "#"]) await editor.press(key);
  await shows(editor, "#kind: Deployment");
  assert.match(page.url(), /sizing/);
});

pageTest("Docusaurus: embeds survive hydration and navigation, and follow the colour mode", async (page) => {
  const site = await build("docusaurus");
  await page.goto(site);
  await page.locator("html[data-has-hydrated=true]").waitFor();
  await page.evaluate("window.neverReloaded = true");
  await walk(page);
  await page.getByRole("button", { name: "Switch between dark and light mode" }).click();
  await embedIn(page).locator("html[data-theme=dark]").waitFor();
  await shows(embedIn(page), SUMMARY);
  await page.goBack();
  await shows(embedIn(page), "4 pods request");
  assert.equal(await page.evaluate("window.neverReloaded"), true);

  // On a first visit the script meets the server's HTML, which React then takes over.
  await page.goto(`${site}/sizing/`);
  await page.locator("html[data-has-hydrated=true]").waitFor();
  for (const text of [SUMMARY, "Only 2 of 3 web pods"]) await shows(embedIn(page), text);
  assert.equal(await page.locator("pod-fit").count(), 1);
  await page.locator("pre", { hasText: "Deployment" }).waitFor({ state: "hidden" });
});
