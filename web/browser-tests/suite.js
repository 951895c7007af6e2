// Tests that share a browser, and a server or a static site for each game.

import { after, test } from "node:test";
import { Visitor, buildSite, launch, serve, solve } from "./harness.js";
import { host } from "./host.js";

export const BOTH = ["served", "static"];

const browser = await launch();
const servers = [];
after(async () => {
  servers.forEach((server) => server.stop());
  await browser.close();
});

/**
 * Solves a game, and gives a `test` whose function gets a fresh visitor to it, the database, and
 * the server. It runs once for each way of answering.
 */
export function site(options, ways = ["served"]) {
  let database, folder, served;
  const start = {
    served: async () => (served ??= await serve(database)),
    static: () => host((folder ??= buildSite(database))),
  };
  return (name, steps, device = {}) => {
    for (const way of ways) {
      test(`${name} (${way})`, async () => {
        database ??= solve(options);
        const server = await start[way]();
        servers.push(server);
        const visitor = await Visitor.arrive(browser, server.url, device);
        try {
          await steps(visitor, database, server);
        } finally {
          await visitor.leave();
        }
      });
    }
  };
}
