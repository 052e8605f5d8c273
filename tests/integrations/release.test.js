// The steps of the release workflow that need no runner.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { TARGETS } from "../../scripts/action/install.js";
import { RELEASED_TARGETS, attach, packBinary, runStep } from "./release.js";
import { ROOT, assertEnds, bash, read } from "./support.js";

test("a tag must be the version of the crate and of the package", async () => {
  const { version } = JSON.parse(read(ROOT, "package.json"));
  assertEnds(await runStep("Check the tag", ROOT, { GITHUB_REF_NAME: `v${version}` }), 0);
  assertEnds(await runStep("Check the tag", ROOT, { GITHUB_REF_NAME: "v99.0.0" }), 1, /The tag is v99\.0\.0/);
});

test("the Action asks for the binaries that are released", () => {
  assert.deepEqual(Object.values(TARGETS), RELEASED_TARGETS);
});

test("an archive holds the program and the licences", async () => {
  for (const [target, program] of [
    ["aarch64-apple-darwin", "podfit"],
    ["x86_64-pc-windows-msvc", "podfit.exe"],
  ]) {
    const { output } = await bash(await packBinary(target), `tar -tzf assets/podfit-${target}.tar.gz`);
    assert.equal(output, `LICENSE-APACHE\nLICENSE-MIT\n${program}\n`);
  }
});

test("the files go to a new release, or to one that was drafted, with their sums", async () => {
  const files = "-- (SHA256SUMS podfit-linux.tar.gz|podfit-linux.tar.gz SHA256SUMS)\n";
  const folder = await packBinary("linux");
  assertEnds(await attach(folder), 0, new RegExp(`^release create v1.2.3 .*${files}`));
  assertEnds(await bash(join(folder, "assets"), "shasum --check SHA256SUMS"), 0, /^podfit-linux.tar.gz: OK\n$/);
  assertEnds(await attach(await packBinary("linux"), true), 0, new RegExp(`^release upload v1.2.3 .*${files}`));
});
