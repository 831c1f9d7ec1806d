// The pictures, with nothing added to them.

import { pager, roomCard, sceneName, thumbnail } from "./cards.js";
import { aside, count, make, section } from "./dom.js";
import { game } from "./game.js";
import { stage } from "./stage.js";

/** The first scene that shows each picture, by the picture's number. */
function scenesByPicture() {
  const pairs = game.scenes
    .filter(({ isBare }) => isBare)
    .map((scene) => /** @type {const} */ ([scene.pictures.at(-1) ?? 0, scene]));
  return new Map(pairs.reverse().sort(([one], [other]) => one - other));
}

/** @param {number} picture */
function roomsShowing(picture) {
  return game.rooms.filter(({ scenes }) =>
    scenes.some((index) => game.scenes[index].pictures.includes(picture)),
  );
}

/** @type {PageMaker} */
export function picturesPage() {
  const cards = [...scenesByPicture()].map(([number, scene]) => {
    const users = roomsShowing(number);
    const note = users.length === 1 ? `room ${users[0].number}` : count(users.length, "room");
    const caption = [make("b", {}, sceneName(scene)), users.length > 0 && make("i", {}, note)];
    const attributes = { class: "card", href: `#picture/${number}` };
    return make("a", attributes, thumbnail(scene), make("span", {}, caption));
  });
  const total = make("span", { class: "note" }, count(cards.length, "picture"));
  const bar = make("div", { class: "bar" }, make("h1", {}, "Pictures"), total);
  return { title: "Pictures", content: [bar, make("div", { class: "cards large" }, cards)] };
}

/** @type {PageMaker} */
export function picturePage(argument) {
  const [scenes, number] = [scenesByPicture(), Number(argument)];
  const scene = scenes.get(number);
  if (!scene) return undefined;
  const users = roomsShowing(number);
  const bandTops = Array.from({ length: 11 }, (_, band) => 48 + 12 * band);
  const egoView = game.rooms[0]?.egoView ?? null;
  const setting = users[0] ?? { horizon: 36, bandTops, egoView, egoAt: null };
  const side = section(
    "Shown in",
    "cards",
    users.map((room) => roomCard(room.number)),
  );
  const content = [
    pager("picture", sceneName(scene), [...scenes.keys()], number),
    make(
      "div",
      { class: "room" },
      stage(scene, setting),
      make("div", { class: "side" }, side || aside("No room was found that draws it.")),
    ),
  ];
  return { title: sceneName(scene), content };
}
