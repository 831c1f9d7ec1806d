import { type Child, box, button, make } from "./dom";

const SHORTEST_MS = 1800;
const MS_A_CHARACTER = 50;

function dismissible(text: string, remedies: Child[], className: string): HTMLElement {
  const problem = box(className, make("p", { role: "alert" }, text));
  const dismiss = button("", () => problem.remove(), "Dismiss");
  problem.append(box("remedies", ...remedies, dismiss));
  return problem;
}

/** Daventry's own messages, over the game. */
export class Notices {
  readonly element = box("notices");

  /** It goes by itself. Screen readers get it with the game's text, unless a dialog hides that. */
  flash(text: string): void {
    const voice = this.element.closest("dialog") ? { role: "alert" } : { ariaHidden: "true" };
    const notice = make("p", { className: "notice", ...voice }, text);
    this.element.querySelector(".notice")?.remove();
    this.withdraw();
    this.element.append(notice);
    setTimeout(() => notice.remove(), SHORTEST_MS + MS_A_CHARACTER * text.length);
  }

  /** It stays until it is dismissed. */
  problem(text: string, ...remedies: Child[]): void {
    this.clear();
    this.element.append(dismissible(text, remedies, "problem"));
  }

  /** Why something that the player tried did not work. It stays until something else does. */
  refuse(text: string): void {
    this.withdraw();
    this.element.append(dismissible(text, [], "problem refusal"));
  }

  withdraw(): void {
    this.element.querySelector(".refusal")?.remove();
  }

  clear(): void {
    this.element.replaceChildren();
  }
}
