// `embed=1` in a frame, and the frames that embed.js makes.

import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { ROOT, pageTest, paste, settled, shows } from "./support/harness.js";
import { QUOTA, SUMMARY, deployment } from "./support/manifests.js";
import { framed, serve } from "./support/site.js";

/** @import { Page } from "playwright-core" */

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
  assert.equal(await link.inputValue(), `${site.url}/podfit/index.html#lang=en&cpu=2&view=calculator`);

  await frame.getByRole("button", { name: "Copy link" }).click();
  await shows(frame, /Copied|Press/);
  assert.ok(await link.evaluate((/** @type {HTMLInputElement} */ own) => own.selectionEnd === own.value.length));
  assert.equal(page.frames()[1].url(), `${site.url}/podfit/index.html#embed=1&cpu=1`);
});

pageTest("the full page gets the reader's own text and language, and its address holds no text", async (page) => {
  await page.goto(site.add(`${SCRIPT}<pod-fit lang="fr"><pre>${deployment()}</pre></pod-fit>`));
  const frame = page.frameLocator("iframe");
  await shows(frame, "3 pods");
  await paste(frame, `# my-comment\n${deployment({ replicas: 7 })}`, "Manifeste");
  const [tab] = await Promise.all([
    page.waitForEvent("popup"),
    frame.getByRole("link", { name: "pleine page" }).click(),
  ]);
  for (const text of ["# my-comment", "private-token", "7 pods"]) await shows(tab, text);
  assert.equal(await tab.locator("html").getAttribute("lang"), "fr");
  assert.equal(new URL(tab.url()).hash, "#lang=fr&theme=light&handover=1");
  assert.equal(await tab.evaluate("window.opener"), null);
});

pageTest("the full page gets a chart with the values that the reader chose", async (page) => {
  await page.goto(site.add(`${SCRIPT}<pod-fit example="chart"></pod-fit>`));
  const frame = page.frameLocator("iframe");
  await frame.getByRole("combobox", { name: "Use of shop/values-prod.yaml" }).selectOption("Stacked");
  await shows(frame, "10 pods request 2.5 CPU");
  const [tab] = await Promise.all([
    page.waitForEvent("popup"),
    frame.getByRole("link", { name: "Open full page" }).click(),
  ]);
  await shows(tab, "10 pods request 2.5 CPU");
});

pageTest("a full page that is handed nothing says so", async (page) => {
  await page.goto(`${site.url}/podfit/index.html#handover=1`);
  await shows(page.getByRole("alert"), "did not come along");
});

pageTest("a link to copy says what it leaves behind", async (page) => {
  await page.goto(site.add(framed("embed=1&view=manifest")));
  const frame = page.frameLocator("iframe");
  await frame.getByRole("link", { name: "Open full page" }).click();
  await shows(frame.getByRole("dialog"), "Comments and all else stay behind");
});

pageTest("an embed never touches history", async (page) => {
  await page.goto(site.add(framed("embed=1")));
  const frame = page.frameLocator("iframe");
  const entries = await page.evaluate("history.length");
  for (const name of ["Manifest", "Reference", "Compare"]) await frame.getByRole("tab", { name, exact: true }).click();
  await settled(frame);
  assert.equal(await page.evaluate("history.length"), entries);
  assert.equal(await page.frames()[1].evaluate("history.state"), null);
});

for (const [name, light, dark] of [
  ["a class on body", "color: #111", "color: #eee"],
  ["a transition", "color: #111; transition: color 0.3s", "color: #eee"],
  ["oklch", "color: oklch(0.2 0.02 250)", "color: oklch(0.95 0.02 250)"],
]) {
  pageTest(`embed.js follows a theme with ${name}`, async (page) => {
    const style = `<style>body { ${light} } body.night { ${dark} }</style>`;
    await page.goto(site.add(`${style}${SCRIPT}<pod-fit></pod-fit>`));
    for (const theme of ["light", "dark", "light"]) {
      await page.evaluate((isDark) => document.body.classList.toggle("night", isDark), theme === "dark");
      await page.frameLocator("iframe").locator(`html[data-theme=${theme}]`).waitFor();
    }
  });
}

pageTest("a bad attribute is named in its own embed, and the others work", async (page) => {
  await page.goto(site.add(`${SCRIPT}<pod-fit rules="#1["></pod-fit><pod-fit cpu="1" replicas="2"></pod-fit>`));
  await shows(page.frameLocator("iframe"), "2 pods request 2 CPU");
  await shows(page.getByRole("alert"), "#1[");
});

pageTest("every block of house rules is read", async (page) => {
  const defaults =
    "{apiVersion: v1, kind: LimitRange, metadata: {name: a}, spec: {limits: [{type: Container, defaultRequest: {cpu: 200m}}]}}";
  const block = (rules, date) => `<pre class="podfit-rules" data-date="${date}">${rules}</pre>`;
  const rules = block(QUOTA, "2026-03-01") + block(defaults, "2026-01-31");
  await page.goto(site.add(`${SCRIPT}<pod-fit memory="1Mi" replicas="5"></pod-fit>${rules}`));
  for (const text of ["5 pods request 1 CPU", "Only 2 of 5", "as of 2026-01-31"]) {
    await shows(page.frameLocator("iframe"), text);
  }
});

pageTest("a mistake in the house rules is named as theirs", async (page) => {
  const rules = encodeURIComponent(QUOTA.replace("500m", "500 m"));
  await page.goto(site.add(framed(`embed=1&view=manifest&rules=${rules}`)));
  await shows(page.frameLocator("iframe").getByRole("alert"), "The house rules have a mistake at their line 7");
});

/** Makes a snippet with house rules, and opens a page that holds it. @param {Page} page */
async function embedWithRules(page, kind = "Frame") {
  await page.getByRole("button", { name: "Embed" }).click();
  await page.getByRole("button", { name: kind }).click();
  await page.getByRole("checkbox", { name: "house rules" }).check();
  await page.getByRole("figure", { name: "house rules" }).waitFor();
  await page.goto(site.add(await page.getByRole("figure", { name: "HTML" }).locator("pre").innerText()));
  return page.frameLocator("iframe");
}

pageTest("a policy that names a namespace becomes a house rule for any, unless that is turned down", async (page) => {
  const inShop = (/** @type {string} */ text) => text.replace("metadata:", "metadata:\n  namespace: shop");
  const input = encodeURIComponent(`${inShop(QUOTA)}---\n${inShop(deployment())}`);
  await page.goto(`${site.url}/podfit/index.html#manifest=${input}`);
  await page.getByRole("button", { name: "Embed" }).click();
  await page.getByRole("checkbox", { name: "house rules" }).check();
  await page.getByLabel("not only to shop").uncheck();
  await shows(page.getByRole("figure", { name: "house rules" }), "namespace: shop");
  await page.keyboard.press("Escape");

  const frame = await embedWithRules(page);
  await shows(frame, SUMMARY);
  await paste(frame, deployment({ replicas: 8 }));
  await shows(frame, "Only 2 of 8 web pods");
});

pageTest("house rules carry the form's pools, to every tab", async (page) => {
  const pools = encodeURIComponent("name=main&cpu=2&memory=8Gi&count=1");
  await page.goto(`${site.url}/podfit/index.html#manifest=${encodeURIComponent(deployment())}&pools=${pools}`);
  const frame = await embedWithRules(page);
  await frame.getByRole("tab", { name: "Calculator" }).click();
  await frame.getByLabel("CPU limit", { exact: true }).fill("4");
  await frame.getByLabel("CPU request", { exact: true }).fill("4");
  await shows(frame, /Pending/);
});

pageTest("the Element snippet works when the page is not called index.html", async (page) => {
  const folder = mkdtempSync(join(tmpdir(), "podfit-"));
  after(() => rmSync(folder, { recursive: true }));
  copyFileSync(join(ROOT, "dist/index.html"), join(folder, "sizes.html"));
  copyFileSync(join(ROOT, "dist/embed.js"), join(folder, "embed.js"));
  await page.goto(`${(await serve(folder)).url}/sizes.html#cpu=1&replicas=2`);
  await page.getByRole("button", { name: "Embed" }).click();
  await page.getByRole("button", { name: "Element" }).click();
  await page.goto(site.add(await page.getByRole("figure", { name: "HTML" }).getByText("<pod-fit").innerText()));
  await shows(page.frameLocator("iframe"), "2 pods request 2 CPU");
});

for (const kind of ["frame", "element"]) {
  pageTest(`the ${kind} snippet of podfit 0.1.0 opens whole`, async (page) => {
    const snippet = readFileSync(join(ROOT, `tests/links/${kind}.txt`), "utf8");
    await page.goto(site.add(snippet.replace("https://docs.example.com", site.url)));
    for (const text of ["3 pods request 0.75 CPU and 1.5Gi", /Only \d of 3/, "as of 2026-12-29"]) {
      await shows(page.frameLocator("iframe"), text);
    }
  });
}

pageTest("<pod-fit> loads when it comes near, and grows and shrinks with its content", async (page) => {
  await page.goto(
    site.add(
      `${SCRIPT}<div style="height: 4000px"></div><pod-fit cpu="1" replicas="2">Sizes</pod-fit><pre class="podfit-rules" hidden>${QUOTA}</pre>`,
    ),
  );
  await page.waitForFunction(() => customElements.get("pod-fit"));
  assert.equal(await page.locator("iframe").count(), 0);
  await page.locator("pod-fit").scrollIntoViewIfNeeded();
  const frame = page.frameLocator("iframe");
  await shows(frame, "2 pods request 2 CPU");

  await page.addStyleTag({ content: "pod-fit { --podfit-max-height: none }" });
  const fitted = async () => {
    await settled(frame);
    await page.frames()[1].waitForFunction(() => Math.abs(document.body.offsetHeight - innerHeight) <= 1);
    return page.frames()[1].evaluate(() => innerHeight);
  };
  const folded = await fitted();
  const fold = frame.locator("summary", { hasText: "House rules apply" });
  await fold.click();
  await frame.getByRole("figure", { name: "House rules" }).waitFor();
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
      const input = encodeURIComponent(`${QUOTA}---\n${deployment()}`);
      await page.goto(`${site.url}/podfit/index.html#manifest=${input}`);
      const frame = await embedWithRules(page, kind);
      for (const text of [SUMMARY, /as of \d{4}-\d\d-\d\d/]) await shows(frame, text);
      await paste(frame, deployment({ replicas: 8 }));
      await shows(frame, "Only 2 of 8 web pods");
    },
  );
}

test("embed.js is under 5 KB gzipped", () => {
  assert.ok(gzipSync(readFileSync(join(ROOT, "dist/embed.js"))).length < 5000);
});
