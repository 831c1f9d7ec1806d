// What can happen, and how the player brings it about.

import { logicLinks } from "./cards.js";
import { count, make, separated } from "./dom.js";
import { fullMessage, game, itemName } from "./game.js";

/** More rooms than this are counted, and not named. */
const FEW_ROOMS = 6;

/**
 * @param {Prose} prose
 * @returns {Child}
 */
export function linked(prose) {
  return prose.map((piece) => {
    if (typeof piece === "string") return piece;
    const [, page, argument] = /^(\w+)\/(.*)$/s.exec(piece[1]) ?? [];
    return make("a", { href: `#${page}/${encodeURIComponent(argument)}` }, piece[0]);
  });
}

/** @param {Line} line */
export function codeLink([logic, line]) {
  const attributes = { class: "code", href: `#code/${logic}/${line}` };
  const title = `Logic ${logic}${line ? `, line ${line}` : ""}`;
  return make("a", { ...attributes, title, "aria-label": title }, `${logic}:${line || "?"}`);
}

/** @param {number} number */
export function itemLink(number) {
  return make("a", { href: `#item/${number}` }, itemName(number));
}

/** @param {number} amount */
export function signed(amount) {
  return amount < 0 ? `\u2212${-amount}` : `+${amount}`;
}

/** @param {number[]} rooms */
export function isEverywhere(rooms) {
  return rooms.length > 2 && 2 * rooms.length > game.rooms.length;
}

/**
 * @param {number[]} rooms
 * @returns {Child}
 */
export function whereText(rooms) {
  if (rooms.length === 0) return "no room that was found";
  if (rooms.length === 1 && rooms[0] === 0) return "the opening";
  if (rooms.length >= game.rooms.length && rooms.length > 2) return "any room";
  if (isEverywhere(rooms)) return "most rooms";
  const real = rooms.filter((room) => room !== 0);
  const more = real.length - FEW_ROOMS;
  return [logicLinks(real.slice(0, FEW_ROOMS)), more > 0 && ` and ${count(more, "other")}`];
}

/**
 * @param {Way} way
 * @param {Line[]} lines More lines behind it.
 */
export function wayText({ acts, conditions, lines: own }, lines = []) {
  const cited = new Map([...own, ...lines].map((line) => [String(line), line]));
  const links = [...cited.values()].map(codeLink);
  const idle = conditions.length > 0 ? "happens by itself" : "always happens";
  return make(
    "div",
    { class: "way" },
    make(
      "p",
      { class: "acts" },
      acts.length > 0 ? separated(acts.map(linked), ", then ") : idle,
      ". ",
      separated(links.length > 4 ? [links[0], ...links.slice(-3)] : links, " "),
    ),
    conditions.length > 0 &&
      make("p", { class: "note" }, "If ", separated(conditions.map(linked), "; "), "."),
  );
}

/**
 * @param {Way[]} ways
 * @param {number} [room] Leaves out those that cannot be taken there.
 */
export function waysIn(ways, room) {
  const here = ways.filter(({ rooms }) => room === undefined || (rooms?.includes(room) ?? true));
  return here.length > 0 ? here : ways;
}

/** @param {Quote | null} says */
export function quotation(says) {
  return says && make("p", { class: "says" }, fullMessage(...says).replace(/\s+/g, " "));
}

/**
 * What it comes to, in a word.
 * @param {GameEvent} event
 * @returns {{kind: string, text: string}}
 */
export function badgeOf({ points, isDeath, gives }) {
  const amounts = points.map(signed).join(" ");
  if (isDeath) return { kind: "death", text: `death ${amounts}`.trim() };
  if (points.length > 0) return { kind: Math.max(...points) > 0 ? "gain" : "loss", text: amounts };
  return { kind: "plain", text: gives.length > 0 ? "item" : "use" };
}

/**
 * @param {GameEvent} event
 * @param {number} [room] The room whose page this is. With none, the row says where it happens.
 * @param {Child} extra
 */
export function eventRow(event, room, extra = null) {
  const { kind, text } = badgeOf(event);
  const outcomes = [
    room === undefined && ["In ", whereText(event.rooms)],
    event.gives.length > 0 && ["Gives ", separated(event.gives.map(itemLink))],
    event.takes.length > 0 && ["Uses up ", separated(event.takes.map(itemLink))],
  ].filter(Boolean);
  const ways = waysIn(event.ways, room).map((way, index) =>
    wayText(way, index === 0 ? event.lines : []),
  );
  return make(
    "div",
    { class: "event" },
    make("div", {}, make("span", { class: `badge ${kind}` }, text), extra),
    make(
      "div",
      {},
      outcomes.length > 0 && make("p", { class: "outcome" }, separated(outcomes, ". "), "."),
      ways,
      quotation(event.says),
    ),
  );
}
