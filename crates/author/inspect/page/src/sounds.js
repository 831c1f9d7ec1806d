// Playable sounds.

import { logicLinks } from "./cards.js";
import { button, count, make, surface } from "./dom.js";
import { game } from "./game.js";
import { TICKS_PER_SECOND, isAudible, notesOf, perform } from "./synth.js";

const VOICE_COLOURS = ["#5ff", "#f5f", "#ff5", "#aaa"];
const ROLL = { width: 720, height: 80 };

/** @type {{context?: AudioContext, playing?: {control: HTMLElement, stop: () => void}}} */
const player = {};

export function stopSound() {
  player.playing?.stop();
  player.playing?.control.setAttribute("aria-pressed", "false");
  player.playing = undefined;
}

/** @param {Sound} sound */
export function soundButton(sound) {
  const isSilent = notesOf(sound).every(
    (notes, voice) => !notes.some((note) => isAudible(note, voice)),
  );
  if (isSilent) return make("span", { class: "note silent" }, `Sound ${sound.number} has no notes`);
  const toggle = () => {
    const wasPlaying = player.playing?.control === control;
    stopSound();
    if (wasPlaying) return;
    player.context ??= new AudioContext();
    player.playing = { control, stop: perform(player.context, sound, stopSound) };
    control.setAttribute("aria-pressed", "true");
  };
  const control = button(`Sound ${sound.number}`, toggle, {
    class: "play",
    "aria-pressed": "false",
  });
  return control;
}

/**
 * The notes, with time across and pitch up. Noise lies along the bottom.
 * @param {Sound} sound
 */
function pianoRoll(sound) {
  const context = surface(ROLL.width, ROLL.height);
  const perTick = ROLL.width / sound.ticks;
  notesOf(sound).forEach((notes, voice) => {
    context.fillStyle = VOICE_COLOURS[voice];
    for (const { start, ticks, divisor } of notes.filter((note) => isAudible(note, voice))) {
      const lowness = voice === 3 ? 1.05 : Math.max(Math.log2(divisor) - 4, 0) / 6;
      const width = Math.max(ticks * perTick - 1, 1);
      context.fillRect(start * perTick, Math.round(lowness * (ROLL.height - 8)), width, 4);
    }
  });
  const style = `--length: ${sound.ticks / TICKS_PER_SECOND}s`;
  return make("div", { class: "roll", style }, context.canvas);
}

/** @param {Sound} sound */
function soundLength({ ticks, isCut }) {
  const seconds = ticks / TICKS_PER_SECOND;
  const clock = `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
  return (isCut ? "cut at " : "") + (seconds < 60 ? `${seconds.toFixed(1)} s` : clock);
}

/** @type {PageMaker} */
export function soundsPage() {
  const rows = game.sounds.map((sound) => {
    const users = game.rooms.filter((room) => room.sounds.includes(sound.number));
    const numbers = users.map((room) => room.number);
    const where = numbers.length > 6 ? count(numbers.length, "room") : logicLinks(numbers);
    const note = make(
      "p",
      { class: "note" },
      soundLength(sound),
      users.length > 0 && [" in ", where],
    );
    const control = soundButton(sound);
    return make(
      "div",
      { class: "sound" },
      control,
      control.matches(".play") && pianoRoll(sound),
      note,
    );
  });
  const total = make("span", { class: "note" }, count(rows.length, "sound"));
  const bar = make("div", { class: "bar" }, make("h1", {}, "Sounds"), total);
  return { title: "Sounds", content: [bar, make("div", { class: "sounds" }, rows)] };
}
