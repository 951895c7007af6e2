// Tests that share a browser, and a server for each game.

import { after, test } from "node:test";
import { Visitor, launch, serve, solve } from "./harness.js";

const browser = await launch();
const servers = [];
after(async () => {
  servers.forEach((server) => server.stop());
  await browser.close();
});

/** Solves and serves a game, and gives a `test` whose function gets a fresh visitor to it. */
export function site(options) {
  let started;
  const start = async () => {
    const database = solve(options);
    servers.push(await serve(database));
    return { database, ...servers.at(-1) };
  };
  return (name, steps, device = {}) =>
    test(name, async () => {
      const { url, database } = await (started ??= start());
      const visitor = await Visitor.arrive(browser, url, device);
      await steps(visitor, database);
      await visitor.leave();
    });
}
