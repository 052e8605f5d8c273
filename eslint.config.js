import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": ["error", { destructuring: "all" }] } },
  {
    files: ["static/**"],
    languageOptions: { globals: { ...globals.browser, podfitBridge: "readonly", wasm_bindgen: "readonly" } },
    // Input must never reach the console.
    rules: { "no-console": "error" },
  },
  { files: ["scripts/**"], languageOptions: { globals: globals.node } },
  // Browser tests hold code that runs in the page, too.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
