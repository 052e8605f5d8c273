// The script of examples/ci/gitlab.yml, in a shallow clone and with GitLab's variables.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { test } from "node:test";
import { startGitHub } from "./github.js";
import { makeRelease } from "./release.js";
import { OLD_FAULT, assertEnds, bash, commit, git, prodMemory, read, readYaml } from "./support.js";
import { shallowClone, shopRepository, write } from "./support.js";

const JOB = readYaml("examples/ci/gitlab.yml").podfit;

test("only what a merge request brings in fails, and the report has every finding", async (t) => {
  const machine = execSync("uname -m", { encoding: "utf8" }).trim();
  const { url } = await startGitHub(t, { release: await makeRelease(`${machine}-unknown-linux-musl`) });
  const origin = shopRepository(OLD_FAULT);
  const mergeRequest = { CI_MERGE_REQUEST_DIFF_BASE_SHA: git(origin, "rev-parse", "HEAD") };

  /** @param {Record<string, string>} variables */
  async function pipeline(variables) {
    const folder = shallowClone(origin, "main");
    const release = JOB.variables.PODFIT_RELEASE.replace("https://github.com", url).replace("vX.Y.Z", "v1.2.3");
    const result = await bash(folder, JOB.script.join("\n"), {
      PODFIT_RELEASE: release,
      TMPDIR: write(),
      ...variables,
    });
    const report = JSON.parse(read(folder, JOB.artifacts.reports.codequality));
    return { ...result, rules: report.map((finding) => finding.check_name) };
  }

  commit(origin, prodMemory("768Mi"));
  assertEnds(await pipeline(mergeRequest), 0, /768Mi/);

  commit(origin, prodMemory("2Gi"));
  const failed = await pipeline(mergeRequest);
  assertEnds(failed, 1, /quota-blocks-rollout/);
  assert.ok(failed.rules.includes("quota-blocks-rollout") && failed.rules.includes("memory-millibytes"));

  const defaultBranch = await pipeline({});
  assertEnds(defaultBranch, 0);
  assert.deepEqual(defaultBranch.rules, failed.rules);
});
