// A plain file server for a static site, with the faults that hosts and networks have.

import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout } from "node:timers/promises";
import serveStatic from "serve-static";

const PATH = "/some/where/";

/** Serves a folder under a sub-path. Change the fields of what it gives to bring faults about. */
export async function host(folder) {
  const files = serveStatic(folder);
  const state = {
    latency: 0,
    ignoresRanges: false,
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
    files(request, response, refuse);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return Object.assign(state, { url: `http://127.0.0.1:${server.address().port}${PATH}`, stop });
}
