// Links to rooms and logics.

import { make, separated } from "./dom.js";
import { description, game, rooms } from "./game.js";

/** @param {Scene | undefined} scene */
export function thumbnail(scene) {
  return scene
    ? make("img", { class: "thumbnail", src: scene.visual, alt: "", draggable: "false" })
    : make("span", { class: "thumbnail blank" }, "no picture");
}

/** @param {Scene} scene */
export function sceneName({ pictures }) {
  return `Picture ${pictures.at(-1)}`;
}

/** @param {Room} room */
export function firstScene(room) {
  return game.scenes[room.scenes[0] ?? -1];
}

/**
 * @param {number} number
 * @param {Child} note
 */
export function roomCard(number, note = null) {
  const room = rooms.get(number);
  const caption = make("span", {}, make("b", {}, `Room ${number}`), note && make("i", {}, note));
  if (!room) {
    const blank = make("span", { class: "thumbnail blank" }, "not in the game");
    return make("span", { class: "card" }, blank, caption);
  }
  const attributes = { class: "card", href: `#room/${number}`, title: description(room) };
  return make("a", attributes, thumbnail(firstScene(room)), caption);
}

/**
 * To the room, if the logic is one.
 * @param {number} number
 * @param {string} spot On its page: a phrase's line, or `m` and a message's number.
 */
export function logicLink(number, spot = "") {
  const kind = rooms.has(number) ? "room" : "logic";
  return make("a", { href: `#${kind}/${number}${spot && `/${spot}`}` }, `${kind}\u00a0${number}`);
}

/** @param {number[]} numbers */
export function logicLinks(numbers) {
  return separated(numbers.map((number) => logicLink(number)));
}

/**
 * A heading between links to the pages before and after.
 * @param {string} kind
 * @param {string} title
 * @param {number[]} numbers
 * @param {number} current
 */
export function pager(kind, title, numbers, current) {
  const step = (/** @type {number} */ by, /** @type {string} */ word) => {
    const number = numbers[(numbers.indexOf(current) + by + numbers.length) % numbers.length];
    const attributes = {
      class: "step",
      href: `#${kind}/${number}`,
      "data-keys": by < 0 ? "[" : "]",
    };
    return make(
      "a",
      { ...attributes, "aria-label": `${word} ${kind}` },
      by < 0 ? "\u2039" : "\u203a",
    );
  };
  const steps = make("span", { class: "steps" }, step(-1, "Previous"), step(1, "Next"));
  return make("div", { class: "bar" }, make("h1", {}, title), steps);
}
