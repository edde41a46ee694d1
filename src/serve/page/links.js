// The links to pass on: invitations to the other seats, and the one to watch by.

/** @import { Presence, State, Welcome } from "./wire.js" */

import { byId, html, replaceIfChanged, toast } from "./dom.js";
import { say } from "./language.js";
import { namesOf, playerAt } from "./words.js";

/**
 * @param {string} caption
 * @param {string} link
 */
export function linkRow(caption, link) {
  const address = html("input", { readonly: "", value: location.origin + link, "aria-label": caption });
  const copy = html("button", {}, say("copy"));
  address.addEventListener("focus", () => address.select());
  copy.addEventListener("click", async () => {
    address.select();
    // A page that is served over plain HTTP to another computer has no navigator.clipboard.
    if (navigator.clipboard) await navigator.clipboard.writeText(address.value);
    else document.execCommand("copy");
    toast(say("copied"));
  });
  return html("div", { class: "link" }, html("span", {}, caption), html("div", { class: "row" }, address, copy));
}

/**
 * @param {Welcome} welcome
 * @param {State} state
 * @param {Presence | undefined} presence
 */
export function showLinks(welcome, state, presence) {
  const names = namesOf(state.setup.seats);
  /** @type {HTMLElement[]} */
  const rows = welcome.invitations.flatMap((link, seat) => {
    const isAbsent = presence?.online.includes(playerAt(seat)) === false;
    return link && isAbsent && !state.position.result ? [linkRow(say("invite", { name: names[seat] }), link)] : [];
  });
  if (rows.length > 0 && /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname)) {
    rows.push(html("p", { class: "note" }, say("loopback-only")));
  }
  byId("invitations").hidden = rows.length === 0;
  byId("invitations").classList.toggle("opening", state.can_abort);
  replaceIfChanged(byId("invitations"), rows);
  const count = (presence?.observers ?? 0) - (welcome.seats.length === 0 ? 1 : 0);
  const watchers = count > 0 ? ` · ${say("watching", { count })}` : "";
  replaceIfChanged(byId("watching-link"), [linkRow(say("watch-link") + watchers, welcome.watch)]);
}
