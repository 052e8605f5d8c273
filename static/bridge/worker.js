// The worker that the engine runs in, for `src/web/bridge/engine`.

/** @typedef {[ticket: number, outcome?: number | Uint8Array]} Reply Without an outcome, work on the ticket begins. */

export class EngineWorker {
  /** @type {Worker | undefined} */
  #worker;
  /** The ticket that the worker is busy with. @type {number | undefined} */
  #current;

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
      this.#worker = spawn();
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

  /** @param {Uint8Array} request @param {(Uint8Array | string)[]} texts Their buffers are moved, not copied. */
  send(request, texts) {
    const encoded = texts.map((text) => (typeof text === "string" ? new TextEncoder().encode(text) : text));
    const buffers = encoded.map((bytes) => bytes.buffer);
    this.#worker?.postMessage([request, encoded], buffers);
  }
}

/** Tells style sheets and tests whether the engine has work. @param {boolean} busy */
export function showActivity(busy) {
  document.documentElement.dataset.engine = busy ? "busy" : "idle";
}

/** @type {string | undefined} */
let address;

/** A classic worker from a blob is the one kind that starts both from file:// and in a sandboxed frame. */
function spawn() {
  const { glue, module } = podfitBridge.program;
  address ??= URL.createObjectURL(new Blob([glue, `;(${serve})()`], { type: "text/javascript" }));
  const worker = new Worker(address);
  worker.postMessage(module);
  return worker;
}

/** The worker's whole script, after the glue. It is sent as text, so it can use nothing else in this file. */
function serve() {
  onmessage = ({ data: module }) => {
    wasm_bindgen.initSync({ module });
    const engine = new wasm_bindgen.Engine();
    // A message to itself lets waiting requests in, without the 4 ms that a timer would cost.
    const { port1: turns, port2: scheduler } = new MessageChannel();
    let idle = true;
    turns.onmessage = () => {
      const ticket = engine.nextTicket();
      idle = ticket === undefined;
      if (idle) return;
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
