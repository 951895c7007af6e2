// The directory that a site is written to. A build replaces only the files that the last build
// listed in site.json, and follows no link to do so.

/** @import { Site } from "./page/download.js" */
import fs from "node:fs";
import { join } from "node:path";

const LISTING = "site.json";
const FOLDERS = ["page", "db"];

/** While a build runs, the listing has only this key, with every name that may be on disk. */
const UNFINISHED = "unfinished merels site";

/** The names that a build writes. A listing with any other is not trusted. */
const OWN_NAME = /^(index\.html|puzzles\.json|site\.webmanifest|service\.js|(page|db)\/\w[\w.-]*)$/;

/**
 * What is at a path, without following a link there.
 * @param {string} path
 */
const entryAt = (path) => fs.lstatSync(path, { throwIfNoEntry: false });

/**
 * The files that a listing records, unless no build wrote it.
 * @param {string} text
 * @returns {string[] | undefined}
 */
function recordedIn(text) {
  try {
    const listing = JSON.parse(text);
    /** @type {string[]} */
    const names = listing[UNFINISHED] ?? namesOf(listing);
    const isSite = names.includes("page/worker.js") && names.includes("db/manifest.json");
    return isSite && names.every((name) => OWN_NAME.test(name)) ? names : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Site} site */
function namesOf({ shell, files }) {
  const tables = Object.values(files).map(({ address }) => address.split("?")[0]);
  return [...Object.keys(shell), ...tables];
}

export class OutputDirectory {
  #path;
  /** @type {string[]} The files of the last build. */
  #recorded = [];

  /**
   * Changes nothing. It refuses a directory that is neither empty nor an earlier site.
   * @param {string} path
   */
  constructor(path) {
    this.#path = path;
    const present = fs.existsSync(path) ? fs.readdirSync(path) : [];
    if (present.every((name) => name.startsWith("."))) return;
    const listing = join(path, LISTING);
    const recorded = entryAt(listing)?.isFile() && recordedIn(fs.readFileSync(listing, "utf8"));
    if (!recorded) {
      throw new Error(`${path} holds other files; choose an empty directory, or an earlier site`);
    }
    this.#recorded = recorded;
    for (const name of [...FOLDERS, ...recorded]) {
      const entry = entryAt(join(path, name));
      const isAsBuilt = FOLDERS.includes(name) ? entry?.isDirectory() : entry?.isFile();
      if (entry && !isAsBuilt) throw this.#inTheWay(name);
    }
  }

  /** @param {string} name */
  #inTheWay(name) {
    const path = join(this.#path, name);
    const what = entryAt(path)?.isSymbolicLink() ? "is a link" : "was not written by this command";
    return new Error(`${path} ${what}; move it away, or choose another --out`);
  }

  /**
   * Refuses if a rebuild would delete one of these files, by whatever path it is named.
   * @param {string[]} sources
   */
  requireOutside(sources) {
    const real = (/** @type {string[]} */ paths) =>
      paths.filter((path) => fs.existsSync(path)).map((path) => fs.realpathSync.native(path));
    const doomed = new Set(real(this.#recorded.map((name) => join(this.#path, name))));
    const inside = real(sources).find((path) => doomed.has(path));
    if (inside) {
      throw new Error(`${inside} is inside the site that would be replaced; choose another --out`);
    }
  }

  /**
   * Deletes the last build's files, unless a new one would take the place of someone else's.
   * @param {string[]} names The files that will be written.
   */
  begin(names) {
    const isForeign = (/** @type {string} */ name) =>
      !this.#recorded.includes(name) && entryAt(join(this.#path, name));
    const taken = names.find(isForeign);
    if (taken) throw this.#inTheWay(taken);
    fs.mkdirSync(this.#path, { recursive: true });
    // The names are recorded first, so that a build that is broken off can be run again.
    this.#writeListing({ [UNFINISHED]: [...new Set([...this.#recorded, ...names])] });
    for (const name of this.#recorded) fs.rmSync(join(this.#path, name), { force: true });
    for (const folder of FOLDERS) fs.mkdirSync(join(this.#path, folder), { recursive: true });
  }

  /**
   * @param {string} name
   * @param {Uint8Array | string} bytes
   */
  write(name, bytes) {
    fs.writeFileSync(join(this.#path, name), bytes, { flag: "wx" });
  }

  /**
   * Gives the path of the copy.
   * @param {string} name
   * @param {string} source
   */
  copy(name, source) {
    const { COPYFILE_EXCL, COPYFILE_FICLONE } = fs.constants;
    fs.copyFileSync(source, join(this.#path, name), COPYFILE_EXCL | COPYFILE_FICLONE);
    return join(this.#path, name);
  }

  /** @param {Site} site */
  finish(site) {
    this.#writeListing(site);
  }

  /** @param {object} listing */
  #writeListing(listing) {
    const draft = `.${LISTING}.${crypto.randomUUID()}`;
    this.write(draft, JSON.stringify(listing));
    fs.renameSync(join(this.#path, draft), join(this.#path, LISTING));
  }
}
