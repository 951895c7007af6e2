// The site's WebAssembly: building it, and asking it about a database on disk.

/** @import { Engine } from "./page/engine.js" */
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { startEngine } from "./page/engine.js";

const TARGET = "wasm32-unknown-unknown";

/** The milliseconds that a puzzle may take on average. Where they are rare, fewer are stocked. */
const PATIENCE = 600;

/** `MERELS_WASM` names one that is built already. */
export function buildWasm() {
  if (process.env.MERELS_WASM) return fs.readFileSync(process.env.MERELS_WASM);
  const words = `build --locked -p merels-wasm --profile site --target ${TARGET}`.split(" ");
  const flags = `target.${TARGET}.rustflags=['-Ctarget-feature=+simd128']`;
  const { status, stdout } = spawnSync(
    "cargo",
    [...words, "--config", flags, "--message-format=json-render-diagnostics"],
    {
      cwd: new URL("../..", import.meta.url),
      encoding: "utf8",
      stdio: ["ignore", "pipe", "inherit"],
    },
  );
  if (status !== 0) {
    throw new Error(
      `the library did not build as WebAssembly; that takes cargo, clang and llvm, and: rustup target add ${TARGET}`,
    );
  }
  const built = stdout
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).filenames ?? []);
  return fs.readFileSync(built.find((file) => file.endsWith(".wasm")));
}

export class Library {
  #directory;
  /** @type {Engine | undefined} */
  #engine;

  /** @param {string} directory */
  constructor(directory) {
    this.#directory = directory;
  }

  /**
   * @param {Uint8Array<ArrayBuffer>} wasm
   * @param {string} directory
   */
  static async open(wasm, directory) {
    const library = new Library(directory);
    library.#engine = await startEngine(await WebAssembly.compile(wasm), library);
    return library;
  }

  /** @param {string} name */
  path(name) {
    return join(this.#directory, name);
  }

  /** @param {string} name */
  size(name) {
    return fs.statSync(this.path(name), { throwIfNoEntry: false })?.size;
  }

  /**
   * @param {string} name
   * @param {number} offset
   * @param {Uint8Array} into
   */
  read(name, offset, into) {
    const file = fs.openSync(this.path(name), "r");
    try {
      return fs.readSync(file, into, 0, into.length, offset) === into.length;
    } finally {
      fs.closeSync(file);
    }
  }

  /** @param {string} address */
  ask(address) {
    const { isAnswer, json } = /** @type {Engine} */ (this.#engine)(address);
    const value = JSON.parse(json);
    if (!isAnswer) throw new Error(`${this.#directory}: ${value.error}`, { cause: value });
    return value;
  }

  /** @param {string[]} names */
  requireFiles(names) {
    const lost = names.find((name) => (this.size(name) ?? 0) < 24);
    if (lost) throw new Error(`${this.path(lost)} is gone or empty; run merels solve again`);
  }

  /**
   * By kind and difficulty: puzzles, or else the problem that keeps there from being any.
   * @param {number} count Of each.
   */
  stockOfPuzzles(count) {
    const sorts = ["only", "win"].flatMap((kind) =>
      ["easy", "medium", "hard"].map((level) => [kind, level]),
    );
    /** @type {Record<"themes" | "endings", string[][]>} */
    const { themes, endings } = this.ask("game");
    // One ending at a time, since a theme that never occurs is sought in all that it may.
    const wishes = endings.flatMap(([ending]) =>
      themes.map(([theme]) => `&theme=${theme}&ending=${ending}`),
    );
    const stock = sorts.map(([kind, difficulty]) => {
      const [puzzles, began] = [new Map(), Date.now()];
      const done = () => Math.max(puzzles.size, (Date.now() - began) / PATIENCE) / count;
      try {
        for (let seed = 0; seed < 2 * count && done() < 1; seed++) {
          // The second half asks for themes, so that the rare ones are in stock too.
          const wish = done() < 1 / 2 ? "" : wishes[seed % wishes.length];
          const found = this.ask(
            `puzzles?kind=${kind}&difficulty=${difficulty}&seed=${seed}${wish ?? ""}`,
          );
          for (const puzzle of found) puzzles.set(puzzle.position, puzzle);
        }
      } catch (error) {
        const { cause: problem } = /** @type {{ cause?: { fault: string } }} */ (error);
        if (problem?.fault !== "not_solved") throw error;
        return [`${kind} ${difficulty}`, problem];
      }
      return [`${kind} ${difficulty}`, [...puzzles.values()]];
    });
    return Object.fromEntries(stock);
  }
}
