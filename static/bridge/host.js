// Messages to and from a parent window and an embed's full page, for `src/web/bridge/host.rs`. See docs/embedding.md.

/** @typedef {(report?: Uint8Array) => void} Respond Takes the report as JSON, or nothing if the engine failed. */

/**
 * Starts to answer the parent. Nothing that a user typed is ever sent to it.
 * @param {(input: string, before: string | undefined, respond: Respond) => void} onAnalyze
 * @param {(input: string) => void} onLoad
 * @param {(theme: string) => void} onTheme
 */
export function serveHost(onAnalyze, onLoad, onTheme) {
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== parent || data?.podfit !== 1) return;
    const { type, id, input, before, theme } = data;
    /** @param {object} message */
    const answer = (message) => send({ id, ...message }, origin);
    if (type === "theme") onTheme(String(theme));
    else if (type !== "analyze" && type !== "load") return;
    else if (typeof input !== "string" || typeof (before ?? "") !== "string") {
      answer({ type: "error", message: "`input` must be a string, and so must `before` if it is given." });
    } else if (type === "load") onLoad(input);
    else onAnalyze(input, before ?? undefined, (report) => answer(outcome(report)));
  });
  if (parent === window) return;
  send({ type: "ready" });
  reportHeight();
}

/** @param {Uint8Array} [report] */
function outcome(report) {
  if (!report) return { type: "error", message: "The engine failed on this input, and has been restarted." };
  return { type: "report", report: JSON.parse(new TextDecoder().decode(report)) };
}

/** @param {object} message @param {string} [origin] The only one that may receive it, if it can be named. */
function send(message, origin = "") {
  parent.postMessage({ podfit: 1, ...message }, addressable(origin));
}

/** A sandboxed frame or a file can only be addressed as "*". @param {string} origin */
const addressable = (origin) => (/^https?:/.test(origin) ? origin : "*");

/** An open dialog lies outside the flow of the page, so it is given room of its own. */
const DIALOG_HEIGHT = 560;

function reportHeight() {
  let reported = 0;
  const measure = () => {
    const content = Math.ceil(document.body.getBoundingClientRect().height);
    const height = document.querySelector("dialog[open]") ? Math.max(content, DIALOG_HEIGHT) : content;
    if (height === reported) return;
    reported = height;
    send({ type: "height", height });
  };
  new ResizeObserver(measure).observe(document.body);
  for (const type of ["focusin", "close"]) addEventListener(type, () => setTimeout(measure), true);
  // Browsers do not draw a frame that is out of sight, and so would not call the observer.
  measure();
}

/**
 * Opens the full page, and gives it `fragment` when it asks, so that no text stands in an address.
 * @param {string} url
 * @param {string} fragment
 * @returns {boolean} False if pop-ups are blocked.
 */
export function openFullPage(url, fragment) {
  const tab = open(url);
  if (!tab) return false;
  /** @param {MessageEvent} event */
  function handOver({ source, origin, data }) {
    if (source !== tab || data?.podfit !== 1 || data.type !== "waiting") return;
    removeEventListener("message", handOver);
    // A tab that inherits the frame's sandbox has no origin.
    if (origin === "null" || origin === new URL(url).origin) {
      tab?.postMessage({ podfit: 1, type: "handover", fragment }, addressable(origin));
    }
  }
  addEventListener("message", handOver);
  return true;
}

/** The other half of `openFullPage`. @param {(fragment: string) => void} onHandover */
export function awaitHandover(onHandover) {
  addEventListener("message", ({ source, data }) => {
    if (!source || source !== window.opener || data?.podfit !== 1 || data.type !== "handover") return;
    window.opener = null;
    onHandover(String(data.fragment));
  });
  window.opener?.postMessage({ podfit: 1, type: "waiting" }, "*");
}
