// The site's own files, and what to tell a visitor when one does not come.

/**
 * @typedef {object} Listed A file of the database.
 * @property {number} size
 * @property {number} head The bytes of its header and index.
 * @property {string} address It changes with the content.
 * @property {string} [integrity] Its hash, where it can be kept offline.
 */

/**
 * @typedef {object} Site
 * @property {string} version
 * @property {boolean} pocket
 * @property {Record<string, Listed>} files
 * @property {Record<string, number>} shell The sizes of all the other files.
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

/**
 * @param {string} address
 * @param {RequestInit & { bytes?: number }} options
 * @param {(response: Response) => string | false} object Says what is wrong before the body is read.
 */
export async function download(
  address,
  { bytes = 1e6, signal, ...options } = {},
  object = () => false,
) {
  const [name] = address.split("?");
  const signals = [
    AbortSignal.timeout(Math.ceil(PATIENCE * (1 + bytes / 1e6))),
    ...(signal ? [signal] : []),
  ];
  let objection;
  try {
    const response = await fetch(new URL(address, ROOT), {
      cache: usualCache,
      ...options,
      signal: AbortSignal.any(signals),
    });
    objection = response.ok
      ? object(response)
      : `the host answers ${response.status} for ${name}; the site may be incomplete, or may have been replaced`;
    if (!objection) return await response.blob();
    await response.body?.cancel();
  } catch {
    signal?.throwIfAborted();
    const or = options.integrity ? ", or it arrived damaged" : "";
    objection ||= `the connection was lost while fetching ${name}${or}; check it, and try again`;
  }
  throw new Mishap(objection);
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
