// The npm package, packed and from a git URL, under the real npm.

import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runStep } from "./release.js";
import { REAL_BUILDS, ROOT, assertEnds, commit, git, read, run, write } from "./support.js";

const PACKAGE = JSON.parse(read(ROOT, "package.json"));
const FILES = [
  "LICENSE-APACHE",
  "LICENSE-MIT",
  "README.md",
  "dist",
  "dist/embed.js",
  "dist/index.html",
  "package.json",
];

/** A clone of podfit. Unless builds are real, it has only the packaging, and a build that counts its runs. */
function checkout() {
  const folder = write();
  if (REAL_BUILDS) {
    git(folder, "clone", ROOT, ".");
    return { folder };
  }
  const log = write({ builds: "" });
  const kept = [".gitignore", "LICENSE-APACHE", "LICENSE-MIT", "README.md"];
  commit(folder, {
    ...Object.fromEntries(kept.map((name) => [name, read(ROOT, name)])),
    "package.json": JSON.stringify({ ...PACKAGE, devDependencies: {} }),
    "scripts/build": `#!/bin/sh
      echo "$@" >>"${log}/builds"
      mkdir -p dist && echo podfit-wasm >dist/index.html && echo pod-fit >dist/embed.js`,
  });
  return { folder, builds: () => read(log, "builds") };
}

/** @param {string} folder @param {string[]} args */
const npm = (folder, ...args) => run(folder, ["npm", ...args, "--no-audit", "--no-fund", "--no-update-notifier"]);

/** @param {string} source */
async function assertInstalls(source) {
  const site = write({ "package.json": "{}" });
  assertEnds(await npm(site, "install", source), 0);
  const installed = join(site, "node_modules/podfit");
  assert.deepEqual(readdirSync(installed, { recursive: true }).sort(), FILES);
  assert.match(read(installed, "dist/index.html"), /podfit-wasm/);
  assert.match(read(installed, "dist/embed.js"), /pod-fit/);
}

test("a git URL gives the page and embed.js, built once", async () => {
  const { folder, builds } = checkout();
  await assertInstalls(`git+file://${folder}`);
  if (builds) assert.equal(builds(), "--page\n");
});

test("the release's package gives the same, and the two files are attached beside it", async () => {
  const { folder, builds } = checkout();
  assertEnds(await runStep("Build and pack the page", folder), 0);
  const packed = `podfit-${PACKAGE.version}.tgz`;
  assert.deepEqual(readdirSync(join(folder, "assets")).sort(), ["embed.js", "index.html", packed]);
  await assertInstalls(join(folder, "assets", packed));
  if (builds) assert.equal(builds(), "--page\n");
});

test("installing a checkout's own packages builds nothing", async () => {
  const { folder } = checkout();
  assertEnds(await npm(folder, "install"), 0);
  assert.ok(!existsSync(join(folder, "dist")));
});
