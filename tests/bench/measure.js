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

/**
 * The same time for a file, and then for a few versions of it that each differ from the last in one replica count or image.
 * @param {Browser} browser @param {string} path
 */
export function analyseAgain(browser, path) {
  return onFreshPage(browser, async (page) => {
    const text = await openWith(page, path);
    const first = (await send(text)).time;
    const edits = [];
    for (const count of [2, 3, 4, 5, 6]) {
      await text.evaluate((own, count) => {
        // The copy leaves one flat string, as a parent would have.
        own.input = structuredClone(own.input.replace(/(\n +(?:replicas|image): )\S+/, `$1${count}`));
      }, count);
      await page.waitForTimeout(QUIET_MS);
      edits.push((await send(text)).time);
    }
    return { first, edits, delivery: await deliver(text) };
  });
}

/** Milliseconds that the browser takes to pass the text in a message that podfit ignores. @param {JSHandle<{ input: string }>} text */
function deliver(text) {
  return text.evaluate(
    ({ input }) =>
      new Promise((resolve) => {
        const start = performance.now();
        onmessage = ({ data }) => data.input && resolve(performance.now() - start);
        postMessage({ input }, "*");
      }),
  );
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

/**
 * Times the analysis of a file that is pasted into the editor, and then of a few keystrokes: inside the worker, and as the page sees it.
 * @param {Browser} browser @param {string} path
 */
export function edit(browser, path) {
  return onFreshPage(browser, async (page) => {
    await page.addInitScript(timeRoundTrip);
    await page.goto(`${PAGE_URL}#view=manifest`);
    await settled(page);
    const [worker] = page.workers();
    await worker.evaluate(timeInsideWorker);
    /** @param {() => Promise<void>} action */
    const timed = async (action) => {
      await settled(page);
      await page.waitForTimeout(QUIET_MS);
      await page.evaluate("delete globalThis.roundTrip");
      await worker.evaluate("globalThis.analysis = {}");
      await action();
      const roundTrip = await (await page.waitForFunction(() => Reflect.get(window, "roundTrip"))).jsonValue();
      return { roundTrip, inWorker: await worker.evaluate("analysis.end - analysis.start") };
    };
    const first = await timed(() => paste(page, `${readFileSync(path, "utf8")}\n#`));
    await page.keyboard.press("ControlOrMeta+End");
    const edits = [];
    for (const letter of "edits") edits.push(await timed(() => page.keyboard.type(letter)));
    return { first, edits };
  });
}

/** Runs in the worker. It notes when the first request arrives, and when the first result leaves. */
function timeInsideWorker() {
  const [receive, post] = [globalThis.onmessage, globalThis.postMessage];
  globalThis.analysis = {};
  globalThis.onmessage = (event) => {
    globalThis.analysis.start ??= performance.now();
    receive(event);
  };
  globalThis.postMessage = (message, options) => {
    if (message[1] instanceof Uint8Array) globalThis.analysis.end ??= performance.now();
    post(message, options);
  };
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
