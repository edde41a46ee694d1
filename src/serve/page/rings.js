// Choosing the rings that a dot closes, where capture is optional. The server says which there are.

/** @import { Question } from "./board.js" */
/** @import { Field } from "./field.js" */
/** @import { Base, Player, Position } from "./wire.js" */

import { say } from "./language.js";

export class RingChoice {
  /**
   * The dot that waits for the choice.
   * @type {string | null}
   */
  #dot = null;
  /** @type {Base[]} */
  #rings = [];
  /**
   * A point inside each chosen ring, since a ring changes when a dot joins it.
   * @type {Set<string>}
   */
  #chosen = new Set();
  /** @type {Position | null} */
  #position = null;

  /** @param {{ rings(vertex: string): Promise<Base[]>, play(move: string): void, changed(): void }} listener */
  constructor(listener) {
    this.listener = listener;
  }

  /** @param {Position | null} position Null while this page cannot move. */
  follow(position) {
    const identity = (/** @type {Position | null} */ shown) => JSON.stringify([shown?.move_number, shown?.last_move, shown?.to_move, shown?.open_rings]);
    const isSame = identity(position) === identity(this.#position);
    this.#position = position;
    if (!isSame) this.#clear();
  }

  #clear() {
    this.#dot = null;
    this.#chosen = new Set();
    this.#rings = this.#position?.open_rings.filter((ring) => ring.owner === this.#position?.to_move) ?? [];
  }

  /** @param {Base} ring */
  #isChosen = (ring) => ring.points.some((point) => this.#chosen.has(point));

  /** @param {string} vertex */
  async put(vertex) {
    if (this.#position?.rules.capture !== "optional") return this.listener.play(vertex);
    const chosen = this.#chosen;
    const rings = await this.listener.rings(vertex);
    if (chosen !== this.#chosen) return;
    [this.#dot, this.#rings] = [vertex, rings];
    if (rings.some((ring) => ring.outline.includes(vertex))) this.listener.changed();
    else this.#finish(rings.filter(this.#isChosen));
  }

  /**
   * Returns whether the tap was meant for a ring. Before the dot is put, only a tap on a prisoner is.
   * @param {string} vertex
   */
  tap(vertex) {
    const ring = this.#rings.find(({ points, prisoners }) => (this.#dot ? points : prisoners).includes(vertex));
    if (!ring) return false;
    if (this.#dot && this.#rings.length === 1) {
      this.#finish([ring]);
      return true;
    }
    if (this.#isChosen(ring)) for (const point of ring.points) this.#chosen.delete(point);
    else this.#chosen.add(ring.prisoners[0] ?? vertex);
    this.listener.changed();
    return true;
  }

  /** @param {Base[]} rings */
  #finish(rings) {
    const move = [this.#dot, ...(rings.length > 0 ? rings.flatMap((ring) => ["chain", ...ring.outline]) : ["open"])];
    this.#clear();
    this.listener.play(move.join(" "));
  }

  /** @returns {Question | null} */
  get question() {
    if (!this.#dot) return null;
    const chosen = this.#rings.filter(this.#isChosen);
    const cancel = () => {
      this.#clear();
      this.listener.changed();
    };
    const close = chosen.length > 0 ? "close-chosen" : this.#rings.length > 1 ? "close-all" : "close-ring";
    return {
      text: say(this.#rings.length > 1 ? "ask-rings" : "ask-ring"),
      answers: [
        [say(close), () => this.#finish(chosen.length > 0 ? chosen : this.#rings), "primary"],
        [say("leave-open"), () => this.#finish([])],
        [say("cancel"), cancel, "cancel"],
      ],
    };
  }

  /** What can be done with the rings left open earlier. */
  get advice() {
    if (this.#dot || this.#rings.length === 0) return "";
    return say(this.#chosen.size > 0 ? "ring-chosen" : "ring-open");
  }

  /**
   * @param {Field} field
   * @param {Player | null} mover
   */
  marks(field, mover) {
    const rings = this.#rings.map((ring) => field.outline(ring, this.#isChosen(ring) ? "closing" : "closable"));
    return [...rings, ...field.circles([this.#dot ?? ""], `pending ${mover}`, 0.3)];
  }
}
