// The static site, on hosts and networks that fail it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { merels } from "./harness.js";
import { UNKNOWN_SUFFIX } from "./host.js";
import { site } from "./suite.js";

const ranged = site("--up-to 6-4", ["static"]);
const pocket = site("--up-to 6-3 --pocket", ["static"]);

const SIX_THREE = "B.B.W....W.W.BW....W.W.. w 0 0";
const SIX_FOUR = "B.B.W..B.W.W.BW....W.W.. w 0 0";

async function assertShows(you, database, position) {
  const { verdict, moves, line } = JSON.parse(
    merels("query", "--db", database, "--json", position),
  );
  assert.equal(await you.text("h1"), verdict);
  // The list keeps the order of the first answer, which may lack the distances.
  assert.deepEqual(
    (await you.page.locator(".move b").allTextContents()).sort(),
    moves.map(({ move }) => move).sort(),
  );
  assert.deepEqual(await you.page.locator("#line button").allTextContents(), line);
}

ranged("it fetches a small part of the tables, and each part once", async (you, database, host) => {
  await you.open({ position: SIX_FOUR });
  await assertShows(you, database, SIX_FOUR);
  const { bytes } = JSON.parse(merels("stats", "--db", database, "--json"));
  assert(host.bytes < Math.min(3e6, bytes / 3), `${host.bytes} of ${bytes}`);
  await you.press("Space");
  const reads = () => host.requests.filter((address) => address.includes("/db/")).length;
  const before = reads();
  await you.press("u", "Space");
  assert.equal(reads(), before);
});

ranged("a host that gzips unknown suffixes still serves ranges", async (you, database, host) => {
  host.gzips = UNKNOWN_SUFFIX;
  await you.open({ position: SIX_FOUR });
  await assertShows(you, database, SIX_FOUR);
  const { bytes } = JSON.parse(merels("stats", "--db", database, "--json"));
  assert(host.bytes < bytes / 3, `${host.bytes} of ${bytes}`);
});

const HOSTS = {
  "answers a range with 200": { ignoresRanges: true },
  "gzips every table": { gzips: /^\/db\// },
};

for (const [name, manner] of Object.entries(HOSTS)) {
  for (const [kind, test, position] of [
    ["a pocket", pocket, SIX_THREE],
    ["a small database", ranged, SIX_FOUR],
  ]) {
    test(`${kind} is fetched whole from a host that ${name}`, async (you, database, host) => {
      Object.assign(host, manner);
      const ranges = [];
      you.page.on("request", (request) => request.headers().range && ranges.push(request.url()));
      await you.open({ position });
      await assertShows(you, database, position);
      assert(ranges.length > 0, "the tables are too small to be fetched by range");
    });
  }
}

ranged("a large database on a host that ignores ranges gets a message", async (you, _, host) => {
  const listing = JSON.parse(readFileSync(join(host.folder, "site.json"), "utf8"));
  await you.page.route("**/site.json", (route) =>
    route.fulfill({ json: { ...listing, whole: false } }),
  );
  host.ignoresRanges = true;
  await you.open({ position: SIX_FOUR });
  assert.match(await you.text("[role=alert]"), /ignores .*ranges.*pocket/);
  assert.equal(await you.count(".badge, .value-icon:visible"), 0);
});

const FAULTS = {
  "a lost connection": [{ loses: /\.wdl/ }, /connection was lost.*wdl/],
  "an engine that does not come": [{ loses: /\.wasm/ }, /connection was lost.*wasm/],
  "a worker that does not come": [{ loses: /worker/ }, /could not be loaded/],
  "a damaged block": [{ garbles: /\.wdl/ }, /arrived damaged.*wdl/],
  "a damaged manifest": [{ garbles: /manifest/ }, /arrived damaged.*manifest/],
};

for (const [name, [fault, words]] of Object.entries(FAULTS)) {
  ranged(`${name} gets a message and another try, and no value`, async (you, database, host) => {
    const sound = { ...host };
    Object.assign(host, fault);
    await you.open({ position: SIX_FOUR });
    assert.match(await you.text("[role=alert]"), words);
    assert.equal(await you.count(".badge, .value-icon:visible"), 0);
    Object.assign(host, sound);
    await you.click("#retry");
    await assertShows(you, database, SIX_FOUR);
  });
}

pocket(
  "a pocket's model decodes in the browser as it does in the command",
  async (you, database) => {
    for (const value of ["win", "draw"]) {
      const drawn = merels(
        "sample",
        "--db",
        database,
        "--subspace=6-3",
        `--value=${value}`,
        "--count=3",
        "--json",
      );
      for (const { position } of drawn
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line))) {
        await you.open({ position });
        await assertShows(you, database, position);
      }
    }
  },
);
