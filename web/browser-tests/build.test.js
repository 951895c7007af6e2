// Writing a site over what is there already.

import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { OutputDirectory } from "../site/output.js";
import { buildSite, scratch, solve } from "./harness.js";

const database = solve("--stones 3 --metric wdl");
const built = buildSite(database);

function earlierSite() {
  const out = scratch();
  fs.cpSync(built, out, { recursive: true });
  return out;
}

/** Every file under a folder, with its bytes. */
function contents(folder) {
  const names = fs.readdirSync(folder, { recursive: true }).sort();
  const files = names.filter((name) => fs.statSync(join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, fs.readFileSync(join(folder, name))]));
}

function assertRefused(out, words, source = database) {
  const before = contents(out);
  assert.throws(() => buildSite(source, out), words);
  assert.deepEqual(contents(out), before);
}

function editListing(out, edit) {
  const site = JSON.parse(fs.readFileSync(join(out, "site.json"), "utf8"));
  edit(site);
  fs.writeFileSync(join(out, "site.json"), JSON.stringify(site));
}

test("a folder that no build wrote is refused, whatever its site.json holds", () => {
  for (const listing of [undefined, "", "null", '{"title":"Mine"}', '{"files":{},"shell":{}}']) {
    const out = scratch();
    fs.mkdirSync(join(out, "page"));
    fs.writeFileSync(join(out, "page/mine.js"), "mine");
    if (listing !== undefined) fs.writeFileSync(join(out, "site.json"), listing);
    assertRefused(out, /holds other files/);
  }
  assert.throws(() => buildSite(scratch()), /there is no database/);
});

test("a rebuild removes the last build's files, and no others", () => {
  const out = buildSite("solver/tests/fixtures/format-2-pocket");
  const mine = ["CNAME", join("page", "mine.js"), join("db", "mine.wdl")];
  for (const name of mine) fs.writeFileSync(join(out, name), "mine");
  buildSite(database, out);
  assert.deepEqual(
    Object.keys(contents(out)).sort(),
    [...Object.keys(contents(built)), ...mine].sort(),
  );
  for (const name of mine) assert.equal(fs.readFileSync(join(out, name), "utf8"), "mine");
});

test("a site whose tables have their plain names is rebuilt", () => {
  const out = earlierSite();
  editListing(out, ({ files, shell }) => {
    for (const [name, file] of Object.entries(files)) {
      fs.renameSync(join(out, file.address.split("?")[0]), join(out, "db", name));
      file.address = `db/${name}?0123abcd`;
    }
    for (const name of Object.keys(shell)) shell[name] = 1;
  });
  assertRefused(out, /inside the site/, join(out, "db"));
  assert.deepEqual(Object.keys(contents(buildSite(database, out))), Object.keys(contents(built)));
});

test("a build that was broken off can be run again", () => {
  const out = earlierSite();
  const output = new OutputDirectory(out);
  output.begin(["page/half.js"]);
  output.write("page/half.js", "half");
  assert.deepEqual(Object.keys(contents(buildSite(database, out))), Object.keys(contents(built)));
});

test("a file of the user's is not overwritten by one that is new to the site", () => {
  const out = earlierSite();
  fs.writeFileSync(join(out, "service.js"), "mine");
  assertRefused(out, /service\.js was not written by/, "solver/tests/fixtures/format-2-pocket");
});

test("no link is followed", () => {
  for (const name of ["db", "page", "index.html", "db/manifest.json", "site.json"]) {
    const [out, elsewhere] = [earlierSite(), scratch()];
    fs.renameSync(join(out, name), join(elsewhere, "target"));
    fs.symlinkSync(join(elsewhere, "target"), join(out, name));
    const before = contents(elsewhere);
    assertRefused(out, /is a link|holds other files/);
    assert.deepEqual(contents(elsewhere), before);
  }
});

test("a listing that names a file which no build writes is not trusted", () => {
  for (const name of ["notes.txt", "page/../notes.txt"]) {
    const out = earlierSite();
    fs.writeFileSync(join(out, "notes.txt"), "mine");
    editListing(out, ({ shell }) => (shell[name] = shell["index.html"]));
    assertRefused(out, /holds other files/);
  }
});

test("a database is refused only if the rebuild would delete a file of it", () => {
  const out = earlierSite();
  assertRefused(out, /inside the site/, join(out, "db"));
  const beside = join(out, "..tables");
  fs.cpSync(database, beside, { recursive: true });
  buildSite(beside, out);
  assert.deepEqual(contents(beside), contents(database));
});
