// Making elements. Text only ever becomes a text node, so nothing in a game can become markup.

/** How many rows a list shows before it is asked for more. */
const ROWS_AT_ONCE = 200;

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
export function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === null || child === undefined || child === false) return [];
  return [child instanceof Node ? child : String(child)];
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...nodes(children));
  return element;
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function makeShape(tag, attributes, ...children) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  shape.append(...nodes(children));
  return shape;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
  element.replaceChildren(...nodes(children));
}

/**
 * @param {Child} content
 * @param {() => void} action
 * @param {Record<string, string>} attributes
 */
export function button(content, action, attributes = {}) {
  const element = make("button", { type: "button", ...attributes }, content);
  element.addEventListener("click", action);
  return element;
}

/**
 * @param {number} width
 * @param {number} height
 */
export function surface(width, height) {
  return /** @type {CanvasRenderingContext2D} */ (
    make("canvas", { width, height }).getContext("2d")
  );
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * @param {number} number
 * @param {number} least
 * @param {number} most
 */
export function clamp(number, least, most) {
  return Math.max(least, Math.min(most, number));
}

/**
 * @param {Child[]} children
 * @param {Child} between
 * @returns {Child[]}
 */
export function separated(children, between = ", ") {
  return children.map((child, index) => [index > 0 && between, child]);
}

/** @param {Child[]} children */
export function aside(...children) {
  return make("p", { class: "note" }, children);
}

/**
 * Nothing, if there are no children.
 * @param {string} title
 * @param {string} kind
 * @param {Child[]} children
 */
export function section(title, kind, children) {
  const body = make("div", { class: kind }, children);
  return body.hasChildNodes() && make("section", {}, make("h2", {}, title), body);
}

/**
 * Its content is made when it is first opened.
 * @param {Child} summary
 * @param {() => Child} content
 */
export function folded(summary, content, isOpen = false) {
  const details = make("details", {}, make("summary", {}, summary));
  details.addEventListener("toggle", () => details.append(...nodes(content())), { once: true });
  details.open = isOpen;
  return details;
}

/**
 * @param {string} text
 * @param {string} query In lower case.
 * @returns {Child}
 */
export function marked(text, query) {
  const start = query ? text.toLowerCase().indexOf(query) : -1;
  if (start < 0) return text;
  const end = start + query.length;
  return [text.slice(0, start), make("mark", {}, text.slice(start, end)), text.slice(end)];
}

/**
 * @param {string} label
 * @param {string} text
 * @param {(query: string) => void} search Called now, and on each change, in lower case.
 */
export function searchBox(label, text, search) {
  const attributes = {
    type: "search",
    autocomplete: "off",
    placeholder: label,
    "aria-label": label,
    value: text,
  };
  const input = make("input", { ...attributes, autocapitalize: "off", spellcheck: "false" });
  const run = () => search(input.value.trim().toLowerCase());
  input.addEventListener("input", run);
  run();
  return input;
}

/**
 * Fills a list, a part at a time.
 * @template Row
 * @param {HTMLElement} list
 * @param {Row[]} rows
 * @param {(row: Row) => Child} render
 */
export function showRows(list, rows, render) {
  /** @param {number} start */
  const add = (start) => {
    const end = start + ROWS_AT_ONCE;
    list.dataset.more = String(start / ROWS_AT_ONCE);
    list.append(...nodes(rows.slice(start, end).map(render)));
    if (end >= rows.length) return;
    const more = button(`Show more (${rows.length - end} left)`, () => {
      const last = more.previousElementSibling;
      more.remove();
      add(end);
      /** @type {HTMLElement | null | undefined} */ (
        last?.nextElementSibling?.querySelector("a, summary")
      )?.focus();
    });
    list.append(more);
  };
  list.replaceChildren();
  add(0);
}
