// The language switch and the colour settings. A change is announced as a "settings" event on the document.

import { byId, html, input } from "./dom.js";
import { inRussian, say, translatePage } from "./language.js";
import { memory, remember } from "./memory.js";

const PALETTES = {
  paletteClassic: ["#2456c9", "#d6352b", "#23914b", "#8e44ad"],
  // Okabe and Ito's colours, which stay apart under every common kind of colour blindness.
  paletteSafe: ["#0072b2", "#e69f00", "#000000", "#cc79a7"],
  paletteInk: ["#22252b", "#d6352b", "#2456c9", "#23914b"],
};

const colours = () => (memory.colours.length > 0 ? memory.colours : PALETTES.paletteClassic);

function apply() {
  colours().forEach((colour, seat) => {
    document.documentElement.style.setProperty(`--P${seat + 1}`, colour);
    input(`colour-${seat}`).value = colour;
    input(`colour-${seat}`).ariaLabel = say("player", seat + 1);
  });
  for (const [name, palette] of Object.entries(PALETTES)) input(name).checked = `${palette}` === `${colours()}`;
  input("numbers").checked = memory.numbers;
  byId("language").textContent = inRussian() ? "English" : "Русский";
  translatePage();
  document.dispatchEvent(new Event("settings"));
}

/** @param {Parameters<typeof remember>[0]} setting */
function change(setting) {
  remember(setting);
  apply();
}

export function startSettings() {
  for (const [name, palette] of Object.entries(PALETTES)) {
    const choice = html("input", { type: "radio", name: "palette", id: name });
    choice.onchange = () => change({ colours: palette });
    const swatches = palette.map((colour) => {
      const swatch = html("i", { class: "swatch" });
      swatch.style.color = colour;
      return swatch;
    });
    byId("palettes").append(html("label", { class: "check" }, choice, html("span", { "data-text": name }), ...swatches));
  }
  colours().forEach((_, seat) => {
    const picker = html("input", { type: "color", id: `colour-${seat}` });
    picker.oninput = () => change({ colours: colours().with(seat, picker.value) });
    byId("own-colours").append(picker);
  });
  input("numbers").onchange = () => change({ numbers: input("numbers").checked });
  byId("language").onclick = () => change({ language: inRussian() ? "en" : "ru" });
  byId("open-settings").onclick = () => byId("settings", HTMLDialogElement).showModal();
  apply();
}
