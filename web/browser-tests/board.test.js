import assert from "node:assert/strict";
import { PHONE, merels } from "./harness.js";
import { BOTH, site } from "./suite.js";

const test = site("--stones 4 --metric dtm", BOTH);

const BEFORE_MILL = "a7 b6 d7 f4";
const SLIDING = "WW.B.B..B...B.W......W.. w 0 0";
const FLYING = "WW.B.B...W.........B.... w 0 0";

test("a mill lights its targets, and undo cancels the half-made move", async (you) => {
  await you.open();
  await you.pick(`${BEFORE_MILL} g7`);
  assert.match(await you.text("h1"), /White has closed a mill/);
  assert.equal(await you.points("can be removed"), "b6 f4");
  assert.equal(await you.count(".takeable"), 2);
  assert.match(await you.text("#hand-white"), /1 in hand, 3 on the board/);

  await you.click("#undo");
  assert.equal(await you.points("white stone"), "a7 d7");
  assert.equal(you.query("moves"), BEFORE_MILL);

  await you.pick("g7 a1 f4");
  assert.equal(you.query("moves"), `${BEFORE_MILL} g7xf4`);
  assert.equal(await you.points("black stone"), "b6");
});

test("undo, Back and a reload each show the position of the address", async (you) => {
  await you.open();
  await you.pick("d6 f4 b4");
  await you.click("#undo");
  assert.equal(await you.points("stone"), "d6 f4");
  await you.back();
  assert.equal(await you.points("stone"), "d6 b4 f4");
  await you.back();
  await you.page.reload();
  await you.settle();
  assert.equal(await you.points("stone"), "d6 f4");
  assert.equal(await you.text("#played"), "1.d6f4");
});

test("the verdict and every move are those of the query command", async (you, database) => {
  const moves = "a7 b6 d7 d6 g7xd6 d6 a4";
  await you.open({ moves });
  const answer = JSON.parse(merels("query", "--db", database, "--moves", moves, "--json"));
  assert.equal(await you.text("h1"), answer.verdict);
  const names = await you.page.locator(".move b").allTextContents();
  // Equal moves keep the order in which they were first shown.
  assert.deepEqual(names.toSorted(), answer.moves.map(({ move }) => move).sort());
  assert.equal(names.at(-1), answer.moves.at(-1).move);
  assert(new Set(answer.moves.map(({ value }) => value)).size > 1);
  for (const { move, value, dtm } of answer.moves) {
    const label = await you.page.getAttribute(`#move-${move}`, "aria-label");
    assert(label.includes(dtm ? `${value} in ${Math.ceil(dtm / 2)} move` : value), label);
  }
  // The mill on f6 can take only a4, and that leaves White three stones to fly with.
  assert.equal(await you.points("loss in 2 moves"), "f6");
  assert.equal(await you.count(".badge.loss"), 1);
  assert.equal(await you.count(".badge"), answer.moves.length);
  await you.press("Space");
  assert.equal(you.query("moves"), `${moves} ${answer.moves[0].move}`);
});

test("stones slide by click or drag, and only along lines", async (you) => {
  await you.open({ position: SLIDING });
  assert.match(await you.text("#verdict p"), /sliding/);
  await you.page.hover("#move-a7-a4");
  assert.equal(await you.count("#preview .arrow"), 1);
  await you.drag("a7", "d2");
  assert.equal(you.query("moves"), null);
  await you.drag("a1", "d1");
  await you.pick("b6 b4");
  await you.drag("g4", "g7");
  await you.pick("b4");
  assert.equal(you.query("moves"), "a1-d1 b6-b4 g4-g7xb4");

  await you.open({ position: SLIDING });
  const [first, next] = await Promise.all(
    ["a7", "a4"].map((at) => you.page.locator(`#point-${at}`).boundingBox()),
  );
  // The badge of a7-a4 lies a sixth of the way down that line.
  await you.page.mouse.click(
    first.x + first.width / 2,
    first.y + first.height / 2 + (next.y - first.y) / 6,
  );
  await you.settle();
  assert.equal(you.query("moves"), "a7-a4");
});

test("a flight that closes a mill ends the game", async (you) => {
  await you.open({ position: FLYING });
  assert.equal(await you.text("h1"), "White wins in 1 move");
  await you.pick("a4 g7 d2");
  assert.match(await you.text("h1"), /White has won/);
  assert.equal(await you.count(".move"), 0);
});

test("the keyboard alone makes a move and steps through the game", async (you) => {
  await you.open();
  for (let tabs = 0; tabs < 20 && !(await you.count("#board :focus")); tabs++) {
    await you.press("Tab");
  }
  await you.press("ArrowRight", "ArrowDown", "Enter", "ArrowRight", "Enter");
  assert.equal(you.query("moves"), "d6 f6");
  await you.press("u", "Tab", "ArrowLeft");
  assert.equal(await you.points("stone"), "");
});

test("colours swap, the board flips and points take numbers", async (you) => {
  await you.open({ moves: "a7 b6 d7" });
  await you.click("#swap");
  assert.equal(await you.points("black stone"), "a7 d7");
  assert.match(await you.text("#verdict p"), /White to move/);

  const top = async (point) => (await you.page.locator(`#point-${point}`).boundingBox()).y;
  assert((await top("a7")) < (await top("a1")));
  await you.press("f", "l");
  assert((await top("a7")) > (await top("a1")));
  assert.deepEqual(await you.page.locator("#played button").allTextContents(), ["1", "4", "2"]);
});

test("a bad position or move is named, as text", async (you) => {
  await you.open({ position: "WWWWW....BBB............ w 0 0" });
  assert.match(await you.text("[role=alert]"), /White has 5 on the board/);
  await you.click("text=Set up the position");
  await you.pick("a7");
  assert.equal(await you.count("[role=alert]"), 0);

  await you.open({ position: "<img src=x>" });
  assert.match(await you.text("[role=alert]"), /<img/);
  assert.equal(await you.count("main img"), 0);
  await you.open({ moves: "d6 d6" });
  assert.match(await you.text("[role=alert]"), /d6/);
});

test("a position is set up by hand or from a FEN", async (you) => {
  await you.open({ view: "setup" });
  await you.pick("a7 d7");
  assert(await you.page.isDisabled("#open"));
  await you.pick("a1");
  await you.drag("a1", "a4");
  await you.click("#brush-B");
  await you.pick("b6 f6 d2");
  await you.click("#no-hands", "#open");
  assert.equal(await you.text("#position"), FLYING);

  await you.click("#tab-setup");
  await you.page.fill("#position-text", "********/O*@*****/******** w p p 1 3 1 3");
  await you.press("Enter");
  assert.equal(await you.points("stone"), "d6 f4");

  await you.page.fill("#position-text", "a slip");
  await you.press("Enter");
  assert.equal(await you.count("[role=alert]"), 1);
  assert.equal(await you.points("stone"), "d6 f4");

  await you.open({ view: "setup", position: "WWWB.........B.......... w 1 2 x" });
  await you.press("s");
  assert.equal(you.query("position"), "BBBW.........W.......... b 2 1 x");
});

test("a pending removal starts with its targets lit", async (you) => {
  await you.open({ position: "WWWB.........B.......... w 1 2 x" });
  assert.equal(await you.points("can be removed"), "b6 f4");
  await you.pick("b6");
  assert.equal(you.query("moves"), "xb6");
});

test(
  "every view fits a phone, and takes taps",
  async (you) => {
    for (const view of ["stats", "setup", "review", "play", "explore"]) {
      await you.open({ view, moves: BEFORE_MILL });
      assert.equal(await you.page.evaluate("document.documentElement.scrollWidth"), PHONE.width);
    }
    await you.page.tap("#point-g7");
    assert.equal(await you.points("can be removed"), "b6 f4");

    await you.click("#tab-stats", "#longest a >> nth=-1");
    assert.equal(await you.page.evaluate("scrollY"), 0);
    await you.page.setViewportSize({ width: PHONE.height, height: PHONE.width });
    assert((await you.page.locator("#board").boundingBox()).height <= PHONE.width);
  },
  { viewport: PHONE, hasTouch: true, isMobile: true },
);

test(
  "the theme follows the system until it is switched",
  async (you) => {
    const red = async () => {
      const colour = await you.page.evaluate("getComputedStyle(document.body).color");
      return Number(colour.match(/\d+/)[0]);
    };
    await you.open();
    assert((await red()) > 200);
    await you.click("#theme");
    await you.open();
    assert((await red()) < 60);
  },
  { colorScheme: "dark" },
);
