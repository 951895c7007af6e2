// A plain file server for a static site, with the faults that hosts and networks have.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import serveStatic from "serve-static";

const PATH = "/some/where/";

/** The suffixes that GitHub Pages does not know, which it gzips. */
export const UNKNOWN_SUFFIX = /\.(?!(gz|html|js|css|svg|json|wasm|webmanifest)$)\w+$/;

/** Gzips a file whatever the browser accepts, and applies any range to the gzipped bytes. */
function sendGzipped(path, request, response) {
  const bytes = gzipSync(readFileSync(path), { level: 1 });
  const headers = { "Content-Encoding": "gzip" };
  const [, first, last] = /(\d+)-(\d+)/.exec(request.headers.range ?? "")?.map(Number) ?? [];
  if (first === undefined) return response.writeHead(200, headers).end(bytes);
  if (first >= bytes.length) return response.writeHead(416).end();
  const part = bytes.subarray(first, last + 1);
  headers["Content-Range"] = `bytes ${first}-${first + part.length - 1}/${bytes.length}`;
  response.writeHead(206, headers).end(part);
}

/** Serves a folder under a sub-path. Change the fields of what it gives to bring faults about. */
export async function host(folder) {
  const state = {
    folder,
    latency: 0,
    ignoresRanges: false,
    gzips: /^$/,
    loses: /^$/,
    garbles: /^$/,
    bytes: 0,
    requests: [],
  };
  const server = createServer(async (request, response) => {
    await setTimeout(state.latency);
    if (state.loses.test(request.url)) return request.socket.destroy();
    if (state.ignoresRanges) delete request.headers.range;
    state.requests.push(request.url);
    const write = response.write.bind(response);
    response.write = (bytes) => {
      state.bytes += bytes.length;
      return write(
        state.garbles.test(request.url)
          ? bytes.map((byte, at) => (at % 50 === 49 ? ~byte : byte))
          : bytes,
      );
    };
    const refuse = () => response.writeHead(404).end();
    if (!request.url.startsWith(PATH)) return refuse();
    request.url = request.url.slice(PATH.length - 1);
    const [path] = request.url.split("?");
    if (state.gzips.test(path)) return sendGzipped(join(state.folder, path), request, response);
    serveStatic(state.folder)(request, response, refuse);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return Object.assign(state, { url: `http://127.0.0.1:${server.address().port}${PATH}`, stop });
}
