// What the Action has of GitHub's runner: inputs, the log, other programs and the REST API.
// A runner installs no packages for an Action, so this folder imports only from Node.js.

import { execFileSync } from "node:child_process";

/** @param {string} name */
export function variable(name) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. This script is run by GitHub Actions.`);
  return value;
}

/** One of the inputs in action.yml. @param {string} name */
export const input = (name) => (process.env[`INPUT_${name.toUpperCase()}`] ?? "").trim();

/** @param {string} name */
export function isOn(name) {
  const value = input(name).toLowerCase();
  if (value !== "true" && value !== "false") throw new Error(`The input ${name} is true or false, not "${value}".`);
  return value === "true";
}

/** @param {"warning" | "error"} level @param {unknown} problem */
export function annotate(level, problem) {
  const message = problem instanceof Error ? problem.message : String(problem);
  console.log(`::${level} title=podfit::${message.replace(/[%\r\n]/g, encodeURIComponent)}`);
}

/** Runs git and returns what it prints, or throws with its error. @param {string[]} args */
export const git = (...args) => execFileSync("git", args, { encoding: "utf8", stdio: "pipe" }).trim();

/** @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>} */
export async function api(method, path, body) {
  const response = await fetch(variable("GITHUB_API_URL") + path, {
    method,
    headers: {
      accept: "application/vnd.github+json",
      authorization: `Bearer ${input("token")}`,
      "content-type": "application/json",
    },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(60_000),
  });
  if (!response.ok) throw new Error(`GitHub answered ${response.status} to ${method} ${path}.`);
  return response.json();
}

/** The REST path of the repository that is being checked. */
export const repositoryPath = () => `/repos/${variable("GITHUB_REPOSITORY")}`;
