// Runs the shell steps of .github/workflows/release.yml on the podfit that is already built.

import assert from "node:assert/strict";
import { join } from "node:path";
import { PODFIT, ROOT, assertEnds, bash, pathWith, read, readYaml, write } from "./support.js";

/** @type {{ jobs: Record<string, { steps: { name?: string, run: string }[], strategy?: any }> }} */
export const WORKFLOW = readYaml(".github/workflows/release.yml");

/** @type {string[]} */
export const RELEASED_TARGETS = WORKFLOW.jobs.binary.strategy.matrix.include.map(({ target }) => target);

/** @param {string} name @param {string} folder @param {Record<string, string>} [variables] */
export function runStep(name, folder, variables) {
  const steps = Object.values(WORKFLOW.jobs).flatMap((job) => job.steps);
  const step = steps.find((step) => step.name === name);
  assert.ok(step, name);
  return bash(folder, step.run, variables);
}

/** Returns the folder that then holds `assets`. @param {string} target */
export async function packBinary(target) {
  const program = target.includes("windows") ? "podfit.exe" : "podfit";
  const folder = write({
    "LICENSE-MIT": read(ROOT, "LICENSE-MIT"),
    "LICENSE-APACHE": read(ROOT, "LICENSE-APACHE"),
    // A debug build takes seconds to compress.
    [`target/${target}/release/${program}`]: `#!/bin/sh\nexec "${PODFIT}" "$@"\n`,
  });
  assertEnds(await runStep("Pack the binary", folder, { TARGET: target }), 0);
  return folder;
}

/** Publishes through a `gh` that prints its arguments. @param {string} folder @param {boolean} [exists] */
export function attach(folder, exists = false) {
  const gh = `if [ "$2" = view ]; then exit ${exists ? 0 : 1}; fi; echo "$@"`;
  return runStep("Attach the files", folder, { PATH: pathWith({ gh }), GITHUB_REF_NAME: "v1.2.3" });
}

/** The folder of a release's files. @param {string} target */
export async function makeRelease(target) {
  const folder = await packBinary(target);
  assertEnds(await attach(folder), 0);
  return join(folder, "assets");
}
