import assert from "node:assert/strict";
import { open, pageTest, paste, settled, shows } from "./support/harness.js";
import { SECTIONS, showSection } from "./support/sections.js";
import { analyse, answer, field, fill, press, unfold } from "./support/views.js";

/** @import { Page } from "playwright-core" */

const TITLE = "Which nodes should I buy?";

/** @param {string} name @param {number} replicas @param {string} requests */
const deployment = (name, replicas, requests) => `---
apiVersion: apps/v1
kind: Deployment
metadata: {name: ${name}}
spec:
  replicas: ${replicas}
  selector: {matchLabels: {app: ${name}}}
  template:
    metadata: {labels: {app: ${name}}}
    spec:
      containers: [{name: app, image: app, resources: {requests: {${requests}}}}]
`;

const API = deployment("api", 4, "cpu: 250m, memory: 512Mi");

/** @param {Page} page */
const provider = (page) => page.getByRole("combobox", { name: "Provider" });

/** @param {Page} page @param {string} manifest */
async function planOnEks(page, manifest) {
  await open(page);
  await analyse(page, manifest);
  const nodes = await showSection(page, "Nodes");
  await unfold(page, TITLE);
  await provider(page).selectOption("EKS");
  await settled(page);
  return nodes;
}

pageTest("a plan ranks types with the source of their prices, and its pool can be used", async (page) => {
  const nodes = await planOnEks(page, API);
  await shows(nodes, "The cheapest on EKS is 2 × c6a.large, at $111.69 a month.");
  await shows(nodes, "us-east-1 as of 2026-07-20, from aws/karpenter-provider-aws");
  await fill(page, { "Discount in %": "50" });
  await shows(nodes, "at $55.85 a month");
  await press(page, "Use c6a.large");
  await shows(answer(page), "All 4 pods fit on 2 nodes.");
});

pageTest("the options fit 1280 px in any language", async (page) => {
  const manifest = encodeURIComponent(API + deployment("web", 30, ""));
  for (const settings of ["lang=en&plan=eks", "lang=fr&plan=aks&arm=true&burstable=true", "lang=zh&plan=gke"]) {
    await open(page, `${settings}&manifest=${manifest}`);
    await page.locator(".sections").getByRole("tab").nth(SECTIONS.indexOf("Nodes")).click();
    assert.equal(await page.locator(".table.plan").evaluate((box) => box.scrollWidth - box.clientWidth), 0, settings);
  }
});

pageTest("pods that request nothing are counted, until a size is assumed", async (page) => {
  const nodes = await planOnEks(page, API + deployment("web", 3, ""));
  await shows(nodes, "3 pods request nothing, which makes any plan look cheap.");
  await fill(page, { "Assumed CPU": "500m", "Assumed memory": "1Gi" });
  await shows(nodes, "3 pods with no memory request are each taken to need 1Gi.");
  assert.equal(await nodes.getByText("look cheap").filter({ visible: true }).count(), 0);
});

pageTest("the Calculator folds the plan away, and a link carries its settings", async (page) => {
  await open(page, "cpu=250m&memory=512Mi&replicas=4");
  assert.equal(await provider(page).count(), 0);
  await unfold(page, TITLE);
  await provider(page).selectOption("GKE");
  await press(page, "A zone");
  await press(page, "Share");
  await open(page, (await field(page, "Link").inputValue()).split("#")[1]);
  await shows(page, /The cheapest on GKE is .* even if any one of 3 zones is lost\./);
});

pageTest("a long plan shows its progress, and can be cancelled", async (page) => {
  await planOnEks(page, API);
  const many = Array.from({ length: 400 }, (_, index) =>
    deployment(`app-${index}`, 60, `cpu: ${100 + ((index * 37) % 900)}m, memory: ${256 + ((index * 101) % 2700)}Mi`),
  );
  await paste(page, many.join(""));
  await shows(page, /Planning nodes… [1-9]\d%/);
  await press(page, "Cancel the plan");
  await shows(answer(page), "24,000 pods");
  assert.equal(await page.getByText("The cheapest on").count(), 0);
});

pageTest("any type is found by a search, and does not keep the old type's price", async (page) => {
  await open(page);
  await analyse(page, API);
  const nodes = await showSection(page, "Nodes");
  await fill(page, { "Or search all types": "m7i. 8cpu" });
  await press(page, "m7i.2xlarge (8 vCPU, 32 GiB)");
  await unfold(page, "Name, labels, taints and price");
  await fill(page, { "Price an hour": "1" });
  await shows(nodes, "2190.00 a month");
  await fill(page, { "Find another type": "m6i.xlrage" });
  await shows(nodes, "These are the nearest names.");
  await page.keyboard.press("Enter");
  await shows(nodes, "420.48 a month");
  assert.equal(await field(page, "Price an hour").inputValue(), "");
});
