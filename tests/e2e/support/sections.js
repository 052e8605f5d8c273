// The sections of Manifest's answer.

import { settled } from "./browser.js";

/** @import { Page } from "playwright-core" */

export const SECTIONS = ["Workloads", "Findings", "Quota", "Nodes", "Runtime"];

/** Opens a section, and returns it. @param {Page} page @param {string} name */
export async function showSection(page, name) {
  await page.getByRole("tab", { name }).click();
  await settled(page);
  return page.getByRole("tabpanel", { name });
}

/** Opens each section in turn, in any language. @param {Page} page @param {(name: string) => Promise<void>} visit */
export async function visitSections(page, visit) {
  const tabs = await page.locator(".sections").getByRole("tab").all();
  if (!tabs.length) await visit("no section");
  for (const [index, tab] of tabs.entries()) {
    await tab.click();
    await settled(page);
    await visit(SECTIONS[index]);
  }
}
