// Saves each view at both widths, in light and dark: npm run screenshots -- DATABASE [FOLDER]

import { join } from "node:path";
import { DESKTOP, PHONE, Visitor, launch, serve } from "./harness.js";

const [database, folder = "target/screenshots"] = process.argv.slice(2);
if (!database) throw new Error("name a database of a whole game with distances");

const OPENING = "d6 f4 b4 g4 e4 f6";
const server = await serve(database);
const browser = await launch();
const { line } = await (await fetch(`${server.url}api/position?moves=${OPENING}&line=18`)).json();
const moves = [OPENING, ...line].join(" ");

const SCENES = {
  start: (you) => you.open(),
  placing: (you) => you.open({ moves: OPENING }),
  mill: (you) => you.open({ moves: "a7 b6 d7 f4" }).then(() => you.pick("g7")),
  moving: (you) => you.open({ moves }).then(() => you.page.hover(".move")),
  play: (you) => you.open({ view: "play", you: "white", hide: 1, moves: OPENING }),
  puzzle: (you) => you.open({ view: "puzzles", kind: "win", difficulty: "medium" }),
  refuted: (you) =>
    you.open({ view: "puzzles", position: "W..B....W.W.........B.B. w 0 0", moves: "a7-g1" }),
  games: (you) =>
    you
      .drop({ "a.txt": moves, "b.txt": "1. d6 f4 *\n\n1. d6 d6 *" })
      .then(() => you.page.waitForSelector("#games")),
  record: (you) => you.open({ view: "review" }),
  review: (you) => you.open({ view: "review", moves, ply: 9 }),
  stats: (you) => you.open({ view: "stats" }),
  refusal: (you) => you.open({ moves: "d6 d6" }),
  setup: (you) => you.open({ view: "setup", moves }).then(() => you.press("l")),
};

for (const [width, viewport] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  for (const colorScheme of ["light", "dark"]) {
    const you = await Visitor.arrive(browser, server.url, { viewport, colorScheme });
    for (const [name, stage] of Object.entries(SCENES)) {
      await stage(you);
      const path = join(folder, `${name}-${width}-${colorScheme}.png`);
      await you.page.screenshot({ path, fullPage: true });
    }
    await you.leave();
  }
}
await browser.close();
server.stop();
