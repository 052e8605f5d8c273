// The program behind scripts/screenshot.

import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { PAGE_URL, launch, newTab, paste, settled } from "./browser.js";

const USAGE = `usage: scripts/screenshot OUT.png [OPTION...]

  --fragment TEXT      what follows # in the address, such as view=manifest
  --width N            default 1280
  --height N           default 800
  --scale N            device pixels per pixel, default 1
  --dark               the dark theme
  --full               the whole page, not just the window
  --only SELECTOR      one element
  --text               also print the page's text

Steps, taken in the order given:
  --paste [NAME=]FILE  paste a file into the editor of that name, by default Manifest
  --fill NAME=VALUE    type into a field
  --click TEXT         click a tab, button or other text; css=SELECTOR works too
  --hover TEXT         the same, without the click
  --unfold             open every <details>`;

const text = /** @type {const} */ ({ type: "string" });
const step = /** @type {const} */ ({ type: "string", multiple: true });
const flag = /** @type {const} */ ({ type: "boolean" });
const { values, positionals, tokens } = parseArgs({
  allowPositionals: true,
  tokens: true,
  options: {
    ...{ fragment: text, width: text, height: text, scale: text, only: text },
    ...{ dark: flag, full: flag, text: flag, unfold: flag, help: flag },
    ...{ paste: step, fill: step, click: step, hover: step },
  },
});
if (values.help || positionals.length !== 1) {
  console.error(USAGE);
  process.exit(values.help ? 0 : 2);
}

const browser = await launch();
const page = await newTab(browser, {
  viewport: { width: Number(values.width ?? 1280), height: Number(values.height ?? 800) },
  deviceScaleFactor: Number(values.scale ?? 1),
  colorScheme: values.dark ? "dark" : "light",
});
page.on("pageerror", (error) => console.error("error in the page:", error.message));
page.on("console", (message) => console.error("console:", message.text()));

/** @param {string} name */
async function find(name) {
  if (name.startsWith("css=")) return page.locator(name).first();
  const exact = { name, exact: true };
  const controls = page
    .getByRole("tab", exact)
    .or(page.getByRole("button", exact))
    .or(page.getByRole("menuitem", exact));
  const matches = (await controls.count()) ? controls : page.getByText(name);
  return matches.filter({ visible: true }).first();
}

/** @param {string} pair */
const split = (pair) => [pair.slice(0, Math.max(pair.indexOf("="), 0)), pair.slice(pair.indexOf("=") + 1)];

/** @type {Record<string, (value: string) => Promise<unknown>>} */
const steps = {
  paste: (pair) => paste(page, readFileSync(split(pair)[1], "utf8"), split(pair)[0] || undefined),
  fill: (pair) => page.getByLabel(split(pair)[0], { exact: true }).first().fill(split(pair)[1]),
  click: async (name) => (await find(name)).click(),
  hover: async (name) => (await find(name)).hover().then(() => page.waitForTimeout(600)),
  unfold: () => page.evaluate(() => document.querySelectorAll("details").forEach((details) => (details.open = true))),
};

async function pause() {
  await page.waitForTimeout(200);
  await settled(page);
}

try {
  await page.goto(`${PAGE_URL}#${values.fragment ?? (values.paste ? "view=manifest" : "")}`);
  await pause();
  for (const token of tokens) {
    if (token.kind === "option" && token.name in steps) await steps[token.name](token.value ?? "").then(pause);
  }
  if (values.text) console.log(await page.locator("body").innerText());
} finally {
  const path = positionals[0];
  await (values.only
    ? page.locator(values.only).first().screenshot({ path })
    : page.screenshot({ path, fullPage: values.full }));
  await browser.close();
}
