// Finding the phrases that a typed line would match.

import { game } from "./game.js";

const [IGNORED, ANY_WORD, REST_OF_LINE] = [0, 1, 9999];

/** @type {Map<string, number> | undefined} */
let groupsByWord;

/**
 * The groups of a line's words, the longest entry first. Nothing if a word is unknown.
 * @param {string} line In lower case.
 */
export function parse(line) {
  groupsByWord ??= new Map(
    game.groups.flatMap(({ number, words }) => words.map((word) => [word.toLowerCase(), number])),
  );
  const words = line
    .replace(/<[^>]*>/g, " ")
    .split(/\s+/)
    .filter(Boolean);
  const groups = [];
  while (words.length > 0) {
    let length = Math.min(words.length, 6);
    while (length > 0 && !groupsByWord.has(words.slice(0, length).join(" "))) length--;
    if (length === 0) return [];
    groups.push(groupsByWord.get(words.splice(0, length).join(" ")) ?? IGNORED);
  }
  return groups.filter((group) => group !== IGNORED);
}

/**
 * @param {number[]} pattern
 * @param {number[]} typed
 */
function accepts(pattern, typed) {
  const isOpen = pattern.at(-1) === REST_OF_LINE;
  const fixed = isOpen ? pattern.slice(0, -1) : pattern;
  const fits = (/** @type {number} */ group, /** @type {number} */ at) =>
    group === typed[at] || group === ANY_WORD;
  return (
    (isOpen ? typed.length >= fixed.length : typed.length === fixed.length) && fixed.every(fits)
  );
}

/**
 * The tests with all of a line's words in them, and then those that take it through a wildcard.
 * @param {string} line In lower case.
 */
export function answersTo(line) {
  const typed = parse(line);
  const all = game.logics.flatMap((logic) =>
    logic.answers.map((answer) => ({ logic: logic.number, answer })),
  );
  /** @param {(groups: number[]) => boolean} test */
  const those = (test) =>
    typed.length === 0
      ? []
      : all.filter(({ answer }) => answer.phrases.some(({ groups }) => test(groups)));
  const exact = those((groups) => typed.every((group) => groups.includes(group)));
  const loose = those(
    (groups) => accepts(groups, typed) && groups.some((group) => typed.includes(group)),
  );
  return { exact, loose: loose.filter((each) => !exact.includes(each)) };
}
