// What a new user runs into: the focus, double taps, shared screens, small screens and bad connections.

import assert from "node:assert/strict";

import { CAPTURE, history, ONE_SCREEN, onEachDevice, site, takeTurns } from "./harness.js";

const TWO = [{ name: "Ann" }, { name: "Bob" }];
const THREE = [...ONE_SCREEN, { name: "Cy", host: true }];

/** @param {string} link */
const stateOf = async (link) => (await fetch(`${site.origin}${link}/state`)).json();

onEachDevice("the name box takes its keys and lets Tab go, and a layer leaves the keys working", async (visit) => {
  const player = await visit((await site.newGame({ seats: ONE_SCREEN, hints: true })).host);
  await takeTurns([player], ["5-5", "5-6"]);
  await player.press(".player.P1 .name");
  await player.type("End", "Backspace", "h", "0", "-", "f", "Tab");
  assert.equal(await player.count(".player.P2 .name:focus"), 1);
  await player.sees("#status", "Anh0-f to move");
  await player.page.focus("#layer");
  await player.type("ArrowDown");
  await player.sees("#legend", "Each point");
  await player.type("PageUp");
  await player.sees("#detail", "Move 1 of 2");
  await player.type("End");
  await player.sees("#field.open");
  await player.type("f", "ArrowLeft", "Enter");
  await player.sees("#move-count", "/ 3");
});

onEachDevice("a double tap places, takes back, passes and makes a game once at most", async (visit) => {
  const { host, watch } = await site.newGame({ seats: ONE_SCREEN, rules: "standard", start: "empty" });
  const player = await visit(host);
  const moves = async () => (await stateOf(watch)).moves.map((/** @type {string[]} */ turn) => turn[1]);
  await player.sees("#field.open");
  await player.doubleTap("3-3");
  if (player.hasTouch) {
    await player.sees("#place", "3-3");
    assert.deepEqual(await moves(), []);
    await player.tap("3-3");
  }
  await player.seesDot("3-3");
  await takeTurns([player], ["4-4", "5-5"]);
  await player.doubleTap("#take-back");
  await player.sees("#move-count", "/ 2");
  await player.doubleTap("#pass");
  await player.sees("#move-count", "/ 3");
  await player.play("7-7");
  assert.deepEqual(await moves(), ["3-3", "4-4", "pass", "7-7"]);

  let games = 0;
  await player.page.goto("/");
  // The answer waits for the second tap: Chromium never confirms a touch that a navigation overtakes.
  await player.page.route("/games", async (route) => {
    games++;
    await taps;
    await route.continue();
  });
  const taps = player.doubleTap("#begin");
  await taps;
  await player.sees("#status", "Your move");
  assert.equal(games, 1);
});

onEachDevice("two quick presses of a button are two if a tap elsewhere came between them", async (visit) => {
  const player = await visit((await site.newGame({ seats: ONE_SCREEN, start: "empty" })).host);
  await takeTurns([player], ["3-3", "4-4", "5-5"]);
  const began = Date.now();
  await player.tapAsIfAt("#take-back", began);
  await player.sees("#move-count", "/ 2");
  await player.tapAsIfAt("#status", began + 100);
  await player.tapAsIfAt("#take-back", began + 200);
  await player.sees("#move-count", "/ 1");
});

onEachDevice("on a shared screen the one who is named resigns", async (visit) => {
  const player = await visit((await site.newGame({ seats: THREE })).host);
  await takeTurns([player], ["2-2", "4-4", "6-6"]);
  await player.press("#resign");
  await player.answer("Bob resigns");
  await player.sees(".player.P2", "resigned");
  await player.sees("#status", "Ann to move");
});

onEachDevice("a question outlasts a new state", async (visit) => {
  const [ann, bob] = await Promise.all((await site.newGame({ seats: TWO })).seats.map((link) => visit(link)));
  await takeTurns([ann, bob], ["2-2", "4-4"]);
  await bob.press("#resign");
  await ann.play("6-6");
  await bob.seesDot("6-6");
  await bob.answer("Play on");
  await ann.press("#take-back");
  await bob.sees("#question", "Moves to undo: 1");
  await bob.page.fill(".player.P2 .name", "Boris");
  await bob.type("Enter");
  await ann.sees(".player.P2", "Boris");
  await bob.answer("Agree");
  await ann.sees("#move-count", "/ 2");
});

onEachDevice("among three nobody grounds, a loser hears of no draw, and time is not resignation", async (visit) => {
  const position = "tochki history 1\nsize 10x10\nplayers 3\nP1 4-5\nP3 5-5\nP1 5-6\nP1 6-5\nP1 5-4\nP2 1-2\nP3 2-2\nP2 2-3\nP2 3-2\nP2 2-1\n";
  const player = await visit((await site.newGame({ seats: THREE, position })).host);
  await player.sees("#pass");
  assert.equal(await player.count("#ground"), 0);
  for (const name of ["Cy", "Ann", "Bob"]) {
    await player.sees("#status", `${name} to move`);
    await player.press("#pass");
  }
  await player.sees("#status", "Ann and Bob share first place");
  await player.sees("#detail", "Ann: 1; Bob: 1; Cy: 0");
  await player.inspect("three");

  await player.page.goto((await site.newGame({ seats: [{ host: true }, { level: 1 }, { level: 1 }], clock: { main: 2 } })).host);
  await player.play("5-5");
  await player.sees(".player.P1", "out of time");
  assert.deepEqual(await player.texts("span.name"), ["tochki, level 1 (2)", "tochki, level 1 (3)"]);
  assert.match((await player.download("#download")).text, /P1 timeout/);
});

onEachDevice("the field stays in sight for Ground, and holds still while one aims", async (visit) => {
  const { seats } = await site.newGame({ size: "39x32", seats: TWO, start: "cross" });
  const [ann, bob] = [await visit(seats[0]), await visit(seats[1], { viewport: { width: 1366, height: 768 }, hasTouch: false, isMobile: false })];
  await ann.press("#ground");
  await ann.sees("#question");
  const [field, question] = await Promise.all(["#field", "#question"].map((selector) => ann.page.locator(selector).boundingBox()));
  assert.ok(field && question && field.y >= 0 && question.y + question.height <= (ann.page.viewportSize()?.height ?? 0));
  assert.ok(field.y + field.height <= question.y || field.x + field.width <= question.x);
  await ann.answer("Play on");

  // A finger's first tap may miss by a point. It only zooms in, so that the second can be exact.
  await (ann.hasTouch ? ann.tap("11-21") : ann.press("#zoom-in"));
  await ann.play("10-20");
  await ann.tap("11-19");
  const aimed = await ann.pixelOf("11-19");
  await bob.play("39-1");
  await ann.sees("#status", "Your move");
  assert.deepEqual(await ann.pixelOf("11-19"), aimed);
  await ann.inspect("aiming");
});

onEachDevice("on a connection that has died silently a move is pending, missed within 5 s, and sent again", async (visit) => {
  const { host, watch } = await site.newGame({ seats: ONE_SCREEN });
  const player = await visit();
  let [sockets, dead] = [0, 0];
  await player.page.routeWebSocket(/socket$/, (socket) => {
    const [number, server] = [++sockets, socket.connectToServer()];
    socket.onMessage((message) => number > dead && server.send(message));
    server.onMessage((message) => number > dead && socket.send(message));
  });
  await player.page.clock.install();
  await player.page.goto(host);
  await player.play("4-4");
  await player.sees("#field.open");
  // The moment to pause at must not have passed, which on a slow machine takes several tries.
  const pause = async () => player.page.clock.pauseAt(await player.page.evaluate(() => Date.now() + 500));
  await pause().catch(pause).catch(pause).catch(pause);
  dead = Infinity;
  await player.put("5-5");
  await player.sees("#field .pending");
  assert.equal(await player.count("#field .dot"), 1);
  await player.page.clock.runFor(5000);
  await player.sees("#detail", "5-5 has not arrived");
  dead = sockets;
  await player.page.clock.resume();
  await player.seesDot("5-5");
  assert.equal((await stateOf(watch)).moves.length, 2);
});

onEachDevice("one who looks back is told of their turn, and a reload keeps the move", async (visit) => {
  const [ann, bob] = await Promise.all((await site.newGame({ seats: TWO, position: history(CAPTURE) })).seats.map((link) => visit(link)));
  await ann.press("#back");
  await ann.sees("#detail", "Move 6 of 7");
  assert.equal(await ann.count(".base"), 0);
  await bob.play("2-2");
  await ann.sees("#status", "Your move");
  await ann.page.reload();
  await ann.sees("#detail", "Move 6 of 8");
  await ann.press("#back-to-game.primary");
  await ann.seesDot("2-2");
});

onEachDevice("a restart gives no time back", async (visit) => {
  const player = await visit((await site.newGame({ seats: ONE_SCREEN, clock: { main: 600 } })).host);
  await takeTurns([player], ["4-4", "5-5"]);
  await player.sees(".clock.running", /^9:(5[0-4]|[0-4]\d)/);
  await site.killServer();
  await site.startServer();
  await player.page.reload();
  await player.sees(".clock.running");
  assert.match(`${await player.texts(".clock.running")}`, /^9:(5[0-7]|[0-4]\d)/);
});

onEachDevice("a result that a record states is shown, though the field has not counted it", async (visit) => {
  const file = "(;GM[40]SZ[10]PB[Ann]PW[Bob]RE[W+12.5];B[ee];W[ef])";
  for (const link of [(await site.post("/records", file)).watch, await site.newStudy(file)]) {
    const reader = await visit(link);
    await reader.sees("#status", "Bob wins by 12.5");
    await reader.sees("#detail", "So the record says");
  }
});
