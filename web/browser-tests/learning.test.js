// Playing and puzzles, from each kind of database that can play.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { merels } from "./harness.js";
import { BOTH, site } from "./suite.js";

const mates = site("--stones 4 --metric dtm", BOTH);
const conversions = site("--stones 5 --ultra");
const pocket = site("--stones 4 --pocket", BOTH);

const WON = "WW.B.B...W.........B.... w 0 0";

const query = (database, ...words) =>
  JSON.parse(merels("query", "--db", database, "--json", ...words));

/** Makes a move on the board, by its name. */
const make = (you, move) => you.pick(move.split(/[-x]/).join(" "));

for (const [kind, test] of Object.entries({ mates, pocket })) {
  test(`${kind}: a game has a hint with the values hidden, is saved, and leads to its review`, async (you, database) => {
    await you.open({ view: "play", position: WON });
    await you.page.selectOption("#level", "hard");
    await you.settle();
    await you.click("#hide", "#play-white", "#hint");
    assert.match(await you.text("#advice"), /^White wins.*Best: a4-g7x/);
    assert.equal(await you.count(".badge"), 0);
    await make(you, "a4-g7xd2");
    assert.match(await you.text("h1"), /White has won/);
    const review = JSON.parse(
      merels("review", "--db", database, "--json", await you.download("#save")),
    );
    assert.deepEqual(
      [review.result, review.tags.Black, review.start],
      ["1-0", "Merels (hard)", WON],
    );
    await you.click("#to-review");
    assert.equal(await you.count("#graph"), 1);
  });
}

for (const [kind, test] of Object.entries({ mates, conversions, pocket })) {
  test(`${kind}: a win in N takes N moves against the best defence, and has a link`, async (you) => {
    await you.open({ view: "puzzles", kind: "win", difficulty: "medium" });
    const [link, task] = [you.page.url(), await you.text("h1")];
    const moves = Number(task.match(/wins.* in ([34]) moves$/)[1]);
    assert.equal(await you.count(".badge"), 0);
    assert.match(readFileSync(await you.download("#diagram"), "utf8"), /^<svg[^]*to move/);
    for (let made = 0; made < moves; made++) {
      assert.equal(await you.text("h1"), task);
      await you.click("#solution");
    }
    assert.match(await you.text("h1"), /^The move was /);
    assert.equal(await you.count("#standing.win"), 0);
    await you.page.goto(link);
    await you.settle();
    assert.equal(await you.text("h1"), task);
  });

  test(`${kind}: a wrong try is refuted, and the only move solves`, async (you, database) => {
    await you.open();
    await you.click("#tab-puzzles");
    assert.match(await you.text("h1"), /only move that holds the draw/);
    const [only, wrong] = query(database, you.query("position")).moves;
    assert.deepEqual([only.value, wrong.value], ["draw", "loss"]);
    await make(you, wrong.move);
    assert.match(await you.text("#standing"), new RegExp(`^${wrong.move} loses`));
    const line = query(database, you.query("position"), "--moves", wrong.move).plan.line;
    assert.deepEqual(
      [you.query("moves"), you.query("ply")],
      [[wrong.move, ...line].join(" "), "2"],
    );
    await you.click("#retry-move");
    await make(you, only.move);
    assert.match(await you.text("#standing"), /Solved/);
    assert.equal(await you.count("#played button"), 2);
  });
}

mates("a win that takes too long is a wrong try", async (you, database) => {
  const position = "W..B....W.W.........B.B. w 0 0";
  const { moves } = query(database, position);
  const slow = moves.find(({ value, dtm }) => value === "win" && dtm > moves[0].dtm);
  await you.open({
    view: "puzzles",
    kind: "win",
    position,
    moves: slow.move,
  });
  assert.match(await you.text("#standing"), /takes too long/);
});

conversions(
  "ranked draws show in the verdict, on the board and in the list",
  async (you, database) => {
    const moves = "a7 b6 d7 d6";
    const answer = query(database, "--moves", moves);
    const ranked = answer.moves.filter((move) => move.draw_rank);
    assert(ranked.length > 0);
    await you.open({ moves });
    assert.equal(await you.text("h1"), answer.verdict);
    assert.equal(await you.count('.move[aria-label*="of rank"]'), ranked.length);
    assert.match(await you.text("#board"), /[+−]\d/);
  },
);
