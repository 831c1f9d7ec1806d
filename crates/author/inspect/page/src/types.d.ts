// What `src/atlas/` gives the page.

interface Game {
  title: string;
  profile: string;
  /** Whether this version of the interpreter fades a held tone. */
  fades: boolean;
  firstRoom: number | null;
  maxScore: number | null;
  /** The logics that run in every room. */
  everywhere: number[];
  rooms: Room[];
  /** The largest first. */
  regions: Region[];
  events: GameEvent[];
  /** Each after all that it needs. */
  steps: Step[];
  chart: { svg: string; essentials: string | null; dot: string };
  flags: Memory[];
  variables: Memory[];
  scenes: Scene[];
  logics: Logic[];
  views: View[];
  sounds: Sound[];
  groups: Group[];
  items: Item[];
  problems: string[];
  exploration: Exploration | null;
}

/** The JSON of `daventry explore`, with the text of the best script. */
interface Exploration {
  seed: number;
  cycles: number;
  interrupted: boolean;
  rooms: { room: number; script: string }[];
  unreached_rooms: { room: number; named_by: number[] }[];
  best: { score: number; max_score: number; script: string; text: string; won: boolean };
  dead_ends: (Finding & { certain: boolean })[];
  allowed_dead_ends: number;
  deaths: Finding[];
  items_never_held: { number: number; name: string }[];
  repeatable_points: string[];
  warnings: string[];
  faults: Finding[];
  logics: Coverage[];
  /** For each room, indexes into the visits. */
  journeys: { ways: { number: number; visits: number[] }[]; visits: Visit[] };
}

interface Visit {
  room: number;
  paths: [x: number, y: number][][];
  typed: string[];
}

interface Finding {
  message: string;
  script: string;
}

interface Coverage {
  logic: number;
  commands: number;
  commands_run: number;
  unrun: [first: number, last: number][];
  unrun_places: string[];
  messages: number;
  unseen: { number: number; text: string }[];
}

type Edge = "north" | "east" | "south" | "west";

interface Exit {
  to: number;
  edge: Edge | null;
  wraps: boolean;
  ways: Way[];
}

interface Region {
  origin: [column: number, row: number];
  size: [columns: number, rows: number];
  wraps: [across: boolean, down: boolean];
  /** Its rooms have only this in common, that each stands alone. */
  isRemainder: boolean;
}

/** Line 0 is in a logic that cannot be decompiled. */
type Line = [logic: number, line: number];
type Quote = [logic: number, message: number];
type Prose = (string | [text: string, address: string])[];

/** Where to stand. Each has one of these. */
interface Spot {
  box?: [left: number, top: number, right: number, bottom: number];
  near?: [x: number, y: number, reach: number];
  signal?: true;
}

interface Way {
  /** Null for most of the game's. */
  rooms: number[] | null;
  acts: Prose[];
  conditions: Prose[];
  spots: Spot[];
  lines: Line[];
}

/** Statements that run together. */
interface GameEvent {
  lines: Line[];
  rooms: number[];
  points: number[];
  gives: number[];
  takes: number[];
  needs: number[];
  isDeath: boolean;
  says: Quote | null;
  ways: Way[];
}

interface Need {
  step: number;
  isForTravel: boolean;
  item: number | null;
}

interface Step {
  kind: "step" | "one way" | "dead end" | "ending";
  label: [act: string, place: string, gains: string];
  /** An ending needs it. */
  isEssential: boolean;
  rooms: number[];
  way: Way;
  says: Quote | null;
  lines: Line[];
  gains: Prose[];
  needs: Need[];
  closes: number[];
  /** Indexes into those of the exploration. */
  deadEnds: number[];
}

/** A flag or a variable. */
interface Memory {
  number: number;
  /** In a project's source. */
  names: string[];
  meaning: string | null;
  sets: Line[];
  tests: Line[];
  reads: Line[];
}

/** What gives a priority screen its meaning for a sprite. */
interface Setting {
  horizon: number;
  /** The first row of each priority from 5 to 15; 168 if it has none. */
  bandTops: number[];
  egoView: number | null;
  egoAt: [x: number, y: number] | null;
}

interface Room extends Setting {
  number: number;
  column: number;
  row: number;
  /** Indexes into the game's scenes. */
  scenes: number[];
  exits: Exit[];
  logics: number[];
  views: number[];
  sounds: number[];
  isDeadly: boolean;
}

interface Scene {
  /** No scenery and no object is drawn in it. */
  isBare: boolean;
  pictures: number[];
  /** A data URL. */
  visual: string;
  /** Base 64 of a value and a count, by turns. */
  priority: string;
}

interface Phrase {
  text: string;
  groups: number[];
}

interface Answer {
  phrases: Phrase[];
  /** Numbers of messages. */
  replies: number[];
  line: number;
}

interface Logic {
  number: number;
  messages: [number: number, text: string][];
  answers: Answer[];
  source: string | null;
}

type Cel = [x: number, y: number, width: number, height: number];

interface View {
  number: number;
  description: string | null;
  /** A data URL. */
  sheet: string;
  loops: Cel[][];
}

interface Sound {
  number: number;
  ticks: number;
  isCut: boolean;
  /** Base 64 of two 16-bit words a note: its ticks, then its divisor above its attenuation. */
  voices: string[];
}

interface Group {
  number: number;
  /** The one that names it comes first. */
  words: string[];
  meaning: string | null;
}

interface Item {
  number: number;
  name: string;
  room: number;
}

// The page's own.

type Child = Node | string | number | null | undefined | false | Child[];

interface Page {
  title: string;
  content: Child;
  /** Called once the content is in the document. */
  shown?: () => void;
  /** The part that the address names. */
  target?: HTMLElement | null;
}

/** `argument` and `rest` follow the slashes in the address, and `leaving` fires when another page is shown. */
type PageMaker = (argument: string, leaving: AbortSignal, rest: string[]) => Page | undefined;
