// The page must be drawn whole, effects and all, before the browser paints or takes the next event.

import assert from "node:assert/strict";
import { open, pageTest, shows } from "./support/harness.js";
import { answer, field, fill, unfold } from "./support/views.js";

/** From now on all work seems to take long, and whatever is put off comes late. */
const slowDown = (page) =>
  page.evaluate(() => {
    let now = Date.now();
    Date.now = () => (now += 100);
    const { setTimeout } = window;
    window.setTimeout = (action, delay) => setTimeout(action, delay || 500);
  });

pageTest("an edit right after another loses neither", async (page) => {
  await open(page);
  await slowDown(page);
  await fill(page, { Replicas: "10", "CPU request": "250m", "Memory request": "200Mi" });
  assert.equal(await field(page, "CPU request").inputValue(), "250m");
  await shows(answer(page), "10 pods request 2.5 CPU");
});

pageTest("a drop-down never shows another option than the chosen one", async (page) => {
  const toggle = () => unfold(page, "How many fit on a node?");
  const nodeType = page.getByRole("combobox", { name: "Node type" });
  await open(page);
  await toggle();
  const chosen = await nodeType.selectOption({ index: 3 });
  await toggle();
  await slowDown(page);
  await page.evaluate(() => {
    window.shown = new Set();
    new MutationObserver(() => {
      const select = document.querySelector("select[aria-label='Node type']");
      if (select) window.shown.add(select.value);
    }).observe(document.body, { childList: true, subtree: true });
  });
  await toggle();
  await nodeType.waitFor();
  assert.deepEqual(await page.evaluate(() => [...window.shown]), chosen);
});
