// The front page: a new game, something to study, and what this browser has seen.

/** @import { Dot, Drawing, Player } from "./wire.js" */

import { byId, input, onClicks, setText } from "./dom.js";
import { Field } from "./field.js";
import { sayError } from "./language.js";
import { remember } from "./memory.js";
import { call, create } from "./server.js";
import { SetupForm } from "./setup.js";
import { listVisits } from "./visits.js";

/** Stays set while the browser is on its way to the new page. */
let isLeaving = false;

/**
 * @param {Parameters<typeof create>[0]} route
 * @param {BodyInit} body
 * @param {string} complaint The id of the place for an error.
 */
async function open(route, body, complaint) {
  if (isLeaving) return;
  isLeaving = true;
  setText(byId(complaint), "");
  try {
    location.assign(await create(route, body));
  } catch (error) {
    isLeaving = false;
    setText(byId(complaint), sayError(error));
  }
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
      { owner: "P1", points: [], prisoners: [], outline: blue.split(" ") },
      { owner: "P2", points: [], prisoners: [], outline: red.split(" ") },
    ],
    players: [],
    last_move: null,
  };
}

/** @param {SetupForm} form */
function offerStudies(form) {
  const openFile = (/** @type {File | undefined} */ file) => file && open("/studies", file, "study-error");
  onClicks({
    "empty-board": () => open("/studies/new", JSON.stringify({ ...form.setup, seats: form.seats.map(() => ({})) }), "study-error"),
    "open-record": () => input("record-file").click(),
    "open-paste": () => byId("paste", HTMLDialogElement).showModal(),
  });
  input("record-file").addEventListener("change", async () => {
    await openFile(input("record-file").files?.[0]);
    input("record-file").value = "";
  });
  byId("paste").addEventListener("submit", (event) => {
    event.preventDefault();
    open("/studies", byId("pasted", HTMLTextAreaElement).value, "paste-error");
  });
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => openFile(event.dataTransfer?.files[0]) && event.preventDefault());
}

export async function startHome() {
  const form = new SetupForm(await call("/options"));
  byId("home").hidden = false;
  new Field(byId("sample", SVGSVGElement), { rulers: false }).draw(sample(), false);
  listVisits();
  offerStudies(form);
  addEventListener("pageshow", () => (isLeaving = false));
  byId("setup").addEventListener("submit", (event) => {
    event.preventDefault();
    const own = form.seats.find((seat) => seat.host);
    if (own) remember({ name: own.name });
    open("/games", JSON.stringify(form.setup), "setup-error");
  });
}
