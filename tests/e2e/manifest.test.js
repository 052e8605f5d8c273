import assert from "node:assert/strict";
import { open, pageTest, settled, shows } from "./support/harness.js";
import { pod } from "./support/manifests.js";
import { analyse, answer, choose, example, field, fill, press, row, section, textOf } from "./support/views.js";

/** @import { Page } from "playwright-core" */

/** @param {Page} page */
const selection = (page) => page.evaluate(() => getSelection()?.toString());

/** @param {Page} page @param {string} name */
const showSection = (page, name) => page.getByRole("tab", { name }).click();

pageTest("totals explain themselves, down to the line", async (page) => {
  await open(page, "view=manifest");
  await shows(answer(page), "6 pods request 1.8 CPU and ≈3.13Gi");
  await showSection(page, "Workloads");

  await press(page, "1.8", answer(page));
  const sheet = page.getByRole("dialog");
  assert.deepEqual(await row(sheet, "web"), ["", "3 × 0.1", "0.3"]);
  await shows(sheet, "exactly 1800m");
  await page.keyboard.press("Escape");
  await sheet.waitFor({ state: "detached" });

  await press(page, "384Mi", section(page, "Workloads"));
  await press(page, "web", sheet);
  assert.equal(await selection(page), "128Mi");
});

pageTest("the table sorts, regroups, and leaves out what is unticked", async (page) => {
  await open(page, "view=manifest");
  await showSection(page, "Workloads");
  const table = section(page, "Workloads");
  const names = () => table.locator("tbody .name").allInnerTexts();
  assert.deepEqual(await names(), ["db", "api", "web"]);
  await press(page, /^Pods/, table);
  assert.deepEqual(await names(), ["web", "api", "db"]);
  await press(page, "At max replicas", table);
  assert.deepEqual((await row(table, "api")).slice(0, 3), ["Burstable", "6", "1.5"]);

  await table.getByRole("checkbox", { name: "Count db" }).uncheck();
  await shows(answer(page), "5 pods request 0.8 CPU and ≈1.13Gi");
  await press(page, "Containers", table);
  assert.deepEqual(await row(table, "postgres"), ["1 implied", "1", "2Gi implied", "2Gi"]);
});

pageTest("a long table draws only the rows that are seen", async (page) => {
  await open(page);
  await analyse(page, Array.from({ length: 300 }, (_, at) => pod(`pod-${at}`, `${at + 1}Mi`)).join("---\n"));
  await showSection(page, "Workloads");
  const table = section(page, "Workloads").getByRole("group", { name: "Workloads" });
  await shows(table, "pod-299");
  assert.ok((await table.getByRole("row").count()) < 60);
  await table.evaluate((box) => box.scrollTo(0, box.scrollHeight));
  await table.getByRole("button", { name: "pod-0", exact: true }).waitFor();
});

pageTest("a finding is underlined, fixed in one click, undone, and muted", async (page) => {
  await open(page);
  await analyse(page, `# kept\n${pod("a", "512m")}`);
  await shows(page.locator(".cm-lintRange-error"), "512m");
  await showSection(page, "Findings");
  await press(page, "Use 512Mi", section(page, "Findings"));
  await shows(field(page, "Manifest"), "# kept");
  await shows(answer(page), "1 pod requests 0.1 CPU and 512Mi");
  await press(page, "Undo");

  await page.locator(".cm-lintRange-error").hover();
  await page.locator(".cm-diagnosticAction", { hasText: "Use 512Mi" }).click();
  await shows(answer(page), "512Mi");
  await field(page, "Manifest").press("ControlOrMeta+z");

  await press(page, "Mute this rule");
  await page.locator(".cm-lintRange-error").waitFor({ state: "detached" });
  await press(page, "Unmute memory-millibytes");
  await press(page, "About memory-millibytes");
  await page.getByRole("tab", { name: "Reference", selected: true }).waitFor();
});

pageTest("a QoS class gives its reason, and a fix makes the pod Guaranteed", async (page) => {
  await open(page);
  await analyse(page, example("sidecars"));
  await showSection(page, "Workloads");
  await press(page, "Burstable");
  const sheet = page.getByRole("dialog", { name: "Deployment api" });
  await shows(sheet, "Container proxy has no CPU limit.");
  await press(page, /Guaranteed/, sheet);
  await section(page, "Workloads").getByRole("button", { name: "Guaranteed" }).waitFor();
});

pageTest("a broken document makes the totals a floor, and a guess can be changed", async (page) => {
  await open(page);
  const daemon = example("sidecars").replace("kind: Deployment", "kind: DaemonSet").replace("  replicas: 2\n", "");
  await analyse(page, `${daemon}---\na: [\n`);
  await shows(answer(page), /So far, 3 pods/);
  await fill(page, { Nodes: "7" });
  await shows(answer(page), /So far, 7 pods/);
});

pageTest("a finding leads to its own file", async (page) => {
  await open(page, "view=manifest");
  await choose(page, { "a.yaml": pod("a", "1Gi"), "b.yaml": pod("b", "1G") });
  await showSection(page, "Findings");
  await press(page, "b.yaml:8");
  assert.equal(await selection(page), "1G");
});

pageTest("a double click applies one fix, and the focus goes to what it changed", async (page) => {
  await open(page);
  await analyse(page, `${pod("a", "512m")}---\n${pod("b", "512m")}`);
  await showSection(page, "Findings");
  await page.getByRole("button", { name: "Use 512Mi" }).first().dblclick({ delay: 100 });
  await settled(page);
  assert.equal(await textOf(page), `${pod("a", "512Mi")}---\n${pod("b", "512m")}`);
  assert.notEqual(await page.evaluate(() => document.activeElement?.tagName), "BODY");
});
