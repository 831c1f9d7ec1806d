import { type Child, box, button, make } from "./dom";

const SHORTEST_MS = 1800;
const MS_A_CHARACTER = 50;

/** Daventry's own messages, over the game. */
export class Notices {
  readonly element = box("notices");

  /** It goes by itself. Screen readers get it with the game's text, unless a dialog hides that. */
  flash(text: string): void {
    const voice = this.element.closest("dialog") ? { role: "alert" } : { ariaHidden: "true" };
    const notice = make("p", { className: "notice", ...voice }, text);
    this.element.querySelector(".notice")?.remove();
    this.element.append(notice);
    setTimeout(() => notice.remove(), SHORTEST_MS + MS_A_CHARACTER * text.length);
  }

  /** It stays until it is dismissed. */
  problem(text: string, ...remedies: Child[]): void {
    const problem = make("div", { className: "problem" }, make("p", { role: "alert" }, text));
    const dismiss = button("", () => problem.remove(), "Dismiss");
    problem.append(box("remedies", ...remedies, dismiss));
    this.clear();
    this.element.append(problem);
  }

  clear(): void {
    this.element.replaceChildren();
  }
}
