import assert from "node:assert/strict";
import { open, pageTest, settled, shows } from "./support/harness.js";
import { showSection } from "./support/sections.js";
import { analyse, answer, example, field, fill, press, row, section, unfold } from "./support/views.js";

pageTest("throttling is drawn, and follows the limit and the threads", async (page) => {
  await open(page, "example=throttling");
  await shows(section(page, "What went wrong"), "Throttled in 34% of its periods");
  await unfold(page, "CPU throttling");
  await shows(page, "50 ms of work takes 210 ms under a limit of 0.2 CPU: 160 ms longer");
  await page.getByRole("img", { name: "In each of 2 periods it runs for 20 ms and stalls for 80 ms" }).waitFor();
  await fill(page, { "Limit to try": "1", "Busy threads": "4", "CPU time per call (ms)": "200" });
  await shows(page, "200 ms of work takes 125 ms");

  await showSection(page, "Workloads");
  await showSection(page, "Runtime");
  await unfold(page, "CPU throttling");
  assert.equal(await field(page, "Limit to try").inputValue(), "1");
  await analyse(page, example("throttling").replaceAll("200m", "300m"));
  assert.equal(await field(page, "Limit to try").inputValue(), "300m");
});

pageTest("what is being tried travels in a link", async (page) => {
  await open(page, "example=throttling");
  await unfold(page, "CPU throttling");
  await fill(page, { "Limit to try": "1", "Busy threads": "4", "CPU time per call (ms)": "200" });
  await press(page, "Share");
  await open(page, (await field(page, "Link").inputValue()).split("#")[1]);
  await showSection(page, "Runtime");
  await unfold(page, "CPU throttling");
  await shows(page, "200 ms of work takes 125 ms");
});

pageTest("the Calculator shows what the kernel is told", async (page) => {
  await open(page, "cpu=250m&cpuLimit=500m&memoryLimit=256Mi");
  await unfold(page, "Runtime");
  await unfold(page, "What the kernel is told");
  const values = [await row(page, "cpu.weight"), await row(page, "cpu.max"), await row(page, "memory.max")];
  assert.deepEqual(values, [["35"], ["50000 100000"], ["268435456"]]);
});

pageTest("an OOM kill is diagnosed, and the heap's fix leaves room", async (page) => {
  await open(page, "example=oom-kill");
  await shows(section(page, "What went wrong"), "most likely at its own limit of 1Gi");
  await press(page, "Use -Xmx768m", await showSection(page, "Findings"));
  await showSection(page, "Runtime");
  await unfold(page, "Memory and disk");
  await shows(page, "-Xmx768m allows 768Mi, which leaves 256Mi for everything else");
  await shows(page, "The node's OOM killer");
});

pageTest("eviction follows measurements and thresholds", async (page) => {
  await open(page, "example=eviction");
  const card = await showSection(page, "Runtime");
  assert.deepEqual(await row(card, "reports (Burstable)"), [
    "0",
    "512Mi",
    "≈1.22Gi",
    "Evicted. 738Mi over its request.",
  ]);
  await fill(page, { "Hard threshold (memory.available)": "", "Soft threshold": "40%" });
  await shows(card, "past the soft threshold");
  await shows(card, "Evicted. 322Mi over its request.");
  await fill(page, { "Soft threshold": "lots" });
  await shows(card, "Type an amount or a percentage");
  await press(page, "Process IDs");
  await shows(card, "node.kubernetes.io/pid-pressure:NoSchedule");
});

pageTest("without measurements, a slider assumes the use", async (page) => {
  await open(page);
  await analyse(page, example("eviction").split("$ kubectl")[0]);
  await showSection(page, "Runtime");
  await unfold(page, "Eviction order");
  await shows(page, "No eviction: the pods on node-1 use ≈2.94Gi");
  await page.getByRole("slider").press("End");
  await settled(page);
  await shows(page, "Evicted. 1Gi over its request.");
});

pageTest("the autoscaler's replicas follow the load", async (page) => {
  await open(page, "example=autoscaler");
  await showSection(page, "Runtime");
  await unfold(page, "When it scales");
  await shows(page, "0.42 CPU per pod: 70% of the request of 0.6 CPU");
  await fill(page, { "Load on all pods together (cpu)": "9" });
  await shows(page, "it asks for 10 replicas. It would take 22");
});

pageTest("right-sizing says what it frees, and applies as a fix", async (page) => {
  await open(page, "example=right-sizing");
  await shows(section(page, "Right-sizing"), "would free 1.54 CPU and ≈2.56Gi");
  await fill(page, { "Memory margin (%)": "0" });
  await shows(section(page, "Right-sizing"), "2Gi → 616Mi");
  await press(page, "Apply to search/app");
  await shows(answer(page), "2 pods request 0.46 CPU and ≈1.2Gi");
});
