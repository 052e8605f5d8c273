// Single measurements, each on a fresh page.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PAGE_URL, ROOT, newTab, paste, settled } from "../e2e/support/browser.js";

/** @import { Browser, JSHandle, Page } from "playwright-core" */

/** Lets the browser finish its start-up work, which would otherwise be timed too. */
const QUIET_MS = 400;

/** @template T @param {Browser} browser @param {(page: Page) => Promise<T>} body */
async function onFreshPage(browser, body) {
  const page = await newTab(browser);
  page.setDefaultTimeout(300_000);
  try {
    return await body(page);
  } finally {
    await page.context().close();
  }
}

/**
 * A file's text inside the page. It is wrapped, since the debugging protocol would copy a bare string out, and is too slow for that.
 * @param {Page} page @param {string} path
 */
async function load(page, path) {
  const field = await page.evaluateHandle(() => Object.assign(document.createElement("input"), { type: "file" }));
  await field.evaluate((own) => document.body.append(own));
  await field.setInputFiles(path);
  return field.evaluateHandle(async (own) => ({ input: (await own.files?.[0].text()) ?? "" }));
}

/** Milliseconds that js-yaml, or for a .json file JSON.parse, takes to parse it. @param {Browser} browser @param {string} path */
export function parseOnly(browser, path) {
  return onFreshPage(browser, async (page) => {
    const text = await load(page, path);
    await page.addScriptTag({ path: join(ROOT, "node_modules/js-yaml/dist/js-yaml.min.js") });
    await page.waitForTimeout(QUIET_MS);
    return text.evaluate(({ input }, isJson) => {
      const parse = isJson ? JSON.parse : Reflect.get(window, "jsyaml").loadAll;
      const start = performance.now();
      parse(input);
      return performance.now() - start;
    }, path.endsWith(".json"));
  });
}

/**
 * Milliseconds from posting an `analyze` message to holding the report, and the bytes of Wasm memory afterwards.
 * @param {Browser} browser @param {string} path
 */
export function analyse(browser, path) {
  return onFreshPage(browser, async (page) => {
    const text = await openWith(page, path);
    const { time, pods } = await send(text);
    // Wasm memory never shrinks, so its size is its peak. The page and its worker each have one.
    const size = "wasm_bindgen.initSync().memory.buffer.byteLength";
    const sizes = [await page.evaluate(size), await page.workers()[0].evaluate(size)];
    return { time, pods, memory: Number(sizes[0]) + Number(sizes[1]) };
  });
}

/** Milliseconds from the start of navigation until the Calculator's first answer is drawn. @param {Browser} browser */
export function open(browser) {
  return onFreshPage(browser, async (page) => {
    await page.waitForTimeout(QUIET_MS);
    await page.addInitScript(timeFirstAnswer);
    await page.goto(PAGE_URL);
    return noted(page, "firstAnswer");
  });
}

/** Waits for a time that a script in the page notes on `window`. @param {Page} page @param {string} name */
async function noted(page, name) {
  const time = await page.waitForFunction((key) => Reflect.get(window, key), name);
  return Number(await time.jsonValue());
}

/** Runs in the page. It waits for the answer's headline. */
function timeFirstAnswer() {
  const observer = new MutationObserver(() => {
    const texts = [...document.querySelectorAll("main")].map((main) => main.textContent);
    if (!texts.some((text) => /pods? requests? /.test(text ?? ""))) return;
    observer.disconnect();
    Reflect.set(window, "firstAnswer", performance.now());
  });
  observer.observe(document, { childList: true, subtree: true });
}

/** Opens podfit, which as the top window takes its own messages for a parent's. @param {Page} page @param {string} path */
async function openWith(page, path) {
  await page.goto(PAGE_URL);
  await settled(page);
  const text = await load(page, path);
  await page.waitForTimeout(QUIET_MS);
  return text;
}

/** @param {JSHandle<{ input: string }>} text @returns {Promise<{ time: number, pods: number }>} */
function send(text) {
  return text.evaluate(
    ({ input }) =>
      new Promise((resolve, reject) => {
        const start = performance.now();
        onmessage = ({ data }) => {
          if (data.type === "error") reject(new Error(JSON.stringify(data)));
          if (data.type !== "report") return;
          const time = performance.now() - start;
          let pods = 0;
          for (const { steady } of data.report.namespaces) pods += Number(steady.pods ?? 0);
          resolve({ time, pods });
        };
        postMessage({ podfit: 1, type: "analyze", id: 1, input }, "*");
      }),
  );
}

/** Pastes a file into the editor, and types a comment at its end. @param {Browser} browser @param {string} path */
export function edit(browser, path) {
  return typeAfter(browser, async (page) => {
    await paste(page, `${readFileSync(path, "utf8")}\n#`);
    await settled(page);
    await page.keyboard.press("ControlOrMeta+End");
  });
}

/** Opens a chart, and types a value at the end of its values file. @param {Browser} browser @param {string} folder */
export function editValues(browser, folder) {
  return typeAfter(browser, async (page) => {
    await page.getByLabel("Folder", { exact: true }).setInputFiles(folder);
    await page.locator(".file-name", { hasText: "values.yaml" }).first().waitFor();
    await settled(page);
    await page.getByRole("textbox", { name: "Manifest", exact: true }).press("ControlOrMeta+End");
    await page.keyboard.insertText("\nunused: x");
    await settled(page);
    // An error comes quickly, and is no answer.
    await page
      .getByText(/^[\d,]+ pods? requests? /)
      .first()
      .waitFor({ timeout: 5000 });
  });
}

/**
 * Types a few letters in Manifest. For each, it times the worker's answer, and the drawing of the letter.
 * @param {Browser} browser @param {(page: Page) => Promise<void>} prepare
 */
function typeAfter(browser, prepare) {
  return onFreshPage(browser, async (page) => {
    await page.addInitScript(timeRoundTrip);
    await page.addInitScript(timeKeystroke);
    await page.goto(`${PAGE_URL}#view=manifest`);
    await settled(page);
    await prepare(page);
    const [roundTrips, keystrokes] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
    for (const letter of "edits") {
      await settled(page);
      await page.waitForTimeout(QUIET_MS);
      await page.evaluate("delete globalThis.roundTrip, delete globalThis.keystroke");
      await page.keyboard.type(letter);
      roundTrips.push(await noted(page, "roundTrip"));
      keystrokes.push(await noted(page, "keystroke"));
    }
    return { roundTrips, keystrokes };
  });
}

/** Runs in the page. It notes the time from a key going down until the next frame has been drawn. */
function timeKeystroke() {
  const start = (/** @type {Event} */ { timeStamp }) => {
    const note = () => Reflect.set(window, "keystroke", performance.now() - timeStamp);
    requestAnimationFrame(() => setTimeout(note));
  };
  addEventListener("keydown", start, { capture: true });
}

/** Runs in the page. It notes the time from the first request to the worker until the first result. */
function timeRoundTrip() {
  const post = Worker.prototype.postMessage;
  /** @type {number | undefined} */
  let start;
  /** @param {MessageEvent} event */
  const stop = ({ data: [, outcome] }) => {
    if (start === undefined || !(outcome instanceof Uint8Array)) return;
    if (!Reflect.has(window, "roundTrip")) Reflect.set(window, "roundTrip", performance.now() - start);
    start = undefined;
  };
  /** @this {Worker} @param {unknown[]} message */
  Worker.prototype.postMessage = function (...message) {
    this.addEventListener("message", stop);
    start ??= performance.now();
    Reflect.apply(post, this, message);
  };
}
