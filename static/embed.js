// Puts podfit in a page of documentation: the <pod-fit> element, and code blocks with the class `podfit`.
// Each becomes a sandboxed frame of the index.html that lies beside this script. See docs/embedding.md.

const SCRIPT = /** @type {HTMLScriptElement | null} */ (document.currentScript);
const PAGE = new URL("index.html", SCRIPT?.src || location.href).href;

/** Attributes that are link parameters, in kebab case. */
const PARAMETERS = "cpu cpu-limit memory memory-limit replicas example view namespace ignore lang".split(" ");

const STYLE = `
  :host { display: block; margin: 1em 0; }
  :host([hidden]) { display: none; }
  iframe { display: block; box-sizing: content-box; width: calc(100% - 2px); height: 0; border: 0; visibility: hidden; }
  iframe.ready { max-height: var(--podfit-max-height, 900px); border: 1px solid #8885; border-radius: 8px; visibility: visible; }
  iframe.ready + slot { display: none; }`;

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** The host's theme, by the conventions of the common site generators and then by how the page looks. */
function hostTheme() {
  const { documentElement: html, body } = document;
  const named = body.dataset.mdColorScheme ?? html.dataset.theme ?? html.dataset.bsTheme ?? html.className;
  if (/(^|\s)(dark|slate|coal|navy|ayu)(\s|$)/.test(named)) return "dark";
  if (/(^|\s)(light|default|rust)(\s|$)/.test(named)) return "light";
  const [red, green, blue] = (getComputedStyle(body).color.match(/[\d.]+/g) ?? []).map(Number);
  return red + green + blue > 384 ? "dark" : "light";
}

/** The text of a code block, or of any element. Docusaurus ends its lines with <br>. @param {Element} element */
function textOf(element) {
  const copy = /** @type {Element} */ ((element.querySelector("pre > code") ?? element).cloneNode(true));
  for (const lineEnd of copy.querySelectorAll("br")) lineEnd.replaceWith("\n");
  const lines = (copy.textContent ?? "")
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line) => line.slice(indent)).join("\n");
}

/** @type {Set<PodFit>} */
const mounted = new Set();

const approaching = new IntersectionObserver(
  (entries) => entries.forEach(({ target, isIntersecting }) => isIntersecting && /** @type {PodFit} */ (target).show()),
  { rootMargin: "400px" },
);

class PodFit extends HTMLElement {
  static observedAttributes = [...PARAMETERS, "link", "src", "rules", "rules-date", "theme"];

  /** The code block that this stands in for, if any. @type {HTMLElement | undefined} */
  block;
  /** @type {HTMLIFrameElement | undefined} */
  frame;
  #root = this.attachShadow({ mode: "open" });
  #theme = "";

  connectedCallback() {
    mounted.add(this);
    this.#reset();
  }

  disconnectedCallback() {
    mounted.delete(this);
    approaching.unobserve(this);
  }

  /** @param {string} name @param {string | null} before @param {string | null} after */
  attributeChangedCallback(name, before, after) {
    if (name === "theme") this.followTheme();
    else if (this.frame && before !== after) this.#reset();
  }

  /** Shows the element's own content, until it comes near the screen. */
  #reset() {
    this.frame = undefined;
    const style = Object.assign(document.createElement("style"), { textContent: STYLE });
    this.#root.replaceChildren(style, document.createElement("slot"));
    approaching.observe(this);
  }

  show() {
    approaching.unobserve(this);
    const frame = (this.frame = document.createElement("iframe"));
    frame.title = this.title || "podfit";
    frame.allow = "clipboard-write";
    frame.sandbox = "allow-scripts allow-downloads allow-modals allow-popups allow-popups-to-escape-sandbox";
    frame.src = `${this.getAttribute("src") ?? PAGE}#${this.#fragment()}`;
    this.#root.lastChild?.before(frame);
  }

  #fragment() {
    const parameters = new URLSearchParams((this.getAttribute("link") ?? "").replace(/^[^#]*#/, ""));
    for (const attribute of PARAMETERS) {
      const value = this.getAttribute(attribute);
      if (value !== null) parameters.set(attribute.replace("-l", "L"), value);
    }
    const rules = document.querySelector(this.getAttribute("rules") ?? ".podfit-rules");
    if (rules) parameters.set("rules", textOf(rules));
    const date = this.getAttribute("rules-date") ?? rules?.getAttribute("data-date");
    if (date) parameters.set("rulesDate", date);
    if (this.#manifest() && !parameters.has("view")) parameters.set("view", "manifest");
    parameters.set("theme", (this.#theme = this.getAttribute("theme") ?? hostTheme()));
    parameters.set("embed", "1");
    // A link reads + as itself, as in the quantity 1e+3.
    return parameters.toString().replaceAll("+", "%20");
  }

  #manifest() {
    const source = this.block ?? this.querySelector("pre, script");
    return source && textOf(source);
  }

  /** @param {{ type?: string, height?: number }} message */
  receive({ type, height }) {
    const { frame, block } = this;
    if (!frame) return;
    if (type === "height") frame.style.height = `${Number(height)}px`;
    if (type !== "ready") return;
    const input = this.#manifest();
    if (input) this.#send({ type: "load", input: `${input}\n` });
    this.#send({ type: "theme", theme: this.#theme });
    frame.className = "ready";
    if (block) block.style.display = "none";
  }

  followTheme() {
    const theme = this.frame && (this.getAttribute("theme") ?? hostTheme());
    if (theme && theme !== this.#theme) this.#send({ type: "theme", theme: (this.#theme = theme) });
  }

  /** A sandboxed frame has no origin to address. @param {object} message */
  #send(message) {
    this.frame?.contentWindow?.postMessage({ podfit: 1, ...message }, "*");
  }
}

/** Gives each marked block a <pod-fit>. The block is only hidden, since React must find it where it left it. */
function adoptBlocks() {
  const adopted = new Set();
  for (const element of mounted) {
    if (element.block?.isConnected === false) element.remove();
    else adopted.add(element.block);
  }
  for (const marked of document.querySelectorAll(".podfit:has(pre), pre.podfit, pre > code.podfit")) {
    const block = /** @type {HTMLElement} */ (marked.closest("pre") ?? marked);
    if (adopted.has(block) || block.parentElement?.closest(".podfit, pod-fit")) continue;
    adopted.add(block);
    const element = new PodFit();
    element.block = block;
    for (const name of PodFit.observedAttributes) {
      const value = marked.getAttribute(`data-${name}`);
      if (value !== null) element.setAttribute(name, value);
    }
    block.after(element);
  }
}

function start() {
  customElements.define("pod-fit", PodFit);
  addEventListener("message", ({ source, data }) => {
    if (data?.podfit !== 1) return;
    for (const element of mounted) if (source && element.frame?.contentWindow === source) element.receive(data);
  });

  const followTheme = () => mounted.forEach((element) => element.followTheme());
  prefersDark.addEventListener("change", followTheme);
  const themeWatcher = new MutationObserver(followTheme);
  for (const element of [document.documentElement, document.body]) themeWatcher.observe(element, { attributes: true });

  // Client-side navigation swaps the content and does not run this script again.
  new MutationObserver(adoptBlocks).observe(document.documentElement, { childList: true, subtree: true });
  adoptBlocks();
}

// Some hosts do run it again, on every page.
const startOnce = () => customElements.get("pod-fit") ?? start();
if (document.readyState === "loading") addEventListener("DOMContentLoaded", startOnce);
else startOnce();
