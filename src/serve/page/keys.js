// The board's keys. They work wherever the focus is, but for those that the focused control needs itself.

/** @import { Controls } from "./controls.js" */

import { byId } from "./dom.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LONG_STRIDE = 5;

/**
 * The keys that stand for a button. Letters go by their place, so that they work in any layout.
 * @type {Record<string, string>}
 */
const SHORTCUTS = {
  PageUp: "back",
  PageDown: "forward",
  Home: "first",
  End: "last",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  0: "zoom-fit",
  KeyH: "ask-hint",
  KeyA: "analyse",
  KeyT: "other-side",
  KeyP: "promote",
  Delete: "delete",
};

/** @param {KeyboardEvent} event */
function isTaken({ target, key, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return true;
  if (target.matches("select")) return key === "ArrowUp" || key === "ArrowDown";
  if (target.matches("[type=range], [type=radio]") && key in ARROWS) return true;
  return Boolean(target.closest("dialog, textarea, input:not([type=checkbox], [type=range], [type=radio])"));
}

/**
 * @param {Controls} controls
 * @param {(right: number, down: number) => void} [walk] What the arrows do while they do not move the pencil.
 */
export function listenToKeys(controls, walk) {
  let lastInput = "";
  for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => (lastInput = type), { capture: true });
  // Whoever picks from a list with the mouse does not expect the next key to go there.
  byId("board").addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement && lastInput !== "keydown") target.blur();
  });
  document.addEventListener("keydown", (event) => {
    if (isTaken(event)) return;
    const [arrow, shortcut] = [ARROWS[event.key], SHORTCUTS[event.key] ?? SHORTCUTS[event.code]];
    const stride = event.shiftKey ? LONG_STRIDE : 1;
    if (arrow && walk && !controls.hasPencil) walk(...arrow);
    else if (arrow) controls.takePencil([arrow[0] * stride, arrow[1] * stride]);
    else if (event.code === "KeyF") controls.takePencil();
    else if (event.key === "Escape") escape(controls);
    else if (!shortcut || byId(shortcut).closest("[hidden]")) return;
    else byId(shortcut).click();
    event.preventDefault();
  });
}

/** @param {Controls} controls */
function escape(controls) {
  const refusal = document.querySelector("#question:not([hidden]) .cancel");
  if (refusal instanceof HTMLElement) refusal.click();
  else controls.dropPencil();
}
