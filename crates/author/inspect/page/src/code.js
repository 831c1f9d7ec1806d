// The decompiled logics, and who sets and tests each flag and variable.

import { logicLink, pager } from "./cards.js";
import { aside, count, make, section, separated, showRows } from "./dom.js";
import { codeLink } from "./events.js";
import { game, logics, rooms } from "./game.js";

const KINDS = { flag: game.flags, variable: game.variables };
/** A string, or else the name of a flag or a variable. */
const TOKEN = /("(?:[^"\\]|\\.)*"|\b[fv]\d+\b)/;

/** @type {Map<number, string[]>} */
const listings = new Map();

/** @param {number} logic */
function linesOf(logic) {
  if (!listings.has(logic))
    listings.set(logic, logics.get(logic)?.source?.trimEnd().split("\n") ?? []);
  return listings.get(logic) ?? [];
}

/** @param {string} line */
function highlighted(line) {
  return line.split(TOKEN).map((piece, index) => {
    if (index % 2 === 0) return piece;
    if (piece.startsWith('"')) return make("q", {}, piece);
    const [kind, number] = [piece[0] === "f" ? "flag" : "variable", Number(piece.slice(1))];
    const memory = KINDS[/** @type {keyof KINDS} */ (kind)].find((each) => each.number === number);
    return memory
      ? make("a", { href: `#${kind}/${number}`, title: memory.names.join(", ") }, piece)
      : piece;
  });
}

/** @type {PageMaker} */
export function codePage(argument, _, [wanted]) {
  const number = Number(argument);
  if (argument === "") return indexPage();
  if (!logics.has(number)) return undefined;
  const rows = linesOf(number).map((line) => make("div", {}, highlighted(line)));
  const title = `Code of logic ${number}`;
  const bar = pager("code", title, [...logics.keys()], number);
  bar.append(make("span", { class: "note" }, "See ", logicLink(number)));
  const listing = make("div", { class: "listing" });
  rows.forEach((row) => listing.append(row));
  const target = rows[Number(wanted) - 1];
  return {
    title,
    content: [bar, rows.length > 0 ? listing : aside("This logic cannot be decompiled.")],
    target,
  };
}

function indexPage() {
  const links = game.logics.map(({ number }) =>
    make(
      "a",
      { class: "phrase", href: `#code/${number}` },
      `${rooms.has(number) ? "room" : "logic"} ${number}`,
    ),
  );
  const memories = Object.entries(KINDS).map(([kind, list]) =>
    section(
      `${kind}s`,
      "chips",
      list.map((memory) =>
        make("a", { class: "phrase", href: `#${kind}/${memory.number}` }, nameOf(kind, memory)),
      ),
    ),
  );
  return {
    title: "Code",
    content: [make("h1", {}, "Code"), section("Logics", "chips", links), memories],
  };
}

/**
 * @param {string} kind
 * @param {Memory} memory
 */
function nameOf(kind, { number, names }) {
  return [`${kind[0]}${number}`, ...names.slice(0, 1)].join(" ");
}

/**
 * A whole statement, which may go on for several lines.
 * @param {Line} line
 */
function statementAt([logic, line]) {
  const lines = line > 0 ? linesOf(logic).slice(line - 1, line + 11) : [];
  const last = lines.findIndex((text) => /[;{]$/.test(text));
  const whole = lines.slice(0, last < 0 ? undefined : last + 1).map((text) => text.trim());
  return whole.join(" ").replace(/^} else | {$/g, "");
}

/** @param {Line} line */
function useRow(line) {
  const place = make("span", {}, logicLink(line[0]), " ", codeLink(line));
  return make(
    "div",
    { class: "row wide" },
    place,
    make("code", {}, highlighted(statementAt(line))),
  );
}

/**
 * @param {keyof KINDS} kind
 * @returns {PageMaker}
 */
export function memoryPage(kind) {
  return (argument) => {
    const memory = KINDS[kind].find(({ number }) => String(number) === argument);
    if (!memory) return undefined;
    const title = `${kind === "flag" ? "Flag" : "Variable"} ${memory.number}`;
    /**
     * @param {string} verb
     * @param {Line[]} lines
     */
    const uses = (verb, lines) => {
      const list = make("div", { class: "rows" });
      showRows(list, lines, useRow);
      return lines.length > 0 && section(`${verb} in ${count(lines.length, "place")}`, "", [list]);
    };
    const numbers = KINDS[kind].map(({ number }) => number);
    const content = [
      pager(kind, title, numbers, memory.number),
      memory.names.length > 0 &&
        make(
          "p",
          {},
          "Called ",
          separated(memory.names.map((name) => make("code", {}, name))),
          ".",
        ),
      memory.meaning && aside("The interpreter's own: ", memory.meaning),
      uses("Set", memory.sets) || (!memory.meaning && aside("No statement sets it by name.")),
      uses("Tested", memory.tests) || aside("No statement tests it."),
      uses("Also read", memory.reads),
    ];
    return { title, content };
  };
}
