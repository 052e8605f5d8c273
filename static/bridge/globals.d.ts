/** wasm-bindgen's `no-modules` glue. It runs the binary's `main`. */
declare function wasm_bindgen(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

/** What `src/web/bridge` calls. */
declare var podfitBridge: {
  /** What a worker needs to start a second instance. Set before `main` runs. */
  program?: { module: WebAssembly.Module; glue: string };
  [name: string]: unknown;
};
