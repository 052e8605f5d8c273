// Starts Chromium and opens the built page in it.

import { accessSync, constants, existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

export const ROOT = resolve(import.meta.dirname, "../../..");
export const PAGE_FILE = join(ROOT, "dist/index.html");
export const PAGE_URL = pathToFileURL(PAGE_FILE).href;

/** The program that `variable` names, or else the first of `names` on PATH. @param {string} variable @param {string[]} names */
export function findProgram(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = process.env[variable] ?? names.flatMap((name) => folders.map((f) => join(f, name))).find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on PATH. Set ${variable}, or run scripts/test.`);
  accessSync(found, constants.X_OK);
  return found;
}

export const findChromium = () => findProgram("PODFIT_CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);

export function launch() {
  if (!existsSync(PAGE_FILE)) throw new Error("dist/index.html is missing. Run scripts/build --dev.");
  return chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
}

/** A blank tab that shares nothing with any other. @param {Browser} browser @param {BrowserContextOptions} [options] */
export function newTab(browser, options) {
  return browser.newPage({ viewport: { width: 1280, height: 800 }, locale: "en-US", ...options });
}

/**
 * Replaces an editor's text by pasting, as a user would.
 * @param {Pick<Page, "getByRole">} page A page, or a frame in one.
 * @param {string} text
 * @param {string} [name] The editor's accessible name.
 */
export async function paste(page, text, name = "Manifest") {
  const editor = page.getByRole("textbox", { name, exact: true });
  await editor.press("ControlOrMeta+a");
  await editor.evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

/** Waits until the page has drawn the answer to everything asked of the engine. @param {Pick<Page, "locator">} page */
export async function settled(page) {
  const idle = page.locator("html[data-engine=idle]");
  // Drawing one answer may ask another question, a task or two later.
  const staysIdle = async (/** @type {HTMLElement} */ html) => {
    for (let task = 0; task < 3; task++) await new Promise((resolve) => setTimeout(resolve));
    return html.dataset.engine === "idle";
  };
  while (!(await idle.evaluate(staysIdle)));
}
