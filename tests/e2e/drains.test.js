// Drains, preemption, and the fixes for Pending pods.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, open, pageTest, shows } from "./support/harness.js";
import { showSection } from "./support/sections.js";
import { analyse, answer, press, textOf } from "./support/views.js";

/** @param {string} name */
const nodeCase = (name) => readFileSync(join(ROOT, `tests/cases/nodes/${name}.yaml`), "utf8");

pageTest("a node that a budget holds is marked, and the fix frees it", async (page) => {
  await open(page);
  await analyse(page, nodeCase("drain"));
  await shows(answer(page), "a disruption budget would block a drain of core-1");
  const nodes = await showSection(page, "Nodes");
  await shows(nodes.getByRole("group", { name: "core-1", exact: true }), "cannot be drained");
  await shows(nodes, "It hangs: db allows no eviction.");
  await press(page, /maxUnavailable: 1/, await showSection(page, "Findings"));
  await shows(await showSection(page, "Nodes"), "Each of 3 nodes can be drained.");
});

pageTest("a Pending pod names its victims, and the export has the nodes needed", async (page) => {
  await open(page);
  await analyse(page, nodeCase("preemption"));
  await shows(await showSection(page, "Nodes"), "by evicting 2 pods of batch on core-1");
  await press(page, "Export");
  await shows(page.getByRole("dialog"), "in core (+1)");
});

pageTest("a remedy is applied where it is listed", async (page) => {
  await open(page);
  await analyse(page, nodeCase("drain").replace("count: 3", "count: 3, taints: 'db:NoSchedule'"));
  await press(page, /Tolerate the taints of core/, await showSection(page, "Nodes"));
  await shows(answer(page), "All 2 pods fit on 3 nodes.");
  assert.match(await textOf(page), /tolerations:\n {8}- key: db\n/);
});

pageTest("a node that is not ready is drawn as such", async (page) => {
  await open(page);
  await analyse(
    page,
    `apiVersion: v1
kind: Node
metadata: {name: lost}
status:
  allocatable: {cpu: 4, memory: 8Gi, pods: 110}
  conditions: [{type: Ready, status: Unknown}]
`,
  );
  const nodes = await showSection(page, "Nodes");
  await shows(nodes.locator(".node.not-ready"), "not ready");
});
