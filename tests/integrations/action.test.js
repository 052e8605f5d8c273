// The GitHub Action, run as a runner would run it, on real git repositories and against a stand-in for GitHub.

import assert from "node:assert/strict";
import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { TARGETS } from "../../scripts/action/install.js";
import { BOT, PERSON, startGitHub } from "./github.js";
import { makeRelease } from "./release.js";
import { OLD_FAULT, PODFIT, ROOT, assertEnds, commit, git, pathWithCargo, prodMemory } from "./support.js";
import { read, readYaml, run, shallowClone, shopRepository, write } from "./support.js";

/** @import { TestContext } from "node:test" */
/** @typedef {Record<string, string>} Texts */

const ACTION = readYaml("action.yml");
const TARGET = TARGETS[`${process.platform} ${process.arch}`];
const STUCK = /^::error .*quota-blocks-rollout/m;

/**
 * Opens a pull request on the shop, whose main branch already has an error.
 * @param {TestContext} context @param {Texts} change @param {{ main?: Texts, release?: string }} [options]
 */
async function pullRequest(context, change, { main, release } = {}) {
  const origin = shopRepository({ ...OLD_FAULT, ...main });
  const github = await startGitHub(context, { origin, release });
  const pull = { number: 7, base: { sha: git(origin, "rev-parse", "main") }, head: { sha: "" } };
  git(origin, "branch", "change");

  /** Commits to a branch, and merges the two anew, as GitHub does. @param {Texts} files */
  function push(files, branch = "change") {
    git(origin, "switch", branch);
    commit(origin, files);
    pull.head.sha = git(origin, "rev-parse", "change");
    git(origin, "switch", "--force-create", "merge", "main");
    git(origin, "merge", "--no-ff", "change");
  }

  /** @param {Texts} [inputs] @param {{ ref?: string, event?: object, variables?: Texts }} [options] */
  async function check(inputs, { ref = "merge", event = { pull_request: pull }, variables } = {}) {
    const workspace = shallowClone(origin, ref);
    const temporary = write({ "event.json": JSON.stringify(event), summary: "", path: "" });
    const given = { token: "workflow", binary: PODFIT, ...inputs };
    const asVariable = ([name, { default: fallback }]) => [`INPUT_${name.toUpperCase()}`, given[name] ?? fallback];
    const result = await run(workspace, ["node", join(ROOT, ACTION.runs.main)], {
      ...Object.fromEntries(Object.entries(ACTION.inputs).map(asVariable)),
      GITHUB_ACTION_REPOSITORY: "OWNER/podfit",
      GITHUB_ACTION_REF: "v1.2.3",
      GITHUB_API_URL: github.url,
      GITHUB_SERVER_URL: github.url,
      GITHUB_REPOSITORY: "team/shop",
      GITHUB_RUN_ID: "1",
      GITHUB_SHA: git(workspace, "rev-parse", "HEAD"),
      GITHUB_EVENT_NAME: "pull_request",
      GITHUB_EVENT_PATH: join(temporary, "event.json"),
      GITHUB_STEP_SUMMARY: join(temporary, "summary"),
      GITHUB_PATH: join(temporary, "path"),
      RUNNER_TEMP: temporary,
      ...variables,
    });
    return { ...result, workspace, summary: read(temporary, "summary"), path: read(temporary, "path").trim() };
  }

  push(change);
  return { origin, pull, comments: github.comments, push, check };
}

test("a change that blocks a rollout fails, and mending it updates the one comment", async (t) => {
  const { pull, comments, push, check } = await pullRequest(t, prodMemory("2Gi"));
  const failed = await check();
  assertEnds(failed, 1, STUCK);
  assert.match(failed.output, /^::error file=deploy\/\S+\.yaml,line=\d+/m);
  assert.doesNotMatch(failed.output, /memory-millibytes/);
  assert.match(failed.summary, /quota-blocks-rollout/);
  assert.equal(comments.length, 1);
  assert.ok(comments[0].body.includes(failed.summary.trim()));
  assert.equal(git(failed.workspace, "status", "--porcelain"), "");
  assert.equal(git(failed.workspace, "worktree", "list").split("\n").length, 1);

  push(prodMemory("768Mi"));
  assertEnds(await check(), 0);
  assert.equal(comments.length, 1);
  assert.match(comments[0].body, /768Mi/);
  assert.doesNotMatch(comments[0].body, /quota-blocks-rollout/);
  assert.ok(comments[0].body.includes(pull.head.sha));
});

test("old findings fail only when asked to, and flags reach podfit", async (t) => {
  const { comments, check } = await pullRequest(t, prodMemory("768Mi"));
  assertEnds(await check({ "only-new": "false", comment: "false" }), 1, /memory-millibytes/);
  assertEnds(await check({ "only-new": "false", comment: "false", args: "--ignore\n memory-millibytes" }), 0);
  assert.deepEqual(comments, []);
});

test("what reached the base branch meanwhile is not the pull request's doing", async (t) => {
  const { origin, pull, push, check } = await pullRequest(t, { "README.md": "The shop\n" });
  push(prodMemory("2Gi"), "main");
  assertEnds(await check(), 0);

  push({ "deploy/legacy.yaml": OLD_FAULT["deploy/legacy.yaml"].replace("512m", "512Mi") }, "main");
  pull.base.sha = git(origin, "rev-parse", "main");
  assertEnds(await check({}, { ref: "change" }), 0);
});

test("a change to a values file alone is seen", async (t) => {
  const quota = read(ROOT, "examples/shop/base/quota.yaml");
  const { origin, push, check } = await pullRequest(t, {}, { main: { "mine.yaml": "web: { replicas: 2 }\n" } });
  git(origin, "switch", "main");
  cpSync(join(ROOT, "static/example-chart"), join(origin, "chart"), { recursive: true });
  push({ "chart/templates/quota.yaml": quota }, "main");
  push({ "mine.yaml": "web: { replicas: 90 }\n" });
  assertEnds(await check({ paths: "chart", args: "--values mine.yaml" }), 1, /quota-exceeded/);
});

test("everything in a folder that the change adds is new", async (t) => {
  const { check } = await pullRequest(t, { "new app/pod.yaml": OLD_FAULT["deploy/legacy.yaml"] });
  assertEnds(await check({ paths: "new app" }), 1, /^::error file=new app\/pod\.yaml/m);
  assertEnds(await check({ paths: "deploy/prod\n  new app\n" }), 1, /^::error file=new app\/pod\.yaml/m);
});

test("a prepared folder can stand for the older version", async (t) => {
  const { check } = await pullRequest(t, prodMemory("2Gi"));
  assertEnds(await check({ before: shopRepository({ ...OLD_FAULT, ...prodMemory("2Gi") }) }), 0);
});

test("a push and a merge queue are judged by their change, and other events as a whole", async (t) => {
  const { pull, comments, check } = await pullRequest(t, prodMemory("768Mi"));
  assertEnds(await check({}, { event: { before: pull.base.sha } }), 0);
  assertEnds(await check({}, { event: { merge_group: { base_sha: pull.base.sha } } }), 0);
  assertEnds(await check({}, { event: { before: "0".repeat(40) } }), 1, /memory-millibytes/);
  assert.deepEqual(comments, []);
});

test("it finds its comment on a later page, and leaves those of others alone", async (t) => {
  const { comments, check } = await pullRequest(t, prodMemory("768Mi"));
  const marked = "<!-- podfit: . -->\n\nEarlier";
  for (let id = 0; id < 120; id++) comments.push({ id, body: "Looks good", user: BOT });
  comments.push({ id: 120, body: marked, user: PERSON }, { id: 121, body: marked, user: BOT });
  const reviewed = () => comments.filter(({ body }) => body.includes("768Mi")).map(({ id }) => id);

  await check();
  assert.deepEqual(reviewed(), [121]);
  await check({ token: "personal" });
  assert.deepEqual(reviewed(), [120, 121]);
  await check({ name: "prod -->" });
  assert.deepEqual(reviewed(), [120, 121, 122]);
});

test("a review that is too long for a comment is cut, and whole in the summary", async (t) => {
  const { comments, check } = await pullRequest(t, {});
  const tools = write({ podfit: '#!/bin/sh\nseq 30000 >"$GITHUB_STEP_SUMMARY"\n' });
  const { summary } = await check({ binary: join(tools, "podfit") });
  assert.match(summary, /\n30000\n$/);
  assert.match(comments[0].body, /cut short.*\n\n1\n2\n/);
});

test("a fork gets a warning in place of the comment, and the same verdict", async (t) => {
  const { push, check } = await pullRequest(t, prodMemory("768Mi"));
  assertEnds(await check({ token: "fork" }), 0, /^::warning .*not posted.* 403 /m);
  push(prodMemory("2Gi"));
  assertEnds(await check({ token: "fork" }), 1, STUCK);
});

test("a bad call fails with its reason, and posts nothing", async (t) => {
  const { comments, check } = await pullRequest(t, {});
  assertEnds(await check({ args: "--no-such-flag" }), 2, /^::error .*--no-such-flag/m);
  assertEnds(await check({ paths: "missing" }), 2, /^::error .*missing/m);
  assertEnds(await check({ paths: "../other" }), 2, /outside the repository/);
  assertEnds(await check({ before: "missing" }), 2, /does not exist/);
  assertEnds(await check({ comment: "yes" }), 2, /true or false/);
  const variables = { GITHUB_EVENT_NAME: "pull_request_target" };
  assertEnds(await check({}, { ref: "main", variables }), 2, /holds the base branch/);
  assert.deepEqual(comments, []);
});

test("it installs what the release workflow packed, unless the sum differs", async (t) => {
  const release = await makeRelease(TARGET);
  const { check } = await pullRequest(t, prodMemory("2Gi"), { release });
  const result = await check({ binary: "" });
  assertEnds(result, 1, STUCK);
  assertEnds(await run(ROOT, [join(result.path, "podfit"), "--version"]), 0, /^podfit \d/);

  appendFileSync(join(release, `podfit-${TARGET}.tar.gz`), "x");
  assertEnds(await check({ binary: "" }), 2, /does not match/);
});

test("it builds podfit at a branch, or where the release has no binary", async (t) => {
  const { check } = await pullRequest(t, prodMemory("2Gi"));
  for (const ref of ["main", "v1.2.3"]) {
    const result = await check({ binary: "" }, { variables: { GITHUB_ACTION_REF: ref, PATH: pathWithCargo() } });
    assertEnds(result, 1, STUCK);
    assert.equal(/^::warning .*answered 404/m.test(result.output), ref !== "main");
  }
});
