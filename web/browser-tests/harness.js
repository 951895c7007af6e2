// Real servers on small solved games, and a real browser to visit them with.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const MERELS = process.env.MERELS ?? "target/release/merels";

/** The page has drawn all that it asked for. */
export const SETTLED = 'body[aria-busy="false"][data-errands="0"]';

export const DESKTOP = { width: 1280, height: 900 };
export const PHONE = { width: 360, height: 740 };

/** What is undone, last first, however the process ends. */
const leftovers = [];
process.on("exit", () => leftovers.reverse().forEach((clear) => clear()));

export function findBrowser(variable, names) {
  const folders = process.env.PATH.split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? onPath.find(existsSync);
  assert(path, `there is no ${names[0]} on PATH; install it, or name it in ${variable}`);
  return path;
}

export function launch() {
  const executablePath = findBrowser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Runs the binary to its end. */
export function merels(...words) {
  assert(existsSync(MERELS), `${MERELS} is missing; build it, or name the binary in MERELS`);
  return execFileSync(MERELS, words, { encoding: "utf8" });
}

/** A directory that lasts as long as this process. */
export function scratch() {
  const directory = mkdtempSync(join(tmpdir(), "merels-"));
  leftovers.push(() => rmSync(directory, { recursive: true }));
  return directory;
}

export function buildSite(database, out = scratch()) {
  const options = ["--db", database, "--out", out, "--puzzles", "2"];
  execFileSync("npm", ["run", "site", "--", ...options], { stdio: "pipe" });
  return out;
}

export function solve(options) {
  const database = scratch();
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

  /** Unless it `isNew`, it has been here before, and has put the rules away. */
  static async arrive(browser, url, { isNew = false, ...options } = {}) {
    const visitor = new Visitor();
    const page = await browser.newPage({ viewport: DESKTOP, ...options });
    const { faults } = Object.assign(visitor, { page, url });
    const key = `merels ${new URL(url).pathname} settings`;
    const known = JSON.stringify({ visited: true, primer: false, level: "perfect" });
    const remember = `try { localStorage[${JSON.stringify(key)}] ??= ${JSON.stringify(known)} } catch {}`;
    if (!isNew) await page.addInitScript(remember);
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
    page.on("console", (message) => {
      const refusal = /^Failed to load resource|integrity/.test(message.text());
      if (message.type() === "error" && !refusal) faults.push(message.text());
    });
    return visitor;
  }

  async leave() {
    await this.page.close();
    assert.deepEqual(this.faults, []);
  }

  async settle() {
    await this.page.waitForSelector(SETTLED);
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

  paste(text, selector = "body") {
    return this.page.locator(selector).evaluate((target, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      const details = { clipboardData, bubbles: true, cancelable: true };
      target.dispatchEvent(new ClipboardEvent("paste", details));
    }, text);
  }

  /** Drops files, given as their text or bytes by name. */
  drop(files) {
    const contents = Object.entries(files).map(([name, data]) => [name, [...Buffer.from(data)]]);
    return this.page.evaluate((all) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of all)
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, contents);
  }

  /** Clicks a button that saves a file, and gives that file's path. */
  async download(selector) {
    const [file] = await Promise.all([
      this.page.waitForEvent("download"),
      this.page.click(selector),
    ]);
    return file.path();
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
