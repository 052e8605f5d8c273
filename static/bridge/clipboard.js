/**
 * Copies `text`. Where the Clipboard API is refused, as in most frames, it selects `shown` and tries the older way.
 * @param {string} text
 * @param {Element} [shown] Where the user can see the text.
 * @returns {Promise<boolean>} False if the user must copy the selection.
 */
export async function copy(text, shown) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    if (shown) select(shown);
    return copyByCommand(text);
  }
}

/** @param {Element} element */
function select(element) {
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) element.select();
  else getSelection()?.selectAllChildren(element);
}

/** @param {string} text */
function copyByCommand(text) {
  let copied = false;
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    copied = true;
  };
  document.addEventListener("copy", supply);
  const allowed = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  return allowed && copied;
}
