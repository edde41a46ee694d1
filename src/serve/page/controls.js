// Mouse, touch and keyboard on the field.

/** @import { Field } from "./field.js" */
/** @import { Spot } from "./viewport.js" */

import { byId, clamp } from "./dom.js";

/** A finger cannot pick a point among cells smaller than this, so a tap zooms in first. */
const FINGER_CELL = 22;
const TAP_ZOOM_CELL = 28;
/** A pointer that has moved further than this drags the paper. */
const SLOP = 8;
const ZOOM_STEP = 1.4;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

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
  Escape: "no",
};

/** @type {(a: Spot, b: Spot) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export class Controls {
  /**
   * The point under the cursor.
   * @type {Spot | null}
   */
  aim = null;
  /** Whether a finger chose the aim, so that it waits to be confirmed. */
  touched = false;
  /** @type {Map<number, Spot>} */
  #pointers = new Map();
  #dragging = false;

  /**
   * @param {Field} field
   * @param {{ aimed(): void, chosen(): void }} listener
   */
  constructor(field, listener) {
    this.field = field;
    this.listener = listener;
    const { root, view } = field;
    root.onpointerdown = (event) => this.#press(event);
    root.onpointermove = (event) => this.#move(event);
    root.onpointerup = (event) => this.#release(event);
    root.onpointercancel = (event) => this.#pointers.delete(event.pointerId);
    root.onpointerleave = (event) => event.pointerType === "mouse" && this.aimAt(null);
    root.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    document.addEventListener("keydown", (event) => this.#key(event));
    /** @param {number} factor */
    const zoom = (factor) => view.zoomTo(view.cell * factor, this.aim ? view.toScreen(this.aim) : undefined);
    byId("zoom-in").onclick = () => zoom(ZOOM_STEP);
    byId("zoom-out").onclick = () => zoom(1 / ZOOM_STEP);
    byId("zoom-fit").onclick = () => zoom(0);
  }

  /** @param {Spot | null} spot */
  aimAt(spot, touched = false) {
    if (spot?.x === this.aim?.x && spot?.y === this.aim?.y && touched === this.touched) return;
    [this.aim, this.touched] = [spot, touched];
    this.listener.aimed();
  }

  /** @param {MouseEvent} event */
  #pixel(event) {
    const box = this.field.root.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0) return;
    this.field.root.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, this.#pixel(event));
    this.#dragging = this.#pointers.size > 1;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const { view } = this.field;
    const [before, now] = [this.#pointers.get(event.pointerId), this.#pixel(event)];
    if (!before) {
      if (event.pointerType !== "touch") this.aimAt(view.crossingAt(now));
      return;
    }
    if (!this.#dragging && distance(before, now) < SLOP) return;
    this.#dragging = true;
    this.#pointers.set(event.pointerId, now);
    const other = [...this.#pointers.values()].find((pixel) => pixel !== now);
    if (other) view.zoomTo((view.cell * distance(now, other)) / Math.max(distance(before, other), 1), other);
    const share = other ? 0.5 : 1;
    view.pan((now.x - before.x) * share, (now.y - before.y) * share);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#pointers.delete(event.pointerId) || this.#dragging) return;
    const { view } = this.field;
    const spot = view.crossingAt(this.#pixel(event));
    const finger = event.pointerType === "touch";
    const confirms = spot && this.aim && distance(spot, this.aim) === 0;
    this.aimAt(spot, finger);
    if (!spot) return;
    if (finger && view.cell < FINGER_CELL) view.zoomTo(TAP_ZOOM_CELL, view.toScreen(spot));
    else if (!finger || confirms) this.listener.chosen();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    const { view } = this.field;
    if (!event.ctrlKey && !view.zoomed) return;
    event.preventDefault();
    if (event.ctrlKey) view.zoomTo(view.cell * Math.exp(-clamp(event.deltaY, -30, 30) / 100), this.#pixel(event));
    else view.pan(-event.deltaX, -event.deltaY);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const typing = event.target instanceof Element && event.target.closest("input, select, dialog");
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    const { root, view } = this.field;
    const [arrow, shortcut] = [ARROWS[event.key], SHORTCUTS[event.key] ?? SHORTCUTS[event.code]];
    if (arrow) {
      const stride = !this.aim ? 0 : event.shiftKey ? 5 : 1;
      const { x, y } = this.aim ?? { x: Math.ceil(view.columns / 2), y: Math.ceil(view.rows / 2) };
      const spot = { x: clamp(x + arrow[0] * stride, 1, view.columns), y: clamp(y + arrow[1] * stride, 1, view.rows) };
      root.focus();
      this.aimAt(spot);
      view.reveal(spot);
    } else if (shortcut) {
      if (!byId(shortcut).closest("[hidden]")) byId(shortcut).click();
    } else if (event.target === root && (event.key === "Enter" || event.key === " ")) {
      this.listener.chosen();
    } else {
      return;
    }
    event.preventDefault();
  }
}
