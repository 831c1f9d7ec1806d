// The vocabulary.

import { logicLinks } from "./cards.js";
import { count, folded, make, marked, searchBox, separated, showRows } from "./dom.js";
import { game } from "./game.js";

/** With no more found than this, their phrases are shown at once. */
const FEW_GROUPS = 3;

/** For each group, the logics that test each of its phrases. */
function phrasesByGroup() {
  /** @type {Map<number, Map<string, Set<number>>>} */
  const uses = new Map(game.groups.map(({ number }) => [number, new Map()]));
  for (const logic of game.logics) {
    for (const { text, groups } of logic.answers.flatMap((answer) => answer.phrases)) {
      for (const phrases of groups.map((group) => uses.get(group))) {
        phrases?.set(text, (phrases.get(text) ?? new Set()).add(logic.number));
      }
    }
  }
  return uses;
}

/**
 * Numbers name groups. Otherwise whole words come first, then those that start so, then the rest.
 * @param {string} query
 */
function findGroups(query) {
  const numbers = /^\d+(\+\d+)*$/.test(query) ? [...new Set(query.split("+"))] : [];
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
 * @param {Map<string, Set<number>>} phrases
 * @param {string} query
 * @param {boolean} isOpen
 */
function groupRow({ number, words, meaning }, phrases, query, isOpen) {
  const names = words.map((word, index) =>
    make("span", { class: index === 0 && number !== 0 ? "headword" : "" }, marked(word, query)),
  );
  const listing = () =>
    [...phrases.keys()].sort().map((text) => {
      const places = logicLinks([...(phrases.get(text) ?? [])]);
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
  let lastQuery = "";
  const show = (query = lastQuery) => {
    lastQuery = query;
    const found = findGroups(query).filter(
      ({ number, meaning }) => !unused.checked || !(meaning || uses.get(number)?.size),
    );
    const words = found.reduce((sum, group) => sum + group.words.length, 0);
    total.textContent = `${count(words, "word")} in ${count(found.length, "group")}`;
    showRows(list, found, (group) =>
      groupRow(group, uses.get(group.number) ?? new Map(), query, found.length <= FEW_GROUPS),
    );
  };
  unused.addEventListener("change", () => show());
  const search = searchBox("Word or group number", argument, show);
  const filter = make("label", {}, unused, "Never tested");
  const bar = make("div", { class: "bar" }, make("h1", {}, "Words"), search, filter, total);
  return { title: "Words", content: [bar, list] };
}
