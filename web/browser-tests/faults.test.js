// What players do that a page does not expect: haste, keys, second thoughts and small screens.

import assert from "node:assert/strict";
import axe from "axe-core";
import { PHONE, merels } from "./harness.js";
import { site } from "./suite.js";

const test = site("--stones 4 --metric dtm");
const standard = site("--up-to 3-3");

const BEFORE_MILL = "a7 b6 d7 f4";
const GAME = "a7 b6 d7 d6 g7xd6 d6 a4 f6xa4";
const WON = "WW.B.B...W.........B.... w 0 0";
const TOUCH = { viewport: PHONE, hasTouch: true, isMobile: true };

/** Holds back a route's answers until the function that this gives is called. */
async function holdBack(you, name) {
  let release;
  const gate = new Promise((resolve) => (release = resolve));
  await you.page.route(`**/page/${name}?*`, async (route) => {
    await gate;
    // The page may have cancelled the request by now.
    await route.continue().catch(() => {});
  });
  return release;
}

test("Space plays the position's best move, whichever stone is selected", async (you) => {
  await you.open({ position: WON });
  await you.pick("d7");
  await you.press("Space");
  assert.match(you.query("moves"), /^a4-g7x/);
});

test("each hasty click or key counts once", async (you) => {
  await you.open();
  const release = await holdBack(you, "view");
  for (const point of ["d6", "f4", "b4"]) await you.page.click(`#point-${point}`);
  await you.page.keyboard.press("u");
  await you.page.click("#point-a1");
  release();
  await you.settle();
  assert.equal(you.query("moves"), "d6 f4 a1");

  // The second click of a double click comes when the next position has been drawn.
  await you.click(".move");
  await you.page.hover(".move");
  await you.page.mouse.down({ clickCount: 2 });
  await you.page.mouse.up({ clickCount: 2 });
  await you.settle();
  assert.equal(you.query("moves").split(" ").length, 4);
});

test("the page goes on while the browser refuses history entries, as Safari does", async (you) => {
  await you.open({ moves: "d6" });
  await you.page.evaluate(() => {
    history.pushState = history.replaceState = () => {
      throw new DOMException("Attempt to use history too often", "SecurityError");
    };
  });
  await you.pick("f4 b4 a1");
  await you.press("u");
  assert.equal(await you.points("stone"), "d6 b4 f4");
  assert.equal(you.query("moves"), "d6");

  await you.page.evaluate("delete history.pushState, delete history.replaceState");
  await you.page.waitForURL(/moves=d6\+f4\+b4\+a1&ply=3/);
  await you.back();
  assert.equal(await you.points("stone"), "d6");
});

test("a button that loses its use does not hand Space to the board", async (you) => {
  await you.open({ moves: "d6" });
  await you.page.focus("#undo");
  await you.press("Space", "Space", "Space");
  assert.equal(await you.points("stone"), "");
  await you.page.focus("#move-d6");
  await you.press("Space", "Space");
  assert.equal(await you.points("stone"), "d6");
  await you.click("#position");
  await you.press("Space");
  assert.equal(await you.count(".stone"), 2);
});

test("during a removal the line is that of the mill", async (you, database) => {
  const moves = "a7 b6 d7 d6";
  await you.open({ moves });
  await you.pick("g7");
  const [mill, ...rest] = await you.page.locator("#line button").allTextContents();
  assert.match(mill, /^g7x/);
  const { line } = JSON.parse(
    merels("query", "--db", database, "--json", "--moves", `${moves} ${mill}`),
  );
  assert.deepEqual(rest, line);
});

test("a lost game that repetition draws is shown as drawn", async (you) => {
  const position = "WW.B.B...W.........B.... w 0 0";
  const moves = "a4-b4 d2-d1 b4-a4 d1-d2 ".repeat(2);
  for (const view of ["play", "review"]) {
    await you.open({ view, you: "black", position, moves });
    assert.match(await you.text("h1"), /drawn.*third repetition/);
    assert.equal(await you.count("h1 .value-icon, .badge"), 0);
  }
  await you.open({ view: "play", you: "white", position, moves: "a4-b4 d2-d1 b4-a4 d1-d2" });
  assert.match(await you.text(".caution"), /twice/);
});

test("undo before the reply takes back one move", async (you) => {
  await you.open({ view: "play", you: "white", moves: "d6 f4" });
  const release = await holdBack(you, "reply");
  await Promise.all([you.page.waitForRequest("**/page/reply?*"), you.page.click("#point-b4")]);
  await you.page.click("#undo");
  release();
  // The page is not settled until the wait for the reply has ended.
  await you.settle();
  assert.equal(you.query("moves"), "d6 f4");
});

test("a game waits for its player, and is not given up unasked", async (you) => {
  const game = { view: "play", you: "white", hide: "1", level: "easy", moves: "d6 f4" };
  const isAsLeft = () => Object.entries(game).every(([name, value]) => you.query(name) === value);
  await you.open(game);
  await you.click("#tab-stats", "#tab-explore", "#move-a1", "#tab-play");
  assert(isAsLeft());

  const questions = [];
  you.page.on("dialog", (dialog) =>
    questions.push(dialog.message()) > 2 ? dialog.accept() : dialog.dismiss(),
  );
  await you.click("#new-game");
  await you.paste("anything");
  assert(questions.length === 2 && isAsLeft());
  await you.paste("anything");
  await you.page.waitForSelector("#record");
  await you.click("#tab-play");
  assert(isAsLeft());
  await you.click("#new-game", "#tab-stats", "#tab-play");
  assert.equal(await you.text("#panel h2"), "Choose your side");
});

test("a link to another game leaves the one that is under way", async (you) => {
  const underPlay = async () => {
    await you.click("#tab-stats", "#tab-play");
    return you.query("moves");
  };
  await you.open({ view: "play", you: "white", moves: "d6 f4" });
  await you.pick("b4");
  const own = you.query("moves");
  for (const link of [
    { you: "black", moves: "a7" },
    { you: "white", moves: "d6 f4" },
    { you: "white", position: WON, moves: "a4-g7xd2" },
  ]) {
    await you.open({ view: "play", ...link });
    assert.equal(you.query("moves"), link.moves);
    assert.equal(await underPlay(), own);
  }

  await you.open({ view: "play", you: "black", moves: "a7" });
  await you.pick("g1");
  await you.click("#to-waiting");
  assert.equal(you.query("moves"), own);
  await you.click("#undo");
  await you.back();
  assert.equal(await you.count("#to-waiting"), 0);

  await you.open({ view: "play", you: "black", moves: "a7" });
  await you.click("#keep-this");
  assert.equal(await underPlay(), "a7");
});

test("the plies on a position's clock count on in a game", async (you) => {
  await you.open({ view: "setup", position: "WW.B.B..B...B.W......W.. w 0 0 40" });
  await you.click("#open", "#play-on", "#play-white");
  await you.pick("a1 d1");
  assert.match(await you.text("#verdict p"), /42 turns without a removal/);
});

test("several files give one list, which outlasts Back and a reload", async (you) => {
  await you.open();
  await you.drop({
    "one.txt": `${GAME}\n`,
    "two.txt": "1. d6 f4 *\n\n1. d6 d6 *\n\n1. a7 b6 2. d7 f4 3. g7 *\n",
  });
  const titles = () => you.page.locator("#games button").allTextContents();
  await you.page.waitForSelector("#games");
  const listed = await titles();
  assert.deepEqual(
    listed.map((title) => title.slice(0, 14)),
    ["one.txt, a7 b6", "two.txt, d6 f4", "two.txt, a7 b6"],
  );
  assert.match(await you.text("[role=alert]"), /1 record could not be read.*two.txt: game 2/);

  await you.click("#game-3");
  assert.equal(await you.points("can be removed"), "b6 f4");
  await you.back();
  await you.page.reload();
  await you.settle();
  assert.deepEqual(await titles(), listed);
});

test("the main button of Set up reads the text, and an error has its own board", async (you) => {
  await you.open({ view: "setup" });
  await you.page.fill("#position-text", "********/O*@*****/******** w p p 1 3 1 3");
  await you.click("#brush-B", "#open");
  assert.equal(await you.text("#position"), "....W........B.......... w 3 3");

  await you.click("#tab-setup");
  await you.page.fill("#position-text", "OOOOO***/********/******** w p p 5 3 0 3");
  await you.press("Enter");
  assert.equal(await you.count("[role=alert]"), 1);
  assert.deepEqual([await you.count(".stone.white"), await you.count(".stone.black")], [5, 0]);
});

test("hands and turn follow the stones that are set up, and undo takes those back", async (you) => {
  await you.open({ view: "setup" });
  await you.pick("a7");
  assert.equal(you.query("position"), "W....................... b 3 4");
  await you.click("#brush-B");
  await you.pick("d7");
  assert.equal(you.query("position"), "WB...................... w 3 3");
  assert.equal(await you.count("[role=alert]"), 0);
  await you.click("#undo");
  await you.press("u");
  assert.equal(await you.points("stone"), "");
  assert(await you.page.isDisabled("#undo"));
});

standard("a stone that is set up and erased leaves the position as it was", async (you) => {
  const addAndErase = async () => {
    const before = you.query("position");
    for (const brush of ["#brush-W", "#brush-B"]) {
      await you.click(brush);
      await you.pick("a1");
      assert.notEqual(you.query("position"), before);
      await you.click('[id="brush-."]');
      await you.pick("a1");
      assert.equal(you.query("position"), before);
    }
  };
  await you.open({ view: "setup" });
  await you.pick("d6 b4 e4");
  await you.click("#brush-B");
  await you.pick("f4 g4 f6");
  assert.equal(you.query("position"), "....WB....W.WBB......... w 6 6");
  await addAndErase();
  await you.click("#white-fewer", "#black-fewer");
  await addAndErase();
  await you.open({ view: "setup", position: "WWWB.........B.......... w 6 7 x" });
  await addAndErase();
});

test(
  "on a phone the board and the value stay in view",
  async (you) => {
    for (const [query, control] of [
      [{ view: "review", moves: GAME }, "#mistakes button"],
      [{ view: "setup" }, "#reset"],
    ]) {
      await you.open(query);
      await you.click(control);
      await you.page.evaluate("scrollTo(0, document.body.scrollHeight)");
      assert((await you.page.evaluate("scrollY")) > 100);
      for (const part of ["h1", "#board"]) {
        const { y, height } = await you.page.locator(part).boundingBox();
        assert(y >= 0 && y + height <= PHONE.height, `${part} of ${query.view}`);
      }
    }
  },
  TOUCH,
);

/** The contrast of the board's labels with the darkest of its wood, which axe does not judge. */
function contrastOfLabels() {
  const board = document.getElementById("board");
  const [dark, light] = ["--lettering", "--shade"].map((name) => {
    board.style.color = `var(${name})`;
    const channels = getComputedStyle(board).color.match(/\d+/g);
    const [r, g, b] = channels.map((channel) => ((channel / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  });
  return (light + 0.05) / (dark + 0.05);
}

for (const colorScheme of ["light", "dark"]) {
  test(
    `every view fits 320 pixels, and reads well in the ${colorScheme}`,
    async (you) => {
      const scenes = [
        { moves: "a7 b6 d7 d6 g7xd6 d6 a4" },
        { position: WON },
        { moves: "d6 d6" },
        { view: "play", you: "white", moves: BEFORE_MILL },
        { view: "puzzles", kind: "win" },
        { view: "review", moves: GAME },
        { view: "review" },
        { view: "setup" },
        { view: "stats" },
      ];
      for (const scene of scenes) {
        await you.open(scene);
        assert.equal(
          await you.page.evaluate("document.documentElement.scrollWidth"),
          320,
          you.page.url(),
        );
        await you.page.evaluate(axe.source);
        const { violations } = await you.page.evaluate("axe.run({ runOnly: ['color-contrast'] })");
        assert.deepEqual(
          violations.flatMap(({ nodes }) => nodes.map((node) => node.failureSummary)),
          [],
        );
      }
      assert((await you.page.evaluate(contrastOfLabels)) >= 4.5);
    },
    { viewport: { width: 320, height: 640 }, colorScheme },
  );
}
