// The GitHub Action of action.yml: runs podfit on a change, and posts its review. See docs/ci.md.

import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { baseCommit, checkOut } from "./base.js";
import { postReview } from "./comment.js";
import { install } from "./install.js";
import { annotate, git, input, isOn, variable } from "./runner.js";

/** @import { Event } from "./base.js" */

const BAD_CALL = 2;

try {
  process.exitCode = await main();
} catch (error) {
  annotate("error", error);
  process.exitCode = BAD_CALL;
}

async function main() {
  const paths = readPaths();
  const [onlyNew, wantsComment] = [isOn("only-new"), isOn("comment")];
  /** @type {Event} */
  const event = JSON.parse(readFileSync(variable("GITHUB_EVENT_PATH"), "utf8"));
  const scratch = mkdtempSync(join(variable("RUNNER_TEMP"), "podfit-"));

  const podfit = input("binary") ? resolve(input("binary")) : await install(scratch);
  appendFileSync(variable("GITHUB_PATH"), `${dirname(podfit)}\n`);

  const { exitCode, review } = await withOlderVersion(event, scratch, (older) => {
    const flags = input("args").match(/\S+/g) ?? [];
    const before = older ? olderPaths(older, paths, scratch).map((path) => `--before=${path}`) : [];
    if (older && onlyNew) before.push("--only-new");
    return check(podfit, [...flags, ...before, "--", ...paths], scratch);
  });
  appendFileSync(variable("GITHUB_STEP_SUMMARY"), review);

  if (event.pull_request && wantsComment) {
    // A fork's token cannot write. That must neither fail a sound change nor pass a faulty one.
    await postReview(event.pull_request, input("name") || paths.join(" "), review).catch((error) => {
      const advice = "It needs `pull-requests: write`, which a fork lacks. The run's summary has the review.";
      annotate("warning", `The comment was not posted. ${error.message} ${advice}`);
    });
  }
  return exitCode;
}

/** The paths to check, from the top of the repository, so that each has a twin in the older version. */
function readPaths() {
  const lines = input("paths").match(/\S(.*\S)?/g) ?? ["."];
  return lines.map((line) => {
    const path = relative(".", line) || ".";
    if (isAbsolute(path) || /^\.\.([/\\]|$)/.test(path)) throw new Error(`${line} is outside the repository.`);
    return path;
  });
}

/**
 * Calls `use` with the folder of the older version, or with nothing if the event has none.
 * @template T
 * @param {Event} event @param {string} scratch @param {(older?: string) => T} use
 */
async function withOlderVersion(event, scratch, use) {
  const given = input("before");
  if (given && !existsSync(given)) throw new Error(`The input before names ${given}, which does not exist.`);
  if (given) return use(given);

  const commit = await baseCommit(event);
  if (!commit) return use();
  const folder = join(scratch, "before");
  checkOut(commit, folder);
  try {
    return use(folder);
  } finally {
    git("worktree", "remove", "--force", folder);
  }
}

/** A path that the change adds was an empty folder before. @param {string} older @param {string[]} paths @param {string} scratch */
function olderPaths(older, paths, scratch) {
  const found = paths.map((path) => join(older, path)).filter(existsSync);
  if (found.length > 0) return found;
  const empty = join(scratch, "empty");
  mkdirSync(empty);
  return [empty];
}

/** Prints podfit's annotations, and keeps its step summary as the review. @param {string} podfit @param {string[]} args @param {string} scratch */
function check(podfit, args, scratch) {
  const summary = join(scratch, "review.md");
  writeFileSync(summary, "");
  const { status, signal, error, stderr } = spawnSync(podfit, ["--output=github", ...args], {
    env: { ...process.env, GITHUB_STEP_SUMMARY: summary },
    stdio: ["ignore", "inherit", "pipe"],
    encoding: "utf8",
  });
  if (error) throw new Error(`${podfit} could not be run: ${error.message}`);
  if (status !== 0 && status !== 1) throw new Error(stderr.trim() || `podfit ended with ${status ?? signal}.`);
  process.stderr.write(stderr);
  return { exitCode: status, review: readFileSync(summary, "utf8") };
}
