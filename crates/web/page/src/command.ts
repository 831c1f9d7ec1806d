// A real text field for the game's input line, with chips that fill it without a keyboard.

import { Chips } from "./chips";
import { box, button, make, named } from "./dom";
import { icon } from "./icons";
import { type Line, type Play, type View, tap } from "./view";

export class CommandLine {
  readonly element: HTMLElement;
  readonly field = make("input", {
    type: "text",
    ariaLabel: "Command",
    autocomplete: "off",
    autocapitalize: "none",
    enterKeyHint: "send",
    spellcheck: false,
  });
  readonly chips: Chips;
  #play: Play;
  #line: Line | null = null;
  /** A command that was typed here and not yet sent. It outlasts a message, which takes no text. */
  #draft = "";
  #isComposing = false;

  constructor(play: Play) {
    this.#play = play;
    const { field } = this;
    this.chips = new Chips(play, (text) => this.#replace(text), field);
    field.setAttribute("autocorrect", "off");
    field.addEventListener("compositionstart", () => (this.#isComposing = true));
    field.addEventListener("compositionend", () => {
      this.#isComposing = false;
      this.#type();
    });
    field.oninput = () => this.#type();
    const rubOut = () => this.#replace(field.value.replace(/\S*\s*$/, ""));
    const onsubmit = (event: Event) => {
      event.preventDefault();
      this.enter();
    };
    const form = make(
      "form",
      { onsubmit },
      field,
      named("Rub out a word", button("", rubOut, icon("erase"))),
      named("Send", make("button", { className: "primary" }, icon("enter"))),
    );
    this.element = box("command", form, this.chips.element);
  }

  /** Sends the line, with any word that is still being composed, or else closes a message. */
  enter(): void {
    tap(this.#play, "enter");
    if (!this.#line) return;
    if (this.#line.isCommand) this.#draft = "";
    this.#isComposing = false;
    this.field.value = "";
  }

  /** `said` is the game's new text, and the lines that it has been given. */
  show(view: View, said: string[]): void {
    const { line } = view;
    const hasComeBack = line?.isCommand && !this.#line?.isCommand;
    const wasSent = said.some((text) => text.trim() === `> ${this.#draft.trim()}`);
    if (wasSent || view.timeline) this.#draft = "";
    this.#line = line;
    let text = line?.text ?? this.#draft;
    if (hasComeBack && this.#draft) this.#play.setLine((text = this.#draft));
    else if (line?.isCommand && this.#draft) this.#draft = line.text;
    if (!this.#isComposing && this.field.value !== text) {
      this.field.value = text;
      this.field.scrollLeft = this.field.scrollWidth;
    }
    const wish = line?.isCommand ? "What now?" : "Your answer";
    this.field.placeholder = line ? wish : "";
    this.field.setAttribute("aria-invalid", String(Boolean(line?.unknown.length)));
    this.chips.show(view, said.length > 0);
  }

  /** An on-screen keyboard may be in the middle of a word, which this gives up. */
  #replace(text: string): void {
    this.#isComposing = false;
    this.field.value = text;
    this.#type();
  }

  #type(): void {
    const text = this.field.value.normalize();
    const characters = [...text];
    if (this.#line) {
      if (this.#line.isCommand) this.#draft = text;
      this.#play.setLine(text);
    } else if (!this.#draft && characters.every((it) => this.#play.listensFor(it))) {
      // A game with no input line may be waiting for a letter.
      characters.forEach((character) => tap(this.#play, character));
      this.field.value = "";
    } else {
      this.#draft = text;
    }
  }
}
