// WCAG 2.1 AA as far as axe can tell, and no sideways scrolling on a phone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { assertAccessible, assertEditorsFit, assertNoSidewaysScroll, unfold } from "./support/access.js";
import { ROOT, open, pageTest, settled } from "./support/harness.js";
import { QUOTA, deployment } from "./support/manifests.js";
import { showSection, visitSections } from "./support/sections.js";
import { analyse, example } from "./support/views.js";

const PHONE = { viewport: { width: 360, height: 740 } };
const EXAMPLES = [...readFileSync(join(ROOT, "src/web/examples.rs"), "utf8").matchAll(/example!\("(.+?)"/g)];
const TABS = ["calculator", "manifest", "compare", "reference"].map((view) => `view=${view}`);
const EMBED = `embed=1&view=manifest&rules=${encodeURIComponent(QUOTA)}`;

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  pageTest(
    `every tab, unfolded, passes axe in the ${colorScheme} theme`,
    async (page) => {
      for (const fragment of [...TABS, EMBED]) {
        await open(page, fragment);
        await unfold(page);
        await assertAccessible(page, fragment);
      }
    },
    { colorScheme },
  );
}

for (const [index, [, name]] of EXAMPLES.entries()) {
  pageTest(
    `every section of the example ${name}, unfolded, passes axe and fits a phone`,
    async (page) => {
      await open(page, `example=${name}`);
      await visitSections(page, async (section) => {
        await unfold(page);
        await assertNoSidewaysScroll(page, `${name}, ${section}`);
        await assertAccessible(page, `${name}, ${section}`);
      });
    },
    { ...PHONE, colorScheme: index % 2 ? "dark" : "light" },
  );
}

pageTest(
  "every tab fits a phone in every language",
  async (page) => {
    for (const fragment of [...TABS, EMBED].flatMap((tab) => ["en", "fr", "zh"].map((code) => `${tab}&lang=${code}`))) {
      await open(page, fragment);
      await visitSections(page, async (section) => {
        await unfold(page);
        await assertNoSidewaysScroll(page, `${fragment}, ${section}`);
        await assertEditorsFit(page, `${fragment}, ${section}`);
      });
    }
  },
  PHONE,
);

pageTest(
  "on a phone no workload's name is cut short",
  async (page) => {
    await open(page, "example=two-pools");
    await analyse(page, `${example("two-pools")}---\n${deployment({ name: "a-long-name-that-needs-two-lines" })}`);
    const names = (await showSection(page, "Workloads")).locator("tbody th .name");
    const cuts = await names.evaluateAll((all) => all.map((name) => name.scrollWidth - name.clientWidth));
    assert.deepEqual(cuts, [0, 0, 0, 0, 0, 0]);
  },
  PHONE,
);

pageTest(
  "dialogs open by keyboard, pass axe, fit a phone and give the focus back",
  async (page) => {
    await open(page, "example=quota-exceeded");
    for (const name of ["Share", "Embed", "Export"]) {
      const button = page.getByRole("button", { name, exact: true });
      await button.press("Enter");
      await page.getByRole("dialog").getByRole("figure").first().waitFor();
      await settled(page);
      await assertAccessible(page, name);
      await assertNoSidewaysScroll(page, name);
      await page.keyboard.press("Escape");
      await button.and(page.locator(":focus")).waitFor();
    }
  },
  PHONE,
);
