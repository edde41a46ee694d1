// The page's words, which the server takes from the catalogue.

/** @import { Translations } from "./wire.js" */

import { memory } from "./memory.js";

/** @type {Record<string, string | undefined>} */
let phrases = {};

/** @param {string} language */
export async function loadPhrases(language) {
  const response = await fetch(`/words/${language}`);
  if (!response.ok) throw new Error(`no words in ${language}`);
  phrases = await response.json();
}

/**
 * Says the catalogue's `page-ID`.
 * @param {string} id
 * @param {Record<string, string | number>} values
 */
export function say(id, values = {}) {
  const phrase = phrases[id];
  if (phrase === undefined) throw new Error(`the catalogue has no page-${id}`);
  return phrase.replace(/\{\$([\w-]+)\}/g, (_, name) => String(values[name]));
}

/** @param {Translations} words */
export const pick = (words) => words[memory.language] ?? words.en;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {unknown} error */
export function sayError(error) {
  const words = error instanceof Object && "words" in error && error.words;
  return words ? capitalised(pick(/** @type {Translations} */ (words))) : say("unreachable");
}

/** @param {number} value */
export function signed(value) {
  const rounded = Number(value.toFixed(1));
  return (rounded > 0 ? "+" : rounded < 0 ? "−" : "") + Math.abs(rounded);
}

/** @param {number} share */
export const percent = (share) => Math.round(100 * share);

/** Fills in the elements that name their phrase in `data-text`, `data-label` or `data-placeholder`. */
export function translatePage() {
  document.documentElement.lang = memory.language;
  for (const node of document.querySelectorAll("[data-text], [data-label], [data-placeholder]")) {
    const [text, label, placeholder] = ["text", "label", "placeholder"].map((kind) => node.getAttribute(`data-${kind}`));
    if (text) node.textContent = say(text);
    if (label) node.setAttribute("aria-label", say(label));
    if (label && node instanceof HTMLButtonElement) node.title = say(label);
    if (placeholder) node.setAttribute("placeholder", say(placeholder));
  }
}
