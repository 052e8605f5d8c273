// The engine runs in a worker, so that its failure costs a restart and nothing else.

import assert from "node:assert/strict";
import { open, pageTest, paste, settled, shows } from "./support/harness.js";
import { SUMMARY, deployment } from "./support/manifests.js";
import { analyze, framed, serve } from "./support/site.js";

/** Makes the next turn of the worker throw from inside the Wasm, which reads the clock. @param {import("playwright-core").Page} page */
async function breakEngine(page) {
  await page.workers()[0].evaluate(() => {
    Date.now = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
}

pageTest("a failure is shown, keeps the text, and is over with the next edit", async (page) => {
  await open(page, "view=manifest");
  await breakEngine(page);
  await paste(page, deployment({ name: "still-here" }));
  await shows(page.getByRole("alert"), /fail/i);
  await shows(page.getByRole("textbox", { name: "Manifest" }), "still-here");
  assert.equal(await page.getByText(/pods? requests? /).count(), 0);

  await paste(page, deployment());
  await shows(page, SUMMARY);
});

pageTest("questions are answered again after a failure in another tab", async (page) => {
  await open(page, "view=manifest");
  await paste(page, deployment());
  await shows(page, SUMMARY);
  await breakEngine(page);
  await page.getByRole("tab", { name: "Calculator" }).click();
  await shows(page.getByRole("alert"), /fail/i);
  await page.getByRole("tab", { name: "Manifest" }).click();
  await page.getByRole("button", { name: "Share" }).click();
  assert.match(await page.getByLabel("Link", { exact: true }).inputValue(), /#share=1\./);
});

pageTest("a question that the engine fails on is not waited for", async (page) => {
  await open(page, "view=manifest");
  await breakEngine(page);
  await page.getByRole("button", { name: "Share" }).click();
  await shows(page.getByRole("dialog"), "There is no link");
});

pageTest("the message that the engine failed on gets an error, and the next its report", async (page) => {
  await page.goto((await serve()).add(framed()));
  await analyze(page, "");
  await settled(page.frameLocator("iframe"));
  await breakEngine(page);
  const replies = await page.evaluate(`Promise.all([analyze("a: 1"), analyze(${JSON.stringify(deployment())})])`);
  assert.deepEqual([replies[0].type, replies[1].report.workloads.length], ["error", 1]);
});

pageTest("typing goes on while the engine is busy", async (page) => {
  await open(page, "view=manifest");
  await page.workers()[0].evaluate(() => {
    setTimeout(() => {
      for (;;);
    });
  });
  await paste(page, "");
  await page.getByRole("textbox", { name: "Manifest" }).pressSequentially("kind: Pod");
  await shows(page.getByRole("textbox", { name: "Manifest" }), "kind: Pod");
  assert.equal(await page.locator("html").getAttribute("data-engine"), "busy");
});
