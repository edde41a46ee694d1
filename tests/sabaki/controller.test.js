// Drives the binary named by TOCHKI through @sabaki/gtp, the controller library of the Sabaki GUI.

import assert from "node:assert/strict";
import { env } from "node:process";
import { test } from "node:test";

import gtp from "@sabaki/gtp";

const { Command, Controller, ControllerStateTracker } = gtp;

/** Starts an engine that is stopped when the test ends. */
function start(context, flags) {
  const controller = new Controller(env.TOCHKI, ["gtp", ...flags.split(" ")]);
  const tracker = new ControllerStateTracker(controller);
  controller.start();
  context.after(() => controller.stop());
  const send = (line, subscriber) => controller.sendCommand(Command.fromString(line), subscriber);
  const ask = async (line) => {
    const { content, error } = await send(line);
    assert.ok(!error, `${line}: ${content}`);
    return content;
  };
  return { tracker, send, ask };
}

const plays = (...moves) => moves.map((move) => Command.fromString(`play ${move}`));

test("the state tracker sets up an oblong field, captures, and takes back", async (context) => {
  const { tracker, ask } = start(context, "--dialect go --level 1");
  const history = plays("W C3", "B B3", "B C4", "B D3", "B C2");
  await tracker.sync({ komi: 6.5, boardsize: [12, 7], history });
  assert.equal(await ask("get_boardsize"), "12:7");
  assert.equal(await ask("final_score"), "B+1");
  await tracker.sync({ history: [...history.slice(0, 4), ...plays("W C2")] });
  assert.equal(await ask("get_moves"), "W C3 B B3 B C4 B D3 W C2");
  assert.equal(await ask("final_score"), "0");
});

test("two engines play until two passes or a resignation, and agree on the result", async (context) => {
  const engines = [1, 2].map((seed) => start(context, `--dialect go --start cross --level 1 --seed ${seed}`));
  await Promise.all(engines.map(({ tracker }) => tracker.sync({ komi: 6.5, boardsize: [11, 11], history: [] })));
  const moves = [];
  while (moves.slice(-2).join() !== "pass,pass" && moves.at(-1) !== "resign") {
    const mover = moves.length % 2;
    const move = await engines[mover].ask(`genmove ${"BW"[mover]}`);
    assert.match(move, /^([A-HJ-L]\d+|pass|resign)$/);
    await engines[1 - mover].ask(`play ${"BW"[mover]} ${move}`);
    moves.push(move);
  }
  const [black, white] = await Promise.all(engines.map(({ ask }) => ask("final_score")));
  assert.match(black, /^([BW]\+(\d+|R)|0)$/);
  assert.equal(black, white);
});

test("an analysis streams until the next command", async (context) => {
  const { send, ask } = start(context, "--dialect go --size 9 --start cross");
  const reports = [];
  let name;
  await send("kata-analyze B 2", ({ line }) => {
    if (line.startsWith("info ") && reports.push(line) === 2) name = ask("name");
  });
  assert.match(reports[0], /^info move [A-HJ]\d visits \d+ winrate [\d.]+ .* pv [A-HJ]\d/);
  assert.equal(await name, "tochki");
});

test("the tracker learns the move of genmove_analyze", async (context) => {
  const { tracker, ask } = start(context, "--dialect go --size 9 --start cross --visits 20");
  await ask("lz-genmove_analyze B 5");
  const moves = await ask("get_moves");
  assert.deepEqual(tracker.state.history.map(Command.toString), [`play ${moves}`]);
});

test("the default dialect passes through, with ids and fixed errors", async (context) => {
  const { send, ask } = start(context, "--size 9 --start cross --level 1");
  assert.match(await ask("genmove P1"), /^\d-\d$/);
  assert.deepEqual(await send("7 play P2 5-5"), { id: 7, content: "illegal move", error: true });
});
