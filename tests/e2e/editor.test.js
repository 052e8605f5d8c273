import assert from "node:assert/strict";
import { open, pageTest, settled, shows } from "./support/harness.js";
import { deployment, pod } from "./support/manifests.js";
import { analyse, answer, choose, field, press, showTab, textOf } from "./support/views.js";

pageTest("search and replace changes the totals, and is undone in one step", async (page) => {
  await open(page);
  await analyse(page, deployment());
  await press(page, "Search");
  await field(page, "Find").pressSequentially("100Mi");
  await field(page, "Replace with").pressSequentially("1Gi");
  await press(page, "Replace all");
  await shows(answer(page), "3 pods request 0.75 CPU and 3Gi");
  await press(page, "Undo");
  assert.equal(await textOf(page), deployment());
});

pageTest("a block folds and unfolds", async (page) => {
  await open(page);
  await analyse(page, pod("a", "1Gi"));
  await page.getByTitle("Fold", { exact: true }).filter({ visible: true }).first().click();
  assert.match(await textOf(page), /spec:…\n$/);
  await page.locator(".cm-foldPlaceholder").click();
  assert.equal(await textOf(page), pod("a", "1Gi"));
});

pageTest("each workload's totals stand beside it, follow an edit, and are no part of the text", async (page) => {
  await open(page);
  const text = `${deployment()}---\n${pod("a", "1Gi")}`;
  await analyse(page, text);
  const hints = () => page.locator("[data-hint]").evaluateAll((lines) => lines.map((line) => line.dataset.hint));
  assert.deepEqual(await hints(), ["3 pods · 0.75 CPU · 300Mi", "1 pod · 0.1 CPU · 1Gi"]);
  assert.deepEqual(await page.locator("[data-hint]").allInnerTexts(), ["apiVersion: apps/v1", "apiVersion: v1"]);
  assert.equal(await textOf(page), text);
  await page.locator(".cm-line", { hasText: "replicas: 3" }).click();
  await page.keyboard.press("End");
  await page.keyboard.type("0");
  await settled(page);
  assert.equal((await hints())[0], "30 pods · 7.5 CPU · ≈2.93Gi");
});

pageTest("the page says what a paste was taken for, and takes another reading", async (page) => {
  await open(page);
  await analyse(page, "services:\n  web:\n    image: nginx\n    mem_limit: 512m\n");
  const choice = page.getByRole("combobox", { name: "Read as" });
  assert.equal(await choice.locator("option:checked").innerText(), "Compose file (detected)");
  await shows(answer(page), /1 pod /);
  await choice.selectOption("Manifests");
  await settled(page);
  assert.doesNotMatch(await answer(page).innerText(), /1 pod /);
});

for (const [name, text] of [
  ["ASCII", deployment()],
  ["other scripts", `# 🙂 é 中\n${deployment()}`],
  ["CRLF", deployment().replaceAll("\n", "\r\n")],
]) {
  pageTest(`the engine and the underlines follow each key in a file with ${name}`, async (page) => {
    await open(page, "view=manifest");
    await choose(page, { "web.yaml": text });
    await page.locator(".cm-line", { hasText: "replicas: 3" }).click();
    await page.keyboard.press("End");
    await page.keyboard.type("0 # é");
    await page.keyboard.press("Backspace");
    await page.locator(".cm-line", { hasText: "limits:" }).click();
    for (const key of ["End", "ArrowLeft", "Backspace", "Backspace", "m"]) await page.keyboard.press(key);
    await settled(page);
    assert.deepEqual(await page.locator(".cm-lintRange-error").allInnerTexts(), ["100m"]);

    await showTab(page, "Calculator");
    await showTab(page, "Manifest");
    const typed = text.replace("replicas: 3", "replicas: 30 # ").replace("{memory: 100Mi}", "{memory: 100m}");
    assert.equal(await textOf(page), typed.replaceAll("\r", ""));
  });
}
