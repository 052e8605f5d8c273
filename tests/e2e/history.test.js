// No work is lost: one history for the page, the browser's Back and Forward, and a question before leaving.

import assert from "node:assert/strict";
import { PAGE_URL, open, pageTest, paste, settled, shows } from "./support/harness.js";
import { QUOTA, deployment, pod } from "./support/manifests.js";
import { framed, serve } from "./support/site.js";
import { analyse, answer, choose, field, fill, pick, press, section, showTab, textOf } from "./support/views.js";

/** @param {import("playwright-core").Page} page @param {string} name */
const isOpen = (page, name) => page.getByRole("tab", { name, exact: true, selected: true }).waitFor();

pageTest("examples, the form and opened files are undone in order, back to the user's text", async (page) => {
  await open(page);
  await analyse(page, pod("mine", "1Gi"));
  await pick(page, "Examples", /sidecars/);
  await pick(page, "Examples", /Slips/);
  for (let times = 0; times < 2; times++) {
    await showTab(page, "Calculator");
    await press(page, "Open as a manifest");
  }
  await choose(page, { "other.yaml": pod("other", "2Gi") });
  for (let steps = 0; steps < 5; steps++) {
    assert.notEqual(await textOf(page), pod("mine", "1Gi"));
    await press(page, "Undo");
  }
  assert.equal(await textOf(page), pod("mine", "1Gi"));
  await press(page, "Redo");
  assert.match(await textOf(page), /initContainers/);
});

pageTest("Ctrl+Z undoes typing after a change of tab or file", async (page) => {
  await open(page, "view=manifest");
  await choose(page, { "a.yaml": pod("a", "1Gi"), "b.yaml": pod("b", "1Gi") });
  await field(page, "Manifest").press("ControlOrMeta+End");
  await page.keyboard.insertText("# typed");
  await press(page, /^a\.yaml/);
  await press(page, "b.yaml");
  await showTab(page, "Reference");
  await showTab(page, "Manifest");
  await field(page, "Manifest").press("ControlOrMeta+z");
  assert.equal(await textOf(page), pod("a", "1Gi"));
  await page.keyboard.press("ControlOrMeta+Shift+z");
  assert.equal(await textOf(page), `${pod("a", "1Gi")}# typed`);
});

pageTest("a fix over two files is undone whole", async (page) => {
  await open(page, "view=manifest");
  const quota = QUOTA.replace("requests.cpu: 500m", "requests.memory: 1Gi");
  await choose(page, { "a.yaml": pod("a", "2048m"), "quota.yaml": quota });
  await page.locator(".cm-lintRange-error").hover();
  await page.locator(".cm-diagnosticAction", { hasText: "2048Mi" }).click();
  await shows(answer(page), /1 pod requests 0\.1 CPU and 2Gi/);
  await press(page, /^a\.yaml/);
  await press(page, "quota.yaml");
  assert.notEqual(await textOf(page), quota);

  await field(page, "Manifest").press("ControlOrMeta+z");
  assert.equal(await textOf(page), pod("a", "2048m"));
  await press(page, /^a\.yaml/);
  await press(page, "quota.yaml");
  assert.equal(await textOf(page), quota);
});

pageTest("an arrow key chooses no preset, and a preset is undone", async (page) => {
  await open(page);
  await fill(page, { "CPU request": "333m" });
  await page.getByRole("button", { name: "Presets" }).press("Enter");
  await page.keyboard.press("ArrowDown");
  assert.equal(await field(page, "CPU request").inputValue(), "333m");
  await page.keyboard.press("Enter");
  assert.equal(await field(page, "CPU request").inputValue(), "500m");
  await page.keyboard.press("ControlOrMeta+z");
  assert.equal(await field(page, "CPU request").inputValue(), "333m");
});

pageTest("Back and Forward move between tabs and pages, and keep the text out of the address", async (page) => {
  await open(page);
  await analyse(page, pod("mine", "1Gi"));
  await showTab(page, "Reference");
  await press(page, "QoS classes");
  await page.goBack();
  await section(page, "Units").waitFor();
  await page.goBack();
  assert.equal(await textOf(page), pod("mine", "1Gi"));
  await page.goBack();
  await isOpen(page, "Calculator");
  await page.goForward();
  await isOpen(page, "Manifest");
  assert.deepEqual([page.url(), await page.evaluate(() => history.state)], [`${PAGE_URL}#`, "manifest/"]);
});

pageTest("leaving asks first, but only with typed work", async (page) => {
  /** @type {string[]} */
  const asked = [];
  page.on("dialog", (dialog) => (asked.push(dialog.type()), dialog.dismiss()));
  await open(page, "view=manifest");
  await pick(page, "Examples", /sidecars/);
  await page.reload();
  await settled(page);
  assert.deepEqual(asked, []);

  await analyse(page, pod("mine", "1Gi"));
  await Promise.all([page.waitForEvent("dialog"), page.evaluate(() => void setTimeout(() => location.reload()))]);
  assert.deepEqual([asked, await textOf(page)], [["beforeunload"], pod("mine", "1Gi")]);
});

pageTest("a frame never touches its host's history", async (page) => {
  await page.goto((await serve()).add(framed()));
  const length = await page.evaluate(() => history.length);
  const frame = page.frameLocator("iframe");
  for (const name of ["Manifest", "Compare", "Calculator"]) await frame.getByRole("tab", { name }).click();
  await settled(frame);
  assert.equal(await page.evaluate(() => history.length), length);
});

pageTest("what is set in one tab changes no other, and goes with its text", async (page) => {
  await open(page);
  await analyse(page, deployment());
  await showTab(page, "Workloads");
  await page.getByRole("checkbox", { name: /web/ }).uncheck();
  await showTab(page, "Compare");
  await paste(page, deployment(), "After");
  assert.equal(await textOf(page, "Before"), "");
  await paste(page, deployment({ replicas: 1 }), "Before");
  await shows(page, "CPU requests go from 0.25 to 0.75");

  await analyse(page, deployment({ replicas: 4 }));
  await shows(answer(page), "4 pods request 1 CPU");
});

pageTest("a damaged link shows no numbers on any tab that could pass for its own", async (page) => {
  await open(page, "share=1.abc&view=manifest");
  for (const name of ["Calculator", "Manifest", "Compare"]) {
    await showTab(page, name);
    assert.doesNotMatch(await page.locator(".answer").innerText(), /\d pods? |go from/, name);
  }
});
