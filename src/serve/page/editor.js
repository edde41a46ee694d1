// Setting up a position. It only places dots; the server settles what they capture.

/** @import { Drawing, Player, Position } from "./wire.js" */

import { byId, html, select } from "./dom.js";
import { say } from "./language.js";
import { playerAt } from "./words.js";

export class Editor {
  /**
   * @param {Position} position
   * @param {string[]} names
   */
  constructor(position, names) {
    this.position = position;
    this.dots = new Map(position.dots.map(({ point, player }) => [point, player]));
    /** @type {(value: string, ...caption: (Node | string)[]) => HTMLElement} */
    const tool = (value, ...caption) => html("label", { class: `check ${value}` }, html("input", { type: "radio", name: "tool", value }), ...caption);
    const pens = names.map((name, seat) => tool(playerAt(seat), html("i", { class: "swatch" }), name));
    byId("tools").replaceChildren(...pens, tool("eraser", say("eraser")));
    pens[0].click();
    select("first-mover").replaceChildren(...names.map((name, seat) => new Option(name, playerAt(seat))));
    select("first-mover").value = position.to_move ?? "P1";
  }

  /** Null for the eraser. */
  get pen() {
    const { value } = /** @type {HTMLInputElement} */ (byId("tools").querySelector(":checked"));
    return value === "eraser" ? null : /** @type {Player} */ (value);
  }

  /**
   * A pen takes its own dot away again.
   * @param {string} vertex
   */
  touch(vertex) {
    const { pen } = this;
    if (!pen || this.dots.get(vertex) === pen) this.dots.delete(vertex);
    else this.dots.set(vertex, pen);
  }

  /** @returns {Drawing} */
  get drawing() {
    const dots = [...this.dots].map(([point, player]) => ({ point, player, move: 0, prisoner: false, grounded: false }));
    return { width: this.position.width, height: this.position.height, dots, bases: [], players: [], last_move: null };
  }

  get result() {
    const dots = [...this.dots].map(([point, player]) => /** @type {[Player, string]} */ ([player, point]));
    return { dots, player: /** @type {Player} */ (select("first-mover").value) };
  }
}
