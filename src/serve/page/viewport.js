// Which part of the field is on the screen, and how large.

import { clamp } from "./dom.js";

/** @typedef {{ x: number, y: number }} Spot */

const LARGEST_CELL = 64;
/** The room for the coordinates, left of the field and below it, in pixels. */
export const RULER = 20;

/** Maps the paper, where a cell is one unit and (1, 1) is the top left point, to pixels. */
export class Viewport {
  cell = 1;
  left = 0;
  top = 0;
  columns = 1;
  rows = 1;
  width = 1;
  height = 1;

  /**
   * @param {number} ruler The room to leave for the coordinates.
   * @param {() => void} changed
   */
  constructor(ruler, changed) {
    this.ruler = ruler;
    this.changed = changed;
  }

  /** The cell at which the whole field is in view. */
  get smallestCell() {
    const [across, down] = [this.width - this.ruler, this.height - this.ruler];
    return clamp(Math.min(across / (this.columns + 0.3), down / (this.rows + 0.3)), 1, LARGEST_CELL);
  }

  get zoomed() {
    return this.cell > this.smallestCell + 0.01;
  }

  /** @param {Partial<Pick<Viewport, "columns" | "rows" | "width" | "height">>} extent */
  resize(extent) {
    const { zoomed } = this;
    Object.assign(this, extent);
    this.zoomTo(zoomed ? this.cell : 0);
  }

  /**
   * @param {number} cell
   * @param {Spot} pivot The pixel that stays where it is.
   */
  zoomTo(cell, pivot = { x: this.width / 2, y: this.height / 2 }) {
    const before = this.cell;
    this.cell = clamp(cell, this.smallestCell, LARGEST_CELL);
    const growth = this.cell / before - 1;
    this.pan((this.left - pivot.x) * growth, (this.top - pivot.y) * growth);
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    /** @type {(offset: number, points: number, from: number, to: number) => number} */
    const confine = (offset, points, from, to) => {
      const [first, last] = [from - 0.35 * this.cell, to - (points + 0.65) * this.cell];
      return last >= first ? (first + last) / 2 : clamp(offset, last, first);
    };
    this.left = confine(this.left + dx, this.columns, this.ruler, this.width);
    this.top = confine(this.top + dy, this.rows, 0, this.height - this.ruler);
    this.changed();
  }

  /**
   * Pans just enough to show a spot with its neighbours.
   * @param {Spot} spot
   */
  reveal(spot) {
    const [{ x, y }, margin] = [this.toScreen(spot), 1.5 * this.cell];
    this.pan(clamp(x, this.ruler + margin, this.width - margin) - x, clamp(y, margin, this.height - this.ruler - margin) - y);
  }

  /** @param {Spot} spot */
  toScreen({ x, y }) {
    return { x: this.left + x * this.cell, y: this.top + y * this.cell };
  }

  /**
   * The crossing nearest to a pixel, or null off the field.
   * @param {Spot} pixel
   */
  crossingAt(pixel) {
    const [x, y] = [Math.round((pixel.x - this.left) / this.cell), Math.round((pixel.y - this.top) / this.cell)];
    return x >= 1 && x <= this.columns && y >= 1 && y <= this.rows ? { x, y } : null;
  }
}
