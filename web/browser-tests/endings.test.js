// How a game ends off the board, and that no draw rule takes a win away.

import assert from "node:assert/strict";
import { merels } from "./harness.js";
import { BOTH, site } from "./suite.js";

const test = site("--stones 4 --metric dtm", BOTH);

const DRAWN = "WWWBB....W.........B.... w 0 0";

/** White wins, and fastest by d3-c4. After these moves that would be a third repetition. */
const CIRCLING = {
  position: "...........W.BWW.B....B. b 0 0",
  moves: "e3-c5 c4-d3 c5-e3 d3-c4 e3-c5 c4-d3 c5-e3",
};

const savedResult = async (you, database) =>
  JSON.parse(merels("review", "--db", database, "--json", await you.download("#save"))).result;

test("a resignation is in the address, the record and the review, and can be undone", async (you, database) => {
  await you.open({ view: "play", you: "black", moves: "d6" });
  await you.click("#resign");
  await you.page.reload();
  await you.settle();
  assert.match(await you.text("h1"), /White has won: Black has resigned/);
  assert.equal(await you.count(".move, #resign"), 0);
  assert.equal(await savedResult(you, database), "1-0");
  for (const link of ["#to-review", "#tab-review"]) {
    await you.click(link);
    assert.match(await you.text("#panel"), /Recorded result: 1-0/);
    await you.click("#tab-play");
  }
  await you.click("#undo");
  assert.deepEqual([you.query("moves"), you.query("end")], ["d6", null]);
  assert.equal(await you.count(".move"), 23);
});

test("the opponent accepts a draw that it cannot better, and declines one in a won game", async (you, database) => {
  await you.open({ view: "play", you: "white", position: DRAWN });
  assert.equal(await you.count("#draw-offer"), 0);
  await you.click("#offer-draw");
  assert.match(await you.text("h1"), /drawn.*agreed/);
  assert.equal(you.query("end"), "agreed");

  await you.open({ view: "play", you: "white", moves: "d6 f4" });
  await you.click("#offer-draw");
  assert.equal(await savedResult(you, database), "1/2-1/2");

  await you.open({ view: "play", you: "black", position: CIRCLING.position });
  await you.click("#offer-draw");
  assert.equal(await you.text("#draw-offer"), "White declines the draw.");
  assert.equal(you.query("end"), null);
});

test("the opponent offers a draw when a drawn game has stood still", async (you) => {
  await you.open({ view: "play", you: "white", position: `${DRAWN} 60` });
  assert.equal(await you.text("#draw-offer"), "Black offers a draw.");
  await you.click("#accept-draw");
  assert.match(await you.text("h1"), /drawn.*agreed/);
});

test("a win is played out past 100 plies without a removal", async (you) => {
  await you.open({ view: "play", you: "black", position: `${CIRCLING.position} 99` });
  for (let turns = 0; turns < 10 && (await you.count(".move")); turns++) await you.press("Space");
  assert.match(await you.text("h1"), /White has won/);
});

test("what is offered as best does not give up a win by repetition", async (you, database) => {
  const { position } = JSON.parse(
    merels("query", "--db", database, "--json", CIRCLING.position, "--moves", CIRCLING.moves),
  );
  assert.equal(JSON.parse(merels("query", "--db", database, "--json", position)).line[0], "d3-c4");

  await you.open({ view: "play", you: "white", ...CIRCLING });
  await you.click("#hint");
  const played = (await you.text("#advice")).split("Best: ")[1].split(" ");
  assert(!played.includes("d3-c4"));
  for (const view of ["play", "explore", "review"]) {
    await you.open({ view, you: "white", ...CIRCLING });
    const offered = await you.text(".move b");
    assert(played.includes(offered), `${offered} in ${view}`);
    if (view === "explore") assert.equal(await you.text("#line-1"), offered);
    await you.click("#best");
    assert.equal(await you.text(view === "review" ? "#tried-1" : "#played-8"), offered);
    assert.match(await you.text("h1"), /White wins/);
  }
});
