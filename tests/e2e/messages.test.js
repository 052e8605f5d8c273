// The messages of docs/embedding.md, inside <iframe sandbox="allow-scripts">.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT, pageTest, paste, shows } from "./support/harness.js";
import { QUOTA, SUMMARY, deployment } from "./support/manifests.js";
import { analyze, framed, serve } from "./support/site.js";

const site = await serve();

pageTest("analyze is answered, and leaves the view alone", async (page) => {
  await page.goto(site.add(framed()));
  const { podfit, type, report } = await analyze(page, deployment());
  assert.deepEqual([podfit, type, report.schema], [1, "report", 1]);
  assert.equal(report.namespaces[0].steady["requests.cpu"], "750m");
  assert.equal(await page.frameLocator("iframe").getByText(SUMMARY).count(), 0);
});

pageTest("messages that overlap each get their own answer", async (page) => {
  await page.goto(site.add(framed()));
  const inputs = JSON.stringify([5, 1, 9].map((replicas) => deployment({ replicas })));
  const replies = await page.evaluate(`Promise.all(${inputs}.map((input) => analyze(input)))`);
  assert.deepEqual(
    replies.map((/** @type {any} */ { report }) => report.workloads[0].replicas.steady),
    [5, 1, 9],
  );
});

pageTest("each message is read whole, however it differs from the last", async (page) => {
  await page.goto(site.add(framed()));
  const padding = `# ${"-".repeat(70_000)}\n`;
  for (const [name, comment, before] of [
    ["a", ""],
    ["bb", "", QUOTA],
    ["c", "é"],
    ["d", "é", QUOTA],
    ["e", ""],
    ["e", ""],
  ]) {
    const { report } = await analyze(page, `${padding}# ${comment}\n${deployment({ name })}${padding}`, before);
    assert.deepEqual(
      report.workloads.map(({ id }) => id.split("/").pop()),
      [name],
    );
  }
});

pageTest("it starts in a frame that has no address", async (page) => {
  const html = readFileSync(join(ROOT, "dist/index.html"), "utf8");
  await page.goto(site.add(`<iframe sandbox="allow-scripts"></iframe>`));
  await page.locator("iframe").evaluate((frame, own) => (frame.srcdoc = own), html);
  await shows(page.frameLocator("iframe"), "3 pods request");
});

pageTest("before gives the changes", async (page) => {
  await page.goto(site.add(framed()));
  const { report } = await analyze(page, deployment({ cpu: "1" }), deployment());
  const change = report.changes.find((/** @type {any} */ { what }) => what === "requests.cpu");
  assert.deepEqual([change.before, change.after], ["750m", "3"]);
});

pageTest("analyze goes by the link's namespace and house rules", async (page) => {
  await page.goto(site.add(framed(`embed=1&namespace=shop&rules=${encodeURIComponent(QUOTA)}`)));
  const [{ id, admission }] = (await analyze(page, deployment())).report.workloads;
  assert.deepEqual([id, admission.admitted], ["Deployment/shop/web", 2]);
});

pageTest("a message without text is answered with an error", async (page) => {
  await page.goto(site.add(framed()));
  assert.equal((await analyze(page, { kind: "Pod" })).type, "error");
  assert.equal((await analyze(page, "")).report.workloads.length, 0);
});

pageTest("load shows the input, and nothing typed goes back", async (page) => {
  await page.goto(site.add(framed()));
  await page.evaluate(`ready.then(() => send({ type: "load", input: ${JSON.stringify(deployment())} }))`);
  const frame = page.frameLocator("iframe");
  await shows(frame, SUMMARY);

  await paste(frame, deployment({ name: "typed-here", replicas: 7 }));
  await shows(frame, "7 pods request");
  await analyze(page, deployment());
  const received = await page.evaluate("received");
  assert.doesNotMatch(JSON.stringify(received), /typed-here/);
  assert.deepEqual(
    new Set(received.map((/** @type {any} */ { type }) => type)),
    new Set(["ready", "height", "report"]),
  );
});

pageTest("Wasm gives the same report as the native build on every case", async (page) => {
  await page.goto(site.add(framed()));
  const cases = join(ROOT, "tests/cases");
  const files = readdirSync(cases, { recursive: true, encoding: "utf8" }).filter((name) => /\.(yaml|txt)$/.test(name));
  assert.ok(files.length > 200);
  for (const file of files) {
    const input = readFileSync(join(cases, file), "utf8");
    const printed = execFileSync(join(ROOT, "target/debug/podfit"), ["--output=json", "--fail-on=never"], { input });
    const native = JSON.parse(printed.toString(), (key, value) =>
      key === "file" && value === "stdin" ? "input" : value,
    );
    assert.deepEqual((await analyze(page, input)).report, native, file);
  }
});
