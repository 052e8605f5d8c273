// Checks of whatever is on screen, for accessibility and for narrow windows.

import assert from "node:assert/strict";
import axe from "axe-core";
import { settled } from "./browser.js";

/** @import { Page } from "playwright-core" */

const WCAG_2_1_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"];

/** Opens every fold, and the folds that those hold. @param {Page} page */
export async function unfold(page) {
  const closed = page.locator("details:not([open])");
  while (await closed.count()) {
    await closed.evaluateAll((folds) => folds.forEach((fold) => fold.setAttribute("open", "")));
    await settled(page);
  }
}

/** @param {Page} page @param {string} [where] */
export async function assertAccessible(page, where) {
  await page.evaluate(axe.source);
  /** @type {axe.AxeResults} */
  const { violations } = await page.evaluate(
    `axe.run({ runOnly: ${JSON.stringify(WCAG_2_1_AA)}, resultTypes: ["violations"] })`,
  );
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  assert.deepEqual(found, [], `${where}\n${found.join("\n")}`);
}

/** @param {Page} page @param {string} [where] */
export async function assertNoSidewaysScroll(page, where) {
  const spills = await page.evaluate(() => {
    const scrollers = [document.documentElement, ...document.querySelectorAll("dialog[open]")];
    return scrollers
      .filter((own) => own.scrollWidth > own.clientWidth)
      .map((own) => `${own.tagName} ${own.scrollWidth}`);
  });
  assert.deepEqual(spills, [], where);
}

/** An editor that outgrows its place lies over what follows it. @param {Page} page @param {string} [where] */
export async function assertEditorsFit(page, where) {
  const boxes = page.locator(".source, .side");
  const spills = await boxes.evaluateAll((all) => all.map((box) => box.scrollHeight - box.clientHeight));
  assert.deepEqual(spills.filter(Boolean), [], where);
}
