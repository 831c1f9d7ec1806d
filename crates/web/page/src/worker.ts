// Starting the worker, which has the solver and the readers of zips and disk images.

import { describe } from "./describe";
import { make } from "./dom";
import type { Call, Finding, Jobs, Outcome } from "./jobs";
import type { PickedFiles } from "./picked";

/**
 * The worker's whole program. One file ends with it, and the site has it in `worker.js`. It is a
 * function since a page from disk can neither fetch a file nor start a worker from one.
 */
declare const workerProgram: (() => void) | undefined;

let address: string | undefined;

async function loadProgram(): Promise<string> {
  if (document.readyState === "loading") {
    await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  }
  if (typeof workerProgram === "undefined") {
    await new Promise((onload, reject) => {
      const onerror = () => reject(new Error("the site’s worker.js could not be fetched"));
      document.head.append(make("script", { src: "worker.js", onload, onerror }));
    });
  }
  const text = () => new Blob([`(${String(workerProgram)})()`], { type: "text/javascript" });
  return (address ??= URL.createObjectURL(text()));
}

/** Does its jobs in order. */
export class JobWorker {
  #worker = loadProgram().then((address) => new Worker(address));
  #last: Promise<unknown> = this.#worker;

  /** Once a job has failed, so do all later ones. */
  call<Job extends keyof Jobs>(job: Job, ...args: Parameters<Jobs[Job]>) {
    this.#last = this.#last.then(() => this.#send([job, ...args]));
    return this.#last as Promise<Awaited<ReturnType<Jobs[Job]>>>;
  }

  end(): void {
    this.#worker.then((worker) => worker.terminate()).catch(() => {});
  }

  async #send(call: Call): Promise<unknown> {
    const worker = await this.#worker;
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<Outcome>) =>
        "error" in data ? reject(new Error(data.error)) : resolve(data.value);
      worker.onerror = ({ message }) => reject(new Error(message ?? "the worker did not start"));
      worker.postMessage(call);
    });
  }
}

export async function* findGames(picked: PickedFiles): AsyncGenerator<Finding, void, void> {
  const worker = new JobWorker();
  try {
    await worker.call("beginSearch", picked);
    for (let finding; (finding = await worker.call("nextFinding"));) yield finding;
  } catch (error) {
    yield `cannot look for games: ${describe(error)}`;
  } finally {
    worker.end();
  }
}
