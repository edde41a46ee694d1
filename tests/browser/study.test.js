// The analysis board.

import assert from "node:assert/strict";
import { test } from "node:test";

import { CAPTURE, DEVICES, history, ONE_SCREEN, onEachDevice, site, TIME_LIMIT } from "./harness.js";

/** Bob can save his dots on 4-4 and 5-4 by 6-4, plays in a corner instead, and loses them. */
const BLUNDER = "(;GM[40]SZ[8:7]PB[Ann]PW[Bob]AB[dc][ec][cd][de][ee][bd][ad]AW[dd][ed][gd][hd];W[ag];B[fd];W[bg];B[])";
const ANNOTATED = "(;GM[40]SZ[10]PB[Ann]PW[Bob]DT[2024-05-01];B[ee](;W[ef]C[<b>solid</b>];B[ff])(;W[fe]))";

/** @param {import("./visitor.js").Visitor} visitor */
const movesOf = (visitor) => visitor.texts("#moves .move:not(:first-child), #moves .variation .move");

onEachDevice("variations are tried for either side, commented, promoted and deleted, and all is kept", async (visit) => {
  const student = await visit("/");
  await student.press("#open-paste");
  await student.page.fill("#pasted", "milk");
  await student.press("#paste .primary");
  await student.sees("#paste-error", /\w/);
  await student.inspect("paste");
  await student.page.fill("#pasted", ANNOTATED);
  await student.press("#paste .primary");
  await student.sees(".remark", "<b>solid</b>");
  await student.press("#moves .variation .move", "6-6");
  await student.play("7-7");
  await student.press("#other-side");
  await student.sees("#status", "Ann to move");
  await student.page.waitForURL(/player=P1/);
  await student.page.reload();
  await student.sees("#status", "Ann to move");
  await student.play("8-8");
  await student.page.fill("#comment", "twice ] running");
  await student.press("#promote");
  await student.sees("#moves > .line > .remark", "twice ] running");
  await student.press("#moves .variation .move", "5-5");
  await student.press("#delete");
  await student.answer("Delete");
  await student.losesSightOf("#moves .variation");
  await student.press("#moves .move", "7-7");
  await student.page.waitForURL(/node=5/);

  await site.killServer();
  await site.startServer();
  await student.page.reload();
  await student.sees("#moves [aria-current]", "7-7");
  assert.deepEqual(await movesOf(student), ["1 5-6", "2 6-6", "3 7-7", "4 8-8"]);
  await student.play("2-2");
  await student.press("#game-tab");
  const file = await student.download("#study-download");
  assert.equal(file.name, "Ann_vs_Bob_2024-05-01.sgf");
  assert.match(file.text.replaceAll("\n", ""), /;W\[fe\];B\[gd\]\(;B\[hc\]C\[twice \\\] running\]\)\(;B\[bi\]\)/);

  const reader = await visit(await student.page.inputValue("#reading-link input"));
  await reader.seesDot("2-2");
  assert.equal(await reader.count("#comment"), 0);
  await reader.press("#copy-study");
  await reader.sees("#comment");
});

onEachDevice("the engine follows the position with candidates, lines, reasons and the groups' status", async (visit) => {
  const student = await visit(`${await site.newStudy(BLUNDER)}#move=0`);
  await student.sees(".choice.subject", /6-4 \d+% /);
  await student.sees('.candidate.best[data-point="6-4"]');
  await student.sees("#engine-state", "for Bob");
  await student.sees("#bar", /Ann \d+%.*Bob \d+%/);
  await student.sees("#why", /4-4 5-4/);
  await student.sees('.halo.in_danger[data-point="4-4"]');
  await student.sees("#overlay-legend", "in danger");
  await student.inspect("analysis");
  await student.press(".choice.subject");
  await student.sees('.foreseen.P2[data-point="6-4"]');

  // In the very task that makes a step, nothing of the last position's is left.
  const left = await student.page.evaluate(() => {
    document.getElementById("forward")?.click();
    return document.querySelectorAll(".candidate, .foreseen, .halo, .claim, .choice:not([hidden]), #bar:not(.empty)").length;
  });
  assert.equal(left, 0);
  await student.sees("#engine-state", "for Ann");
  await student.sees("#last-verdict .mistake", "Bob 1-1 is a mistake");
  await student.sees("#detail", "a mistake");
  await student.page.selectOption("#overlay", "ownership");
  await student.sees(".heat .P1");
  await student.sees("#overlay-legend", "with Ann to move");
  await student.page.selectOption("#overlay", "capture");
  await student.sees("#overlay-legend", "good moves for Ann");
  await student.press("#analyse");
  await student.sees("#engine-state", "The engine is off");
  assert.equal(await student.count(":is(.candidate, .heat rect)"), 0);
});

onEachDevice("one press reviews a finished game, whose mistake can be tried again", async (visit) => {
  const position = BLUNDER.replace(";B[]", "");
  const student = await visit((await site.newGame({ position, seats: ONE_SCREEN })).host);
  await student.press("#ground");
  await student.answer("Ground");
  // So short a review may be over before a test can look.
  await student.page.addInitScript(() => {
    const note = () => document.querySelector("#review-progress:not([hidden]) progress[value]") && sessionStorage.setItem("progress", "shown");
    new MutationObserver(note).observe(document, { subtree: true, attributes: true });
  });
  await student.press("#study-review");
  await student.sees("#review-headline", "Bob lost it at move 1");
  assert.equal(await student.page.evaluate(() => sessionStorage.progress), "shown");
  await student.losesSightOf("#review-progress");
  assert.ok(await student.page.locator("#review-headline").evaluate((headline) => headline.getBoundingClientRect().bottom <= innerHeight));
  await student.sees("#accuracy", /\d+% accuracy of Bob/);
  await student.inspect("review");
  await student.page.locator("#graph")[student.hasTouch ? "tap" : "click"]({ position: { x: 3, y: 20 } });
  await student.page.waitForURL(/node=0/);

  await student.press("#turning-points .retry");
  await student.sees("#question", "Bob played 1-1 here");
  assert.equal(await student.count(":is(.candidate, .choice, .next, #graph)"), 0);
  await student.play("2-7");
  await student.sees("#question", "2-7 is not it");
  await student.inspect("retry");
  await student.answer("Try again");
  await student.play("6-4");
  await student.sees("#question", "Right: 6-4");
});

onEachDevice("a move is tried after a game's end without the loss of its review, its result or its names", async (visit) => {
  const student = await visit(`${await site.newStudy(BLUNDER.replace(";B[]", ""))}#review`);
  await student.sees("#graph");
  await student.play("7-7");
  await student.sees("#start-review");
  await student.sees("#graph");

  await student.page.goto(await site.newStudy("(;GM[40]SZ[10]PB[Ann]PW[Bob]RE[B+R];B[ee])"));
  await student.sees("#detail", "Bob resigned");
  await student.play("7-7");
  await student.sees("#moves .variation", "7-7");
  await student.press("#game-tab");
  await student.press("#set-up");
  await student.press("#finish-setup");
  await student.sees("#games");
  await student.sees("#status", "Ann to move");
});

onEachDevice("a game keeps its analysis board until a move is made", async (visit) => {
  const { host } = await site.newGame({ seats: ONE_SCREEN, hints: true });
  const player = await visit(host);
  const boardAfter = async (/** @type {string[]} */ ...moves) => {
    await player.page.goto(host);
    for (const move of moves) await player.play(move);
    await player.press("#study");
    await player.sees("#moves");
    return new URL(player.page.url()).pathname;
  };
  const first = await boardAfter("2-2");
  assert.equal(await boardAfter(), first);
  assert.notEqual(await boardAfter("3-3"), first);
});

onEachDevice("the opening of a full field has a number on its best move, and no group at stake", async (visit) => {
  const student = await visit(await site.newStudy("(;GM[40]SZ[39:32]AB[tp][uq]AW[up][tq])"));
  await student.sees(".candidate.best .chance", /\d/);
  await student.sees("#overlay-legend", "in danger");
  assert.equal(await student.count("#groups .claim"), 0);
});

onEachDevice("any game of a collection is chosen, past a damaged one, and problems are solved", async (visit) => {
  const problem = "(;GM[40]SZ[10]AB[df][ee][ff]AW[ef]PL[B](;B[eg]TE[1]C[It captures.])(;B[aa]BM[1]C[It escapes.];W[eg]))";
  const student = await visit("/");
  const buffer = Buffer.from([problem, "(;GM[40]SZ[9];B[aa];W[aa])", problem.replace("SZ[10]", "SZ[11]"), ANNOTATED].join("\n"));
  await student.sees("#open-record");
  await student.page.setInputFiles("#record-file", { name: "mixed.sgf", mimeType: "text/plain", buffer });
  await student.sees("#question", "Find the best move for Player 1");
  assert.equal(await student.count(":is(.candidate, .next, #moves)"), 0);
  await student.inspect("problem");
  await student.play("1-10");
  await student.sees("#question", "1-10 is not it. It escapes.");
  await student.answer("Try again");
  await student.play("5-4");
  await student.sees("#question", "Right: 5-4. It captures.");
  await student.answer("Next problem");
  await student.sees("#question", "Find the best move");
  await student.answer("Show the answer");
  await student.seesDot("5-5");
  assert.equal(await student.page.locator("#games option:disabled").count(), 1);
  await student.page.selectOption("#games", "4");
  await student.sees(".remark", "solid");
});

onEachDevice("a position is set up on an empty board, and played on against the engine", async (visit) => {
  const student = await visit("/");
  await student.page.selectOption("#size", "10x10");
  await student.press("#empty-board");
  await student.sees(".candidate");
  await student.press("#game-tab");
  await student.press("#set-up");
  await student.press("#clear-field");
  for (const vertex of ["4-5", "5-6", "6-5", "9-9", "9-9"]) await student.tap(vertex);
  await student.press("#tools .P2");
  await student.tap("5-5");
  await student.page.selectOption("#first-mover", "P2");
  await student.inspect("setup");
  await student.press("#finish-setup");
  await student.sees("#status", "Player 2 to move");
  await student.play("2-2");
  await student.press("#game-tab");
  await student.press("#open-play-on");
  await student.inspect("play-on");
  await student.press("#play-on .primary");
  await student.sees("#status", "Your move");
  await student.play("5-4");
  await student.sees(".player.P1 .captures", "1 captured");
  await student.sees("#move-count", "/ 3");
});

onEachDevice("a record opened by release 1's route goes to the board at the move in view", async (visit) => {
  const student = await visit((await site.post("/records", history(CAPTURE))).watch);
  await student.page.fill("#move-number", "2");
  await student.type("Enter");
  await student.sees("#status", "Move 2 of 7");
  await student.press("#study");
  await student.sees("#moves [aria-current]", "5-5");
  assert.equal(await student.count("#field .dot"), 2);
});

test("a game is played and studied by keyboard alone, in Russian", TIME_LIMIT, async () => {
  const user = await site.newVisitor({ ...DEVICES.desktop, locale: "ru-RU" });
  const enter = async (/** @type {string} */ selector) => {
    await user.tabTo(selector);
    await user.type("Enter");
  };
  const put = async (/** @type {string} */ vertex, /** @type {string[]} */ ...arrows) => {
    await user.sees("#field.open");
    await user.type(...arrows.map((arrow) => `Arrow${arrow}`), "Enter");
    await user.seesDot(vertex);
  };
  await user.page.goto("/");
  await user.tabTo("[name=mode]");
  await user.type("ArrowRight", "ArrowRight");
  await user.tabTo("#size");
  await user.type("Home", "Tab", "Home");
  await enter("#begin");
  await user.sees("#status", "Ходит Игрок 1");
  await user.type("f");
  await put("4-6", "Left");
  await put("5-6", "Right");
  await put("5-7", "Up");
  await enter("#ground");
  await enter("#answers .primary");
  await user.sees("#detail", "заземление");
  await enter("#study");

  await user.sees("#moves [aria-current]", /[а-я]/);
  await user.type("ArrowLeft", "ArrowLeft");
  await user.sees("#moves [aria-current]", "5-6");
  await user.sees("#why .claim, #why .note", /[а-я]{3}/);
  await user.tabTo(".choice.subject");
  await user.sees(".foreseen");
  await user.type("f");
  await put("6-6", "Right");
  await user.type("p");
  await user.sees("#moves .variation", "5-7");
  await user.type("Escape", "ArrowDown");
  await user.sees("#moves [aria-current]", "5-7");
  await user.tabTo("#comment");
  await user.page.keyboard.type("так было");
  await user.type("Tab");
  await user.sees(".remark", "так было");
  await user.sees("#last-verdict", /[а-я]{3}/);
  await user.inspect("russian");
  assert.doesNotMatch(await user.page.innerText("#board"), /[a-z]{3}/i);
  await user.type("Delete");
  await enter("#answers .primary");
  await user.losesSightOf("#moves .variation");
});
