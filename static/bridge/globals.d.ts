/** wasm-bindgen's `no-modules` glue. Starting it runs the binary's `main`. */
declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  initSync(options: { module: WebAssembly.Module }): unknown;
  /** `src/web/bridge/engine/worker.rs` */
  Engine: new () => {
    receive(request: Uint8Array, texts: Uint8Array[]): void;
    warmUp(): void;
    nextTicket(): number | undefined;
    takeTurn(): number | Uint8Array<ArrayBuffer>;
  };
};

/** What `src/web/bridge` calls. */
declare var podfitBridge: {
  /** The compiled Wasm, for a worker's second instance, and the editor's script. It is set before `main` runs. */
  program: { module: WebAssembly.Module; editor: string };
};

/** What `editor.js` exports, once its script has run. */
declare var podfitEditor: typeof import("./editor.js") | undefined;

interface Uint8ArrayConstructor {
  /** In browsers since 2025. */
  fromBase64?(base64: string): Uint8Array<ArrayBuffer>;
}

interface DataTransferItem {
  /** In Chromium. */
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}
