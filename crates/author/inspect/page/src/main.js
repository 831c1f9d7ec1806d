// The frame round every page, the addresses and the keys.

import { aside, count, make, refill, section } from "./dom.js";
import { findingsPage } from "./findings.js";
import { game } from "./game.js";
import { itemsPage } from "./items.js";
import { mapPage } from "./map.js";
import { picturePage, picturesPage, roomPage } from "./room.js";
import { soundsPage, stopSound } from "./sounds.js";
import { logicPage, messagesPage } from "./text.js";
import { viewPage, viewsPage } from "./views.js";
import { wordsPage } from "./words.js";

/**
 * Each tab with the pages that belong under it, its own first.
 * @type {Record<string, PageMaker>[]}
 */
const TABS = [
  ...(game.exploration ? [{ findings: findingsPage }] : []),
  { map: mapPage, room: roomPage },
  { pictures: picturesPage, picture: picturePage },
  { words: wordsPage },
  { messages: messagesPage, logic: logicPage },
  { views: viewsPage, view: viewPage },
  { sounds: soundsPage },
  { items: itemsPage },
  { about: aboutPage },
];

const HOME = `#${Object.keys(TABS[0])[0]}`;

const KEYS = [
  [`1 to ${TABS.length}`, "The tabs"],
  ["/", "Search"],
  ["Arrows", "Move about the map, or move the sprite once it has the focus"],
  ["+ \u2212 0", "Zoom the map in, out, or to fit"],
  ["N E S W", "Leave a room by that edge"],
  ["[ ]", "The room, picture or view before and after"],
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

const tabs = TABS.map((pages, index) => {
  const [name] = Object.keys(pages);
  const keys = `${index + 1}${name === "about" ? "?" : ""}`;
  return make("a", { href: `#${name}`, "data-keys": keys }, name[0].toUpperCase() + name.slice(1));
});
const main = make("main", { tabindex: -1 });
let visit = new AbortController();

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function showPage() {
  visit.abort();
  visit = new AbortController();
  stopSound();
  const [name, argument = ""] = (location.hash || HOME).slice(1).split("/");
  const tab = TABS.findIndex((pages) => Object.hasOwn(pages, name));
  const page = TABS[tab]?.[name](decoded(argument), visit.signal) ?? {
    title: "Not found",
    content: [make("h1", {}, "Not found"), aside("The game has nothing at this address.")],
  };
  document.title = `${page.title} \u00b7 ${game.title}`;
  tabs.forEach((link, index) => (link.ariaCurrent = index === tab ? "page" : null));
  refill(main, page.content);
  scrollTo(0, history.state?.scroll ?? 0);
  main.focus({ preventScroll: true });
  page.shown?.();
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

/** Keeps the search and the scroll in this entry of the history, so that going back finds them. */
function rememberPlace() {
  /** @type {HTMLInputElement | null} */
  const search = main.querySelector("input[type=search]");
  const page = location.hash.split("/")[0] || HOME;
  const query = search?.value && `/${encodeURIComponent(search.value.toWellFormed())}`;
  history.replaceState({ scroll: scrollY }, "", search ? page + query : location.hash || page);
}

const title = make("a", { class: "title", href: HOME }, game.title);
document.body.append(make("header", {}, title, make("nav", {}, tabs)), main);
history.scrollRestoration = "manual";
addEventListener("hashchange", showPage);
addEventListener("keydown", pressKey);
addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a")) rememberPlace();
});
showPage();
