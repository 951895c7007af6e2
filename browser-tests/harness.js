// Real servers on small solved games, and a real browser to visit them with.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const MERELS = process.env.MERELS ?? "target/release/merels";
const BROWSERS = ["chromium", "chromium-browser", "google-chrome"];

export const DESKTOP = { width: 1280, height: 900 };
export const PHONE = { width: 360, height: 740 };

/** What is undone, last first, however the process ends. */
const leftovers = [];
process.on("exit", () => leftovers.reverse().forEach((clear) => clear()));

export function launch() {
  const folders = process.env.PATH.split(delimiter);
  const onPath = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert(executablePath, "there is no chromium on PATH; install it, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Runs the binary to its end. */
export function merels(...words) {
  assert(existsSync(MERELS), `${MERELS} is missing; build it, or name the binary in MERELS`);
  return execFileSync(MERELS, words, { encoding: "utf8" });
}

/** Solves a game into a directory that lasts as long as this process. */
export function solve(options) {
  const database = mkdtempSync(join(tmpdir(), "merels-"));
  leftovers.push(() => rmSync(database, { recursive: true }));
  merels("solve", "--db", database, ...options.split(" "));
  return database;
}

export async function serve(database) {
  const stdio = ["ignore", "pipe", "inherit"];
  const server = spawn(MERELS, ["serve", "--port", "0", "--db", database], { stdio });
  const stop = () => server.kill();
  leftovers.push(stop);
  for await (const line of createInterface(server.stdout)) {
    return { url: line.slice(line.indexOf("http://")), stop };
  }
  throw new Error("the server did not start");
}

/** A visitor to the page. Each step ends when the page has drawn what it asked for. */
export class Visitor {
  /** Script errors, breaches of the content policy and requests to other places. */
  faults = [];

  static async arrive(browser, url, options = {}) {
    const visitor = new Visitor();
    const page = await browser.newPage({ viewport: DESKTOP, ...options });
    const { faults } = Object.assign(visitor, { page, url });
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
    page.on("console", (message) => {
      const refusal = message.text().startsWith("Failed to load resource");
      if (message.type() === "error" && !refusal) faults.push(message.text());
    });
    return visitor;
  }

  async leave() {
    await this.page.close();
    assert.deepEqual(this.faults, []);
  }

  async settle() {
    await this.page.waitForSelector('body[aria-busy="false"]');
  }

  async open(query = {}) {
    await this.page.goto(`${this.url}?${new URLSearchParams(query)}`);
    await this.settle();
  }

  async click(...selectors) {
    for (const selector of selectors) {
      await this.page.click(selector);
      await this.settle();
    }
  }

  /** Clicks points, such as `"a7 b6"`. */
  pick(points) {
    return this.click(...points.split(" ").map((point) => `#point-${point}`));
  }

  async drag(origin, target) {
    await this.page.dragAndDrop(`#point-${origin}`, `#point-${target}`);
    await this.settle();
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  async back() {
    await this.page.goBack();
    await this.settle();
  }

  text(selector) {
    return this.page.textContent(selector);
  }

  count(selector) {
    return this.page.locator(selector).count();
  }

  /** A parameter of the address. */
  query(name) {
    return new URL(this.page.url()).searchParams.get(name);
  }

  /** The points that a screen reader describes with these words, in reading order. */
  async points(words) {
    const buttons = this.page.locator(`#board button[aria-label*="${words}"]`);
    const ids = await buttons.evaluateAll((all) => all.map(({ id }) => id));
    return ids.map((id) => id.replace("point-", "")).join(" ");
  }
}
