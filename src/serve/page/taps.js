// A double tap acts once, even if its first half has put another button under the finger.

/** In milliseconds. */
export const DOUBLE_TAP = 400;
/** In pixels. */
const SAME_PLACE = 16;

/** Buttons inside a `data-repeats` are meant to be pressed again and again. */
export function ignoreDoubleTaps() {
  let last = { x: 0, y: 0, time: -Infinity };
  /** @param {MouseEvent} event */
  const isAtLast = (event) => Math.hypot(event.clientX - last.x, event.clientY - last.y) < SAME_PLACE;
  /** @param {MouseEvent} event */
  const check = (event) => {
    const control = event.target instanceof Element && event.target.closest("button, a");
    // A click that a key has made has no `detail`.
    if (!control || event.detail === 0 || control.closest("[data-repeats]")) return;
    const isSecond = event.timeStamp - last.time < DOUBLE_TAP && isAtLast(event);
    last = { x: event.clientX, y: event.clientY, time: event.timeStamp };
    if (!isSecond) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", check, { capture: true });
  // With a tap elsewhere between them, as in quick play with two thumbs, two taps are no double tap.
  addEventListener("pointerdown", (event) => isAtLast(event) || (last.time = -Infinity), { capture: true });
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.target instanceof HTMLButtonElement && event.preventDefault());
}
