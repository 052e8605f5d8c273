// Folders, git repositories and programs for these tests.

import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { after } from "node:test";
import yaml from "js-yaml";

export const ROOT = resolve(import.meta.dirname, "../..");
export const PODFIT = resolve(process.env.PODFIT_BINARY ?? join(ROOT, "target/debug/podfit"));

/** Whether pre-commit and npm really build podfit from the last commit, which takes many minutes. */
export const REAL_BUILDS = process.env.PODFIT_REAL_BUILDS === "1";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "podfit-")));
after(() => rmSync(scratch, { recursive: true }));

/** The tests may themselves run in CI or in a git hook, whose variables must not reach what they start. */
const ENVIRONMENT = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(GITHUB|GIT|CI|INPUT)_/.test(name))),
  GIT_CONFIG_GLOBAL: devNull,
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

/** @param {string[]} path */
export const read = (...path) => readFileSync(join(...path), "utf8");

/** @param {string} path From the top of the checkout. @returns {any} */
export const readYaml = (path) => yaml.load(read(ROOT, path));

/** Writes files into a folder, by default a new one. Those that start with `#!` can be run. @param {Record<string, string>} files */
export function write(files = {}, folder = mkdtempSync(join(scratch, "test-"))) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
  return folder;
}

/** A PATH on which these shell scripts stand in for programs. @param {Record<string, string>} scripts */
export function pathWith(scripts) {
  const programs = Object.entries(scripts).map(([name, script]) => [name, `#!/bin/sh\nset -e\n${script}\n`]);
  return write(Object.fromEntries(programs)) + delimiter + process.env.PATH;
}

export const pathWithPodfit = () => pathWith({ podfit: `exec "${PODFIT}" "$@"` });

/** A `cargo` whose `install` copies the podfit that is already built. */
export const pathWithCargo = () =>
  pathWith({
    cargo: `[ "$1" = install ] || exit 0
      test -f Cargo.toml
      while [ "$1" != --root ]; do shift; done
      mkdir -p "$2/bin" && cp "${PODFIT}" "$2/bin/podfit"`,
  });

/**
 * @param {string} cwd @param {string[]} command @param {Record<string, string>} [variables]
 * @returns {Promise<{ code: number | string, output: string }>}
 */
export function run(cwd, [program, ...args], variables) {
  return new Promise((done) => {
    const options = { cwd, env: { ...ENVIRONMENT, ...variables }, maxBuffer: Infinity };
    const child = execFile(program, args, options, (error, stdout, stderr) =>
      done({ code: error ? (error.code ?? String(error.signal)) : 0, output: stdout + stderr }),
    );
    child.stdin?.end();
  });
}

/** Runs a script as CI does, stopping at its first failure. @param {string} cwd @param {string} script @param {Record<string, string>} [variables] */
export const bash = (cwd, script, variables) => run(cwd, ["bash", "-e", "-o", "pipefail", "-c", script], variables);

/** @param {{ code: number | string, output: string }} result @param {number} code @param {RegExp} [pattern] */
export function assertEnds(result, code, pattern) {
  assert.equal(result.code, code, result.output);
  if (pattern) assert.match(result.output, pattern);
}

/** @param {string} cwd @param {string[]} args */
export const git = (cwd, ...args) =>
  execFileSync("git", args, { cwd, env: ENVIRONMENT, encoding: "utf8", stdio: "pipe" }).trim();

/** Commits the folder with these changes, and returns the commit. @param {string} folder @param {Record<string, string>} [files] */
export function commit(folder, files) {
  write(files, folder);
  git(folder, "init", "--initial-branch=main");
  git(folder, "add", "--all");
  git(folder, "commit", "--allow-empty", "--message=Change");
  return git(folder, "rev-parse", "HEAD");
}

/** A repository with examples/shop in `deploy`. @param {Record<string, string>} [files] */
export function shopRepository(files) {
  const folder = write();
  cpSync(join(ROOT, "examples/shop"), join(folder, "deploy"), { recursive: true });
  commit(folder, files);
  return folder;
}

/** A change to that repository. At 2Gi prod fills its quota, and can no longer roll. @param {string} memory */
export const prodMemory = (memory) => ({
  "deploy/prod/size.yaml": read(ROOT, "examples/shop/prod/size.yaml").replaceAll("1Gi", memory),
});

/** A file with a `memory-millibytes` error. */
export const OLD_FAULT = {
  "deploy/legacy.yaml": `apiVersion: v1
kind: Pod
metadata: { name: legacy, namespace: legacy }
spec:
  containers:
    - { name: app, image: app, resources: { requests: { cpu: 100m, memory: 512m } } }
`,
};

/** A clone of one commit alone, as CI makes it. @param {string} origin @param {string} ref */
export function shallowClone(origin, ref) {
  const folder = write();
  git(folder, "clone", "--depth=1", `--branch=${ref}`, `file://${origin}`, ".");
  return folder;
}
