// Puts podfit in a page of documentation: the <pod-fit> element, and code blocks with the class
// `podfit`. Each becomes a sandboxed frame of podfit's page. See docs/embedding.md.

const script = /** @type {HTMLScriptElement | null} */ (document.currentScript);
const DEFAULT_PAGE = new URL("index.html", script?.src || location.href).href;

/** Attributes that are link parameters, in kebab case. */
const PARAMETERS = "cpu cpu-limit memory memory-limit replicas example view namespace ignore lang".split(" ");

const STYLE = `
    :host { display: block; margin: 1em 0; }
    :host([hidden]) { display: none; }
    iframe { display: block; box-sizing: content-box; width: calc(100% - 2px); height: 0; border: 0; visibility: hidden; }
    iframe.ready { max-height: var(--podfit-max-height, 900px); border: 1px solid #8885; border-radius: 8px; visibility: visible; }
    iframe.ready + slot { display: none; }
    p { margin: 0; padding: 0.5em 1em; border-left: 3px solid #d33; }`;

/**
 * The site's theme, by the conventions of the common generators and then by the colour of text.
 * @param {Element} embed
 */
function siteTheme(embed) {
  for (const { dataset, className } of [document.body, document.documentElement]) {
    const name = dataset.mdColorScheme ?? dataset.theme ?? dataset.bsTheme;
    if (/^(dark|slate)$/.test(name ?? "") || /(^|\s)(dark|coal|navy|ayu)(\s|$)/.test(className)) return "dark";
    if (/^(light|default)$/.test(name ?? "")) return "light";
  }
  return isBright(getComputedStyle(embed).color) ? "dark" : "light";
}

const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });

/** A canvas turns any CSS colour, such as `oklch(…)`, into red, green and blue. @param {string} colour */
function isBright(colour) {
  if (!canvas) return false;
  canvas.clearRect(0, 0, 1, 1);
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, 1, 1);
  const [red, green, blue] = canvas.getImageData(0, 0, 1, 1).data;
  return red + green + blue > 384;
}

/** The text of a code block, or of any element, without its indentation. @param {Element} element */
function textOf(element) {
  const blocks = [...element.querySelectorAll("pre > code")];
  const texts = (blocks.length > 0 ? blocks : [element]).map((block) => {
    const copy = /** @type {Element} */ (block.cloneNode(true));
    // Docusaurus ends its lines with <br>.
    for (const lineEnd of copy.querySelectorAll("br")) lineEnd.replaceWith("\n");
    return unindent(copy.textContent ?? "");
  });
  return texts.join("\n---\n");
}

/** @param {string} text */
function unindent(text) {
  const lines = text
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  let indent = Infinity;
  for (const line of lines) if (line.trim()) indent = Math.min(indent, line.search(/\S/));
  return lines.map((line) => line.slice(indent)).join("\n");
}

/** The outermost elements that match, since a generator may put a class on two. @param {string} selector */
function outermost(selector) {
  return [...document.querySelectorAll(selector)].filter((element) => !element.parentElement?.closest(selector));
}

/** As in a link, where `+` is itself and not a space. @param {string} value */
const escape = (value) => encodeURIComponent(value.replace(/\p{Surrogate}/gu, "\ufffd"));

/** @type {Set<PodFit>} */
const mounted = new Set();

const approaching = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) if (isIntersecting) /** @type {PodFit} */ (target).show();
  },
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
    else if (mounted.has(this) && before !== after) this.#reset();
  }

  /** Shows the element's own content, until it comes near the screen. */
  #reset() {
    this.frame = undefined;
    if (this.block) this.block.style.display = "";
    const style = Object.assign(document.createElement("style"), { textContent: STYLE });
    this.#root.replaceChildren(style, document.createElement("slot"));
    approaching.observe(this);
  }

  /** A mistake in its attributes is shown in its place, and leaves other embeds alone. */
  show() {
    approaching.unobserve(this);
    try {
      const frame = document.createElement("iframe");
      frame.title = this.title || "podfit";
      frame.allow = "clipboard-write";
      frame.sandbox = "allow-scripts allow-downloads allow-modals allow-popups allow-popups-to-escape-sandbox";
      const page = new URL(this.getAttribute("src") ?? DEFAULT_PAGE, document.baseURI);
      page.hash = this.#fragment();
      frame.src = page.href;
      this.frame = frame;
      this.#root.lastChild?.before(frame);
    } catch (error) {
      const textContent = `podfit: ${error instanceof Error ? error.message : error}`;
      this.#root.lastChild?.before(Object.assign(document.createElement("p"), { role: "alert", textContent }));
    }
  }

  /** Of two equal parameters the later wins, so attributes follow the link. */
  #fragment() {
    /** @type {Record<string, string | undefined>} */
    const parameters = {};
    const link = (this.getAttribute("link") ?? "").replace(/^[^#]*#/, "");
    if (this.#manifest() && !/(^|&)view=/.test(link)) parameters.view = "manifest";
    for (const attribute of PARAMETERS) {
      const value = this.getAttribute(attribute);
      if (value !== null) parameters[attribute.replace("-l", "L")] = value;
    }
    const rules = outermost(this.getAttribute("rules") ?? ".podfit-rules");
    if (rules.length > 0) parameters.rules = rules.map(textOf).join("\n---\n");
    // Rules are only as recent as their oldest part.
    const dates = rules.flatMap((element) => element.getAttribute("data-date") ?? []);
    parameters.rulesDate = this.getAttribute("rules-date") ?? dates.sort()[0];
    this.#theme = this.getAttribute("theme") ?? siteTheme(this);
    parameters.theme = this.#theme;
    parameters.embed = "1";

    const pairs = link ? [link] : [];
    for (const [name, value] of Object.entries(parameters))
      if (value !== undefined) pairs.push(`${name}=${escape(value)}`);
    return pairs.join("&");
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
    if (!this.frame) return;
    const theme = this.getAttribute("theme") ?? siteTheme(this);
    if (theme === this.#theme) return;
    this.#theme = theme;
    this.#send({ type: "theme", theme });
  }

  /** A sandboxed frame has no origin to address. @param {object} message */
  #send(message) {
    this.frame?.contentWindow?.postMessage({ podfit: 1, ...message }, "*");
  }
}

/** Gives each marked block a <pod-fit>. The block is only hidden: React must find it where it left it. */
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

function followSiteTheme() {
  const follow = () => {
    for (const element of mounted) element.followTheme();
  };
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", follow);
  const watcher = new MutationObserver(follow);
  for (const root of [document.documentElement, document.body]) watcher.observe(root, { attributes: true });
  // Under a transition, text has its new colour only at the end.
  addEventListener("transitionend", follow, true);
}

function start() {
  if (customElements.get("pod-fit")) return;
  customElements.define("pod-fit", PodFit);
  addEventListener("message", ({ source, data }) => {
    if (!source || data?.podfit !== 1) return;
    for (const element of mounted) if (element.frame?.contentWindow === source) element.receive(data);
  });
  followSiteTheme();
  // Client-side navigation swaps the content and does not run this script again.
  new MutationObserver(adoptBlocks).observe(document.documentElement, { childList: true, subtree: true });
  adoptBlocks();
}

if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
else start();
