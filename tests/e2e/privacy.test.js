// Nothing that is typed leaves the tab, or outlives it.

import assert from "node:assert/strict";
import { PAGE_URL, open, pageTest, paste, settled, shows } from "./support/harness.js";
import { SUMMARY, deployment } from "./support/manifests.js";
import { serve } from "./support/site.js";

pageTest("from file://, the page makes no request, and stores and logs nothing", async (page) => {
  /** @type {string[]} */
  const seen = [];
  page.context().on("request", (request) => /^(blob|data):/.test(request.url()) || seen.push(request.url()));
  page.on("websocket", (socket) => seen.push(socket.url()));
  page.on("console", (message) => seen.push(message.text()));

  await open(page);
  await page.getByLabel("CPU request", { exact: true }).fill("731m");
  await page.getByRole("tab", { name: "Manifest" }).click();
  await paste(page, deployment());
  await shows(page, SUMMARY);
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByLabel("Link", { exact: true }).waitFor();
  await page.keyboard.press("Escape");
  for (const tab of await page.getByRole("banner").getByRole("tab").all()) await tab.click().then(() => settled(page));

  assert.deepEqual(seen, [PAGE_URL]);
  assert.equal(page.url(), `${PAGE_URL}#`);
  const stored = await page.evaluate(async () => [
    ...Object.keys(localStorage),
    ...Object.keys(sessionStorage),
    ...(await indexedDB.databases()),
    ...(await caches.keys()),
    ...[document.cookie, window.name].filter(Boolean),
  ]);
  assert.deepEqual(stored, []);
  assert.match(await page.evaluate(() => history.state), /^[a-z]+\/[a-z-]*$/);
});

pageTest("its policy refuses a request even to its own site", async (page) => {
  const site = await serve();
  await page.goto(`${site.url}/podfit/`);
  const refusal = page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        fetch("embed.js").then(
          () => resolve("fetched"),
          () => {},
        );
      }),
  );
  assert.equal(await refusal, "connect-src");
});
