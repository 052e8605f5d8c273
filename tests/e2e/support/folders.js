// Folders on the disk, for the page to open.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { after } from "node:test";
import { settled } from "./browser.js";

const scratch = mkdtempSync(join(tmpdir(), "podfit-"));
after(() => rmSync(scratch, { recursive: true }));

/** Returns its path. @param {string} name @param {Record<string, string>} files */
export function makeFolder(name, files) {
  const folder = join(mkdtempSync(join(scratch, "test-")), name);
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** @param {import("playwright-core").Page} page @param {string} folder @param {string} [button] */
export async function openFolder(page, folder, button = "Folder") {
  await page.getByLabel(button, { exact: true }).setInputFiles(folder);
  await page
    .locator(".file-name", { hasText: basename(folder) })
    .first()
    .waitFor();
  await settled(page);
}
