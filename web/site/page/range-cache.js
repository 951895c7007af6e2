// The parts of the database that have been fetched, and the fetching of those that are missed.

/** @import { Site } from "./download.js" */
import { Mishap, ROOT, RangeIgnored, download } from "./download.js";

/** Files are kept in pieces of this size. */
const PIECE = 2048;
/** Pieces this near to one another come in one request, which costs more than the bytes between. */
const GAP = 16;
/** A file up to this size is fetched whole. */
const SMALL = GAP * PIECE;
/** A table's codes or model come last. This covers the codes. */
const TAIL = 1024;
/** A search in a pocket table asks for block after block, so after these rounds it gets them all. */
const POCKET_ROUNDS = 4;
/** Beyond this the cache is cleared. It is above any pocket database. */
const MOST_BYTES = 400e6;

/** @typedef {Map<string, Set<number>>} Misses By file, the numbers of pieces. */

export class RangeCache {
  #site;
  /** @type {Map<string, { pieces: Uint8Array[], rounds: number }>} */
  #files = new Map();
  /** @type {Misses} */
  #misses = new Map();
  #bytes = 0;
  #hostServesRanges = true;

  /** @param {Site} site */
  constructor(site) {
    this.#site = site;
  }

  /** @param {string} name */
  size(name) {
    return Object.hasOwn(this.#site.files, name) ? this.#site.files[name].size : undefined;
  }

  /**
   * @param {string} name
   * @param {number} offset
   * @param {Uint8Array} into
   */
  read(name, offset, into) {
    const pieces = this.#files.get(name)?.pieces ?? [];
    const numbers = piecesOf(offset, offset + into.length);
    const missed = numbers.filter((number) => !pieces[number]);
    if (missed.length > 0) {
      const misses = this.#misses.get(name) ?? new Set();
      missed.forEach((number) => misses.add(number));
      this.#misses.set(name, misses);
      return false;
    }
    for (const number of numbers) {
      const start = number * PIECE - offset;
      into.set(
        pieces[number].subarray(Math.max(0, -start), into.length - start),
        Math.max(0, start),
      );
    }
    return true;
  }

  /** What has been missed since this was last asked. */
  takeMisses() {
    const misses = this.#misses;
    this.#misses = new Map();
    return misses;
  }

  /** For the time between two answers: within one, all must stay. */
  tidy() {
    if (this.#bytes < MOST_BYTES) return;
    this.#files.clear();
    this.#bytes = 0;
  }

  /**
   * @param {Misses} misses
   * @param {AbortSignal} signal
   * @param {(bytes: number) => void} tell Is told of each whole file before it is downloaded.
   */
  async fetch(misses, signal, tell) {
    await Promise.all(
      [...misses].map(([name, missed]) => this.#fetchOf(name, missed, signal, tell)),
    );
  }

  /**
   * @param {string} name
   * @param {Set<number>} missed
   * @param {AbortSignal} signal
   * @param {(bytes: number) => void} tell
   */
  async #fetchOf(name, missed, signal, tell) {
    const { size, head, address } = this.#site.files[name];
    const file = this.#files.get(name) ?? { pieces: [], rounds: 0 };
    this.#files.set(name, file);
    /** @type {(first: number, blob: Blob, length: number) => Promise<void>} */
    const store = async (first, blob, length) => {
      if (blob.size !== length) throw new Mishap(`${name} arrived cut short or altered; try again`);
      const bytes = new Uint8Array(await blob.arrayBuffer());
      this.#bytes += length;
      for (let at = 0; at < length; at += PIECE)
        file.pieces[first + at / PIECE] = bytes.subarray(at, at + PIECE);
    };

    const stored = this.#site.pocket && (await globalThis.caches?.match(new URL(address, ROOT)));
    if (stored) return store(0, await stored.blob(), size);
    const wantsAll =
      size <= Math.max(SMALL, head) || (this.#site.pocket && ++file.rounds > POCKET_ROUNDS);
    if (!wantsAll && this.#hostServesRanges) {
      // Opening a table, and finding any block in it, then takes no further round.
      const opening = [...piecesOf(0, head), ...piecesOf(size - TAIL, size)];
      const wanted = [...missed, ...opening].filter((number) => !file.pieces[number]);
      const ranges = runsOf(wanted).map(async ([first, last]) => {
        const [start, end] = [first * PIECE, Math.min(size, (last + 1) * PIECE)];
        const bytes = end - start;
        await store(first, await download(address, { range: [start, end], bytes, signal }), bytes);
      });
      try {
        await Promise.all(ranges);
        return;
      } catch (error) {
        this.#forgive(error);
      }
    }
    tell(size);
    await store(0, await download(address, { bytes: size, signal }), size);
  }

  /**
   * Throws unless the whole file is worth a try after a range has failed. A range of gzipped bytes
   * cannot be decoded, and a browser may report that as a lost connection.
   * @param {unknown} error
   */
  #forgive(error) {
    const isIgnored = error instanceof RangeIgnored;
    if (isIgnored && !this.#site.whole) {
      throw new Mishap(
        "this host ignores requests for part of a file (HTTP ranges), and the database is too large to fetch whole; use a host that honours them, or a pocket database",
      );
    }
    if (isIgnored) this.#hostServesRanges = false;
    else if (!(error instanceof Mishap && this.#site.whole)) throw error;
  }
}

/**
 * @param {number} start
 * @param {number} end
 */
function piecesOf(start, end) {
  const first = Math.floor(start / PIECE);
  return Array.from({ length: Math.ceil(end / PIECE) - first }, (_, index) => first + index);
}

/**
 * The first and the last of each run of numbers with no gap that is worth a request.
 * @param {number[]} numbers
 */
function runsOf(numbers) {
  /** @type {[number, number][]} */
  const runs = [];
  for (const number of numbers.toSorted((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run && number - run[1] <= GAP) run[1] = number;
    else runs.push([number, number]);
  }
  return runs;
}
