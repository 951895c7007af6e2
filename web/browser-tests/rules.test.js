import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { merels } from "./harness.js";
import { BOTH, site } from "./suite.js";

const lasker = site("--variant lasker --stones 4", BOTH);
const morabaraba = site("--variant morabaraba --up-to 3-3", BOTH);
const achi = site("--variant achi --metric dtm", BOTH);
const five = site("--variant five", BOTH);
const banned = site("--variant sanmill-morabaraba --up-to 3-3");
const perMill = site("--removals per-mill --up-to 3-3");
const limited = site("--stones 3 --no-capture-limit 2");
const handicap = site("--stones 3-4");
const valuesOnly = site("--stones 3 --metric wdl", BOTH);
const partly = site("--stones 4 --up-to 3-3");
const damaged = site("--stones 3 --up-to 3-3");

const THREE_EACH = "W..B.B......W.......B.W. w 0 0";

lasker("in Lasker Morris a turn places or slides", async (you) => {
  await you.open({ moves: "a7 b6" });
  assert.match(await you.text("#verdict p"), /placing or sliding/);
  assert.equal(await you.count(".badge"), 22 + 2);
  await you.pick("a7 d7 d6");
  assert.equal(you.query("moves"), "a7 b6 a7-d7 d6");
  assert.match(await you.text("#hand-white"), /3 in hand/);
});

morabaraba("Morabaraba has twelve stones, and diagonals that make mills", async (you) => {
  await you.open();
  assert.equal(await you.count("#board .line"), 40);
  assert.equal(await you.count("#hand-black .held"), 12);
  await you.pick("a7 d2 b6 f4 c5");
  assert.equal(await you.points("can be removed"), "f4 d2");
});

achi("Achi is played on nine points, and the first line wins", async (you) => {
  await you.open();
  assert.equal(await you.count("#board button"), 9);
  assert.equal(await you.count("#board .line"), 16);
  assert.match(await you.text("h1"), /White wins in 6 moves/);
  await you.pick("a1 a3 b1 b3 c1");
  assert.match(await you.text("h1"), /three in a row/);
  await you.click("#tab-setup");
  await you.pick("c1");
  assert.match(you.query("position"), /^BB\.\.\.\.WW\. /);
});

five("Five Men's Morris draws its spokes, and has puzzles and statistics", async (you) => {
  await you.open();
  assert.equal(await you.count("#board .line"), 20);
  assert.equal(await you.text("#numbers"), "1–16");
  await you.pick("a5 b4 c5 c4 e5");
  assert.equal(await you.points("can be removed"), "b4 c4");
  await you.click("#tab-puzzles");
  assert.match(await you.text("h1"), /only move/);
  await you.click("#tab-stats");
  assert.equal(await you.count("#heat button"), 9);
});

banned("a ban is shown, and its move cannot be made", async (you) => {
  await you.open({ position: "...........BWWWBB..B.WW. w 0 0", moves: "g4-g1xc4 d2-b2" });
  assert.match(await you.text("#verdict p"), /White may not play g1-g4 next/);
  await you.drag("g1", "g4");
  assert.equal(you.query("moves"), "g4-g1xc4 d2-b2");
});

perMill("two mills remove two stones, each by the usual rule", async (you) => {
  await you.open({ position: ".WW......W.......BBBBW.. w 5 5" });
  await you.pick("a7");
  assert.equal(await you.points("can be removed"), "e3");
  await you.pick("e3");
  assert.equal(await you.points("can be removed"), "b2 d2 f2");
  await you.pick("d2");
  assert.equal(you.query("moves"), "a7xd2xe3");
});

limited("the no-capture limit is counted, and draws", async (you) => {
  await you.open({ position: THREE_EACH });
  await you.pick("a7 g7");
  assert.match(await you.text("#verdict p"), /1 of 2 turns without a removal/);
  await you.pick("b6 b4");
  assert.match(await you.text("h1"), /drawn: 2 turns/);
});

handicap("with a handicap White moves while Black still places", async (you) => {
  await you.open();
  assert.equal(await you.count("#hand-white .pile i"), 3);
  assert.equal(await you.count("#hand-black .held"), 4);
  assert.equal(await you.count("#swap"), 0);
  await you.pick("a7 b6 g7 f6 a1 b2");
  assert.match(await you.text("#verdict p"), /flying/);
  await you.pick("a1 g1 d2");
  assert.equal(you.query("moves"), "a7 b6 g7 f6 a1 b2 a1-g1 d2");
});

valuesOnly("values alone explore, but ask for distances to play", async (you) => {
  await you.open();
  assert.equal(await you.count(".badge"), 24);
  assert.equal(await you.count("#line"), 0);
  assert.match(await you.text("#panel"), /round in circles/);
  await you.click("#tab-play");
  assert(await you.page.isDisabled("#play-white"));
  assert.match(await you.text("[role=alert] code"), /^merels solve/);
  await you.click("#tab-puzzles");
  assert.match(await you.text("[role=alert] code"), /^merels solve/);
  await you.click("#tab-stats");
  assert.equal(await you.count("#histogram, #longest"), 0);
  assert.equal(await you.count("#heat button"), 1);
});

partly("a missing table shows the command that solves it", async (you) => {
  await you.open({ position: "WW.B.B........W....B...W w 0 0" });
  assert.match(await you.text("h1"), /not solved/);
  const [program, ...words] = (await you.text("[role=alert] code")).split(" ");
  assert.equal(program, "merels");
  merels(...words);
  for (let tries = 0; tries < 50 && (await you.count("[role=alert]")); tries++) {
    await you.page.waitForTimeout(200);
    await you.click("#tab-explore");
  }
  assert.match(await you.text("h1"), /White wins/);
});

damaged("a lost table is named, and the board stays", async (you, database) => {
  rmSync(join(database, "3-3-0-0.wdl"));
  await you.open({ position: THREE_EACH });
  assert.match(await you.text("[role=alert]"), /3-3-0-0/);
  assert.equal(await you.points("white stone"), "a7 e4 d1");
});
