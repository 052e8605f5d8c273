// The worker that the engine runs in, for `src/web/bridge/engine`.

import { Patcher } from "./texts.js";

/** @typedef {[ticket: number, outcome?: number | Uint8Array]} Reply Without an outcome, work on the ticket begins. */

export class EngineWorker {
  /** @type {Worker | undefined} */
  #worker;
  /** The ticket that the worker is busy with. @type {number | undefined} */
  #current;
  /** One for each text of the last message. @type {Patcher[]} */
  #patchers = [];

  /**
   * @param {(ticket: number, percent: number) => void} onProgress
   * @param {(ticket: number, result: Uint8Array) => void} onResult
   * @param {(culprit?: number) => void} onFailure Called once, after which this worker is of no more use.
   */
  constructor(onProgress, onResult, onFailure) {
    const fail = () => {
      this.#worker?.terminate();
      onFailure(this.#current);
    };
    try {
      this.#worker = spare ?? spawn();
      spare = undefined;
      this.#worker.postMessage(podfitBridge.program.module);
    } catch {
      setTimeout(fail);
      return;
    }
    this.#worker.addEventListener("error", (event) => event.preventDefault());
    this.#worker.addEventListener("error", fail, { once: true });
    this.#worker.onmessage = (/** @type {MessageEvent<Reply>} */ { data: [ticket, outcome] }) => {
      this.#current = outcome === undefined ? ticket : undefined;
      if (typeof outcome === "number") onProgress(ticket, outcome);
      else if (outcome) onResult(ticket, outcome);
    };
  }

  /**
   * @param {Uint8Array} request
   * @param {(import("./texts.js").Patch | string)[]} texts Buffers are moved, not copied. Only a parent's messages give strings.
   */
  send(request, texts) {
    const isMessage = typeof texts[0] === "string";
    if (isMessage) this.#patchers = texts.map((_, place) => this.#patchers[place] ?? new Patcher());
    const patches = texts.map((text, place) => (typeof text === "string" ? this.#patchers[place].patch(text) : text));
    const buffers = patches.map(([, middle]) => middle.buffer);
    this.#worker?.postMessage([request, patches], buffers);
  }
}

/** @type {string | undefined} */
let address;
/** @type {Worker | undefined} */
let spare;

/** A worker takes as long to start as the Wasm takes to unpack, so the two go side by side. */
export function startSpareWorker() {
  // If it fails, so will the next, which has someone to tell.
  try {
    spare = spawn();
    spare.onerror = () => (spare = undefined);
  } catch {
    spare = undefined;
  }
}

/** A classic worker from a blob is the one kind that starts both from file:// and in a sandboxed frame. */
function spawn() {
  const glue = document.getElementById("podfit-glue")?.textContent ?? "";
  address ??= URL.createObjectURL(new Blob([glue, `;(${serve})()`], { type: "text/javascript" }));
  return new Worker(address);
}

/** The worker's whole script, after the glue. It is sent as text, so it can use nothing else in this file. */
function serve() {
  onmessage = ({ data: module }) => {
    wasm_bindgen.initSync({ module });
    const engine = new wasm_bindgen.Engine();
    // A message to itself lets waiting requests in, without the 4 ms that a timer would cost.
    const { port1: turns, port2: scheduler } = new MessageChannel();
    let idle = true;
    /** Set once the first answer is out. @type {ReturnType<typeof setTimeout> | undefined} */
    let warmUp;
    turns.onmessage = () => {
      const ticket = engine.nextTicket();
      idle = ticket === undefined;
      if (idle) {
        warmUp ??= setTimeout(() => idle && engine.warmUp(), 100);
        return;
      }
      postMessage([ticket]);
      const outcome = engine.takeTurn();
      postMessage([ticket, outcome], { transfer: typeof outcome === "number" ? [] : [outcome.buffer] });
      scheduler.postMessage(null);
    };
    onmessage = ({ data: [request, texts] }) => {
      engine.receive(request, texts);
      if (idle) scheduler.postMessage(null);
      idle = false;
    };
  };
}
