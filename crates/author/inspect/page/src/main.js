// The frame round every page, the addresses and the keys.

import { codePage, memoryPage } from "./code.js";
import { aside, count, make, refill, section } from "./dom.js";
import { findingsPage } from "./findings.js";
import { game } from "./game.js";
import { itemPage, itemsPage } from "./items.js";
import { journeyPage } from "./journey.js";
import { mapPage } from "./map.js";
import { picturePage, picturesPage } from "./pictures.js";
import { entryName, rememberPlace, restorePlace } from "./place.js";
import { deathsPage, pointsPage } from "./points.js";
import { puzzlesPage } from "./puzzles.js";
import { roomPage } from "./room.js";
import { soundsPage, stopSound } from "./sounds.js";
import { logicPage, messagesPage } from "./text.js";
import { viewPage, viewsPage } from "./views.js";
import { wordsPage } from "./words.js";

/**
 * Each tab with the pages that belong under it, its own first.
 * @type {Record<string, PageMaker>[]}
 */
const TABS = [
  ...(game.exploration ? [{ findings: findingsPage, way: journeyPage }] : []),
  { map: mapPage, room: roomPage },
  { puzzles: puzzlesPage },
  { points: pointsPage },
  { deaths: deathsPage },
  { items: itemsPage, item: itemPage },
  { pictures: picturesPage, picture: picturePage },
  { words: wordsPage },
  { messages: messagesPage, logic: logicPage },
  { views: viewsPage, view: viewPage },
  { sounds: soundsPage },
  { code: codePage, flag: memoryPage("flag"), variable: memoryPage("variable") },
  { about: aboutPage },
];

/** The tabs that have a digit for their key, from 1. */
const NUMBERED = [
  ...(game.exploration ? ["findings"] : []),
  ..."map pictures words messages views sounds items about".split(" "),
];
/** @type {Record<string, string | undefined>} */
const LETTERS = { puzzles: "z", points: "p", deaths: "d", code: "c", about: "?" };

const HOME = `#${Object.keys(TABS[0])[0]}`;

const KEYS = [
  [`1 to ${NUMBERED.length}`, `The tabs: ${NUMBERED.join(", ")}`],
  ["Z P D C", "Puzzles, points, deaths and code"],
  ["/", "Search"],
  ["Arrows", "Move about the map, or move the sprite once it has the focus"],
  ["+ \u2212 0", "Zoom the map or the chart in, out, or to fit"],
  ["N E S W", "Leave a room by that edge"],
  ["[ ]", "The page before and after, among rooms, items and the like"],
  ["?", "This page"],
];

/** @type {PageMaker} */
function aboutPage() {
  const keys = KEYS.map(([key, meaning]) =>
    make("div", { class: "row wide" }, make("kbd", {}, key), make("p", {}, meaning)),
  );
  const { rooms, logics, views, sounds } = game;
  const sizes = Object.entries({ room: rooms, logic: logics, view: views, sound: sounds });
  const holdings = sizes.map(([noun, list]) => count(list.length, noun)).join(", ");
  const content = [
    make("h1", {}, game.title),
    make("p", {}, `An AGI game for interpreter ${game.profile}, with ${holdings}.`),
    aside(
      "Daventry made this atlas by reading the game's code, not by playing it. It shows what may ",
      "happen, and misses what depends on a number that is only known in play.",
    ),
    section("Keys", "rows", keys),
    section(
      "Damage",
      "rows",
      game.problems.map((problem) => make("p", {}, problem)),
    ),
  ];
  return { title: "About", content };
}

const tabs = TABS.map((pages) => {
  const [name] = Object.keys(pages);
  const keys = `${NUMBERED.indexOf(name) + 1 || ""}${LETTERS[name] ?? ""}`;
  return make("a", { href: `#${name}`, "data-keys": keys }, name[0].toUpperCase() + name.slice(1));
});
const main = make("main", { tabindex: -1 });
let visit = new AbortController();
/** The entry of the history that is shown. */
let entry = "";

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function showPage() {
  if (entry === history.state?.name && entry) return;
  if (entry) rememberPlace(main, entry);
  entry = entryName();
  visit.abort();
  visit = new AbortController();
  stopSound();
  const [name, argument = "", ...rest] = (location.hash || HOME).slice(1).split("/");
  const tab = TABS.findIndex((pages) => Object.hasOwn(pages, name));
  const page = TABS[tab]?.[name](decoded(argument), visit.signal, rest) ?? {
    title: "Not found",
    content: [make("h1", {}, "Not found"), aside("The game has nothing at this address.")],
  };
  document.title = `${page.title} \u00b7 ${game.title}`;
  tabs.forEach((link, index) => (link.ariaCurrent = index === tab ? "page" : null));
  refill(main, page.content);
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
  page.shown?.();
  if (page.target) {
    page.target.classList.add("target");
    page.target.tabIndex = -1;
    page.target.scrollIntoView({ block: "center" });
    page.target.focus({ preventScroll: true });
  }
  restorePlace(main, entry);
}

/**
 * A key presses the first link or button that names it in `data-keys`.
 * @param {KeyboardEvent} event
 */
function pressKey(event) {
  const isTyping = document.activeElement?.matches("input[type=search], select");
  if (isTyping && event.key === "Escape") main.focus({ preventScroll: true });
  const isChord = event.metaKey || event.ctrlKey !== event.altKey;
  if (isTyping || isChord || event.key.length !== 1) return;
  /** @type {HTMLInputElement | null} */
  const search = main.querySelector("input[type=search]");
  if (event.key === "/" && search) {
    event.preventDefault();
    search.focus();
    search.select();
  }
  /** @type {HTMLElement[]} */
  const controls = Array.from(document.querySelectorAll("[data-keys]"));
  controls.find(({ dataset }) => dataset.keys?.includes(event.key.toLowerCase()))?.click();
}

/**
 * Keeps a search in the address, so that a reload, a bookmark and going back all find it.
 * @param {Event} event
 */
function rememberSearch({ target }) {
  if (!(target instanceof HTMLInputElement) || target.type !== "search") return;
  const query = target.value && `/${encodeURIComponent(target.value.toWellFormed())}`;
  history.replaceState(history.state, "", (location.hash.split("/")[0] || HOME) + query);
}

const title = make("a", { class: "title", href: HOME }, game.title);
document.body.append(make("header", {}, title, make("nav", {}, tabs)), main);
history.scrollRestoration = "manual";
addEventListener("hashchange", showPage);
// Two entries may have one address, after a search has changed that of one.
addEventListener("popstate", () => history.state?.name && showPage());
addEventListener("keydown", pressKey);
addEventListener("input", rememberSearch);
addEventListener("pagehide", () => rememberPlace(main, entry));
showPage();
