// The vocabulary.

import { logicLink } from "./cards.js";
import {
  count,
  folded,
  make,
  marked,
  refill,
  searchBox,
  section,
  separated,
  showRows,
} from "./dom.js";
import { game } from "./game.js";
import { answersTo, parse } from "./phrases.js";
import { answerRow } from "./text.js";

/** With no more found than this, their phrases are shown at once. */
const FEW_GROUPS = 3;

/** @typedef {Map<string, Map<number, number>>} Uses For each phrase, a line in each logic that tests it. */

function phrasesByGroup() {
  /** @type {Map<number, Uses>} */
  const uses = new Map(game.groups.map(({ number }) => [number, new Map()]));
  for (const logic of game.logics) {
    for (const { phrases: tested, line } of logic.answers.toReversed()) {
      for (const { text, groups } of tested) {
        for (const phrases of groups.map((group) => uses.get(group))) {
          phrases?.set(text, (phrases.get(text) ?? new Map()).set(logic.number, line));
        }
      }
    }
  }
  return uses;
}

/**
 * What answers a line of several words.
 * @param {string} query
 */
function phraseResults(query) {
  if (parse(query).length < 2 && !query.includes("<")) return [];
  const rows = (/** @type {{logic: number, answer: Answer}[]} */ found) =>
    found.map(({ logic, answer }) =>
      answerRow(logic, answer, logicLink(logic, String(answer.line))),
    );
  const { exact, loose } = answersTo(query);
  return [
    section(`${count(exact.length, "test")} of these words`, "rows", rows(exact)),
    loose.length > 0 &&
      folded(`${count(loose.length, "test")} that take any word in their place`, () => rows(loose)),
  ];
}

/**
 * Numbers name groups. Otherwise whole words come first, then those that start so, then the rest.
 * @param {string} query
 */
function findGroups(query) {
  const numbers = /^\d+(\+\d+)*$/.test(query) ? [...new Set(query.split("+"))] : parse(query);
  const named = numbers.flatMap((each) =>
    game.groups.filter(({ number }) => number === Number(each)),
  );
  /** @type {((word: string) => boolean)[]} */
  const tests = [
    (word) => word === query,
    (word) => word.startsWith(query),
    (word) => word.includes(query),
  ];
  const spelt = tests.flatMap((test) =>
    game.groups.filter(({ words }) => words.some((word) => test(word.toLowerCase()))),
  );
  return query ? [...new Set([...named, ...spelt])] : game.groups;
}

/**
 * @param {Group} group
 * @param {Uses} phrases
 * @param {string} query
 * @param {boolean} isOpen
 */
function groupRow({ number, words, meaning }, phrases, query, isOpen) {
  const names = words.map((word, index) =>
    make("span", { class: index === 0 && number !== 0 ? "headword" : "" }, marked(word, query)),
  );
  const listing = () =>
    [...phrases.keys()].sort().map((text) => {
      const lines = [...(phrases.get(text) ?? [])];
      const places = separated(lines.map(([logic, line]) => logicLink(logic, String(line))));
      return make("p", { class: "use" }, make("code", {}, text), make("span", {}, places));
    });
  const uses = phrases.size
    ? folded(count(phrases.size, "phrase"), listing, isOpen)
    : !meaning && make("span", { class: "note" }, "never tested");
  const body = [
    make("p", {}, words.length ? separated(names) : "(no words)"),
    meaning && make("p", { class: "note" }, meaning),
    uses,
  ];
  return make("div", { class: "row group" }, make("b", {}, number), make("div", {}, body));
}

/** @type {PageMaker} */
export function wordsPage(argument) {
  const uses = phrasesByGroup();
  const list = make("div", { class: "rows" });
  const total = make("span", { class: "note", role: "status" });
  const unused = make("input", { type: "checkbox" });
  const answers = make("div", { class: "answers" });
  let lastQuery = "";
  const show = (query = lastQuery) => {
    lastQuery = query;
    const found = findGroups(query).filter(
      ({ number, meaning }) => !unused.checked || !(meaning || uses.get(number)?.size),
    );
    const words = found.reduce((sum, group) => sum + group.words.length, 0);
    total.textContent = `${count(words, "word")} in ${count(found.length, "group")}`;
    refill(answers, phraseResults(query));
    const isOpen = found.length <= FEW_GROUPS && !answers.hasChildNodes();
    showRows(list, found, (group) =>
      groupRow(group, uses.get(group.number) ?? new Map(), query, isOpen),
    );
  };
  unused.addEventListener("change", () => show());
  const search = searchBox("Word, phrase or group number", argument, show);
  const filter = make("label", {}, unused, "Never tested");
  const bar = make("div", { class: "bar" }, make("h1", {}, "Words"), search, filter, total);
  return { title: "Words", content: [bar, answers, list] };
}
