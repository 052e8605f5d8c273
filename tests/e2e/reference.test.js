import { open, pageTest, shows } from "./support/harness.js";
import { answer, press, section } from "./support/views.js";

pageTest("a finding leads to its rule, whose example can be mended and taken to Manifest", async (page) => {
  await open(page, "example=oom-kill");
  await page.getByRole("tab", { name: "Findings" }).click();
  await press(page, "About heap-above-limit");
  await shows(section(page, "Heap too large for the limit"), "--ignore heap-above-limit");
  const live = section(page, "Example");
  await press(page, "Raise the limit to 1408Mi", live);
  await shows(live, "1 pod requests 0.25 CPU and ≈1.38Gi");
  await press(page, "Open in Manifest");
  await shows(answer(page), "1 pod requests 0.25 CPU and ≈1.38Gi");
});

pageTest("each topic has a live example", async (page) => {
  await open(page, "view=reference");
  const topics = {
    "Requests and limits": / request/,
    "QoS classes": /^Burstable/,
    "Whether to set a CPU limit": /50 ms of work takes 210 ms/,
    "Quotas and rollouts": /256Mi/,
    "Taints and selectors": /tolerat/,
    "Eviction and OOM kills": /738Mi over its request/,
    "Making a change safely": /84Mi/,
    Units: /4\.6%|thousandth/,
  };
  for (const [title, outcome] of Object.entries(topics)) {
    await press(page, title, page.getByRole("navigation", { name: "Reference" }));
    await section(page, title).waitFor();
    await shows(section(page, "Example").locator(".live-example > .stack"), outcome);
  }
});

pageTest(
  "on a phone, the contents are a drop-down",
  async (page) => {
    await open(page, "topic=qos");
    await page.getByRole("combobox", { name: "Go to" }).selectOption("Whether to set a CPU limit");
    await shows(section(page, "Example"), /50 ms of work takes 210 ms/);
  },
  { viewport: { width: 360, height: 740 } },
);
