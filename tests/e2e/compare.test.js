import assert from "node:assert/strict";
import { open, pageTest, paste, settled, shows } from "./support/harness.js";
import { example, press, row, section, unfold } from "./support/views.js";

pageTest("Compare opens on a change of request, and gives it as Markdown", async (page) => {
  await open(page, "view=compare");
  const review = section(page, "What changes");
  await shows(review, "CPU requests go from 0.75 to 1.5");
  await shows(review, "New quota-slows-rollout");
  assert.deepEqual((await row(review, "Cluster")).slice(1, 3), ["38%", "75%"]);
  await unfold(page, "Markdown for a pull request");
  await shows(review, "| Pods per node | 16 | 8 |");
  await press(page, "Swap");
  await shows(review, "Resolved quota-slows-rollout");
});

pageTest("a broken side is named, and casts doubt on the figures", async (page) => {
  await open(page, "view=compare");
  await paste(page, example("change-before"), "After");
  await settled(page);
  await shows(page, "Nothing changes in what Kubernetes counts.");
  await paste(page, `${example("change-before")}---\nkind: [\n`, "After");
  await settled(page);
  await shows(page, "Part of the input could not be read");
  await shows(page, "New syntax");
});
