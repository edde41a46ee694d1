// Playing: what the page can do before, during and after a game.

import assert from "node:assert/strict";

import { CAPTURE, history, ONE_SCREEN, onEachDevice, site, takeTurns } from "./harness.js";

const TWO = [{ name: "Ann" }, { name: "Bob" }];

onEachDevice("an invited friend and an observer play on through a reload and a restart, and get the result explained", async (visit) => {
  const name = "<img src=x>&amp;";
  const host = await visit("/");
  await host.press("[value=friend]");
  await host.page.fill("#name-0", name);
  await host.page.selectOption("#size", "10x10");
  await host.page.selectOption("#start", "empty");
  await host.page.selectOption("#clock", "increment");
  await host.page.fill("#minutes", "30");
  await host.inspect("home");
  await host.press("#begin");
  const invitation = await host.page.inputValue("#invitations input");
  await host.inspect("invitation");
  const elsewhere = await visit(host.page.url());
  assert.equal(await elsewhere.page.inputValue("#invitations input"), invitation);
  await elsewhere.page.close();

  const guest = await visit(invitation);
  await guest.page.fill("#guest-name", "Вера");
  await guest.inspect("greeting");
  await guest.press("#greeting button");
  await host.sees(".player.P2 .name", "Вера");
  assert.equal(await host.count("#invitations") + (await guest.count("#invitations")), 0);
  await takeTurns([host, guest], CAPTURE.slice(0, 2));
  const observer = await visit(await host.page.inputValue("#watching-link input"));
  await observer.seesDot("5-5");
  assert.equal(await observer.count(":is(#actions button, #ask-hint, #field.open)"), 0);
  assert.equal(await host.count(":is(#ask-hint, #study)"), 0);

  const everyone = [host, guest, observer];
  await Promise.all(everyone.map(({ page }) => page.reload()));
  await takeTurns([host, guest], CAPTURE.slice(2, 4));
  await site.killServer();
  await guest.sees("#status", "Reconnecting");
  await site.startServer();
  await takeTurns([host, guest], CAPTURE.slice(4));

  await guest.press("#ground");
  await guest.sees("#question", "You would lose by 3");
  await guest.inspect("grounding");
  await guest.answer("Ground");
  for (const visitor of everyone) {
    await visitor.sees("#status", `${name} wins by 3`);
    await visitor.sees("#detail", "Вера grounded, and gave up the marked dots. Captured 0 − lost 1 − given up 2 = −3.");
    assert.deepEqual([await visitor.count(".given-up"), await visitor.count("main img")], [2, 0]);
    assert.deepEqual(await visitor.drawing(), [
      "base P1 5,5 6,6 5,7 4,6",
      ...["4-5", "5-4", "5-6", "6-5"].map((vertex) => `dot P1 live ${vertex}`),
      ...["dot P2 live 9-8", "dot P2 live 9-9", "dot P2 prisoner 5-5", "ring P1 5-4", "ring P2 9-8"],
    ]);
  }
  await guest.inspect("result");
  const file = await guest.download("#download");
  assert.match(file.name, /^img-src-x-amp_vs_Вера_\d{4}-\d\d-\d\d\.sgf$/);
  for (const property of [/DT\[\d{4}-/, /TM\[1800\]/, /BL\[\d/, /WL\[\d/]) assert.match(file.text, property);
});

onEachDevice("a move is taken back only by consent", async (visit) => {
  const [first, second] = await Promise.all((await site.newGame({ seats: TWO })).seats.map((link) => visit(link)));
  await first.play("5-5");
  await first.press("#take-back");
  await second.answer("Decline");
  await first.sees("#toast", "The move stands");
  await first.press("#take-back");
  await second.answer("Agree");
  await first.sees("#status", "Your move");
  assert.deepEqual(await first.drawing(), []);
});

onEachDevice("a rematch is offered, declined, and then accepted with the colours swapped; it can be aborted", async (visit) => {
  const [ann, bob] = await Promise.all((await site.newGame({ seats: TWO })).seats.map((link) => visit(link)));
  await takeTurns([ann, bob], ["5-5", "5-6"]);
  assert.equal(await bob.count("#abort"), 0);
  await bob.press("#resign");
  await bob.answer("Resign");
  await bob.press("#rematch");
  await ann.answer("Decline");
  await bob.sees("#toast", "no rematch");
  await ann.press("#rematch");
  await bob.sees("#question", "Ann offers a rematch");
  await bob.answer("Agree");
  await bob.sees("#status", "Your move");
  await ann.sees("#status", "Bob to move");
  await bob.play("3-3");
  await ann.sees(".dot.P1");
  await ann.press("#abort");
  await bob.sees("#status", "aborted");
});

onEachDevice("a Polish ring is left open, closed later by a tap, and counted", async (visit) => {
  const player = await visit("/");
  await player.press("[value=screen]");
  await player.page.selectOption("#rule-set", "polish");
  await player.page.selectOption("#size", "10x10");
  await player.page.selectOption("#start", "empty");
  await player.press("#begin");
  await takeTurns([player], CAPTURE.slice(0, 6));
  await player.put("5-4");
  await player.sees("#question", "makes a ring");
  await player.inspect("ring");
  await player.answer("Leave open");
  await player.play("9-7");
  assert.equal(await player.count(".base"), 0);
  await player.sees("#field.open");
  await player.tap("5-5");
  await player.sees("#ring-advice", "closes with your next dot");
  await player.play("2-2");
  await player.sees(".base.P1");
  await player.sees(".player.P1 .score", "1 pts");
  await player.sees("#about", "Polish");
  assert.deepEqual([await player.count("#ground"), await player.count("#pass")], [0, 1]);
});

onEachDevice("the engine plays at a chosen strength, against a handicap, and gives hints and layers", async (visit) => {
  const player = await visit("/");
  await player.page.fill("#strength-1", "7");
  await player.page.selectOption("#start", "empty");
  await player.page.selectOption("#handicap", "4");
  await player.press("#begin");
  await player.sees("#status", "Your move");
  assert.deepEqual([await player.count(".dot.P1"), await player.count(".dot.P2")], [4, 1]);
  await player.sees(".player.P2 .name", "tochki 7");
  await player.press("#ask-hint");
  await player.sees("#hint", "% to win");
  await player.page.selectOption("#layer", "capture");
  await player.sees("#legend", "finds nothing here for Player 1");
  await player.page.selectOption("#layer", "total");
  await player.sees(".heat .good");
  await player.inspect("hint");
  await player.press("#study");
  await player.sees(".candidate");
  assert.equal(await player.count("#field .dot"), 5);
});

onEachDevice("the front page lists one's games, and an unfinished one never drops off", async (visit) => {
  const player = await visit();
  const open = async (/** @type {object} */ setup) => {
    const { host, seats } = await site.newGame(setup);
    await player.page.goto(host);
    await player.sees("#status", /\w/);
    return seats;
  };
  const seats = await open({ seats: [{ name: "Ann", host: true }, { name: "Bob" }] });
  await player.play("5-5");
  await open({ position: history(["5-5", "5-6"]), seats: [{ host: true }, { strength: 10 }] });
  await player.press("#ground");
  await player.answer("Ground");
  await player.sees("#status", "wins by 1");
  for (let game = 0; game < 12; game++) {
    await open({ seats: ONE_SCREEN });
    await player.press("#abort");
    await player.sees("#status", "aborted");
  }
  await player.page.goto("about:blank");
  await (await visit(seats[1])).play("6-6");
  await player.page.goto("/");
  await player.sees("#recent li:first-child", /Against Bob.*Your move.*20\d\d.*moves: 2/);
  await player.inspect("games");
  await player.press("#show-all");
  await player.sees("#recent li", /Against tochki 10.*You lost/);
  await player.press("#recent a");
  await player.seesDot("6-6");
});

onEachDevice("the rules are a tap away, and the theme, the colours and the language are kept", async (visit) => {
  const player = await visit((await site.newGame({ seats: ONE_SCREEN, start: "cross" })).host);
  await player.press("#open-rules");
  await player.sees("#rules", "A diagonal step does not ground");
  await player.inspect("rules");
  await player.press("#rules .primary");
  const paper = () => player.page.locator("#field").evaluate((field) => getComputedStyle(field).backgroundColor);
  await player.press("#open-settings");
  await player.press("#palette-safe");
  await player.inspect("settings");
  assert.equal(await player.page.locator(".dot.P2").first().evaluate((dot) => getComputedStyle(dot).fill), "rgb(230, 159, 0)");
  const light = await paper();
  await player.page.selectOption("#theme", "dark");
  await player.press("#settings .primary");
  await player.page.selectOption("#language", "pl");
  await player.sees("#open-rules", "Zasady");
  await player.page.reload();
  await player.sees("#status", /Ruch/);
  assert.notEqual(await paper(), light);
});

onEachDevice("errors and a reader's notes come in the visitor's language", async (visit) => {
  const lost = await visit(`/game/${"0".repeat(32)}`);
  await lost.sees("#lost", "There is no such game");
  await lost.inspect("lost");
  for (const [locale, letters] of /** @type {const} */ ([["ru-RU", /[а-я]{4}/], ["pl-PL", /[ąćęłńóśżź]/]])) {
    const visitor = await visit("/", { locale });
    await visitor.sees("#begin");
    await visitor.inspect(`home-${locale}`);
    await visitor.page.setInputFiles("#record-file", { name: "game.sgf", mimeType: "text/plain", buffer: Buffer.from("(;GM[40]SZ[9];B[aa];W[aa])") });
    await visitor.sees("#study-error", letters);
    assert.doesNotMatch(`${await visitor.texts("#study-error")}`, /\b(the|is|move)\b/);
    await visitor.page.goto((await site.post("/records", "(;GM[40]SZ[9]RE[W+7];B[ee];W[ef];B[])")).watch);
    await visitor.sees("#about", /9 × 9 · .* · .*7/);
    assert.doesNotMatch(`${await visitor.texts("#about")}`, /\b(the|is|but)\b/);
  }
});
