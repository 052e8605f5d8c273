import assert from "node:assert/strict";
import { open, pageTest, settled, shows } from "./support/harness.js";
import { answer, field, fill, pick, press, row, section, showTab, unfold } from "./support/views.js";

pageTest("the first visit says what podfit is, and shows four answers with no click", async (page) => {
  await open(page);
  for (const text of [
    "See what your Kubernetes workloads request",
    "3 pods request 0.3 CPU and 384Mi of memory.",
    "Burstable",
    "128M is 4.6% less than 128Mi: ≈5.9Mi a pod, or ≈17.8Mi across 3 replicas.",
    "7 pods, 0.7 CPU and 896Mi",
  ]) {
    const box = await page.getByText(text).filter({ visible: true }).first().boundingBox();
    assert.ok(box && box.y + box.height <= 800, text);
  }
  assert.deepEqual(await row(answer(page), "CPU request"), ["0.1", "0.3", "0.6"]);

  await fill(page, { Replicas: "10", "CPU request": "250m", "Memory limit": "" });
  await shows(answer(page), "10 pods request 2.5 CPU and 1.25Gi");
  assert.match((await row(answer(page), "Memory limit"))[1], /^no limit/);
  await press(page, "Check your own YAML");
  await field(page, "Manifest").waitFor();
});

pageTest("the converter reads CPU, sizes, and Docker's and the JVM's sizes", async (page) => {
  await open(page);
  const readings = {
    "750m": /Cores0\.75Millicores750m.*75 ms.*As a Docker or JVM size, 750m is 750Mi/,
    "1G": /1G is ≈953\.7Mi, 6\.9% less than 1Gi.*976562\.5Ki.*1,000,000,000/,
    "1Gi": /1G is ≈953\.7Mi: 6\.9% less/,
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

pageTest("the converter takes back whatever it prints, in each language", async (page) => {
  await open(page);
  const input = page.locator(".converter input");
  const figures = async () => {
    await settled(page);
    return page.locator(".converter .amount").allInnerTexts();
  };
  for (const language of ["中文", "Français", "English"]) {
    await page.locator(".masthead select").selectOption(language);
    for (const typed of ["1G", "1500m"]) {
      await input.fill(typed);
      const printed = await figures();
      assert.ok(printed.length >= 2);
      for (const figure of printed) {
        await input.fill(figure);
        assert.ok((await figures()).includes(figure.replace("≈", "")), `${language}: ${figure}`);
      }
    }
  }
});

pageTest("a field that does not parse gives no verdict and no snippet, and closes nothing", async (page) => {
  await open(page);
  await unfold(page, "How many fit a quota?");
  await unfold(page, "Manifest snippet");
  await fill(page, { "requests.cpu": "2", "requests.memory": "4Gi" });
  await shows(answer(page), "Fits");
  await shows(page, "20 pods fit before requests.cpu runs out. Up to 10 can still roll at full speed");
  for (const [typed, correction] of [
    ["2 Gi", "2Gi"],
    ["8GB", "8Gi"],
  ]) {
    await fill(page, { "requests.memory": typed });
    assert.equal(await answer(page).innerText(), "There is no answer until you correct requests.memory.");
    assert.equal(await page.getByRole("figure").count(), 0);
    await press(page, `Use ${correction}`);
    await field(page, "requests.memory").and(page.locator(":focus")).waitFor();
  }
  await shows(page, /resources:\s+requests:\s+cpu: 100m\s+memory: 128Mi\s+limits:\s+cpu: 500m\s+memory: 256Mi/);
  await fill(page, { "requests.cpu": "", "requests.memory": "" });
  assert.ok(await field(page, "requests.cpu").isVisible());
});

pageTest("a slip is explained beside its field, and one click corrects it", async (page) => {
  await open(page);
  /** @type {[string, string, RegExp, string][]} */
  const slips = [
    ["Memory limit", "512m", /is 0\.512 bytes/, "512Mi"],
    ["Memory limit", "512M", /≈488\.3Mi, 4\.6% less than 512Mi/, "512Mi"],
    ["Memory limit", "1.5g", /Docker reads it as 1\.5Gi/, "1.5Gi"],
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
  await shows(page, "To make it Guaranteed, first correct CPU request, which is above its limit.");
  await fill(page, { "CPU request": "1", "Memory limit": "512m" });
  await shows(page, "To make it Guaranteed, first correct Memory limit.");
  await fill(page, { Replicas: "3.5" });
  await shows(page, "Type a whole number.");
  assert.equal(await field(page, "Replicas").inputValue(), "3.5");
});

pageTest("presets cover each QoS class, and a pod can be made Guaranteed", async (page) => {
  await open(page);
  for (const qos of ["Guaranteed", "BestEffort", "Burstable"]) {
    await pick(page, "Presets", qos);
    await section(page, "QoS class").getByText(qos, { exact: true }).waitFor();
  }
  await press(page, "Make it Guaranteed");
  await section(page, "QoS class").getByText("Guaranteed", { exact: true }).waitFor();
  await shows(section(page, "QoS class"), /throttles/);
  assert.ok(await page.evaluate(() => document.activeElement?.closest("section")));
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
  assert.equal((await row(answer(page), "Memory request"))[0], "≈1.06Gi");

  const sentence = await page.locator(".headline").innerText();
  await press(page, "Open as a manifest");
  await page.getByRole("textbox", { name: "Manifest" }).waitFor();
  await settled(page);
  assert.equal(await page.locator(".headline").innerText(), sentence);
});

pageTest("a double click removes one container, and a maximum below Replicas is explained", async (page) => {
  await open(page, "cpu=1&replicas=5&maxReplicas=2&sidecar=100m&sidecar=200m");
  await shows(page, "This is below Replicas, so the autoscaler scales 5 down to 2.");
  await page.getByRole("button", { name: "Remove sidecar-1" }).dblclick();
  assert.equal(await field(page, "CPU request of sidecar-1").inputValue(), "200m");
});

pageTest("the quota's YAML and the suffix table unfold", async (page) => {
  await open(page);
  await unfold(page, "The YAML to apply");
  await shows(page, /kind: ResourceQuota[^]*pods: "7"/);
  await unfold(page, "All the suffixes");
  assert.deepEqual(await row(page, "1Gi"), ["1,073,741,824", "1G", "1,000,000,000", "6.9%"]);
});

pageTest("the node type outlives a change of tab, and travels in a link", async (page) => {
  const nodeType = async () => {
    await unfold(page, "How many fit on a node?");
    return page.getByRole("combobox", { name: "Node type" });
  };
  await open(page);
  const chosen = await (await nodeType()).selectOption({ index: 3 });
  await showTab(page, "Manifest");
  await showTab(page, "Calculator");
  assert.deepEqual([await (await nodeType()).inputValue()], chosen);
  await press(page, "Share");
  await open(page, (await field(page, "Link").inputValue()).split("#")[1]);
  assert.deepEqual([await (await nodeType()).inputValue()], chosen);
});

pageTest(
  "on a phone the headline stays in view while a field is edited, and targets are large",
  async (page) => {
    await open(page);
    await fill(page, { Replicas: "10" });
    const headline = page.locator(".phone-headline", { hasText: "10 pods request 1 CPU" });
    const [above, edited] = [await headline.boundingBox(), await field(page, "Replicas").boundingBox()];
    assert.ok(above && edited && above.y >= 0 && above.y + above.height <= edited.y);
    const small = await page
      .locator(":is(.masthead, .form-column) :is(button, input, select, summary)")
      .evaluateAll((controls) =>
        controls.filter((own) => Math.min(own.clientWidth, own.clientHeight) < 24).map((own) => own.outerHTML),
      );
    assert.deepEqual(small, []);
  },
  { viewport: { width: 360, height: 400 }, hasTouch: true },
);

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
