// `embed=1` in a frame, and the frames that embed.js makes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { ROOT, pageTest, paste, settled, shows } from "./support/harness.js";
import { QUOTA, SUMMARY, deployment } from "./support/manifests.js";
import { framed, serve } from "./support/site.js";

const site = await serve();
const SCRIPT = '<script src="/podfit/embed.js" defer></script>';
const WITH_RULES = `embed=1&view=manifest&rules=${encodeURIComponent(QUOTA)}&rulesDate=2026-01-31`;

pageTest("at 700 by 450 the verdict stays in view, and only the page scrolls", async (page) => {
  await page.goto(site.add(framed(WITH_RULES, "width=700 height=450")));
  const frame = page.frameLocator("iframe");
  await paste(frame, `${deployment()}${"# more\n".repeat(60)}`);
  const verdict = frame.getByText("Only 2 of 3 web pods").filter({ visible: true }).first();
  await verdict.waitFor();
  const scrollers = await frame.locator("html").evaluate((html) => {
    html.scrollTo(0, html.scrollHeight);
    const scrolls = (/** @type {Element} */ own) => /auto|scroll/.test(getComputedStyle(own).overflowY);
    const inner = [...html.querySelectorAll("*")].filter(
      (own) => scrolls(own) && own.scrollHeight > own.clientHeight + 1,
    );
    return {
      page: html.scrollTop > 0,
      sideways: html.scrollWidth > html.clientWidth,
      inner: inner.map((own) => own.className),
    };
  });
  assert.deepEqual(scrollers, { page: true, sideways: false, inner: [] });
  const { top, bottom } = await verdict.evaluate((own) => own.getBoundingClientRect().toJSON());
  assert.ok(top >= 0 && bottom < 450, `${top} to ${bottom}`);
});

pageTest("house rules apply to any namespace, and to the Calculator", async (page) => {
  await page.goto(site.add(framed(WITH_RULES)));
  const frame = page.frameLocator("iframe");
  await shows(frame, "as of 2026-01-31");
  await paste(frame, deployment().replace("metadata:", "metadata:\n  namespace: elsewhere"));
  await shows(frame, "Only 2 of 3 web pods");
  await frame.getByRole("tab", { name: "Calculator" }).click();
  await frame.getByLabel("Replicas", { exact: true }).fill("9");
  await shows(frame, "Only 5 of 9");
});

pageTest("with pop-ups blocked the way out is a link to copy, and the frame's address never changes", async (page) => {
  await page.goto(site.add(framed("embed=1&cpu=1")));
  const frame = page.frameLocator("iframe");
  await frame.getByLabel("CPU request", { exact: true }).fill("2");
  await frame.getByRole("link", { name: "Open full page" }).click();
  const link = frame.getByLabel("Link", { exact: true });
  assert.equal(await link.inputValue(), `${site.url}/podfit/index.html#cpu=2&view=calculator`);

  await frame.getByRole("button", { name: "Copy link" }).click();
  await shows(frame, /Copied|Press/);
  assert.ok(await link.evaluate((/** @type {HTMLInputElement} */ own) => own.selectionEnd === own.value.length));
  assert.equal(page.frames()[1].url(), `${site.url}/podfit/index.html#embed=1&cpu=1`);
});

pageTest("where pop-ups are allowed the way out takes the text along", async (page) => {
  await page.goto(site.add(`${SCRIPT}<pod-fit><pre>${deployment()}</pre></pod-fit>`));
  const frame = page.frameLocator("iframe");
  await shows(frame, SUMMARY);
  const [tab] = await Promise.all([
    page.waitForEvent("popup"),
    frame.getByRole("link", { name: "Open full page" }).click(),
  ]);
  await shows(tab, SUMMARY);
  assert.doesNotMatch(tab.url(), /embed=/);
});

pageTest("<pod-fit> loads when it comes near, and grows and shrinks with its content", async (page) => {
  await page.goto(site.add(`${SCRIPT}<div style="height: 4000px"></div><pod-fit cpu="1" replicas="2">Sizes</pod-fit>`));
  await page.waitForFunction(() => customElements.get("pod-fit"));
  assert.equal(await page.locator("iframe").count(), 0);
  await page.locator("pod-fit").scrollIntoViewIfNeeded();
  const frame = page.frameLocator("iframe");
  await shows(frame, "2 pods ask for 2 CPU");

  await page.addStyleTag({ content: "pod-fit { --podfit-max-height: none }" });
  const fitted = async () => {
    await settled(frame);
    await page.frames()[1].waitForFunction(() => Math.abs(document.body.offsetHeight - innerHeight) <= 1);
    return page.frames()[1].evaluate(() => innerHeight);
  };
  const folded = await fitted();
  const fold = frame.locator("summary", { hasText: "Mi is not M" });
  await fold.click();
  await frame.locator("details[open] > div > *").last().waitFor();
  assert.ok((await fitted()) > folded);
  await fold.click();
  await page.frames()[1].waitForFunction((height) => innerHeight === height, folded);
});

pageTest("marked blocks come alive, also after client-side navigation, and others are left alone", async (page) => {
  await page.goto(site.add(`${SCRIPT}<main><pre class="language-yaml"><code>${deployment()}</code></pre></main>`));
  await page.waitForFunction(() => customElements.get("pod-fit"));
  assert.equal(await page.locator("pod-fit").count(), 0);

  // As Docusaurus writes a block.
  const lines = deployment().replace(/(.*)\n/g, '<span class="token-line">$1<br></span>');
  const block = `<div class="podfit"><pre><code>${lines}</code></pre></div>`;
  await page.locator("main").evaluate((main, html) => (main.innerHTML = html), block);
  await shows(page.frameLocator("iframe"), SUMMARY);
  await page.evaluate(() => (document.documentElement.dataset.theme = "dark"));
  await page.frameLocator("iframe").locator("html[data-theme=dark]").waitFor();
  assert.equal(await page.locator("pod-fit").count(), 1);
});

for (const kind of ["Frame", "Element"]) {
  pageTest(
    `the Embed dialog's ${kind} snippet shows what was on screen, with its quota as a house rule`,
    async (page) => {
      await page.goto(`${site.url}/podfit/index.html#view=manifest`);
      await paste(page, `${QUOTA}---\n${deployment()}`);
      await page.getByRole("button", { name: "Embed" }).click();
      await page.getByRole("button", { name: kind }).click();
      await page.getByLabel("house rules").check();
      await page.getByRole("figure", { name: "house rules" }).waitFor();
      await page.goto(site.add(await page.getByRole("figure", { name: "HTML" }).locator("pre").innerText()));

      const frame = page.frameLocator("iframe");
      for (const text of [SUMMARY, /as of \d{4}-\d\d-\d\d/]) await shows(frame, text);
      await paste(frame, deployment({ replicas: 8 }));
      await shows(frame, "Only 2 of 8 web pods");
    },
  );
}

test("embed.js is under 5 KB gzipped", () => {
  assert.ok(gzipSync(readFileSync(join(ROOT, "dist/embed.js"))).length < 5000);
});
