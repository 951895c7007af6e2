// Building elements. Strings only ever become text nodes, so users' text stays text.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | ((event: never) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens to the event of its name.
 * @param {Child[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, /** @type {EventListener} */ (value));
    } else if (name.startsWith("aria-") ? value !== null : value !== null && value !== false) {
      element.setAttribute(name, String(value));
    }
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Replaces an element's content. The keyboard's focus stays with the control of the same id. If
 * that is gone or disabled the element takes it. It is then marked `data-pressed` if the control
 * was a button, so that Space, pressed once more, does not play a move.
 * @param {HTMLElement | SVGElement} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  element.replaceChildren(...present(children));
  if (!focused) return;
  document.getElementById(focused.id)?.focus({ preventScroll: true });
  if (element.contains(document.activeElement)) return;
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
  element.toggleAttribute("data-pressed", focused.matches("button, input, [data-pressed]"));
  const release = () =>
    ["tabindex", "data-pressed"].forEach((name) => element.removeAttribute(name));
  element.addEventListener("blur", release, { once: true });
}

/**
 * @param {string} id
 * @param {Child} label
 * @param {(() => unknown) | null} action Null disables the button.
 * @param {Attributes} attributes
 */
export function button(id, label, action, attributes = {}) {
  const click = () => action?.();
  return html("button", { id, type: "button", disabled: !action, click, ...attributes }, label);
}

/**
 * A row of buttons of which one is pressed.
 * @template {string} T
 * @param {string} id
 * @param {string} label
 * @param {Partial<Record<T, string>>} options
 * @param {T} chosen
 * @param {(option: T) => void} choose
 */
export function choice(id, label, options, chosen, choose) {
  const buttons = /** @type {T[]} */ (Object.keys(options)).map((option) =>
    button(`${id}-${option}`, options[option], () => choose(option), {
      "aria-pressed": option === chosen,
    }),
  );
  return html("div", { class: "choice", role: "group", "aria-label": label }, ...buttons);
}

/**
 * A drop-down list with its label.
 * @param {string} id
 * @param {string} label
 * @param {[value: string, words: string][]} options
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function menu(id, label, options, chosen, choose) {
  /** @type {HTMLSelectElement} */
  const select = html(
    "select",
    { id, change: () => choose(select.value) },
    ...options.map(([value, words]) =>
      html("option", { value, selected: value === chosen }, words),
    ),
  );
  return html("label", { class: "row" }, label, select);
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function card(title, ...children) {
  return html("section", { class: "card" }, html("h2", {}, title), ...children);
}

/** @param {Child[]} children */
export function row(...children) {
  return html("div", { class: "row" }, ...children);
}

/** @param {Child[]} children */
export function note(...children) {
  return html("p", { class: "note" }, ...children);
}

/**
 * @param {string} id
 * @param {string} label
 * @param {string} text
 */
export function copyButton(id, label, text) {
  const element = button(id, label, async () => {
    try {
      await navigator.clipboard.writeText(text);
      element.textContent = "Copied";
    } catch {
      // Browsers keep the clipboard from pages that are neither local nor encrypted.
      window.prompt("Copy this:", text);
    }
  });
  return element;
}
