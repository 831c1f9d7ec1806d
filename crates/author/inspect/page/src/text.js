// Phrases and messages.

import { logicLink, logicLinks } from "./cards.js";
import { aside, count, folded, make, marked, refill, searchBox, section, showRows } from "./dom.js";
import { codeLink } from "./events.js";
import { fullMessage, game, logics } from "./game.js";
import { answersTo } from "./phrases.js";

/**
 * Leads to its words' synonyms, and to all that answers it.
 * @param {Phrase} phrase
 */
function phraseChip({ text }) {
  return make("a", { class: "phrase", href: `#words/${encodeURIComponent(text)}` }, text);
}

/**
 * @param {number} logic
 * @param {Answer} answer
 * @param {Child} place
 */
export function answerRow(logic, { phrases, replies, line }, place = null) {
  const texts = replies.map((reply) => make("p", {}, fullMessage(logic, reply)));
  return make(
    "div",
    { class: "answer", "data-spot": line },
    make("div", { class: "phrases" }, place, phrases.map(phraseChip), codeLink([logic, line])),
    make("div", { class: "replies" }, texts),
  );
}

/** @param {Logic} logic */
export function answerRows({ number, answers }) {
  return answers.map((answer) => answerRow(number, answer));
}

/** @param {Logic} logic */
export function messageRows({ messages }) {
  return messages.map(([number, text]) =>
    make(
      "div",
      { class: "row", "data-spot": `m${number}` },
      make("b", {}, number),
      make("p", {}, text),
    ),
  );
}

/**
 * The phrase or the message that an address ends with.
 * @param {Element} part
 * @param {string | undefined} spot
 * @returns {HTMLElement | null}
 */
export function targetIn(part, spot) {
  return spot ? part.querySelector(`[data-spot="${CSS.escape(spot)}"]`) : null;
}

/**
 * The phrases of other logics, folded away.
 * @param {number[]} numbers
 * @param {string} where
 */
export function foldedAnswers(numbers, where) {
  return numbers.map((number) => {
    const logic = logics.get(number);
    const phrases = logic?.answers.flatMap((answer) => answer.phrases).length;
    if (!logic || !phrases) return null;
    const summary = `${count(phrases, "phrase")} ${where}, in logic ${number}`;
    return folded(summary, () => [answerRows(logic), aside("All of ", logicLink(number))]);
  });
}

/** @type {PageMaker} */
export function logicPage(argument, _, [spot]) {
  const logic = logics.get(Number(argument));
  if (!logic) return undefined;
  const callers = game.rooms.filter((room) => room.logics.includes(logic.number));
  const title = `Logic ${logic.number}`;
  const code = make("a", { href: `#code/${logic.number}` }, "Code");
  const content = make(
    "div",
    {},
    make("div", { class: "bar" }, make("h1", {}, title), code),
    game.everywhere.includes(logic.number) && aside("This logic can run in every room."),
    callers.length > 0 && aside("Runs in ", logicLinks(callers.map((room) => room.number))),
    section("Phrases", "rows", answerRows(logic)),
    section("Messages", "rows", messageRows(logic)) || aside("No messages."),
  );
  return { title, content, target: targetIn(content, spot) };
}

/** @type {PageMaker} */
export function messagesPage(argument) {
  const all = game.logics.flatMap((logic) =>
    logic.messages.map(([number, text]) => ({ logic: logic.number, number, text })),
  );
  const list = make("div", { class: "rows" });
  const total = make("span", { class: "note", role: "status" });
  const search = searchBox("Search all messages", argument, (query) => {
    const found = all.filter(({ text }) => text.toLowerCase().includes(query));
    const answers = query.includes(" ") ? answersTo(query).exact.length : 0;
    const link = make(
      "a",
      { href: `#words/${encodeURIComponent(query.toWellFormed())}` },
      count(answers, "phrase"),
    );
    refill(total, count(found.length, "message"), answers > 0 && [", and ", link]);
    showRows(list, found, ({ logic, number, text }) => {
      const place = make("span", {}, logicLink(logic, `m${number}`), make("b", {}, ` m${number}`));
      return make("div", { class: "row wide" }, place, make("p", {}, marked(text, query)));
    });
  });
  const bar = make("div", { class: "bar" }, make("h1", {}, "Messages"), search, total);
  return { title: "Messages", content: [bar, list] };
}
