// Mouse, touch and the pencil's keys on the field.

/** @import { Field } from "./field.js" */
/** @import { Spot } from "./viewport.js" */

import { clamp, onClicks } from "./dom.js";
import { DOUBLE_TAP } from "./taps.js";

/** A finger cannot pick a point among cells smaller than this, so a tap zooms in first. */
const FINGER_CELL = 22;
const TAP_ZOOM_CELL = 28;
/** A pointer that has moved further than this drags the paper. */
const SLOP = 8;
const ZOOM_STEP = 1.4;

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
  /** @type {{ spot: Spot | null, time: number }} */
  #lastTap = { spot: null, time: -Infinity };
  /** Whether the keyboard has the pencil, as opposed to a click having left the focus on the field. */
  #byKeys = false;

  /**
   * @param {Field} field
   * @param {{ aimed(): void, tapped(vertex: string): boolean, chosen(vertex: string): void }} listener
   *   `tapped` comes first, and says whether one tap was enough.
   */
  constructor(field, listener) {
    this.field = field;
    this.listener = listener;
    const { root, view } = field;
    root.addEventListener("pointerdown", (event) => this.#press(event));
    root.addEventListener("pointermove", (event) => this.#move(event));
    root.addEventListener("pointerup", (event) => this.#release(event));
    root.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    root.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.aimAt(null));
    root.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    root.addEventListener("keydown", (event) => this.#enter(event));
    root.addEventListener("keyup", ({ key }) => key === "Tab" && this.takePencil());
    /** @param {number} factor */
    const zoom = (factor) => view.zoomTo(view.cell * factor, this.aim ? view.toScreen(this.aim) : undefined);
    onClicks({ "zoom-in": () => zoom(ZOOM_STEP), "zoom-out": () => zoom(1 / ZOOM_STEP), "zoom-fit": () => zoom(0) });
  }

  /** The vertex that is aimed at, or "". */
  get vertex() {
    return this.aim ? this.field.vertex(this.aim) : "";
  }

  /** Whether the user is at work on the field, so that it must hold still. */
  get isBusy() {
    return this.aim !== null || this.#pointers.size > 0;
  }

  get hasPencil() {
    return this.#byKeys && document.activeElement === this.field.root;
  }

  /** @param {[number, number]} step */
  takePencil([right, down] = [0, 0]) {
    const { root, view } = this.field;
    const { x, y } = this.aim ?? { x: Math.ceil(view.columns / 2) - right, y: Math.ceil(view.rows / 2) - down };
    const spot = { x: clamp(x + right, 1, view.columns), y: clamp(y + down, 1, view.rows) };
    this.#byKeys = true;
    root.focus({ preventScroll: true });
    this.aimAt(spot);
    view.reveal(spot);
  }

  dropPencil() {
    this.#byKeys = false;
    this.aimAt(null);
  }

  /** Acts on the point that is aimed at. */
  choose() {
    const { vertex, touched } = this;
    if (touched) this.aimAt(null);
    if (vertex) this.listener.chosen(vertex);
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
    this.#byKeys = false;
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
    const last = this.#lastTap;
    this.#lastTap = { spot, time: event.timeStamp };
    // The second half of a double tap confirms nothing, though the first has zoomed or redrawn the field.
    if (event.timeStamp - last.time < DOUBLE_TAP && spot && last.spot && distance(spot, last.spot) === 0) return;
    if (spot && (!finger || view.cell >= FINGER_CELL) && this.listener.tapped(this.field.vertex(spot))) return this.aimAt(null);
    const confirms = spot && this.aim && distance(spot, this.aim) === 0;
    this.aimAt(spot, finger);
    if (!spot) return;
    if (finger && view.cell < FINGER_CELL) view.zoomTo(TAP_ZOOM_CELL, view.toScreen(spot));
    else if (!finger || confirms) this.choose();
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
  #enter(event) {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!this.aim) this.takePencil();
    else if (!event.repeat && !this.listener.tapped(this.vertex)) this.choose();
  }
}
