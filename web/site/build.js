// Writes the page as plain files, with a database: npm run site -- --db DIR --out DIR

/** @import { Listed, Site } from "./page/download.js" */
import { createHash } from "node:crypto";
import fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { Library, buildWasm } from "./library.js";
import { OutputDirectory } from "./output.js";

const USAGE = "npm run site -- --db DIR --out DIR [--puzzles N]";
const HERE = dirname(fileURLToPath(import.meta.url));
const PAGE = join(HERE, "../page");

/** Where a host ignores ranges, visitors fetch whole tables of a database up to this size. */
const WHOLE_BYTES = 200e6;
const POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'";

/** @param {Uint8Array | string} bytes */
const sha256 = (bytes) => createHash("sha256").update(bytes).digest();

/** @param {Uint8Array | string} bytes */
const integrityOf = (bytes) => `sha256-${sha256(bytes).toString("base64")}`;

/**
 * Where a file of the database goes. Some hosts gzip a suffix that they do not know, and then apply
 * a range to the gzipped bytes. They leave `.gz` alone, so tables are named so, but not changed.
 * @param {string} name
 */
const placeOf = (name) => (name === "manifest.json" ? `db/${name}` : `db/${name}.gz`);

function readArguments() {
  const type = "string";
  const { values } = parseArgs({ options: { db: { type }, out: { type }, puzzles: { type } } });
  const puzzles = values.puzzles ?? "200";
  if (!/^[1-9]\d{0,3}$/.test(puzzles)) throw new Error("--puzzles takes a number from 1 to 9999");
  if (!values.db || !values.out) throw new Error(`name both directories: ${USAGE}`);
  // npm runs this in the project's root, wherever it was called.
  const [db, out] = [values.db, values.out].map((path) =>
    resolve(process.env.INIT_CWD ?? "", path),
  );
  if (!fs.existsSync(join(db, "manifest.json"))) {
    throw new Error(`there is no database in ${db}; make one with merels solve --db`);
  }
  return { db, out, puzzles: Number(puzzles) };
}

/**
 * Copies a file of the database, and tells what the page needs to know of it.
 * @param {Library} library
 * @param {string} name
 * @param {OutputDirectory} output
 * @param {boolean} pocket
 * @returns {Listed}
 */
function copyFile(library, name, output, pocket) {
  const copy = output.copy(placeOf(name), library.path(name));
  const { size } = fs.statSync(copy);
  const isTable = name !== "manifest.json";
  // A table's header has its number of blocks, and a stamp of its content: see docs/internals/format.md.
  const start = Buffer.alloc(isTable ? 24 : size);
  library.read(name, 0, start);
  return {
    size,
    head: isTable ? 24 + 8 * start.readUInt32LE(12) : size,
    address: `${placeOf(name)}?${sha256(start).toString("hex", 0, 4)}`,
    integrity: pocket ? integrityOf(fs.readFileSync(copy)) : undefined,
  };
}

/**
 * The served page, with the script that makes it answer by itself.
 * @param {boolean} pocket
 */
function indexPage(pocket) {
  const page = fs.readFileSync(join(PAGE, "index.html"), "utf8");
  const main = '<script type="module" src="page/main.js"></script>';
  const added = [
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />`,
    ...(pocket ? ['<link rel="manifest" href="site.webmanifest" />'] : []),
    '<script type="module" src="page/site.js"></script>',
  ];
  if (!page.includes(main)) throw new Error("index.html no longer loads page/main.js");
  return page.replace(main, added.join("\n    "));
}

/** @param {string} name The game's. */
function appManifest(name) {
  const icons = [{ src: "page/icon.svg", sizes: "any", type: "image/svg+xml" }];
  const description = `Perfect play for ${name}`;
  return {
    name: "Merels",
    description,
    start_url: ".",
    display: "standalone",
    background_color: "#f6f2ea",
    icons,
  };
}

async function build() {
  const { db, out, puzzles } = readArguments();
  const output = new OutputDirectory(out);
  output.requireOutside(fs.readdirSync(db).map((name) => join(db, name)));
  const wasm = buildWasm();
  const library = await Library.open(wasm, db);
  const { pocket, game } = library.ask("stats");
  /** @type {string[]} */
  const names = library.ask("files");
  library.requireFiles(names);

  /** @type {Record<string, Uint8Array | string>} */
  const shell = {
    "index.html": indexPage(pocket),
    "page/merels.wasm.gz": gzipSync(wasm, { level: 9 }),
    "puzzles.json": JSON.stringify(library.stockOfPuzzles(puzzles)),
  };
  for (const folder of [PAGE, join(HERE, "page")]) {
    for (const name of fs.readdirSync(folder).filter((file) => /\.(js|css|svg)$/.test(file))) {
      shell[`page/${name}`] = fs.readFileSync(join(folder, name));
    }
  }
  if (pocket) {
    shell["site.webmanifest"] = JSON.stringify(appManifest(game));
    shell["service.js"] = fs.readFileSync(join(HERE, "service.js"));
  }

  output.begin([...Object.keys(shell), ...names.map(placeOf)]);
  for (const [name, bytes] of Object.entries(shell)) output.write(name, bytes);
  const files = Object.fromEntries(
    names.map((name) => [name, copyFile(library, name, output, pocket)]),
  );
  const parts = Object.entries(shell).map(([name, bytes]) => [
    name,
    { size: Buffer.byteLength(bytes), integrity: integrityOf(bytes) },
  ]);
  const hashes = Buffer.concat([JSON.stringify(files), ...Object.values(shell)].map(sha256));
  /** @type {Site} */
  const site = {
    version: sha256(hashes).toString("hex", 0, 8),
    pocket,
    whole: pocket || Object.values(files).reduce((sum, { size }) => sum + size, 0) <= WHOLE_BYTES,
    files,
    shell: Object.fromEntries(parts),
  };
  output.finish(site);

  const tables = Object.values(files).map(({ size }) => size / 1e6);
  const [all, largest] = [tables.reduce((a, b) => a + b), Math.max(...tables)].map((size) =>
    size.toFixed(1),
  );
  console.log(`Wrote ${game} to ${out}: ${all} MB of tables, the largest ${largest} MB.`);
  console.log(`Serve it from any static host${site.whole ? "" : " that honours HTTP ranges"}.`);
}

try {
  await build();
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
