// Phrases and messages.

import { logicLink, logicLinks } from "./cards.js";
import { aside, count, folded, make, marked, searchBox, section, showRows } from "./dom.js";
import { fullMessage, game, logics } from "./game.js";

/**
 * Each word leads to its synonyms.
 * @param {Phrase} phrase
 */
function phraseChip({ text, groups }) {
  return make("a", { class: "phrase", href: `#words/${groups.join("+")}` }, text);
}

/** @param {Logic} logic */
export function answerRows({ number, answers }) {
  return answers.map(({ phrases, replies }) => {
    const texts = replies.map((reply) => make("p", {}, fullMessage(number, reply)));
    return make(
      "div",
      { class: "answer" },
      make("div", { class: "phrases" }, phrases.map(phraseChip)),
      make("div", { class: "replies" }, texts),
    );
  });
}

/** @param {Logic} logic */
export function messageRows({ messages }) {
  return messages.map(([number, text]) =>
    make("div", { class: "row" }, make("b", {}, number), make("p", {}, text)),
  );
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
export function logicPage(argument) {
  const logic = logics.get(Number(argument));
  if (!logic) return undefined;
  const callers = game.rooms.filter((room) => room.logics.includes(logic.number));
  const title = `Logic ${logic.number}`;
  const content = [
    make("h1", {}, title),
    game.everywhere.includes(logic.number) && aside("It can run in every room."),
    callers.length > 0 && aside("It runs in ", logicLinks(callers.map((room) => room.number))),
    section("Phrases", "rows", answerRows(logic)),
    section("Messages", "rows", messageRows(logic)) || aside("It has no messages."),
  ];
  return { title, content };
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
    total.textContent = count(found.length, "message");
    showRows(list, found, ({ logic, number, text }) => {
      const place = make("span", {}, logicLink(logic), make("b", {}, ` m${number}`));
      return make("div", { class: "row wide" }, place, make("p", {}, marked(text, query)));
    });
  });
  const bar = make("div", { class: "bar" }, make("h1", {}, "Messages"), search, total);
  return { title: "Messages", content: [bar, list] };
}
