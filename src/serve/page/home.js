// The front page: a new game, a record to open, and the games that this browser has seen.

/** @import { Dot, Drawing, Player, Seat, Setup } from "./wire.js" */

import { button, byId, html, input, select } from "./dom.js";
import { Field } from "./field.js";
import { say, sayError, translatePage } from "./language.js";
import { memory, remember } from "./memory.js";
import { openGame } from "./server.js";

const LEVELS = [1, 2, 3, 4, 5];
const SHOWN_VISITS = 8;

/**
 * Who takes the first seat, and who the others: "here", "link", or the engine's level.
 * @type {Record<string, [string, string]>}
 */
const MODES = { engine: ["here", "2"], friend: ["here", "link"], screen: ["here", "here"], watch: ["4", "4"] };

/** @param {number} seat */
function seatRow(seat) {
  const kinds = html(
    "select",
    { id: `kind-${seat}`, "data-label": "whoPlays" },
    html("option", { value: "here", "data-text": "seatHere" }),
    html("option", { value: "link", "data-text": "seatLink" }),
    ...LEVELS.map((level) => html("option", { value: level, "data-text": `level${level}` })),
  );
  const name = html("input", { id: `name-${seat}`, maxlength: 40, "data-label": "name" });
  return html("div", { id: `seat-${seat}`, class: `seat P${seat + 1}` }, html("i", { class: "swatch" }), kinds, name);
}

/** @returns {Seat[]} */
function seats() {
  return Array.from({ length: Number(select("player-count").value) }, (_, seat) => {
    const kind = select(`kind-${seat}`).value;
    const name = input(`name-${seat}`).value.trim();
    return Number(kind) ? { name: "", level: Number(kind) } : { name, host: kind === "here" };
  });
}

/** @returns {Setup} */
function setup() {
  const overtime = select("clock").value;
  const clock = { main: input("minutes").valueAsNumber * 60, [overtime]: input("seconds").valueAsNumber };
  return {
    size: select("size").value || `${input("width").valueAsNumber}x${input("height").valueAsNumber}`,
    start: select("start").value,
    rules: {
      suicide: input("suicide").checked,
      empty_bases: input("empty-bases").checked,
      extra_turn: input("extra-turn").checked,
      grounding: input("grounding").checked,
      scoring: select("scoring").value,
      komi: input("komi").disabled ? 0 : input("komi").valueAsNumber,
    },
    clock: overtime ? clock : undefined,
    seats: seats(),
    hints: input("hints").checked,
  };
}

/** @param {string} mode */
function chooseMode(mode) {
  for (let seat = 0; seat < 4; seat++) select(`kind-${seat}`).value = MODES[mode][Math.min(seat, 1)];
}

/** Shows the fields that the choices so far call for. */
function arrangeForm() {
  const chosen = seats();
  for (let seat = 0; seat < 4; seat++) {
    byId(`seat-${seat}`).hidden = seat >= chosen.length;
    input(`name-${seat}`).hidden = chosen[seat]?.level !== undefined;
    input(`name-${seat}`).placeholder = say("name");
  }
  for (const [id, needed] of Object.entries({ "other-size": !select("size").value, times: select("clock").value })) {
    const group = byId(id, HTMLFieldSetElement);
    group.hidden = group.disabled = !needed;
  }
  byId("hints-choice").hidden = chosen.filter((seat) => !seat.level).length < 2;
  input("komi").disabled = chosen.length > 2;
}

/** @param {Setup | File} source */
async function open(source) {
  button("begin").disabled = true;
  byId("setup-error").textContent = "";
  await openGame(source).catch((error) => (byId("setup-error").textContent = sayError(error)));
  button("begin").disabled = false;
}

/** @returns {Drawing} */
function sample() {
  /** @type {(player: Player, points: string, prisoner?: boolean) => Dot[]} */
  const dots = (player, points, prisoner = false) =>
    points.split(" ").map((point) => ({ point, player, prisoner, move: 0, grounded: false }));
  const [blue, red] = ["3-5 4-6 5-6 6-5 6-4 5-3 4-3 3-4", "9-4 10-5 11-4 10-3"];
  return {
    width: 13,
    height: 7,
    dots: [
      ...dots("P1", `${blue} 7-4 8-5 9-5 11-5 7-2`),
      ...dots("P2", `${red} 7-5 7-6 6-3 7-3 8-3 2-4 10-6`),
      ...dots("P2", "4-5 5-5 5-4", true),
      ...dots("P1", "10-4", true),
    ],
    bases: [
      { owner: "P1", points: [], outline: blue.split(" ") },
      { owner: "P2", points: [], outline: red.split(" ") },
    ],
    players: [],
    last_move: null,
  };
}

function listVisits() {
  const visits = memory.visits.filter((visit) => visit.title).slice(0, SHOWN_VISITS);
  byId("recent").hidden = visits.length === 0;
  for (const { link, title, summary } of visits) {
    byId("recent-games").append(html("li", {}, html("a", { href: link }, html("b", {}, title), html("small", {}, summary))));
  }
}

export function startHome() {
  byId("home").hidden = false;
  byId("seats").append(...[0, 1, 2, 3].map(seatRow));
  input("name-0").value = memory.name;
  chooseMode("engine");
  translatePage();
  arrangeForm();
  listVisits();
  new Field(byId("sample", SVGSVGElement), { rulers: false }).draw(sample(), false);

  document.addEventListener("settings", arrangeForm);
  // Coming back through the history, the browser restores the form's values.
  addEventListener("pageshow", arrangeForm);
  byId("setup").onchange = ({ target }) => {
    if (target instanceof HTMLInputElement && target.name === "mode") chooseMode(target.value);
    arrangeForm();
  };
  byId("setup").onsubmit = (event) => {
    event.preventDefault();
    const own = seats().find((seat) => seat.host);
    if (own) remember({ name: own.name });
    open(setup());
  };
  byId("open-record").onclick = () => input("record-file").click();
  input("record-file").onchange = () => {
    const file = input("record-file").files?.[0];
    if (file) open(file).then(() => (input("record-file").value = ""));
  };
}
