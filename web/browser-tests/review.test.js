// Reviews say what the command says, and lose nothing that was handed in.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { merels, scratch } from "./harness.js";
import { BOTH, site } from "./suite.js";

const test = site("--stones 4 --metric dtm", BOTH);

const GAME = "a7 b6 d7 d6 g7xd6 d6 a4 f6xa4";

/** White wins at once in the first position, which is also the last. */
const START = '[FEN "WW.B.B...W.........B.... w 0 0"]';
const REPEATING = "a4-b4 d2-d1 b4-a4 d1-d2 ".repeat(2);

async function assertAsCommand(you, database, record) {
  const file = join(scratch(), "game.pgn");
  writeFileSync(file, record);
  const { verdict, notices } = JSON.parse(merels("review", "--db", database, "--json", file));
  const lines = merels("review", "--db", database, file).matchAll(/^ +\d+\.+ +(\S+)/gm);
  assert.equal(await you.text("h1"), verdict);
  assert.deepEqual(
    await you.page.locator("#played button").allTextContents(),
    [...lines].map(([, move]) => move),
  );
  for (const { text } of notices) assert((await you.text("#panel")).includes(text), text);
}

async function pasteGame(you, record) {
  await you.open();
  await you.paste(record);
  await you.page.waitForSelector("#graph");
  await you.settle();
}

for (const [result, words] of [
  ["1-0", /White wins/],
  ["1/2-1/2", /drawn/],
  ["*", /drawn/],
]) {
  test(`a game that repeats and is recorded as ${result} gets the command's review`, async (you, database) => {
    const record = `${START}\n[Result "${result}"]\n\n${REPEATING}${result}\n`;
    await pasteGame(you, record);
    assert.match(await you.text("h1"), words);
    assert.match(await you.text("#played"), /\?\?/);
    await assertAsCommand(you, database, record);
    await you.click("#undo", "#tab-explore", "#tab-review", "#last");
    await you.page.reload();
    await you.settle();
    await assertAsCommand(you, database, record);
  });
}

test("a record whose rules are assumed gets the command's notice", async (you, database) => {
  const record = `[Variant "Custom"]\n\n${GAME} *\n`;
  await pasteGame(you, record);
  assert.match(await you.text("#panel"), /"Custom"/);
  await assertAsCommand(you, database, record);
});

test("moves that are tried leave the reviewed game whole", async (you) => {
  await you.open({ view: "review", moves: GAME, ply: 2 });
  const played = await you.text("#played");
  await you.pick("a1 g1 d1");
  await you.click("#undo", "#tab-review");
  assert.equal(await you.points("stone"), "a7 b6 a1 g1");
  assert.equal(await you.text("#tried"), "2.a1g1");
  assert.equal(await you.text("#played"), played);
  await you.click("#played-2");
  assert.equal(await you.points("stone"), "a7 b6");
  await you.pick("a1");
  await you.click("#to-game", "#last");
  assert.deepEqual([you.query("moves"), you.query("tried")], [GAME, null]);
});

test("what is pasted takes away no list, no open game and no typed text", async (you) => {
  const titles = () => you.page.locator("#games button").allTextContents();
  await you.open({ view: "review" });
  await you.paste("1. d6 f4 *\n\n1. a7 b6 *\n");
  await you.page.waitForSelector("#games");
  const listed = await titles();
  await you.page.fill("#record", "1. a1 g1 2.");
  await you.paste("see you at eight");
  await you.page.waitForSelector("[role=alert]");
  assert.deepEqual(await titles(), listed);
  assert.equal(await you.page.inputValue("#record"), "1. a1 g1 2.");

  await you.click("#game-2");
  await you.paste("see you at eight");
  await you.page.waitForSelector("[role=alert]");
  assert.equal(you.query("moves"), "a7 b6");
  await you.click("#undo");
  assert.equal(await you.count("[role=alert]"), 0);

  await you.paste(GAME);
  await you.page.waitForSelector("#played-8");
  await you.click("#to-games");
  assert.deepEqual((await titles()).slice(1), listed);
  await you.click("#clear-games");
  assert.deepEqual(await titles(), []);
});
