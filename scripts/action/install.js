// Gets the podfit that belongs to the version at which the Action is used.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { annotate, variable } from "./runner.js";

/** What .github/workflows/release.yml builds, by Node's names for the system. @type {Record<string, string>} */
export const TARGETS = {
  "linux x64": "x86_64-unknown-linux-musl",
  "linux arm64": "aarch64-unknown-linux-musl",
  "darwin x64": "x86_64-apple-darwin",
  "darwin arm64": "aarch64-apple-darwin",
  "win32 x64": "x86_64-pc-windows-msvc",
};

const PROGRAM = process.platform === "win32" ? "podfit.exe" : "podfit";
const SOURCE = join(import.meta.dirname, "../..");

/** Puts podfit in `folder`, and returns its path. @param {string} folder */
export async function install(folder) {
  const { GITHUB_ACTION_REPOSITORY: repository, GITHUB_ACTION_REF: ref = "" } = process.env;
  const target = TARGETS[`${process.platform} ${process.arch}`];
  if (!target || !/^v\d+\.\d+\.\d+/.test(ref)) return build(folder);

  const release = `${variable("GITHUB_SERVER_URL")}/${repository}/releases/download/${ref}`;
  const name = `podfit-${target}.tar.gz`;
  let archive, sums;
  try {
    [archive, sums] = await Promise.all([download(`${release}/${name}`), download(`${release}/SHA256SUMS`)]);
  } catch (error) {
    annotate("warning", error);
    return build(folder);
  }
  const sum = createHash("sha256").update(archive).digest("hex");
  if (!sums.toString().includes(`${sum}  ${name}`)) throw new Error(`${name} does not match the release's SHA256SUMS.`);
  execFileSync("tar", ["-xzf", "-"], { cwd: folder, input: archive });
  return join(folder, PROGRAM);
}

/** @param {string} url */
async function download(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(120_000) });
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return Buffer.from(await response.arrayBuffer());
}

/** @param {string} folder */
function build(folder) {
  console.log("Building podfit from source, which takes a few minutes. A release's tag, such as @v1.2.3, is quicker.");
  try {
    // Run in podfit's own folder, so that the checked repository's Cargo settings and toolchain have no say.
    execFileSync("cargo", ["install", "--locked", "--path", ".", "--root", folder], { cwd: SOURCE, stdio: "inherit" });
  } catch {
    throw new Error("podfit could not be built. Install Rust, use the Action at a release's tag, or set `binary`.");
  }
  return join(folder, "bin", PROGRAM);
}
