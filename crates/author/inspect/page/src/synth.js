// Plays a sound's notes on the browser's own oscillators, so the page holds no samples.

import { bytesOf, game } from "./game.js";

export const TICKS_PER_SECOND = 60;
const TONE_CLOCK = 3579545 / 32;
const SILENT = 15;
const NOISE_VOICE = 3;
const LOUDEST = 0.12;
/** The interpreter fades a held tone by 26 dB over about this many ticks. */
const FADE = { ticks: 66, gain: 0.05 };
/** Samples in each step of the noise, which keep it square when it is played slowly. */
const NOISE_STEP = 8;

/** @typedef {{start: number, ticks: number, divisor: number, attenuation: number}} Note */

/**
 * @param {Sound} sound
 * @returns {Note[][]}
 */
export function notesOf(sound) {
  return sound.voices.map((voice) => {
    const words = new DataView(bytesOf(voice).buffer);
    let end = 0;
    return Array.from({ length: words.byteLength / 4 }, (_, index) => {
      const [ticks, tone] = [0, 2].map((offset) => words.getUint16(4 * index + offset, true));
      end += ticks;
      return { start: end - ticks, ticks, divisor: tone >> 4, attenuation: tone & 15 };
    });
  });
}

/**
 * @param {Note} note
 * @param {number} voice
 */
export function isAudible({ divisor, attenuation }, voice) {
  return attenuation < SILENT && (voice === NOISE_VOICE || TONE_CLOCK / divisor < 20000);
}

/**
 * @param {BaseAudioContext} context
 * @param {(step: number) => boolean} isHigh
 * @param {number} steps
 */
function noiseSource(context, isHigh, steps) {
  const buffer = context.createBuffer(1, steps * NOISE_STEP, context.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let step = 0; step < steps; step++) {
    samples.fill(isHigh(step) ? 1 : -1, step * NOISE_STEP, (step + 1) * NOISE_STEP);
  }
  return new AudioBufferSourceNode(context, { buffer, loop: true });
}

/**
 * Starts a sound, and gives the means to stop it.
 * @param {AudioContext} context
 * @param {Sound} sound
 * @param {() => void} ended
 */
export function perform(context, sound, ended) {
  const voices = notesOf(sound);
  const opening = context.currentTime + 0.05;
  const time = (/** @type {number} */ tick) => opening + tick / TICKS_PER_SECOND;
  /**
   * @param {AudioScheduledSourceNode} source
   * @param {Note[]} notes
   * @param {(note: Note) => void} tune
   * @param {boolean} fades
   */
  const schedule = (source, notes, tune, fades) => {
    const volume = new GainNode(context, { gain: 0 });
    for (const note of notes) {
      const gain = LOUDEST * 10 ** (-note.attenuation / 10);
      const ticks = Math.min(note.ticks, FADE.ticks);
      tune(note);
      volume.gain.setValueAtTime(gain, time(note.start));
      const faded = fades ? gain * FADE.gain ** (ticks / FADE.ticks) : gain;
      volume.gain.exponentialRampToValueAtTime(faded, time(note.start + ticks));
      volume.gain.setValueAtTime(0, time(note.start + note.ticks));
    }
    source.connect(volume).connect(context.destination);
    source.start();
    source.stop(time(sound.ticks));
    return source;
  };
  const heard = voices.map((notes, voice) => notes.filter((note) => isAudible(note, voice)));
  const tones = heard.slice(0, NOISE_VOICE).map((notes) => {
    const tone = new OscillatorNode(context, { type: "square" });
    /** @param {Note} note */
    const tune = (note) =>
      tone.frequency.setValueAtTime(TONE_CLOCK / note.divisor, time(note.start));
    return schedule(tone, notes, tune, game.fades);
  });
  const periodic = noiseSource(context, (step) => step === 0, 15);
  const white = noiseSource(context, () => Math.random() < 0.5, 1 << 15);
  const noises = [periodic, white].map((noise, kind) => {
    /** @param {Note} note */
    const tune = ({ start, divisor }) => {
      const third = () => voices[2].findLast((note) => note.start <= start)?.divisor || 1024;
      const steps = TONE_CLOCK / ((divisor & 3) === 3 ? third() : 16 << (divisor & 3));
      noise.playbackRate.setValueAtTime((steps * NOISE_STEP) / context.sampleRate, time(start));
    };
    return schedule(
      noise,
      heard[NOISE_VOICE].filter((note) => note.divisor >> 2 === kind),
      tune,
      false,
    );
  });
  tones[0].onended = ended;
  return () => {
    tones[0].onended = null;
    [...tones, ...noises].forEach((source) => source.stop());
  };
}
