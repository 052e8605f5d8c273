// The main job and the embed in Firefox. Playwright drives only its own build of it, so this file uses Puppeteer.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { PAGE_URL, findProgram } from "./support/browser.js";
import { SUMMARY, deployment } from "./support/manifests.js";
import { analyze, framed, serve } from "./support/site.js";

/** @import { Frame, Page } from "puppeteer-core" */

const site = await serve();
const executablePath = findProgram("PODFIT_FIREFOX", ["firefox", "firefox-esr"]);
const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
after(() => browser.close());

/** @param {string} address */
async function open(address) {
  const page = await browser.newPage();
  await page.goto(address);
  return page;
}

/** @param {Page | Frame} page @param {string} text */
const shows = (page, text) =>
  page.waitForFunction((own) => document.body?.innerText.includes(own), { polling: 100 }, text);

test("from file://, the Calculator answers, and a manifest is totalled and shared", async () => {
  const page = await open(PAGE_URL);
  await shows(page, "3 pods request 0.3 CPU and 384Mi");
  await page.click("#tab-manifest");
  // The middle of the whole text, where a click would go, is scrolled out of sight.
  await page.locator("[role=textbox] > :first-child").click();
  await page.keyboard.down("Control");
  await page.keyboard.press("a");
  await page.keyboard.up("Control");
  await page.keyboard.press("Backspace");
  await page.evaluate((text) => document.execCommand("insertText", false, text), deployment());
  await shows(page, SUMMARY);
  await page.locator("[role=tab]::-p-text(Quota)").click();
  await shows(page, "kind: ResourceQuota");

  await page.locator("button::-p-text(Share)").click();
  const link = await (await page.waitForSelector("input[aria-label=Link]"))?.evaluate((field) => field.value);
  await shows(await open(link ?? ""), SUMMARY);
});

test("a sandboxed frame answers messages", async () => {
  const { report } = await analyze(await open(site.add(framed())), deployment());
  assert.equal(report.namespaces[0].steady["requests.memory"], "300Mi");
});

test("embed.js brings a marked block to life, and sizes it", async () => {
  const page = await open(
    site.add(`<script src="/podfit/embed.js"></script><pre class="podfit">${deployment()}</pre>`),
  );
  await shows(await page.waitForFrame((frame) => frame.url().includes("embed=1")), SUMMARY);
  await page.waitForFunction(() => Number(document.querySelector("pod-fit")?.clientHeight) > 400);
  assert.equal(await page.$eval("pre", (block) => block.checkVisibility()), false);
});
