// What the engine tells the page. `view.rs` has the same shapes.

export type Play = wasm_bindgen.Play;

export interface Line {
  text: string;
  /** Otherwise it is the answer to a question. */
  isCommand: boolean;
  unknown: string[];
  /** These are whole lines. */
  completions: string[];
  correction: string | null;
}

export interface GameButton {
  text: string;
  /** Empty if it is the text. */
  key: string;
  /** The first two are keys, and the others are in an open menu or list. */
  kind: "story" | "housekeeping" | "title" | "item";
  isHighlighted: boolean;
}

export interface Row {
  text: string;
  detail: string;
  isChoice: boolean;
  /** The detail is a value that can be turned either way. */
  turns: boolean;
}

export interface Panel {
  title: string;
  note: string;
  /** What has been typed, if the panel asks for a text. */
  field: string | null;
  rows: Row[];
  selected: number;
  /** One of its rows must be chosen. */
  isQuestion: boolean;
}

/** In ticks. */
export interface Timeline {
  start: number;
  now: number;
  end: number;
  rooms: number[];
}

export interface View {
  status: string | null;
  /** The player has died. */
  isOver: boolean;
  squarePixels: boolean;
  gamepad: boolean;
  /** The names of those that are offered, each with its key or "". */
  commands: [name: string, key: string][];
  buttons: GameButton[];
  line: Line | null;
  panel: Panel | null;
  timeline: Timeline | null;
  room: number;
  score: number;
  ego: [number, number] | null;
}

export type News = [
  kind: "text" | "notice" | "warning" | "file" | "full-screen" | "leave",
  text: string,
  data: Uint8Array<ArrayBuffer>,
];

export interface Inbox {
  receive(...news: News): void;
}

export function viewOf(play: Play): View {
  return JSON.parse(play.view()) as View;
}

/** The styles ask the same, in `touch.css`. */
export const TOUCH = matchMedia("(pointer: coarse)");

export function tap(play: Play, key: string): void {
  play.key(key, true);
  play.key(key, false);
}
