import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { merels, scratch } from "./harness.js";
import { BOTH, site } from "./suite.js";

const test = site("--stones 4 --metric dtm", BOTH);

const NAME = "<img src=x onerror=alert(1)> Zoë";
const RECORD = `[White "${NAME}"]\n[Black "Bo"]\n\n1. a7 b6 2. d7 d6 3. g7xd6 d6 4. a4 f6xa4 *\n`;

test("a pasted record is reviewed, and its names stay text", async (you, database) => {
  await you.open();
  await you.click("#tab-review");
  await you.page.fill("#record", RECORD);
  await you.page.click("#review");
  await you.page.waitForSelector("#graph");
  assert.equal(await you.text("#panel h2:has(+ #graph)"), `${NAME} – Bo`);
  assert.equal(await you.count("main img"), 0);

  const file = join(scratch(), "game.pgn");
  writeFileSync(file, RECORD);
  const { mistakes } = JSON.parse(merels("review", "--db", database, "--json", file));
  assert(mistakes.length > 0);
  assert.equal(await you.count("#mistakes button"), mistakes.length);
  assert.equal(await you.count("#graph circle"), mistakes.length);

  const [{ ply, better, before }] = mistakes;
  await you.click(`#mistake-${ply}`);
  assert.equal(you.query("ply"), String(ply - 1));
  assert.equal(await you.count(`.move.${before}`), better.length);
  await you.press("ArrowRight");
  assert.equal(await you.count("#played .mistake[aria-current]"), 1);
  await you.page.click("#graph", { position: { x: 20, y: 50 } });
  await you.settle();
  assert.equal(await you.points("stone"), "");
  assert.equal(await you.text("#panel h2:has(+ #graph)"), `${NAME} – Bo`);
});

test("a pasted position opens on the board", async (you) => {
  await you.open({ view: "stats" });
  await you.paste("....W........B.......... w 3 3");
  assert.equal(await you.text("#position"), "....W........B.......... w 3 3");
});

test("a record pasted on the board that has a slip can be mended", async (you) => {
  await you.open();
  await you.paste("1. d6 f4 2. d6");
  assert.match(await you.text("[role=alert]"), /d6/);
  assert.equal(await you.page.inputValue("#record"), "1. d6 f4 2. d6");
});

test("a dropped UTF-16 file lists its games, bad ones too", async (you) => {
  await you.open();
  const file = `\ufeff${RECORD}\n[White "Al"]\n\n1. d6 d6 *\n`;
  await you.drop({ "games.txt": Buffer.from(file, "utf16le") });
  assert.match(await you.text("#game-1"), /Zoë – BoGame 1, 4 moves/);
  assert.match(await you.text("[role=alert]"), /d6/);
  await you.click("#game-1");
  assert.equal(await you.count("#played button"), 8);
});

test("a file beyond the limit is refused by its size", async (you) => {
  await you.open({ view: "review" });
  const buffer = Buffer.alloc(4 * 2 ** 20 + 1, "\n");
  await you.page.setInputFiles("#file", { name: "all.txt", mimeType: "text/plain", buffer });
  assert.match(await you.text("[role=alert]"), /4 MiB/);
});

test("the database replies, hides its values and takes back both moves", async (you) => {
  await you.open({ view: "play" });
  await you.click("#hide", "#play-white");
  await you.pick("d6");
  await you.page.waitForSelector("#played-2");
  await you.click("#tab-play");
  assert.equal(await you.text("h1"), "Your move");
  assert.equal(await you.count(".badge, :is(h1, #panel) .value-icon, #best"), 0);
  assert.equal(await you.points("draw"), "");

  await you.click("#hide");
  assert.equal(await you.count(".badge"), 22);
  assert.equal(await you.count("#hide:focus"), 0);
  await you.click("#undo");
  assert.equal(await you.points("stone"), "");
});

test("the database wins a won game in the plies that it announced", async (you, database) => {
  const { subspaces } = JSON.parse(merels("stats", "--db", database, "--json"));
  const { dtm } = subspaces.find((each) => each.mover === 3 && each.other === 3);
  await you.open({ position: dtm.longest_loss.position });
  const left = 4;
  for (let ply = dtm.longest_loss.distance; ply > left; ply--) await you.press("Space");
  assert.equal(await you.text("h1"), `Black wins in ${left / 2} moves`);

  await you.click("#tab-play", "#play-white");
  for (const ply of [2, 0]) {
    await you.press("Space");
    await you.page.waitForSelector(`#played-${dtm.longest_loss.distance - ply}`);
  }
  assert.match(await you.text("h1"), /Black has won/);
});

test("a third repetition ends a game", async (you) => {
  const position = "W..B.B......W.......B.W. w 0 0";
  const moves = "a7-g7 b6-b4 g7-a7 b4-b6 ".repeat(2);
  await you.open({ view: "play", you: "white", position, moves });
  assert.match(await you.text("h1"), /third repetition/);
  assert.equal(await you.count(".move"), 0);
});

test("the statistics lead to the longest wins", async (you) => {
  await you.open({ view: "stats" });
  assert.equal(await you.count("#heat button"), 4);
  await you.click("#cell-3-3");
  const figures = await you.page.locator("#figures dd").allTextContents();
  const boards = figures.reduce((sum, figure) => sum + Number(figure.replaceAll(",", "")), 0);
  // Three of 24 points, and then three of the other 21.
  assert.equal(boards, 2024 * 1330);
  assert((await you.count("#histogram rect")) > 10);

  const longest = await you.text("#longest b");
  await you.click("#longest a");
  assert.equal(await you.text("h1"), `White wins in ${(parseInt(longest) + 1) / 2} moves`);
  await you.back();
  await you.page.selectOption("#stats-hands", "4 and 4");
  assert.equal(await you.count("#heat button"), 1);
});
