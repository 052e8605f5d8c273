// Input that is no plain manifest: pieces, values, Compose files and a cluster's errors.

import assert from "node:assert/strict";
import { open, pageTest, settled, shows } from "./support/harness.js";
import { showSection } from "./support/sections.js";
import { analyse, answer, example, fill, press, row, section, unfold } from "./support/views.js";

const QUOTA_ERROR =
  'Error creating: pods "api-x2k4q" is forbidden: exceeded quota: budget, ' +
  "requested: requests.memory=400Mi, used: requests.memory=1200Mi, limited: requests.memory=1300Mi";

pageTest("a quota error pasted anywhere is explained first, with what to raise and by how much", async (page) => {
  await open(page);
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, QUOTA_ERROR);
  const explained = section(page, "What this error means");
  await shows(explained, "300Mi short of requests.memory: raise it from 1300Mi to at least 1600Mi");
  assert.deepEqual(await row(explained, "requests.memory"), ["1600Mi", "2000Mi", "3200Mi", "5200Mi"]);
  await shows(explained, '{"spec":{"hard":{"requests.memory":"1600Mi"}}}');
  assert.equal(await answer(page).count(), 0);
});

pageTest("several errors are a line each, which unfolds", async (page) => {
  await open(page);
  await analyse(page, `${QUOTA_ERROR}\n0/3 nodes are available: 3 Insufficient cpu.`);
  await unfold(page, "The pod stays Pending");
  await shows(section(page, "What these 2 errors mean"), "3 nodes have too little cpu left");
});

pageTest("a piece of a manifest is named, and takes a replica count", async (page) => {
  await open(page);
  await analyse(page, "resources:\n            requests: {cpu: 100m, memory: 128Mi}\n          ports: []");
  await shows(answer(page), "Read as a piece of a manifest");
  await shows(answer(page), "1 pod requests 0.1 CPU and 128Mi");
  await fill(page, { Replicas: "4" });
  await shows(answer(page), "4 pods request 0.4 CPU and 512Mi");
});

pageTest("each Compose service gets its resources block", async (page) => {
  await open(page);
  await analyse(page, example("compose"));
  await shows(answer(page), "Read as Docker Compose");
  await shows(page.getByRole("figure", { name: "Resources of db" }), "1536Mi");
});

pageTest("tabs are mended with one click", async (page) => {
  await open(page);
  await analyse(page, "resources:\n\trequests:\n\t\tcpu: 250m");
  await press(page, "Replace the tabs with spaces");
  await settled(page);
  await shows(answer(page), "1 pod requests 0.25 CPU");
});

pageTest("a template gets the command that renders it, and no total", async (page) => {
  await open(page);
  await analyse(page, "spec:\n  replicas: {{ .Values.count }}");
  await shows(await showSection(page, "Findings"), "helm template RELEASE CHART");
  assert.equal(await answer(page).getByRole("definition").count(), 0);
  await unfold(page, "What can I paste?");
  await shows(page, "kubectl kustomize FOLDER");
});
