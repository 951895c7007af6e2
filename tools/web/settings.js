// How this visitor likes the board shown. It outlives the page where the browser allows.

const KEY = "merels";

/** @type {{ numbers: boolean, flipped: boolean, theme: "light" | "dark" | null }} */
export const settings = { numbers: false, flipped: false, theme: null };

try {
  Object.assign(settings, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
} catch {
  // Storage is off or holds something else: the defaults serve.
}
applyTheme();

function applyTheme() {
  if (settings.theme) document.documentElement.dataset.theme = settings.theme;
}

/** @param {Partial<typeof settings>} changes */
export function changeSettings(changes) {
  Object.assign(settings, changes);
  applyTheme();
  try {
    localStorage.setItem(KEY, JSON.stringify(settings));
  } catch {
    // Storage is off: the change lasts until the page is left.
  }
}

export function switchTheme() {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const dark = settings.theme ? settings.theme === "dark" : systemIsDark;
  changeSettings({ theme: dark ? "light" : "dark" });
}
