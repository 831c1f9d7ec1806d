// The explorer's way to a room, picture by picture.

import { firstScene, thumbnail } from "./cards.js";
import { HEIGHT, WIDTH } from "./depth.js";
import { aside, count, make, makeShape, showRows } from "./dom.js";
import { scriptLink, wayInto } from "./findings.js";
import { game, rooms } from "./game.js";

/** @param {number[][][]} paths */
function trail(paths) {
  const frame = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none" };
  const layer = makeShape("svg", { ...frame, class: "trail", "aria-hidden": "true" });
  const walks = paths.filter((path) => path.length > 1);
  const lines = walks.map((path) => `M${path.join("L")}`).join("");
  layer.append(makeShape("path", { d: lines, class: "shade" }), makeShape("path", { d: lines }));
  if (walks.length > 0) layer.append(makeShape("path", { d: `M${walks[0][0]}h0`, class: "start" }));
  return layer;
}

/** @param {[number, Visit]} entry */
function visitCard([index, { room, paths, typed }]) {
  const known = rooms.get(room);
  const lines = typed.map((line) => make("code", {}, `> ${line}`));
  return make(
    "a",
    { class: "card visit", href: `#room/${room}` },
    make("span", {}, thumbnail(known && firstScene(known)), trail(paths)),
    make("span", {}, make("b", {}, `${index + 1}. Room ${room}`), lines),
  );
}

/** @type {PageMaker} */
export function journeyPage(argument) {
  const journeys = game.exploration?.journeys;
  const script = wayInto(Number(argument));
  if (!journeys || !script) return undefined;
  const way = journeys.ways.find(({ number }) => number === Number(argument));
  const visits = way?.visits.map((index) => journeys.visits[index]) ?? [];
  const list = make("div", { class: "cards large" });
  showRows(list, [...visits.entries()], visitCard);
  const title = `The way to room ${Number(argument)}`;
  const content = [
    make("h1", {}, title),
    make(
      "p",
      {},
      "To play from there, run this in the report's folder. It shows ",
      scriptLink(script),
      " being played, and any key takes over.",
    ),
    make("pre", { class: "walkthrough" }, `daventry play GAME --script ${script}`),
    make("h2", {}, count(visits.length, "visit")),
    visits.length > 0 ? list : aside("The script could not be played again."),
  ];
  return { title, content };
}
