// Ways to work the page's controls by their English names, as a user finds them.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, paste, settled } from "./browser.js";

/** @import { Locator, Page } from "playwright-core" */

/** @param {string} name */
export const example = (name) => readFileSync(join(ROOT, `static/examples/${name}.yaml`), "utf8");

/** @param {Page} page @param {string} name */
export const section = (page, name) => page.getByRole("region", { name, exact: true });

/** @param {Page} page */
export const answer = (page) => section(page, "Answer");

/** @param {Page} page @param {string} name */
export const field = (page, name) => page.getByRole("textbox", { name, exact: true });

/** Types into fields by name, and waits for the answer. @param {Page} page @param {Record<string, string>} values */
export async function fill(page, values) {
  for (const [name, value] of Object.entries(values)) await field(page, name).fill(value);
  await settled(page);
}

/** @param {Page} page @param {string | RegExp} name @param {Page | Locator} [scope] */
export async function press(page, name, scope = page) {
  await scope.getByRole("button", { name, exact: true }).first().click();
  await settled(page);
}

/** @param {Page} page @param {string} title */
export async function unfold(page, title) {
  await page.locator("summary", { hasText: title }).first().click();
  await settled(page);
}

/** Shows `text` in the Manifest tab. @param {Page} page @param {string} text */
export async function analyse(page, text) {
  await page.getByRole("tab", { name: "Manifest" }).click();
  await paste(page, text);
  await settled(page);
}

/** The cells after the heading of the first row whose heading has `name`. @param {Page | Locator} scope @param {string} name */
export async function row(scope, name) {
  const heading = scope.getByRole("rowheader", { name }).first();
  await heading.waitFor();
  const cells = await heading.locator("~ td").allInnerTexts();
  return cells.map((cell) => cell.replace(/\s+/g, " ").trim());
}

/** @param {Page} page @param {string} name */
export async function showTab(page, name) {
  await page.getByRole("tab", { name, exact: true }).click();
  await settled(page);
}

/** Runs a command of a menu. @param {Page} page @param {string} menu @param {string | RegExp} name */
export async function pick(page, menu, name) {
  await press(page, menu);
  await page.getByRole("menuitem", { name }).first().click();
  await settled(page);
}

/** The lines that an editor has drawn, which for a short text are all. @param {Page} page @param {string} [name] */
export async function textOf(page, name = "Manifest") {
  await field(page, name).waitFor();
  const lines = await field(page, name).locator(".cm-line:not(:has(.cm-placeholder))").allTextContents();
  return lines.join("\n");
}

/** @param {Page} page @param {Record<string, string | Buffer>} files @param {string} [button] */
export async function choose(page, files, button = "Open files") {
  const chosen = Object.entries(files).map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) }));
  await page.getByLabel(button, { exact: true }).setInputFiles(chosen);
  await page
    .locator(".file-name", { hasText: new RegExp(Object.keys(files).join("|")) })
    .first()
    .waitFor();
  await settled(page);
}
