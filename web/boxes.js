// What the page does to its text boxes.

/** @param {HTMLElement} box Makes it as tall as its text, up to the limit in the style sheet. */
export function fitBox(box) {
  box.style.height = "auto";
  const borders = box.offsetHeight - box.clientHeight;
  box.style.height = `${box.scrollHeight + borders}px`;
}

/** @type {(box: HTMLInputElement, line: number) => void} Scrolls the box to a line, counted from 1. */
export function scrollToLine(box, line) {
  // Long lines may wrap, so a copy that ends with this one is measured.
  const copy = /** @type {HTMLInputElement} */ (box.cloneNode());
  copy.value = box.value.split("\n", line).join("\n");
  copy.style.cssText = `height: 0; min-height: 0; width: ${box.offsetWidth}px`;
  box.after(copy);
  const bottom = copy.scrollHeight;
  copy.remove();
  box.scrollTop = bottom - box.clientHeight / 2;
}

/** @type {(box: HTMLInputElement, listener: () => void) => void} Hears when all its text is about to go. */
export function whenReplaced(box, listener) {
  box.addEventListener("beforeinput", () => {
    if (box.selectionStart === 0 && box.selectionEnd === box.value.length) listener();
  });
}
