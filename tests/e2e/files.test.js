// Files, folders and archives, opened and dropped.

import assert from "node:assert/strict";
import { truncateSync } from "node:fs";
import { join } from "node:path";
import { PAGE_URL, open, pageTest, settled, shows } from "./support/harness.js";
import { pod } from "./support/manifests.js";
import { serve } from "./support/site.js";
import { analyse, answer, choose, field, press, textOf } from "./support/views.js";
import { makeFolder, openFolder } from "./support/folders.js";

pageTest("opened files can be kept beside the typed text, and one that is not text is not counted", async (page) => {
  await open(page);
  await analyse(page, pod("typed", "1Gi"));
  await choose(page, { "a.yaml": pod("a", "1Gi"), "b.yaml": pod("b", "2Gi"), "c.png": "\0" });
  await shows(answer(page), /2 pods request/);
  await shows(answer(page), /c\.png/);
  await press(page, "Keep both");
  await shows(answer(page), /3 pods request/);
  await press(page, "Remove this file");
  await shows(answer(page), "2 pods request 0.2 CPU and 3Gi");
});

pageTest("a file too large for the editor is analysed without being shown", async (page) => {
  await open(page, "view=manifest");
  await choose(page, { "dump.yaml": `# ${"x".repeat(8_000_000)}\n${pod("a", "3Gi")}` });
  await shows(page, /dump\.yaml is .* too large for the editor/);
  await shows(answer(page), "1 pod requests 0.1 CPU and 3Gi");
  await press(page, "Remove this file");
  await field(page, "Manifest").waitFor();
});

pageTest("a folder keeps its paths, and a file among hundreds is found by part of its path", async (page) => {
  const pods = Array.from({ length: 400 }, (_, at) => [`team-${at % 20}/pod-${at}.yaml`, pod(`pod-${at}`, "1Mi")]);
  const others = { ".git/a.yaml": pod("hidden", "1Gi"), "README.md": "# Pods", "package.json": '{"name": "a"}' };
  await open(page, "view=manifest");
  await openFolder(page, makeFolder("repo", { ...Object.fromEntries(pods), ...others }));
  await shows(answer(page), "400 pods request 40 CPU and 400Mi");
  await press(page, /401 files/);
  await field(page, "Filter by path").fill("team-17 397");
  await page.keyboard.press("Enter");
  await shows(page.locator(".file-name"), "repo/team-17/");
  assert.equal(await textOf(page), pod("pod-397", "1Mi"));
});

pageTest("a file past the size limit is not loaded, and is said not to be counted", async (page) => {
  const folder = makeFolder("repo", { "a.yaml": pod("a", "1Gi"), "huge.yaml": "" });
  truncateSync(join(folder, "huge.yaml"), 3e9);
  await open(page, "view=manifest");
  await openFolder(page, folder);
  await shows(answer(page), /1 pod requests/);
  await shows(answer(page), /huge\.yaml/);
});

pageTest("a dropped folder is read as an opened one is, from the disk and from a server", async (page) => {
  const folder = makeFolder("repo", { "k8s/a.yaml": pod("a", "1Gi"), "node_modules/b.yaml": pod("b", "1Gi") });
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const address of [PAGE_URL, `${(await serve()).url}/podfit/`]) {
    await page.goto(address);
    await settled(page);
    const browser = await page.context().newCDPSession(page);
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await browser.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data });
    }
    await shows(page.locator(".file-name"), "repo/k8s/");
    await shows(answer(page), "1 pod requests 0.1 CPU and 1Gi");
  }
});

pageTest("several lines pasted outside an editor open Manifest", async (page) => {
  await open(page);
  await field(page, "CPU request").evaluate(
    (input, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    },
    pod("a", "5Gi"),
  );
  await page.getByRole("tab", { name: "Manifest", selected: true }).waitFor();
  await settled(page);
  await shows(answer(page), "1 pod requests 0.1 CPU and 5Gi");
});

pageTest("each side of Compare opens files and takes dropped ones", async (page) => {
  await open(page, "view=compare");
  await choose(page, { "new.yaml": pod("a", "3Gi") }, "Open the newer files");
  await field(page, "Before").evaluate(
    (editor, text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "old.yaml"));
      editor.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    pod("a", "1Gi"),
  );
  await shows(page, "Memory requests go from 1Gi to 3Gi");
});
