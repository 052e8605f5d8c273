// What every browser test starts from: one Chromium per file, a fresh tab per test, and no uncaught error.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PAGE_URL, launch, newTab, settled } from "./browser.js";

export { PAGE_URL, ROOT, paste, settled } from "./browser.js";

/** @import { Browser, BrowserContextOptions, Locator, Page } from "playwright-core" */

/** Only so that a hang ends the run. */
const PATIENCE_MS = 300_000;

/** @type {Promise<Browser> | undefined} */
let browser;
after(async () => (await browser)?.close());

/**
 * A test that is given a blank tab, and fails if a script throws in it.
 * @param {string} name
 * @param {(page: Page) => Promise<void>} body
 * @param {BrowserContextOptions} [options]
 */
export function pageTest(name, body, options) {
  test(name, { timeout: PATIENCE_MS }, async () => {
    const page = await newTab(await (browser ??= launch()), options);
    /** @type {string[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    try {
      await body(page);
      assert.deepEqual(errors, []);
    } finally {
      await page.close();
    }
  });
}

/** Opens the page from file://, and waits for its first answer. @param {Page} page @param {string} [fragment] */
export async function open(page, fragment = "") {
  await page.goto("about:blank");
  await page.goto(`${PAGE_URL}#${fragment}`);
  await settled(page);
}

/** Waits until `text` is visible. @param {Pick<Locator, "getByText">} scope @param {string | RegExp} text */
export async function shows(scope, text) {
  await scope.getByText(text).filter({ visible: true }).first().waitFor();
}
