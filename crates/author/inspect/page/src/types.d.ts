// What `src/atlas/data.rs` gives the page.

interface Game {
  title: string;
  profile: string;
  /** Whether this version of the interpreter fades a held tone. */
  fades: boolean;
  firstRoom: number | null;
  /** The logics that run in every room. */
  everywhere: number[];
  rooms: Room[];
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
  phrases: string[];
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
  gives: number[];
}

interface Scene {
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
}

interface Logic {
  number: number;
  messages: [number: number, text: string][];
  answers: Answer[];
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
}

/** `argument` follows the slash in the address, and `leaving` fires when another page is shown. */
type PageMaker = (argument: string, leaving: AbortSignal) => Page | undefined;
