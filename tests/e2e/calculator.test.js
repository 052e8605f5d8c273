import assert from "node:assert/strict";
import { open, pageTest, settled, shows } from "./support/harness.js";
import { answer, field, fill, press, row, unfold } from "./support/views.js";

pageTest("it opens on a working example", async (page) => {
  await open(page);
  await shows(answer(page), "3 pods ask for 0.3 CPU and 384Mi, and may use 1.5 CPU and 768Mi.");
  await shows(answer(page), /Burstable.*CPU limit is 5× the request, and the memory limit 2×/);
  assert.deepEqual(await row(answer(page), "CPU request"), ["0.1", "0.3", "0.6"]);
  assert.deepEqual(await row(answer(page), "Memory limit"), ["256Mi", "768Mi", "1536Mi"]);

  await fill(page, { Replicas: "10", "CPU request": "250m", "Memory limit": "" });
  await shows(answer(page), "10 pods ask for 2.5 CPU and 1280Mi");
  assert.deepEqual(await row(answer(page), "Memory limit"), ["unbounded", "unbounded", "unbounded"]);
  await fill(page, { "Memory request": "" });
  assert.deepEqual(await row(answer(page), "Memory request"), ["not set", "not set", "not set"]);
});

pageTest("the converter reads CPU, sizes, and Docker's and the JVM's sizes", async (page) => {
  await open(page);
  const readings = {
    "750m": /Cores0\.75Millicores750m.*75 ms.*As a Docker or JVM size, 750m is 750Mi/,
    "1G": /1G is ≈953\.7Mi, 6\.9% less than 1Gi.*976562\.5Ki.*1,000,000,000/,
    "-Xmx1.5g": /is a Docker or JVM size\. In Kubernetes, write 1536Mi/,
    "1GB": /Kubernetes refuses 1GB.*Use 1GiUse 1G/,
  };
  for (const [typed, reading] of Object.entries(readings)) {
    await fill(page, { "Convert a value": typed });
    await shows(page.locator(".converter"), reading);
  }
  await press(page, "Use 1Gi");
  assert.equal(await field(page, "Convert a value").inputValue(), "1Gi");
});

pageTest("a slip is explained beside its field, and one click corrects it", async (page) => {
  await open(page);
  /** @type {[string, string, RegExp, string][]} */
  const slips = [
    ["Memory limit", "512m", /is 0\.512 bytes/, "512Mi"],
    ["Memory limit", "512M", /≈488\.3Mi, 4\.6% less than 512Mi/, "512Mi"],
    ["Memory limit", "1.5g", /Docker reads it as 1536Mi/, "1.5Gi"],
    ["CPU limit", "1,5", /Kubernetes refuses 1,5/, "1.5"],
    ["CPU request", "100M", /100,000,000 cores/, "100m"],
  ];
  for (const [name, typed, explanation, correction] of slips) {
    await fill(page, { [name]: typed });
    await shows(page.locator(`#${await field(page, name).getAttribute("aria-describedby")}`), explanation);
    await press(page, `Use ${correction}`);
    assert.equal(await field(page, name).inputValue(), correction);
  }
  await fill(page, { "CPU request": "2" });
  await shows(answer(page), /more than its limit/);
  await fill(page, { Replicas: "3.5" });
  await shows(page, "Type a whole number.");
  assert.equal(await field(page, "Replicas").inputValue(), "3.5");
});

pageTest("presets cover each QoS class, and a pod can be made Guaranteed", async (page) => {
  await open(page);
  for (const qos of ["Guaranteed", "BestEffort", "Burstable"]) {
    const presets = page.getByRole("combobox", { name: "Presets" });
    await presets.selectOption({ label: await presets.locator("option", { hasText: qos }).innerText() });
    await answer(page).getByText(qos, { exact: true }).waitFor();
  }
  await press(page, "Make it Guaranteed");
  await answer(page).getByText("Guaranteed", { exact: true }).waitFor();
  await shows(answer(page), /throttles/);
  assert.equal(await field(page, "CPU request").inputValue(), "500m");
});

pageTest("sidecars add up, an init container counts when it is larger, and an autoscaler multiplies", async (page) => {
  await open(page);
  await unfold(page, "More containers");
  await press(page, "Add a sidecar");
  await press(page, "Add an init container");
  await unfold(page, "Autoscaler and surge");
  await fill(page, {
    "CPU request of sidecar-1": "50m",
    "Memory request of sidecar-1": "64Mi",
    "Memory request of init-2": "1Gi",
    "Autoscaler's maximum": "40",
    "Max surge": "1",
    "Max unavailable": "0",
  });
  assert.deepEqual(await row(answer(page), "Pods"), ["1", "3", "40", "48"]);
  assert.deepEqual(await row(answer(page), "CPU request"), ["0.15", "0.45", "6", "7.2"]);
  assert.equal((await row(answer(page), "Memory request"))[0], "1088Mi");

  const sentence = await page.locator(".headline").innerText();
  await press(page, "Open as a manifest");
  await page.getByRole("textbox", { name: "Manifest" }).waitFor();
  await settled(page);
  assert.equal(await page.locator(".headline").innerText(), sentence);
});

pageTest("the quota, the snippet, the suffix table and the calculation backwards unfold", async (page) => {
  await open(page);
  await unfold(page, "Quota for this namespace");
  await shows(page, /kind: ResourceQuota[^]*pods: "7"/);
  await unfold(page, "Manifest snippet");
  await shows(page, /resources:\s+requests:\s+cpu: 100m\s+memory: 128Mi\s+limits:\s+cpu: 500m\s+memory: 256Mi/);
  await unfold(page, "Mi is not M");
  assert.deepEqual(await row(page, "1Gi"), ["1,073,741,824", "1G", "1,000,000,000", "6.9%"]);
  await shows(page, "128M is ≈5.9Mi less than 128Mi, which comes to ≈17.8Mi across 3 replicas.");

  await unfold(page, "How many fit a quota?");
  await fill(page, { "requests.cpu": "2", "requests.memory": "4g" });
  await shows(page, "Did you mean 4Gi?");
  await fill(page, { "requests.memory": "4Gi" });
  await shows(page, "20 pods fit before requests.cpu runs out. Up to 10 can still roll at full speed");
});

pageTest("the tabs follow the arrow keys, and the theme and the language are remembered", async (page) => {
  await open(page);
  await page.getByRole("tab", { name: "Calculator" }).press("ArrowRight");
  await page.getByRole("tab", { name: "Manifest", selected: true }).waitFor();
  await press(page, "Switch between light and dark");
  await page.getByRole("combobox", { name: "Language" }).selectOption("Français");
  await open(page);
  await page.locator("html[lang=fr][data-theme=dark]").waitFor();
  await shows(page.locator(".headline"), "0,3");
});
