// Lists stay where they were scrolled to, though they are drawn anew at every step.

/** @type {Map<string, number>} By each list's `data-place`. */
const places = new Map();

const lists = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-place]")]);

/**
 * Draws, and scrolls each list back, but no further than leaves its current entry in view.
 * @template T
 * @param {() => T} draw
 */
export function keepingPlaces(draw) {
  for (const list of lists()) places.set(list.dataset.place ?? "", list.scrollTop);
  const drawn = draw();
  for (const list of lists()) {
    list.scrollTop = places.get(list.dataset.place ?? "") ?? 0;
    const [box, current] = [list, list.querySelector("[aria-current]")].map((element) =>
      element?.getBoundingClientRect(),
    );
    if (!box || !current || (current.bottom > box.top && current.top < box.bottom)) continue;
    list.scrollTop += current.top - box.top - box.height / 3;
  }
  return drawn;
}
