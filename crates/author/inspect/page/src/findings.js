// What the solver reached, and what it did not.

import { logicLink, logicLinks, roomCard } from "./cards.js";
import { aside, count, folded, make, section } from "./dom.js";
import { game } from "./game.js";

const report = game.exploration;

/** @param {number} number */
export function wayInto(number) {
  return report?.rooms.find(({ room }) => room === number)?.script;
}

/** @param {number} room */
export function isMissed(room) {
  return report !== null && !wayInto(room);
}

/** @param {string} path */
export function scriptLink(path) {
  return make("a", { href: path }, make("code", {}, path));
}

/**
 * @param {string} name
 * @param {number} part
 * @param {number} whole
 */
function figure(name, part, whole) {
  return make(
    "div",
    { class: "item" },
    make("span", { class: "note" }, name),
    make("b", {}, `${part} of ${whole}`),
    make("meter", { value: part, max: Math.max(whole, 1), "aria-label": name }),
  );
}

/** @param {Coverage} coverage */
function missedRows({ unrun_places: places, unseen }) {
  return [
    unseen.map(({ number, text }) =>
      make("div", { class: "row" }, make("b", {}, `m${number}`), make("p", {}, text)),
    ),
    places.length > 0 && aside(`Commands never run: ${places.join(", ")}`),
  ];
}

/** @param {Coverage} coverage */
function logicRow(coverage) {
  const { logic, commands, commands_run: run, unseen } = coverage;
  const summary = `${commands - run} of ${count(commands, "command")}, ${count(unseen.length, "message")}`;
  return make(
    "div",
    { class: "row wide" },
    logicLink(logic),
    folded(summary, () => missedRows(coverage)),
  );
}

/** @param {Finding & { certain?: boolean }} finding */
function faultRow({ message, script, certain }) {
  const doubt = certain === false ? " (not certain) " : " ";
  return make("p", {}, make("span", { class: "fault" }, message), doubt, scriptLink(script));
}

/** @param {number[]} numbers Indexes into the report's list. */
export function deadEndRows(numbers) {
  return numbers.flatMap((number) => report?.dead_ends[number] ?? []).map(faultRow);
}

/**
 * @param {string} title
 * @param {string[]} lines
 */
function list(title, lines) {
  return section(
    title,
    "rows",
    lines.map((line) => make("p", {}, line)),
  );
}

/** @param {string} text */
function walkthrough(text) {
  const lines = text
    .split("\n")
    .map((line) => [line.startsWith("#") ? make("i", {}, line) : line, "\n"]);
  const listing = make("pre", { class: "walkthrough", tabindex: 0 });
  // A script may have more lines than a call can have arguments.
  lines.forEach((line) => listing.append(...line));
  return listing;
}

/**
 * For a room's own page.
 * @param {number} number
 */
export function roomFindings(number) {
  if (!report) return null;
  const script = wayInto(number);
  const coverage = report.logics.find(({ logic }) => logic === number);
  const hasMissed = script && coverage && coverage.unrun.length > 0;
  return section("Explored", "rows", [
    make("p", {}, script ? ["Reached by ", scriptLink(script)] : "Not reached"),
    script && make("p", {}, make("a", { href: `#way/${number}` }, "Play from here: show the way")),
    hasMissed && folded("What was never reached here", () => missedRows(coverage)),
  ]);
}

/** @type {PageMaker} */
export function findingsPage() {
  if (!report) return undefined;
  const { rooms, unreached_rooms: unreached, best, faults, logics } = report;
  const total = (/** @type {(logic: Coverage) => number} */ part) =>
    logics.reduce((sum, logic) => sum + part(logic), 0);
  const [messages, commands] = [total((each) => each.messages), total((each) => each.commands)];
  const figures = [
    figure("Rooms reached", rooms.length, rooms.length + unreached.length),
    figure("Best score", best.score, best.max_score),
    figure(
      "Commands run",
      total((each) => each.commands_run),
      commands,
    ),
    figure("Messages shown", messages - total((each) => each.unseen.length), messages),
  ];
  const orNone = (/** @type {Finding[]} */ found) =>
    found.length > 0 ? found.map(faultRow) : [make("p", {}, "None was found.")];
  const allowed = report.allowed_dead_ends;
  const deathRows = report.deaths.map(({ message, script }) =>
    make("p", {}, message, " ", scriptLink(script)),
  );
  const missedCards = unreached.map(({ room, named_by: namers }) =>
    make(
      "div",
      { class: "missed" },
      roomCard(room),
      aside("Named in ", logicLinks(namers.slice(0, 3)), namers.length > 3 && " and more"),
    ),
  );
  const content = [
    make("h1", {}, "Findings"),
    make("div", { class: "figures" }, figures),
    aside(
      `Daventry played ${report.cycles.toLocaleString("en")} cycles unaided, with seed ${report.seed}`,
      report.interrupted ? ", until it was interrupted. " : ". ",
      "What it did not reach may still be within a player's reach. Each script replays with ",
      make("code", {}, "daventry run GAME --script FILE"),
      ".",
    ),
    section("Dead ends", "rows", [
      ...orNone(report.dead_ends),
      report.dead_ends.length > 0 &&
        aside(make("a", { href: "#puzzles" }, "The puzzle chart"), " marks them."),
      allowed > 0 && aside(`Comments allow ${count(allowed, "dead end")}, not listed here.`),
    ]),
    section("Faults", "rows", orNone(faults)),
    section("Best score", "", [
      make(
        "p",
        {},
        `${count(best.score, "point")} and ${best.won ? "an" : "no"} ending, by `,
        scriptLink(best.script),
      ),
      folded("Show the walkthrough", () => walkthrough(best.text)),
    ]),
    section("Deaths", "rows", deathRows),
    list(
      "Items never held",
      report.items_never_held.map(({ name }) => name),
    ),
    list("Points that can be won again", report.repeatable_points),
    list("What would have stopped Sierra's interpreter", report.warnings),
    section("Rooms not reached", "cards", missedCards),
    section(
      "Rooms reached",
      "cards",
      rooms.map(({ room }) => roomCard(room)),
    ),
    section("Never reached", "rows", logics.filter(({ unrun }) => unrun.length > 0).map(logicRow)),
  ];
  return { title: "Findings", content };
}
