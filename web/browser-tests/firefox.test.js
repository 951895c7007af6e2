// A short visit in Firefox, which Playwright can drive only in a build of its own.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { SETTLED, buildSite, findBrowser, merels, serve, solve } from "./harness.js";
import { host } from "./host.js";

test("Firefox explores, plays and solves a puzzle, served and static", async (context) => {
  const executablePath = findBrowser("FIREFOX", ["firefox", "firefox-esr"]);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  context.after(() => browser.close());
  const database = solve("--stones 4");
  const { verdict } = JSON.parse(
    merels("query", "--db", database, "--json", "--moves", "a7 b6 d7"),
  );
  for (const server of [await serve(database), await host(buildSite(database))]) {
    context.after(server.stop);
    const [page, faults] = [await browser.newPage(), []];
    page.on("pageerror", (error) => faults.push(error));
    await page.setViewport({ width: 1280, height: 900 });
    const text = (selector) => page.$eval(selector, (element) => element.textContent);
    const click = async (...selectors) => {
      for (const selector of selectors) {
        await page.waitForSelector(SETTLED);
        await page.click(selector);
      }
      await page.waitForSelector(SETTLED);
    };
    await page.goto(`${server.url}?view=explore`);
    await click("#point-a7", "#point-b6", "#move-d7");
    assert.equal(await text("h1"), verdict);
    await click("#tab-play", "#play-white");
    assert.equal((await page.$$("#played button")).length, 4);
    await click("#tab-puzzles", "#solution");
    assert.match(await text("h1"), /The move was/);
    assert.deepEqual(faults, []);
  }
});
