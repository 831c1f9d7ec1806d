import { describe } from "./describe";
import type { Files, Question } from "./jobs";
import { JobWorker } from "./worker";

/** The session's way to the solver. The worker starts at the first question, and thinks while it is polled. */
export class Adviser {
  #files: Files;
  #worker?: JobWorker;
  /** Not yet sent. */
  #question?: Question;
  #reply?: string;
  #isThinking = false;

  constructor(files: Files) {
    this.#files = files;
  }

  ask(request: string, profile: string, state: Uint8Array): void {
    [this.#question, this.#reply] = [{ request, profile, state }, undefined];
  }

  poll(): string | undefined {
    const reply = this.#reply;
    this.#reply = undefined;
    if (!reply && !this.#isThinking) void this.#think();
    return reply;
  }

  forget(): void {
    // The next question reports a failure.
    this.#worker?.call("forget").catch(() => {});
  }

  end(): void {
    this.#worker?.end();
    this.#worker = undefined;
  }

  async #think(): Promise<void> {
    const question = this.#question;
    [this.#question, this.#isThinking] = [undefined, true];
    let reply;
    try {
      if (!this.#worker) await (this.#worker = new JobWorker()).call("openGame", this.#files);
      reply = await this.#worker?.call("think", question);
    } catch (error) {
      this.end();
      reply = JSON.stringify({ Failure: describe(error) });
    }
    this.#isThinking = false;
    // A reply to an earlier question is of no use.
    if (!this.#question) this.#reply = reply;
  }
}
