// The puzzle chart.

import { roomCard } from "./cards.js";
import { aside, button, count, make, refill, section, separated } from "./dom.js";
import { itemLink, linked, quotation, wayText, whereText } from "./events.js";
import { deadEndRows } from "./findings.js";
import { game } from "./game.js";
import { Viewport, key } from "./viewport.js";

const { steps, chart } = game;
/** A chart is not opened smaller than this, since its text could not be read. */
const LEAST_OPENING_ZOOM = 0.8;
/** Each form keeps its own zoom. */
const memories = { all: { zoom: 0 }, essentials: { zoom: 0 } };

/** @param {number} at */
export function stepLink(at) {
  return make(
    "a",
    { href: `#puzzles/${at + 1}`, "data-step": at },
    `${at + 1}. ${steps[at].label[0]}`,
  );
}

/** The steps that need this one. @param {number} at */
export function openedBy(at, countsTravel = true) {
  const needs = (/** @type {Need} */ need) =>
    need.step === at && (countsTravel || !need.isForTravel);
  return [...steps.keys()].filter((other) => steps[other].needs.some(needs));
}

/**
 * All that is reached by following some relation, the start included.
 * @param {number} start
 * @param {(at: number) => number[]} next
 */
function closure(start, next) {
  const found = new Set([start]);
  for (const at of found) next(at).forEach((each) => found.add(each));
  return found;
}

/**
 * @param {string} title
 * @param {number[]} list
 * @param {(at: number) => Child} note
 */
function stepList(title, list, note = () => null) {
  const row = (/** @type {number} */ at) =>
    make(
      "li",
      {},
      stepLink(at),
      make("span", { class: "note" }, ` ${steps[at].label[1]}`, note(at)),
    );
  return list.length > 0 && section(title, "", [make("ul", { class: "relations" }, list.map(row))]);
}

/** @param {number} at */
function details(at) {
  const { label, kind, rooms, way, lines, says, gains, needs, closes, deadEnds } = steps[at];
  const reason = (/** @type {number} */ other) => {
    const own = needs.filter(({ step }) => step === other);
    const items = own.flatMap(({ item }) => item ?? []).map(itemLink);
    if (items.length > 0) return [", for ", separated(items)];
    return own.every(({ isForTravel }) => isForTravel) && ", to get here";
  };
  const mark = kind !== "step" && make("span", { class: `badge ${kind.replace(" ", "-")}` }, kind);
  return [
    make("h2", { class: "name" }, `${at + 1}. ${label[0]} `, mark),
    make(
      "p",
      {},
      rooms.length > 0 && ["In ", whereText(rooms), ". "],
      gains.length > 0 && [separated(gains.map(linked)), "."],
    ),
    way.lines.length > 0 && wayText(way, lines),
    quotation(says),
    section("Dead ends", "rows", deadEndRows(deadEnds)),
    stepList("Needs", [...new Set(needs.map(({ step }) => step))], reason),
    stepList("Opens", openedBy(at)),
    stepList("Puts out of reach", closes),
    stepList(
      "Must come before",
      [...steps.keys()].filter((other) => steps[other].closes.includes(at)),
    ),
    rooms.length === 1 && rooms[0] > 0 && make("div", { class: "cards large" }, roomCard(rooms[0])),
  ];
}

/**
 * @param {string} name
 * @param {string} text
 * @param {string} type
 */
function download(name, text, type) {
  const href = `data:${type};charset=utf-8,${encodeURIComponent(text)}`;
  return make("a", { href, download: `puzzle-chart.${name === "SVG" ? "svg" : "dot"}` }, name);
}

/** @param {(at: number) => boolean} isShown */
function overview(isShown) {
  const shown = [...steps.keys()].filter(isShown);
  return [
    aside(
      "Choose a step to see what it needs and opens. Each has its easiest way in the code, which takes no account of walls or time.",
    ),
    !steps.some(({ kind }) => kind === "ending") && aside("No ending was recognised."),
    !game.exploration &&
      aside("Dead ends are marked in the report of ", make("code", {}, "daventry explore"), "."),
    stepList(
      count(shown.length, "step"),
      shown,
      (at) => steps[at].label[2] && `: ${steps[at].label[2]}`,
    ),
  ];
}

/** The image of the chart, in which a step can be chosen. */
class Diagram {
  /** @param {"all" | "essentials"} form */
  constructor(form) {
    const text = (form === "essentials" && chart.essentials) || chart.svg;
    const image = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    const size = ["width", "height"].map((name) => Number(image.getAttribute(name)));
    image.querySelector("title")?.remove();
    const sheet = make("div", { class: "sheet diagram" }, image);
    /** @type {Map<number, SVGGElement>} */
    this.boxes = new Map();
    for (const box of sheet.querySelectorAll("g")) {
      this.boxes.set(Number(box.dataset.step), box);
      box.setAttribute("tabindex", "-1");
    }
    this.arrows = [...sheet.querySelectorAll("path")].filter(({ dataset }) => dataset.from);
    this.viewport = new Viewport(sheet, size, memories[form]);
  }

  /** Dims what has nothing to do with a step. @param {number | undefined} at */
  light(at) {
    const related = at !== undefined && [
      closure(at, (each) => steps[each].needs.map(({ step }) => step)),
      closure(at, openedBy),
    ];
    /** @param {number[]} ends */
    const isDim = (...ends) =>
      !!related && !related.some((set) => ends.every((end) => set.has(end)));
    const closed = at === undefined ? [] : steps[at].closes;
    for (const [own, box] of this.boxes) {
      box.classList.toggle("dim", isDim(own) && !closed.includes(own));
      box.classList.toggle("closed", closed.includes(own));
      box.classList.toggle("chosen", own === at);
    }
    for (const arrow of this.arrows) {
      arrow.classList.toggle("dim", isDim(Number(arrow.dataset.from), Number(arrow.dataset.to)));
    }
  }

  /** @param {number} at */
  reveal(at) {
    const box = this.boxes.get(at);
    const corner = box?.transform.baseVal.consolidate()?.matrix;
    if (!box || !corner) return;
    const { width, height } = box.getBBox();
    this.viewport.centre([corner.e + width / 2, corner.f + height / 2]);
  }
}

/** @type {PageMaker} */
export function puzzlesPage(argument) {
  const heading = make("h1", {}, "Puzzles");
  if (steps.length === 0) {
    return {
      title: "Puzzles",
      content: [heading, aside("No step was found that scores, gives an item or ends the game.")],
    };
  }
  /** @type {number | undefined} */
  let chosen = steps[Number(argument) - 1] ? Number(argument) - 1 : undefined;
  let diagram = new Diagram("all");
  const holder = make("div", { class: "holder" }, diagram.viewport.element);
  const panel = make("aside", { class: "panel scrolls", "aria-label": "The steps", tabindex: -1 });
  const filter = make("input", { type: "checkbox" });
  const open = () => {
    diagram.viewport.open(LEAST_OPENING_ZOOM, 1.2);
    diagram.reveal(chosen ?? [...diagram.boxes.keys()].find((at) => steps[at].isEssential) ?? 0);
  };
  /** @param {number | undefined} at */
  const choose = (at) => {
    chosen = at;
    if (panel.isConnected)
      history.replaceState(history.state, "", at === undefined ? "#puzzles" : `#puzzles/${at + 1}`);
    diagram.light(at);
    const back = button("\u2039 All steps", () => choose(undefined));
    const hadFocus = panel.contains(document.activeElement);
    refill(
      panel,
      at === undefined ? overview((each) => diagram.boxes.has(each)) : [back, details(at)],
    );
    panel.scrollTo(0, 0);
    if (hadFocus) panel.focus();
  };
  filter.addEventListener("change", () => {
    diagram = new Diagram(filter.checked ? "essentials" : "all");
    refill(holder, diagram.viewport.element);
    choose(chosen);
    open();
  });
  const body = make("div", { class: "beside" }, holder, panel);
  body.addEventListener("click", (event) => {
    const source = event.target instanceof Element && event.target.closest("[data-step]");
    if (!source || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const at = Number(source.getAttribute("data-step"));
    if (panel.contains(source)) diagram.reveal(at);
    choose(at === chosen ? undefined : at);
  });
  choose(chosen);
  const has = (/** @type {string} */ kind) => steps.some((step) => step.kind === kind) && kind;
  const bar = make(
    "div",
    { class: "bar" },
    heading,
    chart.essentials && make("label", {}, filter, "Only what the ending needs"),
    make(
      "span",
      { class: "note" },
      "Save as ",
      download("SVG", chart.svg, "image/svg+xml"),
      " or ",
      download("Graphviz", chart.dot, "text/vnd.graphviz"),
    ),
    key({
      need: "needs",
      travel: "needs, to get there",
      essential: has("ending") && "for the ending",
      "one-way": has("one way"),
      "dead-end": has("dead end"),
    }),
  );
  return { title: "Puzzles", content: make("div", { class: "full" }, bar, body), shown: open };
}
