// The header: language, looks and the rules. A change is announced as a "settings" event on the document.

import { byId, html, input, onClicks, select, toast } from "./dom.js";
import { loadPhrases, say, translatePage } from "./language.js";
import { LANGUAGES, memory, remember } from "./memory.js";

const PALETTES = {
  classic: ["#2456c9", "#d6352b", "#23914b", "#8e44ad"],
  // Okabe and Ito's colours, which stay apart under every common kind of colour blindness.
  safe: ["#0072b2", "#e69f00", "#000000", "#cc79a7"],
  ink: ["#22252b", "#d6352b", "#2456c9", "#23914b"],
};

const colours = () => (memory.colours.length > 0 ? memory.colours : PALETTES.classic);

function apply() {
  colours().forEach((colour, seat) => {
    document.documentElement.style.setProperty(`--P${seat + 1}`, colour);
    input(`colour-${seat}`).value = colour;
    input(`colour-${seat}`).ariaLabel = say("player", { number: seat + 1 });
  });
  for (const [name, palette] of Object.entries(PALETTES)) input(`palette-${name}`).checked = `${palette}` === `${colours()}`;
  input("numbers").checked = memory.numbers;
  select("language").value = memory.language;
  document.documentElement.dataset.theme = select("theme").value = memory.theme;
  translatePage();
  document.dispatchEvent(new Event("settings"));
}

/** @param {Parameters<typeof remember>[0]} setting */
function change(setting) {
  remember(setting);
  apply();
}

async function changeLanguage() {
  const language = select("language").value;
  try {
    await loadPhrases(language);
    remember({ language });
  } catch {
    toast(say("unreachable"));
  }
  apply();
}

export function startSettings() {
  for (const [name, palette] of Object.entries(PALETTES)) {
    const choice = html("input", { type: "radio", name: "palette", id: `palette-${name}` });
    choice.addEventListener("change", () => change({ colours: palette }));
    const swatches = palette.map((colour) => {
      const swatch = html("i", { class: "swatch" });
      swatch.style.setProperty("--own", colour);
      return swatch;
    });
    byId("palettes").append(html("label", { class: "check" }, choice, html("span", { "data-text": `palette-${name}` }), ...swatches));
  }
  colours().forEach((_, seat) => {
    const picker = html("input", { type: "color", id: `colour-${seat}` });
    picker.addEventListener("input", () => change({ colours: colours().with(seat, picker.value) }));
    byId("own-colours").append(picker);
  });
  select("language").append(...Object.entries(LANGUAGES).map(([code, name]) => html("option", { value: code, lang: code }, name)));
  select("language").addEventListener("change", changeLanguage);
  select("theme").addEventListener("change", () => change({ theme: select("theme").value }));
  input("numbers").addEventListener("change", () => change({ numbers: input("numbers").checked }));
  onClicks({
    "open-settings": () => byId("settings", HTMLDialogElement).showModal(),
    "open-rules": () => byId("rules", HTMLDialogElement).showModal(),
  });
  for (const cancel of document.querySelectorAll("dialog .cancel")) cancel.addEventListener("click", () => cancel.closest("dialog")?.close());
  apply();
}
