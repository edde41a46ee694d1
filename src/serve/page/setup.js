// The form for a new game. The rule sets and their options are those that the server lists.

/** @import { Options, RuleOption, Rules, Seat, Setup } from "./wire.js" */

import { byId, html, input, select, setText, showOnly } from "./dom.js";
import { say, translatePage } from "./language.js";
import { memory } from "./memory.js";
import { isEngine } from "./words.js";

const SEATS = [0, 1, 2, 3];
const FIRST_STRENGTH = 30;
/** The first strength that each word is for. */
const GRADES = /** @type {const} */ ([[0, "first"], [20, "easy"], [45, "fair"], [70, "strong"], [95, "full"]]);

/**
 * Who takes the first seat, and who the others.
 * @type {Record<string, [string, string]>}
 */
const MODES = { engine: ["here", "engine"], friend: ["here", "link"], screen: ["here", "here"], watch: ["engine", "engine"] };

/**
 * A slider from 0 to 100, with a word for where it stands.
 * @param {string} id
 */
export function strengthSlider(id, value = FIRST_STRENGTH) {
  const slider = html("input", { id, type: "range", min: 0, max: 100, value, "data-label": "strength" });
  const grade = html("small");
  const word = () => setText(grade, `${slider.value} · ${say(`grade-${GRADES.findLast(([least]) => slider.valueAsNumber >= least)?.[1]}`)}`);
  slider.addEventListener("input", word);
  document.addEventListener("settings", word);
  addEventListener("pageshow", word);
  word();
  return html("div", { class: "strength", id: `${id}-row` }, slider, grade);
}

/** @param {number} seat */
function seatRow(seat) {
  const kinds = ["here", "link", "engine"].map((kind) => html("option", { value: kind, "data-text": `seat-${kind}` }));
  return html(
    "div",
    { id: `seat-${seat}`, class: `seat P${seat + 1}` },
    html("i", { class: "swatch" }),
    html("select", { id: `kind-${seat}`, "data-label": "who-plays" }, ...kinds),
    html("input", { id: `name-${seat}`, maxlength: 40, "data-label": "name", "data-placeholder": "name" }),
    strengthSlider(`strength-${seat}`),
  );
}

/** @param {RuleOption} option */
function optionRow({ name, kind, words = [] }) {
  const [id, caption] = [`rule-${name}`, html("span", { "data-text": `rule-${name}` })];
  if (kind === "switch") return html("label", { class: "check" }, html("input", { id, type: "checkbox" }), caption);
  const choices = words.map((word) => html("option", { value: word, "data-text": `${id}-${word}` }));
  const range = kind === "count" ? { min: 0, step: 1 } : { min: -1000, step: 0.5 };
  return html("label", {}, caption, kind === "choice" ? html("select", { id }, ...choices) : html("input", { id, type: "number", required: "", ...range }));
}

export class SetupForm {
  /** @param {Options} options */
  constructor(options) {
    this.options = options;
    byId("seats").append(...SEATS.map(seatRow));
    byId("rule-values").append(...options.rule_options.filter(({ kind }) => kind !== "switch").map(optionRow));
    byId("rule-switches").append(...options.rule_options.filter(({ kind }) => kind === "switch").map(optionRow));
    select("rule-set").append(...options.rule_sets.map(({ name }) => html("option", { value: name, "data-text": `set-${name}` })));
    select("handicap").append(...[2, 3, 4, 5, 6, 7, 8, 9].map((dots) => new Option(`${dots}`)));
    input("name-0").value = memory.name;
    translatePage();
    this.#chooseMode();
    this.#chooseSet();
    this.#arrange();
    document.addEventListener("settings", () => this.#arrange());
    // Coming back through the history, the browser restores the form's values.
    addEventListener("pageshow", () => this.#arrange());
    byId("setup").addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement && target.name === "mode") this.#chooseMode();
      if (target === select("rule-set")) this.#chooseSet();
      this.#arrange();
    });
  }

  /** @returns {Seat[]} */
  get seats() {
    return SEATS.slice(0, Number(select("player-count").value)).map((seat) => {
      const [kind, name] = [select(`kind-${seat}`).value, input(`name-${seat}`).value.trim()];
      return kind === "engine" ? { name: "", strength: input(`strength-${seat}`).valueAsNumber } : { name, host: kind === "here" };
    });
  }

  /** @returns {Setup} */
  get setup() {
    const [overtime, { seats }] = [select("clock").value, this];
    const clock = { main: input("minutes").valueAsNumber * 60, [overtime]: input("seconds").valueAsNumber };
    const rules = this.options.rule_options.map(({ name, kind }) => {
      if (kind === "choice") return [name, select(`rule-${name}`).value];
      return [name, kind === "switch" ? input(`rule-${name}`).checked : input(`rule-${name}`).valueAsNumber];
    });
    return {
      size: select("size").value || `${input("width").valueAsNumber}x${input("height").valueAsNumber}`,
      start: select("start").value,
      rules: /** @type {Rules} */ (Object.fromEntries(rules)),
      clock: overtime ? clock : undefined,
      handicap: seats.length === 2 ? Number(select("handicap").value) : 0,
      seats,
      hints: input("hints").checked,
    };
  }

  #chooseMode() {
    const mode = String(new FormData(byId("setup", HTMLFormElement)).get("mode"));
    for (const seat of SEATS) select(`kind-${seat}`).value = MODES[mode][Math.min(seat, 1)];
    if (mode === "watch") for (const seat of SEATS) Object.assign(input(`strength-${seat}`), { value: "80" }).dispatchEvent(new Event("input"));
  }

  #chooseSet() {
    const { rules, start } = this.options.rule_sets[select("rule-set").selectedIndex];
    for (const [name, value] of Object.entries(rules)) Object.assign(byId(`rule-${name}`), typeof value === "boolean" ? { checked: value } : { value });
    if (start) select("start").value = start;
  }

  /** Shows the fields that the choices so far call for. */
  #arrange() {
    const { seats } = this;
    for (const seat of SEATS) {
      const isPerson = select(`kind-${seat}`).value !== "engine";
      showOnly({ [`seat-${seat}`]: seat < seats.length, [`name-${seat}`]: isPerson, [`strength-${seat}-row`]: !isPerson });
    }
    for (const [id, needed] of Object.entries({ "other-size": !select("size").value, times: select("clock").value })) {
      const group = byId(id, HTMLFieldSetElement);
      group.hidden = group.disabled = !needed;
    }
    showOnly({ "hints-choice": seats.filter((seat) => !isEngine(seat)).length > 1, "handicap-choice": seats.length === 2 });
    const handicap = seats.length === 2 && select("handicap").value !== "0" ? ` ${say("handicap-about")}` : "";
    setText(byId("set-about"), say(`set-${select("rule-set").value}-about`) + handicap);
  }
}
