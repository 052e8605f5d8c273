// The hooks of .pre-commit-hooks.yaml, under the real pre-commit and git.

import assert from "node:assert/strict";
import { test } from "node:test";
import { OLD_FAULT, REAL_BUILDS, ROOT, assertEnds, bash, commit, git, pathWithCargo } from "./support.js";
import { pathWithPodfit, prodMemory, read, shopRepository, write } from "./support.js";

/** Installs a hook in the shop, and returns a function that tries a commit there. @param {object} hook @param {string} path */
async function withHook(hook, path) {
  let repo = ROOT;
  if (!REAL_BUILDS) {
    repo = write({ ".pre-commit-hooks.yaml": read(ROOT, ".pre-commit-hooks.yaml"), "Cargo.toml": "" });
    commit(repo);
  }
  const config = { repos: [{ repo, rev: git(repo, "rev-parse", "HEAD"), hooks: [hook] }] };
  const folder = shopRepository({ ".pre-commit-config.yaml": JSON.stringify(config) });
  const variables = { PATH: path, PRE_COMMIT_HOME: write() };
  assertEnds(await bash(folder, "pre-commit install", variables), 0);

  /** @param {Record<string, string>} files */
  const tryCommit = (files) => bash(write(files, folder), "git add --all && git commit --message=Change", variables);
  return { folder, tryCommit };
}

test("the hook that pre-commit builds stops a patch that would block a rollout", async () => {
  const { tryCommit } = await withHook({ id: "podfit" }, REAL_BUILDS ? process.env.PATH : pathWithCargo());
  assertEnds(await tryCommit({ "README.md": "The shop\n" }), 0, /Skipped/);
  assertEnds(await tryCommit(prodMemory("2Gi")), 1, /quota-blocks-rollout/);
  assertEnds(await tryCommit(prodMemory("768Mi")), 0, /Passed/);
});

test("the hook with the podfit on PATH takes flags, and leaves a fix to be staged", async () => {
  const { folder, tryCommit } = await withHook({ id: "podfit-system", args: ["--fix", "deploy"] }, pathWithPodfit());
  const misspelt = OLD_FAULT["deploy/legacy.yaml"].replace("512m", "512Mi").replace("requests", "request");
  assertEnds(await tryCommit({ "deploy/legacy.yaml": misspelt }), 1, /files were modified by this hook/);
  assert.match(read(folder, "deploy/legacy.yaml"), /requests:/);
  assertEnds(await tryCommit({}), 0, /Passed/);
});
