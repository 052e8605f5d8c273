/** When the element that has the focus is removed, gives the focus to the nearest one that held it. */
export function keepFocus() {
  /** The focused element and its ancestors, innermost first. @type {EventTarget[]} */
  let path = [];
  document.addEventListener("focusin", (event) => (path = event.composedPath()));
  new MutationObserver(() => {
    const [focused] = path;
    if (!(focused instanceof HTMLElement) || focused.isConnected) return;
    const holder = path.find((element) => element instanceof HTMLElement && element.getClientRects().length > 0);
    path = [];
    if (!(holder instanceof HTMLElement) || document.activeElement !== document.body || !document.hasFocus()) return;
    if (!holder.hasAttribute("tabindex")) holder.tabIndex = -1;
    holder.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
