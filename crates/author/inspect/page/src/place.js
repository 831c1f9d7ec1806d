// Where the reader was on each page of the history: the scroll, the opened lists and the focus.

/** @typedef {{scroll: number[][], opened: number[], focus: number}} Place */

/** What a reader can open, tick or press to change what a page shows. */
const SWITCHES = "details, input[type=checkbox], button[aria-pressed]:not(.play), [data-more]";
const FOCUSABLE = "a, button, input, select, summary, [tabindex]";

/** @type {Map<string, Place>} */
const places = new Map();

/**
 * @param {Element} main
 * @param {string} selector
 */
function all(main, selector) {
  return /** @type {HTMLElement[]} */ ([...main.querySelectorAll(selector)]);
}

/** @param {Element} main */
function scrollers(main) {
  return [document.documentElement, ...all(main, ".scrolls")];
}

/**
 * For a list that is shown in parts, how many have been added.
 * @param {HTMLElement} control
 */
function stateOf(control) {
  if (control instanceof HTMLDetailsElement) return Number(control.open);
  if (control instanceof HTMLInputElement) return Number(control.checked);
  return Number(control.dataset.more ?? control.ariaPressed === "true");
}

/**
 * @param {HTMLElement} control
 * @param {number} state
 */
function setState(control, state) {
  if (control instanceof HTMLDetailsElement) {
    control.open = state > 0;
    // The browser's own event comes too late for the scroll to be put back.
    if (control.open) control.dispatchEvent(new Event("toggle"));
  } else if (control.dataset.more) {
    for (let part = 0; part < state; part++) all(control, ":scope > button").at(-1)?.click();
  } else if (stateOf(control) !== state && (state > 0 || control instanceof HTMLInputElement)) {
    control.click();
  }
}

/** Names this entry of the history, which an address alone does not. */
export function entryName() {
  if (!history.state?.name) history.replaceState({ name: String(Math.random()) }, "");
  return /** @type {string} */ (history.state.name);
}

/**
 * @param {Element} main
 * @param {string} name
 */
export function rememberPlace(main, name) {
  const place = {
    scroll: scrollers(main).map(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]),
    opened: all(main, SWITCHES).map(stateOf),
    focus: all(main, FOCUSABLE).findIndex((element) => element === document.activeElement),
  };
  places.set(name, place);
  try {
    sessionStorage.setItem(name, JSON.stringify(place));
  } catch {
    // A browser may refuse storage. Then only a reload loses the place.
  }
}

/**
 * @param {string} name
 * @returns {Place | undefined}
 */
function placeOf(name) {
  try {
    return places.get(name) ?? JSON.parse(sessionStorage.getItem(name) ?? "");
  } catch {
    return undefined;
  }
}

/**
 * Does nothing on a first visit.
 * @param {Element} main
 * @param {string} name
 */
export function restorePlace(main, name) {
  const place = placeOf(name);
  if (!place) return;
  // Opening one list may bring more into being after it.
  let controls = all(main, SWITCHES);
  place.opened.forEach((state, index) => {
    if (!controls[index] || (state === 0 && stateOf(controls[index]) === 0)) return;
    setState(controls[index], state);
    controls = all(main, SWITCHES);
  });
  all(main, FOCUSABLE)[place.focus]?.focus({ preventScroll: true });
  scrollers(main).forEach((element, index) => {
    const [left, top] = place.scroll[index] ?? [0, 0];
    element.scrollTo(left, top);
  });
}
