import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { PAGE_FILE } from "./support/browser.js";

test("the released page weighs at most 1.5 MB gzipped", () => {
  const bytes = gzipSync(readFileSync(PAGE_FILE), { level: 9 }).length;
  assert.ok(bytes <= 1_500_000, `dist/index.html is ${bytes} bytes gzipped`);
});
