import assert from "node:assert/strict";
import { open, pageTest, settled, shows } from "./support/harness.js";
import { analyse, answer, example, field, fill, press, row, section } from "./support/views.js";

/** @import { Page } from "playwright-core" */

/** @param {string} name @param {string} memory */
const pod = (name, memory) =>
  `apiVersion: v1\nkind: Pod\nmetadata: {name: ${name}}\nspec:\n  containers:\n  - name: app\n    image: app\n` +
  `    resources: {limits: {cpu: 100m, memory: ${memory}}}\n`;

/** @param {Page} page @param {Record<string, string>} files */
async function choose(page, files) {
  const chosen = Object.entries(files).map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) }));
  await page.getByLabel("Open files").setInputFiles(chosen);
}

/** @param {Page} page */
const selection = (page) => page.evaluate(() => getSelection()?.toString());

pageTest("totals explain themselves, down to the line", async (page) => {
  await open(page, "view=manifest");
  await shows(answer(page), "6 pods ask for 1.8 CPU and 3200Mi");
  assert.deepEqual(await row(answer(page), "Pods"), ["6", "10", "19"]);

  await press(page, "1.8", answer(page));
  const sheet = page.getByRole("dialog");
  assert.deepEqual(await row(sheet, "web"), ["", "3 × 0.1", "0.3"]);
  await shows(sheet, "exactly 1800m");
  await page.keyboard.press("Escape");
  await sheet.waitFor({ state: "detached" });

  await press(page, "384Mi", section(page, "Who takes what"));
  await press(page, "web", sheet);
  assert.equal(await selection(page), "128Mi");
});

pageTest("the table sorts, regroups, and leaves out what is unticked", async (page) => {
  await open(page, "view=manifest");
  const table = section(page, "Who takes what");
  const names = () => table.locator("tbody .name").allInnerTexts();
  assert.deepEqual(await names(), ["db", "api", "web"]);
  await press(page, /^Pods/, table);
  assert.deepEqual(await names(), ["web", "api", "db"]);
  await press(page, "Scaled out", table);
  assert.deepEqual((await row(table, "api")).slice(0, 3), ["Burstable", "6", "1.5"]);

  await table.getByRole("checkbox", { name: "Count db" }).uncheck();
  await shows(answer(page), "5 pods ask for 0.8 CPU and 1152Mi");
  await press(page, "Containers", table);
  assert.deepEqual(await row(table, "postgres"), ["implied1", "1", "implied2Gi", "2Gi"]);
});

pageTest("a long table draws only the rows that are seen", async (page) => {
  await open(page);
  await analyse(page, Array.from({ length: 300 }, (_, at) => pod(`pod-${at}`, `${at + 1}Mi`)).join("---\n"));
  const table = section(page, "Who takes what").getByRole("group", { name: "Who takes what" });
  await shows(table, "pod-299");
  assert.ok((await table.getByRole("row").count()) < 60);
  await table.evaluate((box) => box.scrollTo(0, box.scrollHeight));
  await table.getByRole("button", { name: "pod-0", exact: true }).waitFor();
});

pageTest("a finding is underlined, fixed in one click, undone, and muted", async (page) => {
  await open(page);
  await analyse(page, `# kept\n${pod("a", "512m")}`);
  await shows(page.locator(".cm-lintRange-error"), "512m");
  await press(page, "Use 512Mi", section(page, "Findings"));
  await shows(field(page, "Manifest"), "# kept");
  await shows(answer(page), "1 pod asks for 0.1 CPU and 512Mi");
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
  await press(page, "Burstable");
  const sheet = page.getByRole("dialog", { name: "Deployment api" });
  await shows(sheet, "Container proxy has no CPU limit.");
  await press(page, /Guaranteed/, sheet);
  await section(page, "Who takes what").getByRole("button", { name: "Guaranteed" }).waitFor();
});

pageTest("a broken document makes the totals a floor, and a guess can be changed", async (page) => {
  await open(page);
  const daemon = example("sidecars").replace("kind: Deployment", "kind: DaemonSet").replace("  replicas: 2\n", "");
  await analyse(page, `${daemon}---\na: [\n`);
  await shows(answer(page), /At least 3 pods.*DaemonSets are counted on 3 nodes/);
  await fill(page, { Nodes: "7" });
  assert.equal((await row(answer(page), "Pods"))[0], "≥ 7");
});

pageTest("files are counted together, and a finding leads to its own file", async (page) => {
  await open(page);
  await analyse(page, pod("typed", "1Gi"));
  await choose(page, { "a.yaml": pod("a", "1Gi"), "b.yaml": pod("b", "1G"), "c.png": "\0" });
  await shows(answer(page), "2 pods ask");
  await shows(page.getByRole("alert"), "Not text, and so not counted: c.png.");
  await press(page, "Keep both");
  await shows(answer(page), "3 pods ask");
  await press(page, "b.yaml, line 8");
  assert.equal(await selection(page), "1G");
  await press(page, "Remove this file");
  await shows(answer(page), "2 pods ask for 0.2 CPU and 2Gi");
});

pageTest("a file too large for the editor is analysed without being shown", async (page) => {
  await open(page, "view=manifest");
  await choose(page, { "dump.yaml": `# ${"x".repeat(8_000_000)}\n${pod("a", "3Gi")}` });
  await shows(page, /dump\.yaml is .* too large for the editor/);
  await shows(answer(page), "1 pod asks for 0.1 CPU and 3Gi");
  await press(page, "Remove this file");
  await field(page, "Manifest").waitFor();
});

pageTest("several lines pasted outside an editor, or a dropped file, open Manifest", async (page) => {
  for (const kind of ["paste", "drop"]) {
    await open(page);
    await field(page, "CPU request").evaluate(
      (input, [kind, text]) => {
        const data = new DataTransfer();
        if (kind === "paste") data.setData("text/plain", text);
        else data.items.add(new File([text], "pod.yaml"));
        const options = { clipboardData: data, dataTransfer: data, bubbles: true, cancelable: true };
        input.dispatchEvent(kind === "paste" ? new ClipboardEvent(kind, options) : new DragEvent(kind, options));
      },
      [kind, pod("a", "5Gi")],
    );
    await page.getByRole("tab", { name: "Manifest", selected: true }).waitFor();
    await settled(page);
    await shows(answer(page), "1 pod asks for 0.1 CPU and 5Gi");
  }
});
