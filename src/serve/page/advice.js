// The engine's hint, and its layers over the field.

/** @import { Field } from "./field.js" */
/** @import { Hint, Layer, Position, Welcome } from "./wire.js" */

import { button, byId, html, select, setText, toast } from "./dom.js";
import { pick, say, sayError, signed } from "./language.js";
import { call } from "./server.js";
import { moveName } from "./words.js";

const SHOWN_REASONS = 5;
const SHOWN_LINE = 6;
const BAD_SHADE = 0.35;

export class Advice {
  /** @type {Hint | null} */
  hint = null;
  /** @type {Position | undefined} */
  #position;
  /** @type {Welcome["analysers"]} */
  #analysers = [];
  #hintRequest = new AbortController();
  #fetchingLayer = false;

  /**
   * @param {string} link
   * @param {Field} field
   * @param {() => void} changed
   */
  constructor(link, field, changed) {
    this.link = link;
    this.field = field;
    this.changed = changed;
    button("ask-hint").onclick = () => this.#askHint();
    select("layer").onchange = () => this.#askLayer();
    document.addEventListener("settings", () => this.#word());
  }

  /** @param {Welcome} welcome */
  offer({ hints, analysers }) {
    byId("advice").hidden = !hints;
    this.#analysers = analysers;
    this.#word();
  }

  /** @param {Position} position */
  follow(position) {
    /** @param {Position} [shown] */
    const identity = (shown) => `${shown?.move_number} ${shown?.last_move?.move} ${shown?.to_move}`;
    if (identity(position) === identity(this.#position)) return;
    this.#position = position;
    this.#hintRequest.abort();
    this.hint = null;
    button("ask-hint").disabled = !position.to_move;
    byId("hint").replaceChildren();
    this.#askLayer();
  }

  async #askHint() {
    const { signal } = (this.#hintRequest = new AbortController());
    button("ask-hint").disabled = true;
    byId("hint").replaceChildren(html("p", { class: "note" }, say("thinking")));
    try {
      /** @type {Hint} */
      const hint = await call(`${this.link}/hint/${this.#position?.move_number}`, { method: "POST", signal });
      this.hint = { ...hint, line: hint.line.slice(0, SHOWN_LINE) };
      const spot = this.field.spot(hint.move);
      if (spot) this.field.view.reveal(spot);
    } catch (error) {
      if (signal.aborted) return;
      toast(sayError(error));
    }
    button("ask-hint").disabled = false;
    this.#wordHint();
    this.changed();
  }

  /** One request at a time, each shown when it comes, so that the layer keeps up with a fast game. */
  async #askLayer() {
    this.#wordLegend();
    if (this.#fetchingLayer) return;
    const [name, position] = [select("layer").value, this.#position];
    if (!name || !position?.to_move) return this.field.shade([], "", "");
    this.#fetchingLayer = true;
    try {
      this.#shade(name, position, await call(`${this.link}/layer/${position.move_number}/${name}`, { method: "POST" }));
    } catch (error) {
      this.field.shade([], "", "");
      if (position === this.#position) toast(sayError(error));
    }
    this.#fetchingLayer = false;
    if (name !== select("layer").value || position !== this.#position) this.#askLayer();
  }

  /**
   * @param {string} name
   * @param {Position} position
   * @param {Layer} layer
   */
  #shade(name, position, { player, values }) {
    if (name === "ownership") {
      const others = position.players.filter((other) => other.player !== player);
      return this.field.shade(values, player, others.length === 1 ? others[0].player : "bad");
    }
    // Most of a field is bad by a wide margin, which on one scale would drown the few good points.
    const [best, worst] = [Math.max(...values, 0.001), Math.min(...values, -0.001)];
    this.field.shade(values.map((value) => (value > 0 ? value / best : (-BAD_SHADE * value) / worst)), "good", "bad");
  }

  #word() {
    const chosen = select("layer").value;
    const layers = [["", say("noLayer")], ["ownership", say("ownership")], ["total", say("total")]];
    layers.push(...this.#analysers.map((analyser) => [analyser.name, pick(analyser.title)]));
    select("layer").replaceChildren(...layers.map(([value, text]) => new Option(text, value, false, value === chosen)));
    this.#wordLegend();
    this.#wordHint();
  }

  #wordLegend() {
    if (this.#position?.result) return setText(byId("legend"), say("adviceAfterEnd"));
    const name = select("layer").value;
    const analyser = this.#analysers.find((known) => known.name === name);
    const legend = name === "ownership" ? say("ownershipLegend") : name && say("layerLegend");
    setText(byId("legend"), analyser ? `${pick(analyser.title)}: ${pick(analyser.words)}. ${legend}` : legend);
  }

  #wordHint() {
    const { hint } = this;
    if (!hint) return byId("hint").replaceChildren();
    const reasons = hint.reasons.slice(0, SHOWN_REASONS).map(({ score, words }) => {
      const weight = html("b", { class: score < 0 ? "bad" : "good" }, signed(Number(score.toFixed(1))));
      return html("li", {}, weight, html("span", {}, words.map(pick).join("; ")));
    });
    const outlook = say("outlook", Math.round(hint.win_rate * 100), signed(Number(hint.lead.toFixed(1))));
    byId("hint").replaceChildren(
      html("h3", { class: hint.player }, html("i", { class: "swatch" }), moveName(hint.move)),
      html("ul", {}, ...reasons),
      html("p", { class: "note" }, outlook),
    );
  }
}
