// The editor's look. Its colours are the page's CSS variables, so it follows the theme.

import { EditorView } from "@codemirror/view";

/** @param {string} colour @param {number} percent */
const tint = (colour, percent) => `color-mix(in srgb, ${colour} ${percent}%, transparent)`;

/** Each severity has a line style of its own, so that colour is not the only signal. */
const severities = Object.entries({ error: "wavy", warning: "dashed", info: "dotted" }).flatMap(([name, style]) => [
  [
    `.cm-lintRange-${name}`,
    { backgroundImage: "none", textDecoration: `underline ${style} var(--${name}) 1.5px`, textUnderlineOffset: "3px" },
  ],
  [`.cm-diagnostic-${name}`, { borderLeft: `3px solid var(--${name})` }],
]);

const syntax = ["key", "string", "number", "comment", "template"].map((name) => [
  `.syntax-${name}`,
  { color: `var(--syntax-${name})` },
]);

const popup = { background: "var(--surface)", color: "var(--text)" };

export const theme = EditorView.theme({
  "&": { height: "100%", color: "var(--text)", background: "var(--surface)", fontSize: "13px" },
  "&.cm-focused": { outline: "none" },
  // An outline would lie under the gutter.
  "&.cm-focused::after": {
    content: '""',
    position: "absolute",
    inset: "0",
    zIndex: "1",
    boxShadow: "inset 2px 0 var(--accent)",
    pointerEvents: "none",
  },
  ".cm-scroller": { fontFamily: "var(--mono, ui-monospace, monospace)", lineHeight: "1.55", overflow: "auto" },
  ".cm-content": { caretColor: "var(--text)", padding: "8px 0" },
  ".cm-gutters": { background: "var(--surface)", color: "var(--muted)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 2px 0 12px" },
  ".cm-activeLine": { background: "none" },
  "&.cm-focused .cm-activeLine": { background: tint("var(--accent)", 6) },
  ".cm-placeholder": { color: "var(--muted)" },
  ".cm-tooltip": {
    ...popup,
    border: "1px solid var(--border)",
    borderRadius: "6px",
    boxShadow: "0 4px 16px #0003",
    maxWidth: "min(32rem, 90vw)",
    overflow: "hidden",
  },
  ".cm-panels": { ...popup, borderColor: "var(--border) !important", zIndex: "1" },
  ".cm-panel.cm-search": { padding: "4px 28px 4px 8px", fontFamily: "var(--sans)" },
  ".cm-panel.cm-search label": { display: "inline-flex", alignItems: "center", fontSize: "12px" },
  ".cm-panel.cm-search [name=close]": { top: "4px", width: "24px", color: "var(--muted)", fontSize: "18px" },
  ".cm-textfield, .cm-button": {
    ...popup,
    padding: "3px 8px",
    border: "1px solid var(--control-border)",
    borderRadius: "4px",
    fontSize: "12px",
  },
  ".cm-searchMatch": { background: tint("var(--fill-warning)", 25) },
  ".cm-searchMatch-selected": { outline: "1px solid var(--warning)" },
  ".cm-foldGutter .cm-gutterElement": { width: "14px", cursor: "pointer" },
  ".cm-foldPlaceholder": { background: "var(--sunken)", border: "none", color: "var(--text)", padding: "0 6px" },
  ".cm-line[data-hint]::after": {
    content: "attr(data-hint)",
    marginLeft: "1.5em",
    padding: "1px 6px",
    borderRadius: "4px",
    background: "var(--accent-soft)",
    color: "var(--accent)",
    font: "12px var(--sans)",
  },
  ".cm-diagnostic": { padding: "8px 10px", margin: "0" },
  ".cm-diagnosticText": { display: "block" },
  ".cm-diagnosticAction": { background: tint("var(--accent)", 14), color: "var(--text)", margin: "6px 6px 0 0" },
  ...Object.fromEntries([...severities, ...syntax]),
});
