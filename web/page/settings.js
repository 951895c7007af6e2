// How this visitor likes the board shown, and what else outlives the page where the browser allows.

/** @typedef {"localStorage" | "sessionStorage"} Store */

/**
 * Several sites can share a host.
 * @param {string} name
 */
const keyOf = (name) => `merels ${new URL(".", location.href).pathname} ${name}`;

/** @type {Map<string, unknown>} Stands in where storage is off or full. */
const spare = new Map();

/**
 * @param {Store} store
 * @param {string} name
 */
export function kept(store, name) {
  try {
    return spare.has(name)
      ? spare.get(name)
      : JSON.parse(window[store].getItem(keyOf(name)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Store} store
 * @param {string} name
 * @param {unknown} value
 */
export function keep(store, name, value) {
  spare.delete(name);
  try {
    // An older value must not stay in the place of one that does not fit.
    window[store].removeItem(keyOf(name));
    window[store].setItem(keyOf(name), JSON.stringify(value));
  } catch {
    spare.set(name, value);
  }
}

/**
 * @typedef {object} Settings
 * @property {boolean} numbers
 * @property {boolean} flipped
 * @property {"light" | "dark" | null} theme
 * @property {boolean} visited Whether the page has been open before.
 * @property {boolean} primer Whether the rules are shown.
 * @property {string} level The one that a new game starts with.
 */

/** @type {Settings} */
export const settings = {
  visited: false,
  primer: true,
  level: "easy",
  numbers: false,
  flipped: false,
  theme: null,
  ...kept("localStorage", "settings"),
};
applyTheme();

function applyTheme() {
  if (settings.theme) document.documentElement.dataset.theme = settings.theme;
}

/** @param {Partial<typeof settings>} changes */
export function changeSettings(changes) {
  keep("localStorage", "settings", Object.assign(settings, changes));
  applyTheme();
}

export function switchTheme() {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const dark = settings.theme ? settings.theme === "dark" : systemIsDark;
  changeSettings({ theme: dark ? "light" : "dark" });
}
