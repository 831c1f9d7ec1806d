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

export type Row = [text: string, detail: string, isChoice: boolean];

export interface Panel {
  title: string;
  note: string;
  /** What has been typed, if the panel asks for a text. */
  field: string | null;
  rows: Row[];
  selected: number;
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
  squarePixels: boolean;
  gamepad: boolean;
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

export function tap(play: Play, key: string): void {
  play.key(key, true);
  play.key(key, false);
}
