// The worker that `../worker.ts` starts.

import { describe } from "../describe";
import type { Call, Files, Finding, Jobs, Outcome } from "../jobs";
import { unpack } from "../payload";
import { fileSetOf, findGames } from "./finder";

declare const self: DedicatedWorkerGlobalScope;
/** Written in front of this script as the page is published. */
declare const WASM: string;

let search: AsyncGenerator<Finding, void, void> | undefined;
let game: Files = new Map();
let adviser: wasm_bindgen.Adviser | undefined;

const jobs: Jobs = {
  beginSearch: (picked) => void (search = findGames(picked)),
  nextFinding: async () => (await search?.next())?.value,
  openGame: (files) => void (game = files),
  think(question) {
    if (question) {
      adviser ??= new wasm_bindgen.Adviser(fileSetOf(game), question.profile);
      adviser.ask(question.request, question.state);
    }
    return adviser?.poll();
  },
  forget: () => adviser?.forget(),
};

const started = wasm_bindgen({ module_or_path: unpack(WASM, "application/wasm") });

async function run([job, ...args]: Call): Promise<Outcome> {
  try {
    await started;
    return { value: await (jobs[job] as (...args: unknown[]) => unknown)(...args) };
  } catch (error) {
    return { error: describe(error) };
  }
}

self.onmessage = async ({ data }: MessageEvent<Call>) => self.postMessage(await run(data));
