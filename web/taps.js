// Drops the second tap of a double tap, when another control has just come under the finger.

const DOUBLE_TAP_MS = 450;
const FINGER_PIXELS = 40;

/** @type {{control: Element | null, x: number, y: number} | undefined} */
let lastTap;
let guardedUntil = 0;

/** Says that the page has been drawn, and returns a promise for when taps count again. */
export function guardNewControls() {
  if (!lastTap) return Promise.resolve();
  guardedUntil = performance.now() + DOUBLE_TAP_MS;
  return new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
}

addEventListener("keydown", () => (lastTap = undefined), { capture: true });
addEventListener(
  "click",
  (event) => {
    // A click that is made by a key or by a label has no count.
    if (event.detail === 0) return;
    const control = /** @type {Element} */ (event.target).closest("button, summary, label");
    const tap = { control, x: event.clientX, y: event.clientY };
    const isNear = lastTap && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < FINGER_PIXELS;
    if (isNear && control !== lastTap?.control && performance.now() < guardedUntil) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      lastTap = tap;
    }
  },
  { capture: true },
);
