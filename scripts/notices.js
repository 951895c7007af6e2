// Prints the licences of the crates that a package is built from: node scripts/notices.js PACKAGE [OPTION...]

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";

/** @param {string[]} words */
const cargo = (...words) =>
  execFileSync("cargo", [...words, "--locked"], { encoding: "utf8", maxBuffer: 1 << 28 });

const tree = cargo(
  "tree",
  "--edges=normal,no-proc-macro",
  "--prefix=none",
  "--package",
  ...process.argv.slice(2),
);
const used = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));

/** @type {{ name: string, version: string, license: string, source: string | null, manifest_path: string }[]} */
const packages = JSON.parse(cargo("metadata", "--format-version=1")).packages;

/** @type {Map<string, string[]>} Many crates have the very same text. */
const users = new Map();
console.log("Merels is built with Rust's standard library (MIT OR Apache-2.0) and these crates:\n");
for (const { name, version, license, source, manifest_path: manifest } of packages) {
  if (!source || !used.has(`${name} v${version}`)) continue;
  console.log(`${name} ${version}: ${license}`);
  // A crate may bring a C library with a licence of its own, in a folder.
  const files = readdirSync(dirname(manifest), { recursive: true, withFileTypes: true });
  for (const file of files.filter(
    (each) => each.isFile() && /^(licen[cs]e|notice|copyright)/i.test(each.name),
  )) {
    const text = readFileSync(join(file.parentPath, file.name), "utf8").trim();
    users.set(text, [...(users.get(text) ?? []), name]);
  }
}
for (const [text, names] of users) {
  console.log(`\n${"=".repeat(80)}\n${[...new Set(names)].join(", ")}\n\n${text}`);
}
