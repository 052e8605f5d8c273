// The program behind scripts/bench. It prints a Markdown table, and exits with 1 if a row misses its bound.

import { execFileSync } from "node:child_process";
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { PAGE_FILE, ROOT, launch } from "../e2e/support/browser.js";
import { analyse, edit, editValues, open, parseOnly } from "./measure.js";

const USAGE = `usage: scripts/bench [OPTION...] [MANIFEST...]

Times the analysis of each manifest and of made-up cluster dumps, beside a parser that only parses them.
The first manifest is also edited, so it should be a large one.

  --chart DIR   time an edit of this chart's values, beside the helm on PATH; may be repeated
  --runs N      fresh pages per figure, of which the median is shown; default 5
  --only PART   one of start, files, edit, charts, dumps, scale; may be repeated
  --no-build    use dist/index.html as it is`;

const { values, positionals: manifests } = parseArgs({
  allowPositionals: true,
  options: {
    chart: { type: "string", multiple: true, default: [] },
    runs: { type: "string", default: "5" },
    only: { type: "string", multiple: true, default: ["start", "files", "edit", "charts", "dumps", "scale"] },
    "no-build": { type: "boolean" },
    help: { type: "boolean" },
  },
});
const runs = Number(values.runs);
const parts = { start, files, edit: editing, charts, dumps, scale };
if (values.help || !(runs >= 1) || !values.only.every((part) => part in parts)) {
  console.error(USAGE);
  process.exit(values.help ? 0 : 2);
}

const browser = await launch();
try {
  console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}, median of ${runs}\n`);
  console.log("| Work | podfit | Beside | Ratio | Must reach | Aim | |\n|---|--:|--:|--:|--:|--:|---|");
  for (const [name, part] of Object.entries(parts)) if (values.only.includes(name)) await part();
  const size = gzipSync(readFileSync(PAGE_FILE), { level: 9 }).length / 1000;
  print(["`dist/index.html`, gzipped", `${size.toFixed(0)} KB`, "", "", "1500 KB", "1500 KB"], size, 1500, 1500);
} finally {
  await browser.close();
}

async function start() {
  for (const path of manifests.slice(0, 1)) {
    const work = `Opening the page to its first answer, beside js-yaml on ${basename(path)}`;
    await againstParser(work, path, () => open(browser), 2, 1);
  }
}

async function files() {
  for (const path of manifests) {
    await againstParser(`${basename(path)}, beside js-yaml`, path, () => analysisTime(path), 0.35, 0.15);
  }
}

async function editing() {
  for (const path of manifests.slice(0, 1)) {
    const work = `A typed edit of ${basename(path)}, there and back, beside js-yaml`;
    await againstParser(work, path, async () => median((await edit(browser, path)).roundTrips), 0.05, 0.02);
    const many = workloads(6000);
    const latency = async (/** @type {string} */ file) => median((await edit(browser, file)).keystrokes);
    const [own, other] = await inTurns(
      () => latency(many),
      () => latency(path),
    );
    compare(`A keystroke drawn in 6,000 workloads, beside one in ${basename(path)}`, own, other, "ms", 2, 1);
  }
}

async function charts() {
  for (const folder of values.chart) {
    const typed = async () => median((await editValues(browser, folder)).roundTrips);
    const [own, other] = await inTurns(typed, async () => helmTime(folder));
    compare(`A typed edit of ${basename(folder)}'s values, beside \`helm template\``, own, other, "ms", 1, 1);
  }
}

/** @param {string} folder */
function helmTime(folder) {
  const start = performance.now();
  execFileSync("helm", ["template", folder, "--skip-schema-validation"], { stdio: ["ignore", "ignore", "inherit"] });
  return performance.now() - start;
}

async function dumps() {
  const [yaml, json] = [dump(5000, "yaml"), dump(5000, "json")];
  await againstParser("5,000 pods as YAML, beside js-yaml", yaml, () => analysisTime(yaml), 0.4, 0.25);
  await againstParser("5,000 pods as JSON, beside `JSON.parse`", json, () => analysisTime(json), 3, 2);
}

async function scale() {
  const [small, large] = [await analyseDump(5000), await analyseDump(50_000)];
  compare("50,000 pods beside 5,000: time", large.time, small.time, "ms", 12, 10);
  compare("50,000 pods beside 5,000: Wasm memory", large.memory, small.memory, "MB", 12, 10);
  compare("50,000 pods: Wasm memory, beside the input", large.memory, large.size, "MB", 4, 2);
}

/** @param {number} pods */
async function analyseDump(pods) {
  const path = dump(pods, "yaml");
  const results = await repeat(() => analyse(browser, path));
  if (results[0].pods !== pods) throw new Error(`${path} was counted as ${results[0].pods} pods`);
  const [time, memory] = [results.map((result) => result.time), results.map((result) => result.memory / 1e6)];
  return { time: median(time), memory: median(memory), size: statSync(path).size / 1e6 };
}

/** @param {string} path */
async function analysisTime(path) {
  return (await analyse(browser, path)).time;
}

/**
 * @param {string} work @param {string} path @param {() => Promise<number>} time @param {number} must @param {number} aim
 */
async function againstParser(work, path, time, must, aim) {
  const [own, other] = await inTurns(time, () => parseOnly(browser, path));
  compare(work, own, other, "ms", must, aim);
}

/**
 * The median of each. The two take turns, so that a busy spell slows both.
 * @param {() => Promise<number>} first @param {() => Promise<number>} second
 */
async function inTurns(first, second) {
  const pairs = await repeat(async () => [await first(), await second()]);
  return [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
}

/** Small Deployments, kept in target/bench. @param {number} count */
function workloads(count) {
  const path = join(ROOT, `target/bench/${count}-workloads.yaml`);
  const deployment = (/** @type {unknown} */ _, /** @type {number} */ index) => `apiVersion: apps/v1
kind: Deployment
metadata: {name: app-${index}, namespace: team-${index % 20}}
spec:
  template:
    spec:
      containers:
        - {name: app, image: app, resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {memory: 128Mi}}}
`;
  mkdirSync(join(ROOT, "target/bench"), { recursive: true });
  writeFileSync(path, Array.from({ length: count }, deployment).join("---\n"));
  return path;
}

/** A made-up cluster, kept in target/bench. @param {number} pods @param {"yaml" | "json"} format */
function dump(pods, format) {
  const path = join(ROOT, `target/bench/${pods}-pods.${format}`);
  if (!existsSync(path)) {
    mkdirSync(join(ROOT, "target/bench"), { recursive: true });
    const file = openSync(`${path}.part`, "w");
    const options = [String(pods), ...(format === "json" ? ["--json"] : [])];
    execFileSync(join(import.meta.dirname, "make-dump"), options, { stdio: ["ignore", file, "inherit"] });
    closeSync(file);
    renameSync(`${path}.part`, path);
  }
  return path;
}

/** @template T @param {() => Promise<T>} measure */
async function repeat(measure) {
  const results = [];
  while (results.length < runs) results.push(await measure());
  return results;
}

/** @param {number[]} figures */
function median(figures) {
  return [...figures].sort((a, b) => a - b)[figures.length >> 1];
}

/** @param {string} work @param {number} own @param {number} other @param {string} unit @param {number} must @param {number} aim */
function compare(work, own, other, unit, must, aim) {
  const figures = [own, other].map((figure) => `${figure.toFixed(figure < 100 ? 1 : 0)} ${unit}`);
  print([work, ...figures, `${(own / other).toFixed(2)}×`, `${must}×`, `${aim}×`], own / other, must, aim);
}

/** @param {string[]} cells @param {number} figure @param {number} must @param {number} aim */
function print(cells, figure, must, aim) {
  if (figure > must) process.exitCode = 1;
  const verdict = figure <= aim ? "aim met" : figure <= must ? "met" : "**missed**";
  console.log(`| ${[...cells, verdict].join(" | ")} |`);
}
