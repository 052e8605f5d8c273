// Runs every `console` block of the README and the manual, and holds it to the output that it shows.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, pathWithPodfit, read, run, write } from "./support.js";

const PAGES = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)];

/** Shown lines must be printed one after another, except that `...` skips any number. @param {string} output @param {string} shown */
function assertShows(output, shown) {
  let rest = `\n${output.replace(/ +$/gm, "")}`;
  for (const part of shown.split(/^ *\.\.\.\n/m)) {
    const start = rest.indexOf(`\n${part}`);
    assert.ok(start >= 0, `The page shows:\n${part}\nbut the output is:\n${output}`);
    rest = rest.slice(start + part.length);
  }
}

for (const page of PAGES.filter((name) => name.endsWith(".md"))) {
  const blocks = Array.from(read(ROOT, page).matchAll(/^```console\n(.*?)^```/gms), (match) => match[1]);
  if (blocks.length === 0) continue;

  test(`${page} shows what its commands print`, async () => {
    const [temporary, path] = [write(), pathWithPodfit()];
    // A command is a line after `$ `, with any lines after `> ` that continue it.
    for (const step of blocks.flatMap((block) => block.split(/^\$ /m).slice(1))) {
      const [, command, shown] = step.match(/^([^\n]*\n(?:>[^\n]*\n)*)(.*)$/s);
      const script = command.replace(/^> ?/gm, "").replaceAll("/tmp/", `${temporary}/`);
      const { code, output } = await run(ROOT, ["bash", "-c", script], { PATH: path });
      assert.ok(code === 0 || (code === 1 && shown), `${command}ended with ${code}:\n${output}`);
      assertShows(output.replaceAll(`${temporary}/`, "/tmp/"), shown);
    }
  });
}
