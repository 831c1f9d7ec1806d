// Animated views.

import { pager, roomCard } from "./cards.js";
import { button, count, make, section, surface } from "./dom.js";
import { game, views } from "./game.js";

const MILLISECONDS_PER_CEL = 140;
const motion = { isOn: !matchMedia("(prefers-reduced-motion: reduce)").matches };

/**
 * A canvas for some cels, and a way to draw one of them.
 * @param {View} view
 * @param {Cel[]} cels
 * @param {number} room How many CSS pixels it may take, each way.
 */
function easel(view, cels, room) {
  const [width, height] = [2, 3].map((size) =>
    cels.reduce((most, cel) => Math.max(most, cel[size]), 1),
  );
  const context = surface(width, height);
  const fit = Math.min(room / (2 * width), room / height);
  const zoom = fit < 1 ? fit : Math.min(Math.floor(fit), 4);
  context.canvas.style.width = `${2 * width * zoom}px`;
  context.canvas.style.aspectRatio = `${2 * width} / ${height}`;
  const sheet = sheetOf(view);
  /** @param {number} index */
  const draw = (index) => {
    const [x, y, across, down] = cels[index % cels.length] ?? [0, 0, 0, 0];
    context.clearRect(0, 0, width, height);
    context.drawImage(sheet, x, y, across, down, 0, height - down, across, down);
  };
  if (sheet.complete) draw(0);
  else sheet.addEventListener("load", () => draw(0));
  return { canvas: context.canvas, draw };
}

/** @type {Map<View, HTMLImageElement>} */
const sheets = new Map();

/** @param {View} view */
function sheetOf(view) {
  const sheet = sheets.get(view) ?? make("img", { src: view.sheet });
  sheets.set(view, sheet);
  return sheet;
}

/**
 * Only what is in sight is drawn.
 * @param {ReturnType<typeof easel>[]} easels
 * @param {AbortSignal} leaving
 */
function animate(easels, leaving) {
  /** @type {Map<Element, boolean>} */
  const inSight = new Map();
  const watcher = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes) inSight.set(target, isIntersecting);
  });
  easels.forEach(({ canvas }) => watcher.observe(canvas));
  let frame = 0;
  const timer = setInterval(() => {
    if (!motion.isOn) return;
    frame++;
    for (const { canvas, draw } of easels) if (inSight.get(canvas)) draw(frame);
  }, MILLISECONDS_PER_CEL);
  leaving.addEventListener("abort", () => {
    clearInterval(timer);
    watcher.disconnect();
  });
}

function motionButton() {
  const label = () => (motion.isOn ? "Pause" : "Animate");
  const toggle = button(label(), () => {
    motion.isOn = !motion.isOn;
    toggle.textContent = label();
  });
  return toggle;
}

/**
 * The first loop and those of about its size, one after another.
 * @param {View} view
 */
function showreel({ loops }) {
  const [, , width, height] = loops.flat()[0] ?? [0, 0, 0, 0];
  const fits = (/** @type {Cel} */ cel) => cel[2] <= 1.5 * width && cel[3] <= 1.5 * height;
  return loops.filter((cels, index) => index === 0 || cels.every(fits)).flat();
}

/**
 * @param {View[]} list
 * @param {AbortSignal} leaving
 * @param {number} room
 */
export function viewCards(list, leaving, room = 68) {
  const easels = list.map((view) => easel(view, showreel(view), room));
  animate(easels, leaving);
  return list.map(({ number, description }, index) =>
    make(
      "a",
      { class: "card", href: `#view/${number}`, title: description ?? "" },
      make("span", { class: "plinth" }, easels[index].canvas),
      make("span", {}, make("b", {}, `View ${number}`)),
    ),
  );
}

/** @type {PageMaker} */
export function viewsPage(_, leaving) {
  const total = make("span", { class: "note" }, count(game.views.length, "view"));
  const content = [
    make("div", { class: "bar" }, make("h1", {}, "Views"), total, motionButton()),
    make("div", { class: "views" }, viewCards(game.views, leaving, 112)),
  ];
  return { title: "Views", content };
}

/** @type {PageMaker} */
export function viewPage(argument, leaving) {
  const view = views.get(Number(argument));
  if (!view) return undefined;
  const easels = view.loops.map((cels) => easel(view, cels, 180));
  animate(easels, leaving);
  const loops = view.loops.map((cels, index) => {
    const stills = cels.map((cel, number) => {
      const plinth = make("span", { class: "plinth" }, easel(view, [cel], 112).canvas);
      return make(
        "figure",
        {},
        plinth,
        make("figcaption", {}, `${number}: ${cel[2]}\u00d7${cel[3]}`),
      );
    });
    const moving = make("span", { class: "plinth moving" }, easels[index].canvas);
    return section(`Loop ${index}`, "loop", [moving, stills]);
  });
  const users = game.rooms.filter((room) => room.views.includes(view.number));
  const title = `View ${view.number}`;
  const bar = pager("view", title, [...views.keys()], view.number);
  bar.append(motionButton());
  const content = [
    bar,
    view.description && make("blockquote", {}, view.description),
    loops,
    section(
      "Loaded in",
      "cards",
      users.map((room) => roomCard(room.number)),
    ),
  ];
  return { title, content };
}
