// What a static site costs a visitor at 100 ms of latency: npm run measure -- SITE

import { Visitor, launch } from "./harness.js";
import { host } from "./host.js";

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("name the directory of a static site of the standard game");

const LINKS = {
  "the empty board": {},
  "a link into the middle game": { position: ".WB.W.BBWWBWWBW.WB.W.B.B b 0 0" },
};
const PLIES = 40;
const SHOWN = 'body[aria-busy="false"]';

const server = Object.assign(await host(folder), { latency: 100 });
const browser = await launch();
const megabytes = () => `${(server.bytes / 1e6).toFixed(2)} MB`;

for (const [name, query] of Object.entries(LINKS)) {
  const you = await Visitor.arrive(browser, server.url);
  server.bytes = 0;
  const began = performance.now();
  await you.page.goto(`${server.url}?${new URLSearchParams(query)}`);
  await you.page.waitForSelector(".badge", { timeout: 0 });
  const [values, seconds] = [megabytes(), (performance.now() - began) / 1e3];
  await you.settle();
  console.log(
    `${name}: ${values} and ${seconds.toFixed(1)} s to the values, ${megabytes()} with the line`,
  );
  await you.leave();
}

// The visitor moves as soon as the values show, so that nothing is fetched ahead.
const you = await Visitor.arrive(browser, server.url);
await you.open();
const waits = [];
for (let ply = 0; ply < PLIES && (await you.count(".move")); ply++) {
  const wait = (shown) => {
    const [began, moves] = [
      performance.now(),
      document.querySelectorAll("#legal .moves:first-of-type .move"),
    ];
    moves[(7 * history.length) % moves.length].click();
    return new Promise((resolve) => {
      const look = () => document.querySelector(shown) && resolve(performance.now() - began);
      new MutationObserver(look).observe(document.body, { attributes: true });
    });
  };
  waits.push((await you.page.evaluate(wait, SHOWN)) / 1e3);
}
const mean = waits.reduce((a, b) => a + b) / waits.length;
console.log(
  `${waits.length} moves: mean ${mean.toFixed(2)} s to the values, slowest ${Math.max(...waits).toFixed(2)} s`,
);
await you.leave();
await browser.close();
server.stop();
