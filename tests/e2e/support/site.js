// A web server on this machine, for the tests in which another site holds the page.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { ROOT } from "./browser.js";

/** @import { AddressInfo } from "node:net" */

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/**
 * Serves dist/ under /podfit/, for as long as the tests run.
 * @param {string} [folder] Serve this instead, as it is.
 */
export async function serve(folder) {
  /** @type {Map<string, string>} */
  const pages = new Map();
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname.replace(/\/$/, "/index.html");
    const file = folder ? join(folder, path) : join(ROOT, path.replace(/^\/podfit\//, "/dist/"));
    const body = pages.get(path) ?? (await readFile(file).catch(() => undefined));
    response
      .writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" })
      .end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  server.unref();
  const url = `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}`;

  /** Adds a page with this body, and returns its address. @param {string} body */
  function add(body) {
    const path = `/host-${pages.size}.html`;
    pages.set(path, `<!doctype html><html lang="en"><title>Host</title><body>${body}`);
    return url + path;
  }
  return { url, add };
}

/**
 * The body of a page that holds podfit in the strictest frame. Its script keeps every message in `received`.
 * @param {string} [fragment]
 * @param {string} [size]
 */
export const framed = (fragment = "embed=1", size = "width=900 height=700") => `
  <script>
    const received = [];
    addEventListener("message", ({ data }) => received.push(data));
    const send = (message) => frames[0].postMessage({ podfit: 1, ...message }, "*");
    const next = (test) => new Promise((resolve) => {
      if (received.some(test)) resolve(received.find(test));
      addEventListener("message", ({ data }) => test(data) && resolve(data));
    });
    const ready = next(({ type }) => type === "ready");
    async function analyze(input, before) {
      const id = crypto.randomUUID();
      await ready;
      send({ type: "analyze", id, input, before });
      return next((message) => message.id === id);
    }
  </script>
  <iframe title="podfit" sandbox="allow-scripts" src="/podfit/index.html#${fragment}" ${size}></iframe>`;

/**
 * Sends an `analyze` message from a page made by `framed`, and returns the reply.
 * @param {{ evaluate(script: string): Promise<any> }} page
 * @param {unknown} input
 * @param {string} [before]
 */
export const analyze = (page, input, before) => page.evaluate(`analyze(...${JSON.stringify([input, before])})`);
