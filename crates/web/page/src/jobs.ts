// What the page asks of its worker.

import type { PickedFiles } from "./picked";

/** A game's own files, by their names. */
export type Files = Map<string, Uint8Array>;

export interface FoundGame {
  /** Its place in the library. */
  key: string;
  files: Files;
  problems: string[];
}

/** A game, or why something is none. */
export type Finding = FoundGame | string;

/** As in `adviser.rs`. */
export interface Question {
  request: string;
  profile: string;
  state: Uint8Array;
}

export interface Jobs {
  beginSearch(picked: PickedFiles): void;
  /** Nothing once the search is over. */
  nextFinding(): Promise<Finding | void>;
  openGame(files: Files): void;
  /** Takes a slice of thought, on a new question or on the last. */
  think(question?: Question): string | undefined;
  forget(): void;
}

export type Call = [job: keyof Jobs, ...args: unknown[]];
export type Outcome = { value: unknown } | { error: string };
