// Every gain and loss of points, and every death.

import { aside, count, make, searchBox, section, showRows } from "./dom.js";
import { eventRow, isEverywhere } from "./events.js";
import { game } from "./game.js";

/** @param {GameEvent} event */
function gainOf({ points }) {
  return points.reduce((sum, amount) => sum + Math.max(amount, 0), 0);
}

/** The step of the puzzle chart that an event is part of, or -1. @param {GameEvent} event */
export function stepOf({ lines }) {
  return game.steps.findIndex((step) =>
    step.lines.some(([logic, line]) => lines.some((own) => own[0] === logic && own[1] === line)),
  );
}

/** @param {number} total */
function comparison(total) {
  const { maxScore } = game;
  if (!maxScore) return "The game announces no maximum.";
  if (total === maxScore) return "The gains add up to the maximum.";
  return total > maxScore
    ? `The gains add up to ${total - maxScore} more than the maximum. Some rule each other out, ` +
        "win back a loss, or are one gain written in several places."
    : `The gains fall ${maxScore - total} short of the maximum. Some may be won more than once, ` +
        "or be of an amount that is only known in play.";
}

/**
 * @param {string} name
 * @param {Child} value
 */
function figure(name, value) {
  const parts = [make("span", { class: "note" }, name), make("b", {}, value)];
  return make("div", { class: "item" }, parts);
}

/** @type {PageMaker} */
export function pointsPage() {
  const ranked = game.events
    .filter((event) => gainOf(event) > 0)
    .map((event) => ({ event, step: stepOf(event) }));
  const last = game.steps.length;
  ranked.sort(
    (one, other) => (one.step < 0 ? last : one.step) - (other.step < 0 ? last : other.step),
  );
  let total = 0;
  const gains = ranked.map(({ event, step }) => {
    total += gainOf(event);
    const link = step >= 0 && make("a", { href: `#puzzles/${step + 1}` }, `step ${step + 1}`);
    const notes = [
      make("p", { class: "note" }, `sum ${total}`),
      link && make("p", { class: "note" }, link),
    ];
    return eventRow(event, undefined, notes);
  });
  const losses = game.events.filter(({ points }) => points.length > 0 && Math.max(...points) < 0);
  const figures = [
    figure("All gains", count(total, "point")),
    figure("The game's maximum", game.maxScore || "none"),
    figure("Ways to gain", gains.length),
    figure("Ways to lose", losses.length),
  ];
  const content = [
    make("h1", {}, "Points"),
    gains.length + losses.length === 0
      ? aside("No statement was found that changes the score.")
      : [make("div", { class: "figures" }, figures), aside(comparison(total))],
    section("Gains, the easiest first", "rows", gains),
    section(
      "Losses",
      "rows",
      losses.map((event) => eventRow(event)),
    ),
  ];
  return { title: "Points", content };
}

/** @type {PageMaker} */
export function deathsPage(argument) {
  const deaths = game.events.filter(({ isDeath }) => isDeath);
  const place = (/** @type {GameEvent} */ { rooms }) =>
    isEverywhere(rooms) ? 256 : (rooms[0] ?? 257);
  const rows = deaths.sort((one, other) => place(one) - place(other)).map((each) => eventRow(each));
  const list = make("div", { class: "rows" });
  const total = make("span", { class: "note", role: "status" });
  const search = searchBox("Search deaths", argument, (query) => {
    const text = (/** @type {Element} */ row) => row.textContent.toLowerCase().replace(/\s/g, " ");
    const found = rows.filter((row) => text(row).includes(query));
    total.textContent = count(found.length, "death");
    showRows(list, found, (row) => row);
  });
  const bar = make("div", { class: "bar" }, make("h1", {}, "Deaths"), search, total);
  const none =
    rows.length === 0 &&
    aside("None was found. A death is known by its English words, or by an offer to restore.");
  return { title: "Deaths", content: [bar, none, list] };
}
