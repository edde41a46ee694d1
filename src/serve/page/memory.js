// What this browser remembers between visits.

/** @import { Player, Result, Seat } from "./wire.js" */

/**
 * A game as the front page lists it.
 * @typedef {object} Summary
 * @property {Seat[]} seats
 * @property {string | null} date
 * @property {string} size
 * @property {number} moves
 * @property {Player | null} toMove
 * @property {Result | null} result
 * @property {"game" | "aborted" | "record" | "study"} kind
 */

/**
 * @typedef {object} Visit
 * @property {string} link
 * @property {Summary} [summary] Release 1 kept a sentence under this name.
 * @property {Player[]} [own]
 * @property {string} [study] The link to the game's analysis board.
 * @property {string} [studied] How far the game had come when that board was made.
 */

const KEY = "tochki.1";
export const LANGUAGES = { en: "English", ru: "Русский", pl: "Polski" };

const defaults = {
  language: navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => code in LANGUAGES) ?? "en",
  theme: "auto",
  colours: /** @type {string[]} */ ([]),
  numbers: false,
  name: "",
  analyse: true,
  overlay: "groups",
  visits: /** @type {Visit[]} */ ([]),
};

/** @returns {Partial<typeof defaults>} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

export const memory = { ...defaults, ...stored() };

/** @param {Partial<typeof defaults>} change */
export function remember(change) {
  Object.assign(memory, change);
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...change }));
  } catch {
    // Storage is switched off or full: the change lasts as long as the page.
  }
}

/** Read afresh, since another tab may have added a game. */
export const visits = () => stored().visits ?? memory.visits;

/**
 * @param {string} link
 * @param {Partial<Visit>} change
 */
export function rememberVisit(link, change) {
  const all = visits();
  const isKnown = all.some((visit) => visit.link === link);
  remember({ visits: isKnown ? all.map((visit) => (visit.link === link ? { ...visit, ...change } : visit)) : [{ link, ...change }, ...all] });
}

/** @param {string} link */
export function forgetVisit(link) {
  remember({ visits: visits().filter((visit) => visit.link !== link) });
}
