// The engine's layers over the field, and their legends.

/** @import { Field } from "./field.js" */
/** @import { Analyser, Layer, Position } from "./wire.js" */

import { html, replaceIfChanged } from "./dom.js";
import { capitalised, pick, say } from "./language.js";
import { seatOf } from "./words.js";

const BAD_SHADE = 0.35;

/**
 * @param {HTMLSelectElement} list
 * @param {string[]} plain The overlays that are no analyser's.
 * @param {Analyser[]} analysers
 * @param {string} chosen
 */
export function offerLayers(list, plain, analysers, chosen) {
  const own = analysers.map(({ name, title }) => new Option(pick(title), name));
  const group = html("optgroup", { label: say("analysers") }, new Option(say("overlay-total"), "total"), ...own);
  replaceIfChanged(list, [...plain.map((name) => new Option(say(`overlay-${name}`), name)), group]);
  list.value = chosen;
}

/**
 * @param {Field} field
 * @param {string} name
 * @param {Position} position
 * @param {Layer | null} layer
 */
export function shade(field, name, position, layer) {
  if (!layer) return field.shade([], "", "");
  const { player, values } = layer;
  if (name === "ownership") {
    const others = position.players.filter((other) => other.player !== player);
    return field.shade(values, player, others.length === 1 ? others[0].player : "bad");
  }
  // Most of a field is bad by a wide margin, which on one scale would drown the few good points.
  const [best, worst] = [Math.max(...values, 0.001), Math.min(...values, -0.001)];
  field.shade(values.map((value) => (value > 0 ? value / best : (-BAD_SHADE * value) / worst)), "good", "bad");
}

/**
 * Whose view a layer is, or why it is empty.
 * @param {string} name
 * @param {Analyser[]} analysers
 * @param {string[]} names
 * @param {Layer} layer
 */
export function legend(name, analysers, names, { player, values }) {
  const mover = { name: names[seatOf(player)] };
  if (name === "ownership") return say(names.length === 2 ? "legend-ownership" : "legend-ownership-many", mover);
  const analyser = analysers.find((known) => known.name === name);
  const meaning = say(values.some((value) => value !== 0) ? "legend-layer" : "legend-empty", mover);
  return analyser ? `${capitalised(pick(analyser.words))}. ${meaning}` : meaning;
}
