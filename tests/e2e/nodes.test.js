import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { open, pageTest, settled, shows } from "./support/harness.js";
import { showSection } from "./support/sections.js";
import { analyse, answer, field, fill, press, row, unfold } from "./support/views.js";

/** @import { Page } from "playwright-core" */

/** @param {number} replicas */
const api = (replicas) => `apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  replicas: ${replicas}
  selector: {matchLabels: {app: api}}
  template:
    metadata: {labels: {app: api}}
    spec:
      containers:
        - {name: api, image: api, resources: {requests: {cpu: 200m, memory: 3Gi}, limits: {memory: 3Gi}}}
`;

/** @param {string} name */
const cloudCase = (name) => readFileSync(new URL(`../cases/cloud/${name}.yaml`, import.meta.url), "utf8");

/** @param {Page} page @param {number} replicas */
async function placeOnThreeNodes(page, replicas) {
  await open(page);
  await analyse(page, api(replicas));
  const nodes = await showSection(page, "Nodes");
  await press(page, "Choose a node type");
  await page.getByRole("menuitem", { name: "m6i.large (2 vCPU, 8 GiB)" }).click();
  await settled(page);
  return nodes;
}

pageTest("an overcommitted node is drawn with its limits past its edge", async (page) => {
  await open(page, "example=overcommit");
  await shows(answer(page), "the memory limits on core add up to 168% of what it has");
  const node = (await showSection(page, "Nodes")).getByRole("group", { name: "core", exact: true });
  await shows(node, "2.25Gi of ≈3.91Gi requested, 58%");
  await shows(node, "api × 2");
  const gauge = node.locator("[data-resource=memory]");
  const [box, excess] = await Promise.all([gauge.boundingBox(), gauge.locator("i + i").boundingBox()]);
  assert.ok(box && excess);
  assert.equal(Math.round((100 * (excess.x + excess.width - box.x)) / box.width), 168);
});

pageTest("its cure has no finding, names what runs only on Spot, and has a cost", async (page) => {
  await open(page, "example=two-pools");
  await shows(answer(page), "All 9 pods fit on 4 nodes.");
  await shows(await showSection(page, "Findings"), "There are no findings.");
  const nodes = await showSection(page, "Nodes");
  await shows(nodes, "taken back: prometheus and grafana");
  await unfold(page, "Which workload can run where");
  assert.deepEqual(await row(nodes, "prometheus"), ["Requires workload=monitoring", "1 pod"]);
  await unfold(page, "116.80 a month");
  await shows(nodes, "Spot saves 102.20 a month");
});

pageTest("choosing a node type tells why pods are Pending, what helps, and how many nodes are needed", async (page) => {
  const nodes = await placeOnThreeNodes(page, 7);
  await shows(nodes, "0/3 nodes are available: 3 Insufficient memory.");
  await shows(nodes, "Add 1 node to pool-a.");
  await shows(nodes, "5 in pool-a (+2)");
  await fill(page, { Nodes: "5" });
  await shows(answer(page), "All 7 pods fit on 5 nodes.");
  await unfold(page, "Compare instance types");
  await press(page, "Use r6a.xlarge");
  await shows(answer(page), "All 7 pods fit on 1 node.");
  await press(page, "Remove pool pool-a");
  await shows(nodes, "Will it fit your nodes?");
});

pageTest("a field that cannot be understood gives no verdict, and keeps its text and the focus", async (page) => {
  const nodes = await placeOnThreeNodes(page, 2);
  await unfold(page, "Name, labels, taints and price");
  await field(page, "Taints").pressSequentially("db=yes");
  await settled(page);
  await shows(nodes, "Write taints as key=value:NoSchedule");
  await shows(answer(page), "No verdict on nodes yet");
  await page.keyboard.type(":NoSchedule");
  await shows(nodes, "0/3 nodes are available: 3 node(s) had untolerated taint(s).");
  assert.equal(await field(page, "Taints").inputValue(), "db=yes:NoSchedule");
});

pageTest("a large cluster is summed up, and runs its what-ifs on request", async (page) => {
  const nodes = await placeOnThreeNodes(page, 300);
  await fill(page, { Nodes: "160" });
  await shows(nodes, "All 160 nodes together");
  await shows(nodes, "without any one of the 10 fullest nodes");
  await press(page, "Work it out", nodes.getByRole("row", { name: "During a rollout" }));
  await shows(nodes, "55 pods Pending: api");
});

pageTest("pasted nodes are given a price, and a bad one costs neither the pool nor the focus", async (page) => {
  await open(page, "example=overcommit");
  const nodes = await showSection(page, "Nodes");
  await unfold(page, "Cost");
  await field(page, "Price an hour").pressSequentially("0.1x");
  await shows(nodes, "Write a price as a plain number");
  await settled(page);
  assert.equal(await nodes.getByText("The nodes cost").count(), 0);
  await nodes.getByRole("group", { name: "core", exact: true }).waitFor();
  await page.keyboard.press("Backspace");
  await shows(nodes, "The nodes cost 73.00 a month");
});

pageTest("the Calculator says how many pods fit a node type", async (page) => {
  await open(page, "cpu=100m&memory=1Gi&memoryLimit=1Gi&replicas=12");
  await unfold(page, "How many fit on a node?");
  await shows(
    page,
    "6 of these pods fit, limited by memory. You need 2 nodes for 12 replicas, and 4 during a rollout.",
  );
  await page.getByRole("combobox", { name: "Node type" }).selectOption("Custom size");
  await fill(page, { "Node CPU": "500m" });
  await shows(page, "5 of these pods fit, limited by CPU.");
});

pageTest("a pool's agents take room, and can be changed or emptied", async (page) => {
  const nodes = await placeOnThreeNodes(page, 6);
  await shows(nodes, "Each node is taken to run aws-node and kube-proxy too.");
  await unfold(page, "Name, labels, taints and price");
  assert.equal(await field(page, "Agents on each node").inputValue(), "aws-node=50m, kube-proxy=100m");
  await fill(page, { "Agents on each node": "logs=100m/2Gi" });
  await shows(answer(page), "3 of 6 pods would stay Pending on 3 nodes.");
  await fill(page, { "Agents on each node": "" });
  await shows(answer(page), "All 6 pods fit on 3 nodes.");
  assert.equal(await field(page, "Agents on each node").inputValue(), "");
  assert.equal(await nodes.getByText("is taken to run").count(), 0);
});

pageTest("a disk keeps its pod in its zone, until it is said to be regional", async (page) => {
  await open(page);
  await analyse(page, cloudCase("zonal-disk"));
  const nodes = await showSection(page, "Nodes");
  await shows(nodes, "Without zone-a, 1 pod is Pending: pg. The disks of pg cannot leave their zone.");
  await press(page, "Can move between zones");
  await shows(nodes, "Everything schedules in 3 of 3 scenarios");
});

pageTest("a Karpenter NodePool says what it might launch, and when its limits hold pods back", async (page) => {
  await open(page);
  await analyse(page, cloudCase("karpenter-launches"));
  await shows(await showSection(page, "Nodes"), "It might launch 1 × c6i.8xlarge.");
  await analyse(page, cloudCase("karpenter-limit"));
  await shows(await showSection(page, "Nodes"), "Raise the limits of Karpenter's NodePool default.");
});
