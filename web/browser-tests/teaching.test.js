// Reasons, variations, replays and puzzles that are remembered, as a beginner meets them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PHONE, merels } from "./harness.js";
import { BOTH, site } from "./suite.js";

const test = site("--stones 4 --metric dtm", BOTH);
const six = site("--variant six");

const LOST = "a7 b6 d7 d6 g7xd6 d6 a4 f6xa4";
const SLIDING = "WW.B.B..B...B.W......W.. w 0 0";
const ON_PHONE = { viewport: PHONE, hasTouch: true, isMobile: true };

const query = (database, ...words) =>
  JSON.parse(merels("query", "--db", database, "--json", ...words));

async function assertInView(you, ...selectors) {
  for (const selector of selectors) {
    const { y, height } = await you.page.locator(selector).boundingBox();
    assert(y >= -1 && y + height <= PHONE.height, `${selector} is at ${y}`);
  }
}

test(
  "a first visit has the rules and an easy game, and a second does not",
  async (you) => {
    await you.open();
    assert.match(await you.text("#primer"), /Each side has 4 stones.*is a mill.*White wins/);
    assert.deepEqual([you.query("you"), you.query("level")], ["white", "easy"]);
    await you.click("#got-it");
    await you.open();
    assert.deepEqual([you.query("view"), await you.page.isVisible("#primer")], [null, false]);
    await you.click("#help");
    assert(await you.page.isVisible("#primer"));
  },
  { isNew: true },
);

test("a colour names the winner, whoever is to move", async (you) => {
  for (const moves of [LOST, `${LOST} a7-a1`]) {
    await you.open({ moves });
    const winner = (await you.text("h1")).split(" ")[0].toLowerCase();
    assert.equal(await you.count(`h1 .for-${winner}`), winner === "a" ? 0 : 1);
  }
  await you.open({ moves: "a7 b6 d7 d6 g7xd6 d6 a4" });
  assert.equal(await you.count(".badge.loss.for-white"), 1);
});

test("no mistake decides a game that its leader resigned", async (you) => {
  await you.open({ view: "review", moves: LOST, end: "black-resigned" });
  assert.match(await you.text("#panel"), /decides the game/);
  await you.open({ view: "review", moves: LOST, end: "white-resigned" });
  assert.doesNotMatch(await you.text("#panel"), /decid/);
});

test("a review gives the deciding mistake's reason and line, and replays it", async (you, database) => {
  const { why, refutation, better } = query(database, "--moves", LOST).mistake;
  await you.open({ view: "review", moves: LOST });
  assert.match(await you.text(".reason h2"), /^The deciding mistake: 4… f6xa4\?\?/);
  assert.equal(await you.text("#why"), why);
  await you.click("#shows-1");
  await you.press(...refutation.slice(1).map(() => "ArrowRight"));
  assert.deepEqual([you.query("tried"), you.query("moves")], [refutation.join(" "), LOST]);

  await you.click("#replay");
  assert.match(await you.text("h1"), /holds the draw/);
  await you.pick(better[0]);
  assert.equal(await you.text("h1"), "Solved");
  await you.click("#to-review");
  assert.equal(you.query("moves"), LOST);
});

test("exploring keeps the line that was left", async (you) => {
  await you.open({ moves: "d6 f4 b4", ply: 1 });
  await you.pick("a1");
  assert.equal(await you.text("#variations"), "1…f42.b4");
  await you.click("#variation-1-2");
  assert.deepEqual([you.query("moves"), await you.text("#variations")], ["d6 f4 b4", "1…a1"]);
});

six(
  "puzzles come by theme and stage, for both colours, never twice, and wait",
  async (you, database) => {
    await you.open({ view: "puzzles", kind: "win", theme: "double-threat", ending: "5-4" });
    const positions = new Set();
    for (let round = 0; round < 16; round++) {
      const position = you.query("position");
      assert.equal(position.match(/[WB]/g).length, 9);
      assert.equal(query(database, position).plan.motif, "double-threat");
      positions.add(position);
      await you.click("#next");
    }
    assert.equal(positions.size, 16);
    assert.equal(new Set([...positions].map((position) => position.split(" ")[1])).size, 2);

    const open = you.query("position");
    await you.click("#hint");
    assert.match(await you.points("stone, hint"), /^[a-e][1-5]$/);
    await you.click("#tab-stats", "#tab-puzzles");
    assert.equal(you.query("position"), open);

    await you.open({ view: "puzzles", kind: "win", difficulty: "medium", ending: "placing" });
    assert.match(await you.text("h1"), /only move that wins/);
    assert.match(await you.text("#verdict p"), /placing/);
  },
);

test(
  "on a phone the board and the message stay in view together",
  async (you) => {
    await you.open({ moves: "a7 b6" });
    await you.click("#line-3");
    await assertInView(you, "#board", "h1");

    await you.open({ view: "puzzles" });
    await you.click("#solution");
    assert.match(await you.text("h1"), /The move was/);
    await assertInView(you, "#board", "h1");

    await you.open({ view: "play", you: "white", moves: "a7 b6" });
    await you.click("#resign");
    await assertInView(you, "#board", "h1");
  },
  ON_PHONE,
);

six(
  "and so they do when the connection is lost",
  async (you) => {
    await you.open();
    await you.page.route("**/page/view*", (route) => route.abort());
    await you.pick("d2");
    await assertInView(you, "#board", "#retry");
  },
  ON_PHONE,
);

test("a lost script is named, with a way to try again", async (you) => {
  await you.page.route("**/page/board.js", (route) => route.abort());
  await you.page.goto(you.url);
  await you.page.waitForSelector("text=The page did not load");
  await you.page.unrouteAll();
  await you.click("text=Try again");
  assert(await you.page.isVisible("#board"));
});

test("Space plays the best move after a link, and on a point", async (you, database) => {
  await you.open({ view: "stats" });
  await you.click("#longest a");
  await you.press("Space");
  assert.equal(you.query("moves"), query(database, you.query("position")).moves[0].move);

  await you.open({ moves: "a7 b6" });
  await you.page.focus("#point-a1");
  await you.press("Space");
  assert.equal(you.query("moves"), `a7 b6 ${query(database, "--moves", "a7 b6").moves[0].move}`);
});

six("a drag that comes before the answer counts, and a late answer moves nothing", async (you) => {
  const slow = async (route) => {
    await new Promise((resolve) => setTimeout(resolve, 400));
    await route.continue();
  };
  await you.open({ position: "WW.W..BB.W..B.B. w 0 0" });
  await you.page.route("**/page/view*", slow);
  await you.page.dragAndDrop("#point-c5", "#point-e5");
  await you.page.dragAndDrop("#point-a3", "#point-a1");
  await you.page.waitForSelector("#played-2");
  await you.page.waitForSelector('body[aria-busy="false"]');
  const names = () => you.page.locator(".move b").allTextContents();
  const early = await names();
  await you.settle();
  assert.deepEqual([you.query("moves"), await names()], ["c5-e5 a3-a1", early]);
});

test("what is pasted into Set up's field takes the place of its text", async (you) => {
  const pasted = {
    "********/O*@*****/******** w p p 1 3 1 3": "d6 f4",
    [`[FEN "${SLIDING}"]`]: "a7 d7 b6 f6 e5 e4 g4 a1",
    "1. a1 g1\n2. d2": "d2 a1 g1",
  };
  await you.open({ view: "setup" });
  for (const [text, stones] of Object.entries(pasted)) {
    await you.paste(text, "#position-text");
    await you.settle();
    assert.equal(await you.points("stone"), stones);
  }
});

test("a mill that is half made is swapped, copied and saved as it stands", async (you) => {
  await you.open({ moves: "a7 b6 d7 f4" });
  await you.pick("g7");
  assert.equal(await you.text("#position"), "WWWB.........B.......... w 1 2 x");
  assert.match(readFileSync(await you.download("#diagram"), "utf8"), /White to remove a stone/);
  await you.click("#swap");
  assert.equal(await you.points("black stone"), "a7 d7 g7");
});

test("a saved game has its day and the levels that played, and a game that was left waits", async (you) => {
  await you.open({ view: "play", you: "white", level: "easy" });
  await you.click(".move");
  await you.page.selectOption("#level", "hard");
  await you.settle();
  const [file] = await Promise.all([you.page.waitForEvent("download"), you.click("#save")]);
  assert.match(file.suggestedFilename(), /^merels-\d{4}-\d\d-\d\d-white-vs-easy\.pgn$/);
  assert.match(
    readFileSync(await file.path(), "utf8"),
    /^\[Date "\d{4}\.\d\d\.\d\d"][^]*"Merels \(easy\)"/,
  );
  await you.click(".move");
  assert.match(readFileSync(await you.download("#save"), "utf8"), /"Merels \(easy, then hard\)"/);

  const moves = you.query("moves");
  await you.click("#tab-explore", "#play-on", "#to-waiting");
  assert.deepEqual([you.query("moves"), you.query("you")], [moves, "white"]);
});

test("a long list stays where it was, names each bad game, and is summed up", async (you) => {
  const game = (round) =>
    `[White "Ann"]\n[Black "Bo ${round}"]\n\n${round % 2 ? LOST : "d6 d6"} *\n\n`;
  await you.open({ view: "review" });
  await you.drop({ "club.pgn": Array.from({ length: 60 }, (_, round) => game(round)).join("") });
  await you.page.waitForSelector("#games");
  assert.equal(await you.count("#bad-games p"), 30);
  assert.match(await you.text("#game-25"), /Game 50,/);
  await you.page.locator("#game-25").scrollIntoViewIfNeeded();
  const top = () => you.page.locator("#games").evaluate((list) => list.scrollTop);
  const before = await top();
  await you.click("#game-25", "#to-games");
  assert.deepEqual([await top(), before > 0], [before, true]);

  await you.click("#sum-up");
  assert.match(await you.text("#summary"), /^30 mistakes in 240 moves of 30 games/);
  assert.match(await you.text("#panel"), /went wrong in 30 games/);
});
