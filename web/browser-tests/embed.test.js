// A board in someone else's page.

import assert from "node:assert/strict";
import { SETTLED } from "./harness.js";
import { BOTH, site } from "./suite.js";

const test = site("--stones 4 --metric dtm", BOTH);

const WON = "WW.B.B...W.........B.... w 0 0";

/** Opens an address in a small frame of another page, and checks that all fits and no value shows. */
async function framed(you, query) {
  const source = `${you.url}?${new URLSearchParams(query)}`.replaceAll("&", "&amp;");
  const body = `<iframe src="${source}" width="260" height="340"></iframe>`;
  await you.page.route(`${you.url}blog`, (route) =>
    route.fulfill({ contentType: "text/html", body }),
  );
  await you.page.goto(`${you.url}blog`);
  const frame = await (await you.page.waitForSelector("iframe")).contentFrame();
  await frame.waitForSelector(SETTLED);
  const size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]";
  assert.deepEqual(await frame.evaluate(size), [260, 340]);
  assert.doesNotMatch((await frame.innerText("body")) + (await frame.title()), /win|draw|los[es]/i);
  assert.equal(await frame.locator(".badge, .value-icon:visible").count(), 0);
  const click = async (selector) => {
    await frame.click(selector);
    await frame.waitForSelector(SETTLED);
  };
  return { frame, click, stones: () => frame.locator(".stone").count() };
}

test("a diagram, a game and a puzzle fit a small frame and give nothing away", async (you) => {
  const diagram = await framed(you, { embed: "diagram", position: WON });
  assert.deepEqual(
    [await diagram.frame.innerText("h1"), await diagram.stones()],
    ["White to move", 6],
  );

  const game = await framed(you, { embed: "game", moves: "d6 f4 b4" });
  const entries = await you.page.evaluate("history.length");
  assert.equal(await game.stones(), 0);
  await game.click("#redo");
  assert.equal(await game.stones(), 1);
  await game.click("#last");
  assert.deepEqual([await game.stones(), await you.page.evaluate("history.length")], [3, entries]);

  const puzzle = await framed(you, { embed: "puzzle", position: WON });
  for (const point of ["a4", "g7", "d2"]) await puzzle.click(`#point-${point}`);
  assert.equal(await puzzle.frame.innerText("h1"), "Solved");
  assert.equal(
    await puzzle.frame
      .evaluate("Object.keys(localStorage).join()")
      .then((keys) => keys.includes("puzzles")),
    false,
  );
});
