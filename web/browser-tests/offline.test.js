// Keeping a pocket site for use offline.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { appendFileSync, cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { merels, scratch } from "./harness.js";
import { site } from "./suite.js";

const test = site("--stones 4 --pocket", ["static"]);

async function keep(you) {
  await you.page.click("#keep");
  await you.page.waitForSelector("#remove");
}

/** A copy of a site, as if it were built again with changes to these files. */
function nextVersion(folder, names) {
  const next = scratch();
  cpSync(folder, next, { recursive: true });
  const listing = JSON.parse(readFileSync(join(next, "site.json"), "utf8"));
  for (const name of names) {
    appendFileSync(join(next, name), "\n");
    const bytes = readFileSync(join(next, name));
    const integrity = `sha256-${createHash("sha256").update(bytes).digest("base64")}`;
    listing.shell[name] = { size: bytes.length, integrity };
  }
  writeFileSync(join(next, "site.json"), JSON.stringify({ ...listing, version: "next" }));
  return next;
}

const fetched = (you, name) =>
  you.page.evaluate((address) => fetch(address).then((got) => got.text()), name);

test("once asked to, a pocket site plays with no host at all", async (you, database, host) => {
  await you.open();
  assert.match(await you.text("#keep"), /offline \(\d\.\d MB\)/);
  assert.deepEqual(await you.page.evaluate("caches.keys()"), []);
  for (const damaged of ["4-4-0-0", "puzzles.json", "play.js"]) {
    host.garbles = new RegExp(damaged);
    await you.page.evaluate(async () => (await caches.keys()).map((name) => caches.delete(name)));
    await you.click("#keep");
    await you.page.waitForSelector(`#offline [role=alert]:has-text("${damaged}")`);
    assert.match(await you.text("#offline [role=alert]"), /damaged/);
  }
  host.garbles = /^$/;
  await keep(you);
  assert.equal(JSON.parse(await fetched(you, "site.webmanifest")).display, "standalone");

  host.stop();
  const position = "WW.B.B..B...B.W......W.. w 0 0";
  const { verdict, line } = JSON.parse(merels("query", "--db", database, "--json", position));
  await you.open({ position });
  assert.equal(await you.text("h1"), verdict);
  assert.deepEqual(await you.page.locator("#line button").allTextContents(), line);
  await you.click("#tab-puzzles", "#solution");
  assert.match(await you.text("#standing"), /The move was/);
  await you.open({ view: "play", you: "black" });
  assert.equal(await you.count(".stone"), 1);
});

test("a table that the host lacks is named when the site is kept", async (you, _, host) => {
  host.folder = nextVersion(host.folder, []);
  const [name] = readdirSync(join(host.folder, "db")).filter((file) => file.startsWith("4-3"));
  rmSync(join(host.folder, "db", name));
  await you.open({ view: "stats" });
  await you.click("#keep");
  await you.page.waitForSelector(`#offline [role=alert]:has-text("404 for db/${name}")`);
});

test("Remove asks first only if the copy cannot be fetched again", async (you, _, host) => {
  const remove = async (answer) => {
    const answered = answer && you.page.waitForEvent("dialog").then((dialog) => dialog[answer]());
    await Promise.all([answered, you.page.click("#remove")]);
  };
  const assertGone = async () => {
    await you.page.waitForSelector("#keep");
    assert.deepEqual(await you.page.evaluate("caches.keys()"), []);
  };
  await you.open();
  await keep(you);
  await remove();
  await assertGone();

  await keep(you);
  host.stop();
  await remove("dismiss");
  await you.open({ moves: "d6" });
  assert.equal(await you.count(".badge"), 23);
  await remove("accept");
  await assertGone();
});

test("an update that is broken off keeps no old file under the new version", async (you, _, host) => {
  const changed = ["puzzles.json", "page/play.js"];
  const assertServes = async (folder) => {
    host.loses = /./;
    for (const name of [...changed, "site.json"]) {
      assert.equal(await fetched(you, name), readFileSync(join(folder, name), "utf8"), name);
    }
    host.loses = /^$/;
  };
  await you.open();
  await keep(you);
  const first = host.folder;
  host.folder = nextVersion(first, changed);
  await you.open();

  host.loses = /play\.js/;
  await you.page.click("#keep");
  assert.match(await you.text("#offline [role=alert]"), /lost.*play\.js/);
  await assertServes(first);

  host.requests.length = 0;
  await keep(you);
  assert(!host.requests.some((address) => address.includes("/db/")));
  await assertServes(host.folder);
  assert.equal((await you.page.evaluate("caches.keys()")).length, 1);
});

for (const [isGranted, words] of [
  [true, "Kept for use offline"],
  [false, "may delete it"],
]) {
  test(`the page says "${words}" if persist() gives ${isGranted}`, async (you) => {
    await you.page.addInitScript((answer) => {
      let isPersisted = false;
      navigator.storage.persist = async () => (isPersisted = answer);
      navigator.storage.persisted = async () => isPersisted;
    }, isGranted);
    await you.open();
    await keep(you);
    await you.page.waitForSelector(`#offline:has-text("${words}")`);
    assert.equal((await you.text("#offline")).includes("Kept"), isGranted);
  });
}
