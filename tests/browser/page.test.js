import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, afterEach, before, test } from "node:test";

import { dotOn, drawing, PHONE, pixelOf, play, screenshot, sees, Site } from "./harness.js";

const site = new Site();
before(() => site.start());
afterEach(() => site.endVisits());
after(() => site.stop());

const CAPTURE = ["4-5", "5-5", "5-6", "9-9", "6-5", "9-8", "5-4"];
const ONE_SCREEN = [{ host: true }, { host: true }];
const count = (page, selector) => page.locator(selector).count();

test("two players and an observer play a capture, reload, outlive the server, and see the same end", async () => {
  const name = "<img src=x>&amp;";
  const first = await site.visit("/");
  await screenshot(first, "home");
  await first.check("[value=friend]");
  await first.fill("#name-0", name);
  await first.selectOption("#size", "10x10");
  await first.selectOption("#start", "empty");
  await first.selectOption("#clock", "increment");
  await first.click("#begin");
  const invitation = await first.inputValue("#invitations input");
  await screenshot(first, "invitation");
  const second = await site.visit(invitation);
  await second.fill(".player.P2 .name", "Вера");
  await second.keyboard.press("Enter");
  await first.locator("#invitations").waitFor({ state: "hidden" });
  const playMoves = async (from, to) => {
    for (let move = from; move < to; move++) await play([first, second][move % 2], CAPTURE[move]);
  };

  await playMoves(0, 2);
  const observer = await site.visit(await first.inputValue("#watching-link input"));
  const everyone = [first, second, observer];
  await dotOn(observer, "5-5");
  await observer.mouse.click(...(await pixelOf(observer, "2-2")));
  assert.equal(await count(observer, "#actions button:visible, #ask-hint:visible"), 0);
  assert.equal(await count(first, "#ask-hint:visible"), 0);
  await playMoves(2, 4);

  await Promise.all(everyone.map((page) => page.reload()));
  await playMoves(4, 5);
  await site.killServer();
  await sees(second, "#status", "Reconnecting");
  await site.startServer();
  await playMoves(5, 7);

  await sees(second, "#status", "Your move");
  await second.click("#ground");
  await sees(second, "#question", "You would lose by 3");
  assert.equal(await count(second, ".given-up"), 2);
  await screenshot(second, "grounding");
  await second.click("#yes");
  for (const page of everyone) {
    await sees(page, "#status", `${name} wins by 3`);
    await sees(page, ".player.P1 .captures", "1 captured");
    assert.equal(await page.inputValue(".player.P2 .name"), "Вера");
    assert.equal(await count(page, "main img"), 0);
    assert.deepEqual((await drawing(page)).sort(), [
      "base P1 5,5 6,6 5,7 4,6",
      ...["4-5", "5-4", "5-6", "6-5"].map((vertex) => `dot P1 live ${vertex}`),
      "dot P2 live 9-8",
      "dot P2 live 9-9",
      "dot P2 prisoner 5-5",
      "ring P1 5-4",
      "ring P2 9-8",
    ]);
  }
});

test("a move is taken back only by consent", async () => {
  const { seats } = await site.newGame({ size: "10x10" });
  const [first, second] = await Promise.all(seats.map((link) => site.visit(link)));
  await play(first, "5-5");
  await first.click("#take-back");
  await second.click("#no:text('Decline')");
  await sees(first, "#toast", "The move stands");
  await first.click("#take-back");
  await second.click("#yes:text('Agree')");
  await sees(first, "#status", "Your move");
  assert.deepEqual(await drawing(first), []);
});

test("a downloaded game opens again, and can be stepped through", async () => {
  const page = await site.visit((await site.newGame({ size: "10x10", seats: ONE_SCREEN })).host);
  for (const vertex of CAPTURE) await play(page, vertex);
  const end = await drawing(page);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  const buffer = await readFile(await download.path());

  await page.click("#new-game");
  await sees(page, "#recent", "Move 7");
  await page.setInputFiles("#record-file", { name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("milk") });
  await sees(page, "#setup-error", /\w/);
  await page.setInputFiles("#record-file", { name: "game.sgf", mimeType: "text/plain", buffer });
  await sees(page, "#status", "Move 7 of 7");
  assert.deepEqual(await drawing(page), end);
  await page.keyboard.press("PageUp");
  await sees(page, "#status", "Move 6 of 7");
  assert.equal(await count(page, "#field .base"), 0);
  await page.fill("#move-number", "2");
  await page.keyboard.press("Enter");
  await sees(page, "#status", "Move 2 of 7");
  assert.equal(await count(page, "#field .dot"), 2);
});

test("a game is played by keyboard, with a hint and layers, in Russian and in other colours", async () => {
  const page = await site.visit((await site.newGame({ size: "10x10", seats: ONE_SCREEN, hints: true })).host);
  await sees(page, "#status", "to move");
  for (const key of ["ArrowDown", "ArrowDown", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await dotOn(page, "4-5");
  assert.equal(await page.textContent("#coordinates"), "4-5");
  for (const vertex of CAPTURE.slice(1, 6)) await play(page, vertex);

  await page.keyboard.press("h");
  await sees(page, "#hint li", /[a-z]{3}/);
  assert.equal(await count(page, ".hinted"), 1);
  for (const layer of ["ownership", "capture"]) {
    await page.selectOption("#layer", layer);
    await page.locator(layer === "capture" ? ".heat .good" : ".heat .P1").first().waitFor();
  }
  await screenshot(page, "hint");

  await page.click("#language");
  await sees(page, "#status", "Ходит Игрок 1");
  await sees(page, "#hint li", /[а-я]{3}/);
  await page.click("#open-settings");
  await page.check("#paletteSafe");
  await screenshot(page, "settings");
  await page.reload();
  await sees(page, "#status", "Ходит");
  assert.equal(await page.locator(".dot.P2").first().evaluate((dot) => getComputedStyle(dot).fill), "rgb(230, 159, 0)");
});

test("a phone plays the engine on 39x32 by touch", async () => {
  const page = await site.visit("/", PHONE);
  await screenshot(page, "phone-home");
  await page.selectOption("#kind-1", "1");
  await page.selectOption("#size", "39x32");
  await page.tap("#begin");
  await sees(page, "#status", "Your move");
  await screenshot(page, "phone-field");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);

  // The first tap may miss by a point. It only zooms in, so that the second can be exact.
  await page.touchscreen.tap(...(await pixelOf(page, "11-21")));
  const [[left], [right]] = [await pixelOf(page, "10-20"), await pixelOf(page, "11-20")];
  assert.ok(right - left >= 24);
  await page.touchscreen.tap(...(await pixelOf(page, "10-20")));
  await sees(page, "#place", "10-20");
  await screenshot(page, "phone-aim");
  assert.equal(await count(page, "#field .dot"), 4);
  await page.touchscreen.tap(...(await pixelOf(page, "10-20")));
  await dotOn(page, "10-20");
  await sees(page, "#move-count", "/ 2");
});

test("a link to no game says so", async () => {
  await sees(await site.visit(`/game/${"0".repeat(32)}`), "#lost", "There is no such game");
});
