// Stepping through the moves.

/** @import { Position, State } from "./wire.js" */

import { button, byId, clamp, input, toast } from "./dom.js";
import { sayError } from "./language.js";
import { call } from "./server.js";

export class History {
  /**
   * The earlier position on show; null while the page follows the game.
   * @type {Position | null}
   */
  position = null;
  /** @type {number | null} */
  #wanted = null;
  /** @type {State["moves"]} */
  #moves = [];
  #fetching = false;

  /**
   * @param {string} link
   * @param {() => void} changed
   */
  constructor(link, changed) {
    this.link = link;
    this.changed = changed;
    button("first").onclick = () => this.goTo(0);
    button("back").onclick = () => this.goTo(this.#number - 1);
    button("forward").onclick = () => this.goTo(this.#number + 1);
    button("last").onclick = () => this.goTo(Infinity);
    input("slider").oninput = () => this.goTo(input("slider").valueAsNumber);
    input("move-number").onchange = () => {
      const typed = Math.round(input("move-number").valueAsNumber);
      this.goTo(Number.isNaN(typed) ? this.#number : typed);
      input("move-number").valueAsNumber = this.#number;
    };
  }

  get #number() {
    return this.#wanted ?? this.#moves.length;
  }

  /** @param {State["moves"]} moves */
  follow(moves) {
    const stillPlayed = `${moves.slice(0, this.#number)}` === `${this.#moves.slice(0, this.#number)}`;
    this.#moves = moves;
    if (!stillPlayed || this.#number >= moves.length) this.#wanted = this.position = null;
    this.#show();
  }

  /** @param {number} number */
  goTo(number) {
    this.#wanted = number >= this.#moves.length ? null : clamp(number, 0, this.#moves.length);
    if (this.#wanted === null) this.position = null;
    this.#show();
    this.changed();
    this.#fetch();
  }

  /** One request at a time, so that dragging the slider skips positions instead of queueing them. */
  async #fetch() {
    if (this.#fetching) return;
    this.#fetching = true;
    while (this.#wanted !== null && this.#wanted !== this.position?.move_number) {
      try {
        /** @type {Position} */
        const position = await call(`${this.link}/position/${this.#wanted}`);
        if (this.#wanted !== null) this.position = position;
      } catch (error) {
        toast(sayError(error));
        this.#wanted = this.position?.move_number ?? null;
        this.#show();
      }
      this.changed();
    }
    this.#fetching = false;
  }

  #show() {
    const count = this.#moves.length;
    for (const control of [input("slider"), input("move-number")]) {
      control.max = `${count}`;
      if (control.type === "range" || control !== document.activeElement) control.valueAsNumber = this.#number;
    }
    byId("move-count").textContent = `/ ${count}`;
    button("first").disabled = button("back").disabled = this.#number === 0;
    button("last").disabled = button("forward").disabled = this.#number === count;
  }
}
