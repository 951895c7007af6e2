// The library as WebAssembly. `bindings/web` is the other side of this boundary.

/**
 * @typedef {object} Files
 * @property {(name: string) => number | undefined} size
 * @property {(name: string, offset: number, into: Uint8Array) => boolean} read False if the bytes
 *   are not at hand. The answer that needed them is then a problem.
 */

/** @typedef {{ isAnswer: boolean, json: string }} Reply */
/** @typedef {(address: string, body?: Uint8Array) => Reply} Engine */

/**
 * @param {WebAssembly.Module} module
 * @param {Files} files
 * @returns {Promise<Engine>}
 */
export async function startEngine(module, files) {
  /** @type {Uint8Array[]} */
  let request = [];
  /** @type {Reply} */
  let reply;
  /** @type {(at: number, length: number) => Uint8Array} The memory moves when it grows. */
  const bytes = (at, length) => new Uint8Array(memory.buffer, at >>> 0, length);
  /** @type {(at: number, length: number) => string} */
  const text = (at, length) => new TextDecoder().decode(bytes(at, length));
  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const host = {
    take_request(at, length) {
      bytes(at, length).set(request[0]);
      bytes(at, length).set(request[1], request[0].length);
    },
    give_reply: (isAnswer, at, length) =>
      (reply = { isAnswer: isAnswer !== 0, json: text(at, length) }),
    file_size: (name, length) => files.size(text(name, length)) ?? -1,
    read_file: (name, nameLength, offset, at, length) =>
      files.read(text(name, nameLength), offset, bytes(at, length)),
  };
  const { exports } = await WebAssembly.instantiate(module, { host });
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const answer = /** @type {(address: number, body: number) => void} */ (exports.merels_answer);
  return (address, body = new Uint8Array()) => {
    request = [new TextEncoder().encode(address), body];
    answer(request[0].length, body.length);
    return reply;
  };
}
