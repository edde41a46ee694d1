// In a game: the engine's hint, and its layers over the field.

/** @import { Field } from "./field.js" */
/** @import { Analyser, Hint, Layer, Position } from "./wire.js" */

import { button, byId, html, onClicks, replaceIfChanged, select, setText, toast } from "./dom.js";
import { pick, say, sayError } from "./language.js";
import { legend, offerLayers, shade } from "./layers.js";
import { call } from "./server.js";
import { unbroken } from "./words.js";

const SHOWN_LINE = 6;

export class Advice {
  /** @type {Analyser[]} */
  analysers = [];
  /** @type {Hint | "thinking" | null} */
  #hint = null;
  /** @type {Layer | null} */
  #layer = null;
  /** @type {unknown} */
  #layerFault = null;
  /** @type {Position | null} */
  #position = null;
  #hintRequest = new AbortController();
  #layerRequest = new AbortController();

  /**
   * @param {string} link
   * @param {Field} field
   * @param {() => void} changed
   */
  constructor(link, field, changed) {
    this.link = link;
    this.field = field;
    this.changed = changed;
    onClicks({ "ask-hint": () => this.#askHint() });
    select("layer").addEventListener("change", () => {
      this.#askLayer();
      changed();
    });
  }

  get #layerName() {
    return select("layer").value || "none";
  }

  /**
   * @param {Position} position
   * @param {string[]} names
   */
  show(position, names) {
    /** @param {Position | null} shown */
    const identity = (shown) => `${shown?.move_number} ${shown?.last_move?.move} ${shown?.to_move}`;
    if (identity(position) !== identity(this.#position)) {
      [this.#position, this.#hint] = [position, null];
      this.#hintRequest.abort();
      this.#askLayer();
    }
    const [name, layer, hint] = [this.#layerName, this.#layer, this.#hint];
    offerLayers(select("layer"), ["none", "ownership"], this.analysers, name);
    shade(this.field, name, position, layer);
    const empty = this.#layerFault ? sayError(this.#layerFault) : name === "none" ? "" : say("thinking");
    setText(byId("legend"), position.result ? say("after-end") : layer ? legend(name, this.analysers, names, layer) : empty);
    button("ask-hint").ariaDisabled = `${!position.to_move || hint === "thinking"}`;
    const sentences = hint === "thinking" ? [say("thinking")] : (hint?.why.map(({ words }) => pick(words)) ?? []);
    replaceIfChanged(byId("hint"), sentences.map((sentence) => html("p", {}, ...unbroken(sentence))));
  }

  marks() {
    const [hint, { field }] = [this.#hint, this];
    if (!hint || hint === "thinking") return [];
    const atStake = new Set(hint.why.flatMap((claim) => claim.dots));
    return [...field.circles([...atStake], "at-stake", 0.4), ...field.circles([hint.move], "hinted", 0.52), ...field.line(hint.line.slice(0, SHOWN_LINE))];
  }

  async #askHint() {
    if (button("ask-hint").ariaDisabled === "true") return;
    const { signal } = (this.#hintRequest = new AbortController());
    this.#hint = "thinking";
    this.changed();
    try {
      /** @type {Hint} */
      const hint = await call(`${this.link}/hint/${this.#position?.move_number}`, { method: "POST", signal });
      const spot = this.field.spot(hint.move);
      if (spot) this.field.view.reveal(spot);
      this.#hint = hint;
    } catch (error) {
      if (signal.aborted) return;
      this.#hint = null;
      toast(sayError(error));
    }
    this.changed();
    byId("hint").firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  async #askLayer() {
    this.#layerRequest.abort();
    const { signal } = (this.#layerRequest = new AbortController());
    this.#layer = this.#layerFault = null;
    if (this.#layerName === "none" || !this.#position?.to_move) return;
    try {
      this.#layer = await call(`${this.link}/layer/${this.#position.move_number}/${this.#layerName}`, { method: "POST", signal });
    } catch (error) {
      if (signal.aborted) return;
      this.#layerFault = error;
    }
    this.changed();
  }
}
