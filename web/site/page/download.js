// The site's own files, and what to tell a visitor when one does not come.

/**
 * @typedef {object} Part A file of the site.
 * @property {number} size
 * @property {string} [integrity] Its hash, where it can be kept offline.
 */

/** @typedef {Part & Placed} Listed A file of the database. */

/**
 * @typedef {object} Placed
 * @property {number} head The bytes of its header and index.
 * @property {string} address It changes with the content.
 */

/**
 * @typedef {object} Site
 * @property {string} version
 * @property {boolean} pocket
 * @property {boolean} whole Whether the tables are small enough to be fetched without ranges.
 * @property {Record<string, Listed>} files
 * @property {Record<string, Part>} shell All the other files.
 */

export const ROOT = new URL("..", import.meta.url);

/** The start of the names of this site's stores for offline use. A version follows. */
export const STORE = `merels ${ROOT.pathname} `;

/** A download may take this long, and as long again for each megabyte. */
const PATIENCE = 30_000;

/** A download that failed, in words for the visitor. */
export class Mishap extends Error {}

/** @type {RequestCache} */
let usualCache = "no-cache";

/** A damaged copy in the browser's cache passes for current, so from now on that is not asked. */
export function distrustCache() {
  usualCache = "reload";
}

/** The host did not answer a range with that part of the file. */
export class RangeIgnored extends Error {}

/**
 * @param {string} address
 * @param {RequestInit & { bytes?: number, range?: [start: number, end: number] }} options
 */
export async function download(address, { range, bytes = 1e6, signal, ...options } = {}) {
  const [name] = address.split("?");
  const signals = [
    AbortSignal.timeout(Math.ceil(PATIENCE * (1 + bytes / 1e6))),
    ...(signal ? [signal] : []),
  ];
  try {
    const response = await fetch(new URL(address, ROOT), {
      // A browser's cache would let one range of a file wait for another.
      cache: range ? "no-store" : usualCache,
      headers: range && { Range: `bytes=${range[0]}-${range[1] - 1}` },
      ...options,
      signal: AbortSignal.any(signals),
    });
    const isAsAsked = range ? isPlainRange(response) : response.ok;
    if (isAsAsked) return await response.blob();
    response.body?.cancel().catch(() => {});
    // 416 comes of a range that lies beyond the end of a gzipped file.
    if (response.ok || response.status === 416) throw new RangeIgnored();
    throw new Mishap(
      `the host answers ${response.status} for ${name}; the site may be incomplete, or may have been replaced`,
    );
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof Mishap || error instanceof RangeIgnored) throw error;
    throw new Mishap(`the connection was lost while fetching ${name}; check it, and try again`);
  }
}

/** @param {Response} response */
function isPlainRange({ status, headers }) {
  return status === 206 && (headers.get("Content-Encoding") ?? "identity") === "identity";
}

/** @param {string} address */
export async function downloadJson(address) {
  const text = await (await download(address)).text();
  try {
    return JSON.parse(text);
  } catch {
    distrustCache();
    throw new Mishap(`the host sent something else in the place of ${address}; try again`);
  }
}
