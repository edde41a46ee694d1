// The front page's list of the games and studies that this browser has seen.

/** @import { Summary, Visit } from "./memory.js" */
/** @import { State } from "./wire.js" */

import { byId, html, onClicks, replaceIfChanged, showOnly } from "./dom.js";
import { say } from "./language.js";
import { forgetVisit, memory, rememberVisit, visits } from "./memory.js";
import { call } from "./server.js";
import { namesOf, playerAt, resultHeadline, seatOf } from "./words.js";

/** Of the games that are over, and of the studies, until all are asked for. */
const SHOWN = 6;

/**
 * @param {State} state
 * @returns {Summary}
 */
export function summarise({ setup, date, position, moves, aborted, record, stated_result: stated }) {
  const [size, result] = [`${position.width} × ${position.height}`, position.result ?? stated];
  const kind = record ? "record" : aborted ? "aborted" : "game";
  return { seats: setup.seats, date, size, moves: moves.length, toMove: position.to_move, result, kind };
}

/** @param {Visit} visit */
const isUnderWay = ({ summary }) => summary?.kind === "game" && !summary.result;

/** @param {Visit} visit */
const isDue = (visit) => isUnderWay(visit) && Boolean(visit.own?.some((player) => player === visit.summary?.toMove));

/**
 * @param {Visit} visit
 * @param {Summary} summary
 */
function standing(visit, { seats, kind, result, toMove }) {
  const [names, me] = [namesOf(seats), visit.own?.length === 1 ? visit.own[0] : null];
  if (kind === "aborted") return say("aborted");
  if (result?.winner && me) return say(result.winner === me ? "you-won" : "you-lost") + (result.margin ? ` (${result.margin})` : "");
  if (result) return resultHeadline(names, result);
  if (kind !== "game" || !toMove) return "";
  return toMove === me ? say("your-move") : say("to-move", { name: names[seatOf(toMove)] });
}

/** @param {Visit} visit */
function row(visit) {
  const summary = /** @type {Summary} */ (visit.summary);
  const [names, { own = [] }] = [namesOf(summary.seats), visit];
  const others = names.filter((_, seat) => !own.includes(playerAt(seat))).join(", ");
  const title = own.length === 1 ? say("against", { name: others }) : names.join(" – ");
  const day = new Date(summary.kind === "game" || summary.kind === "aborted" ? (summary.date ?? "") : "");
  const date = Number.isNaN(day.getTime()) ? summary.date : day.toLocaleDateString(memory.language, { dateStyle: "medium" });
  const facts = [date, summary.size, say("moves-made", { moves: summary.moves })].filter(Boolean).join(" · ");
  const state = html("span", { class: isDue(visit) ? "standing due" : "standing" }, standing(visit, summary));
  return html("li", {}, html("a", { href: visit.link }, html("b", {}, title), state, html("small", {}, facts)));
}

let showsAll = false;

function show() {
  const known = visits().filter((visit) => visit.summary?.kind);
  const [studies, games] = [true, false].map((wanted) => known.filter((visit) => (visit.summary?.kind === "study") === wanted));
  const over = games.filter((visit) => !isUnderWay(visit));
  const underWay = games.filter(isUnderWay).sort((a, b) => Number(isDue(b)) - Number(isDue(a)));
  const most = showsAll ? Infinity : SHOWN;
  replaceIfChanged(byId("recent-games"), [...underWay, ...over.slice(0, most)].map(row));
  replaceIfChanged(byId("recent-studies"), studies.slice(0, most).map(row));
  showOnly({
    recent: known.length > 0,
    "games-heading": games.length > 0,
    "studies-heading": studies.length > 0,
    "show-all": Math.max(over.length, studies.length) > most,
  });
}

/** Asks how the games stand that can have changed, one at a time. */
async function refresh() {
  for (const { link } of visits().filter((visit) => visit.link.startsWith("/game/") && (isUnderWay(visit) || !visit.summary?.kind))) {
    try {
      rememberVisit(link, { summary: summarise(await call(`${link}/state`)) });
    } catch (error) {
      if (error instanceof Error && "code" in error && error.code === "no_such_game") forgetVisit(link);
    }
    show();
  }
}

export function listVisits() {
  onClicks({
    "show-all": () => {
      showsAll = true;
      show();
    },
  });
  document.addEventListener("settings", show);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  show();
  refresh();
}
