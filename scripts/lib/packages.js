// Runs `npm ci` unless node_modules already holds the versions that package.json pins.

import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

/** @param {string} path */
const readJson = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {});

const missing = Object.entries(readJson("package.json").devDependencies).some(
  ([name, version]) => readJson(`node_modules/${name}/package.json`).version !== version,
);

if (missing) {
  console.error("podfit: installing the npm packages into node_modules");
  execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", { stdio: ["ignore", 2, 2] });
}
