// What this browser remembers between visits.

/** @import { Links } from "./wire.js" */

/**
 * @typedef {object} Visit
 * @property {string} link
 * @property {string} title
 * @property {string} summary
 * @property {Links["seats"]} invitations The other seats' links, known only where the game was made.
 */

const KEY = "tochki.1";
const MOST_VISITS = 30;

const defaults = {
  language: navigator.language.startsWith("ru") ? "ru" : "en",
  colours: /** @type {string[]} */ ([]),
  numbers: false,
  name: "",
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

/**
 * @param {string} link
 * @param {Partial<Visit>} change
 */
export function rememberVisit(link, change) {
  // Another tab may have added a game since this one was opened.
  const visits = stored().visits ?? memory.visits;
  const known = visits.find((visit) => visit.link === link);
  const visit = { link, title: "", summary: "", invitations: [], ...known, ...change };
  remember({ visits: [visit, ...visits.filter((other) => other !== known)].slice(0, MOST_VISITS) });
}
