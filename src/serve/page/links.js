// The links to pass on: invitations to the other seats, and the one to watch by.

/** @import { Presence, State, Welcome } from "./wire.js" */

import { byId, html, toast } from "./dom.js";
import { say } from "./language.js";
import { memory } from "./memory.js";
import { playerName } from "./words.js";

/**
 * @param {string} caption
 * @param {string} link
 */
function linkRow(caption, link) {
  const address = html("input", { readonly: "", value: location.origin + link, "aria-label": caption });
  const copy = html("button", {}, say("copy"));
  address.onfocus = () => address.select();
  copy.onclick = async () => {
    address.select();
    // A page that is served over plain HTTP to another computer has no navigator.clipboard.
    if (navigator.clipboard) await navigator.clipboard.writeText(address.value);
    else document.execCommand("copy");
    toast(say("copied"));
  };
  return html("div", { class: "link" }, html("span", {}, caption), html("div", { class: "row" }, address, copy));
}

/**
 * Keeps the old content while it is equal, so that a move does not clear the user's selection.
 * @param {HTMLElement} box
 * @param {HTMLElement[]} rows
 */
function replaceIfChanged(box, rows) {
  const same = rows.length === box.children.length && rows.every((row, index) => row.isEqualNode(box.children[index]));
  if (!same) box.replaceChildren(...rows);
}

/**
 * @param {string} link
 * @param {Welcome} welcome
 * @param {State} state
 * @param {Presence | undefined} presence
 */
export function showLinks(link, welcome, state, presence) {
  const invitations = memory.visits.find((visit) => visit.link === link)?.invitations ?? [];
  /** @type {HTMLElement[]} */
  const rows = state.position.players.flatMap(({ player }, seat) => {
    const [invitation, absent] = [invitations[seat], presence?.online.includes(player) === false];
    return invitation && absent && !state.position.result ? [linkRow(say("invite", playerName(state, player)), invitation)] : [];
  });
  if (rows.length > 0 && /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname)) {
    rows.push(html("p", { class: "note" }, say("loopbackOnly")));
  }
  byId("invitations").hidden = rows.length === 0;
  byId("invitations").classList.toggle("opening", state.moves.length < state.setup.seats.length);
  replaceIfChanged(byId("invitations"), rows);
  const others = (presence?.observers ?? 0) - (welcome.seats.length === 0 ? 1 : 0);
  const watchers = others > 0 ? ` · ${say("watching", others)}` : "";
  replaceIfChanged(byId("watching-link"), [linkRow(say("watchLink") + watchers, welcome.watch)]);
}
