// The page's two languages.

/** @import { Translations } from "./wire.js" */

import { english } from "./english.js";
import { memory } from "./memory.js";
import { russian, russianErrors } from "./russian.js";

/** @typedef {keyof typeof english} Phrase */

export const inRussian = () => memory.language === "ru";

/**
 * @param {string} name
 * @returns {name is Phrase}
 */
export const isPhrase = (name) => Object.hasOwn(english, name);

/**
 * Says a phrase, with `values` in place of its {0}, {1} and so on.
 * @param {Phrase} phrase
 * @param {...(string | number)} values
 */
export function say(phrase, ...values) {
  return (inRussian() ? russian : english)[phrase].replace(/\{(\d)\}/g, (_, index) => String(values[index]));
}

/**
 * What the server has worded from its catalogue, in the page's language.
 * @param {Translations} words
 */
export const pick = (words) => words[memory.language] ?? words.en;

/**
 * The server words its refusals in English; the ones that a player meets are known in Russian too.
 * @param {unknown} error
 */
export function sayError(error) {
  if (!(error instanceof Error && "code" in error)) return say("unreachable");
  const known = inRussian() && russianErrors[String(error.code)];
  return known ? known.replace("{0}", () => error.message) : error.message[0].toUpperCase() + error.message.slice(1);
}

/** @param {number} value */
export const signed = (value) => (value > 0 ? "+" : value < 0 ? "−" : "") + Math.abs(value);

/** Fills in the elements that name their phrase in `data-text` or `data-label`. */
export function translatePage() {
  document.documentElement.lang = memory.language;
  for (const node of document.querySelectorAll("[data-text], [data-label]")) {
    const [text, label] = [node.getAttribute("data-text") ?? "", node.getAttribute("data-label") ?? ""];
    if (isPhrase(text)) node.textContent = say(text);
    if (isPhrase(label)) {
      node.setAttribute("aria-label", say(label));
      if (node instanceof HTMLButtonElement) node.title = say(label);
    }
  }
}
