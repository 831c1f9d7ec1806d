// The session's panels, as a modal dialog beside the picture. The session has the selection, and the focus follows it.

import { type Child, button, make, named, refill } from "./dom";
import { icon } from "./icons";
import { type Panel, type Play, type Row, tap, viewOf } from "./view";

/** A second click this soon, within this many pixels, is part of a double click. */
const DOUBLE_CLICK = { ms: 500, pixels: 8 };

export class Dialog {
  readonly element = make("dialog", { className: "panel" });
  #title = make("h2", { id: "panel-title" });
  #note = make("p", { id: "panel-note" });
  #field = make("input", { type: "text", className: "field", autocomplete: "off" });
  #list = make("ul", { className: "rows" });
  #footer = make("footer");
  #rows: HTMLElement[] = [];
  #play: Play;
  #extras: Record<string, Child[]>;
  #content = "";
  #selected = -1;
  #closer = button("", () => this.#close(), icon("close"));
  #isQuestion = false;
  #leave?: () => void;
  /** The last click, and the panel and the row that it was for. */
  #click?: { event: MouseEvent; subject: string };

  /**
   * `extras` has what the page adds to a panel, by the panel's title. `leave` goes to the library,
   * if there is one, which is the only way to put a question away unanswered.
   */
  constructor(play: Play, extras: Record<string, Child[]>, leave?: () => void) {
    [this.#play, this.#extras, this.#leave] = [play, extras, leave];
    const { element } = this;
    const header = make("header", {}, this.#title, this.#closer);
    element.append(header, this.#note, this.#field, this.#list, this.#footer);
    element.setAttribute("aria-labelledby", this.#title.id);
    element.setAttribute("aria-describedby", this.#note.id);
    this.#field.setAttribute("aria-labelledby", this.#title.id);
    this.#field.oninput = () => play.setLine(this.#field.value);
    element.addEventListener("click", (event) => this.#noteClick(event), { capture: true });
    element.addEventListener("click", ({ target }) => target === element && play.dismiss());
    // A phone's Back closes it with no key.
    element.onclose = () => {
      if (!this.#content || element.open) return;
      if (this.#isQuestion) element.showModal();
      else this.#content = "";
      this.#close();
    };
  }

  show(panel: Panel | null): void {
    if (!panel) {
      this.#content = "";
      return this.element.close();
    }
    this.#isQuestion = panel.isQuestion;
    this.#closer.hidden = panel.isQuestion && !this.#leave;
    named(panel.isQuestion ? "Back to the library" : "Close", this.#closer);
    const content = JSON.stringify([panel.title, panel.note, panel.rows]);
    const isNew = content !== this.#content;
    if (isNew) this.#fill(panel);
    if (!this.element.open) this.element.showModal();
    this.#field.hidden = panel.field === null;
    if (this.#field.value !== (panel.field ?? "")) this.#field.value = panel.field ?? "";
    if (isNew && panel.field !== null) this.#field.focus();
    else if (isNew || panel.selected !== this.#selected) this.#rows[panel.selected]?.focus();
    [this.#content, this.#selected] = [content, panel.selected];
  }

  /** Whether a press is the second half of a double click whose first half closed the dialog. */
  wasJustClicked({ timeStamp, x, y }: MouseEvent): boolean {
    const first = this.#click?.event;
    if (!first || timeStamp - first.timeStamp > DOUBLE_CLICK.ms) return false;
    return Math.hypot(x - first.x, y - first.y) <= DOUBLE_CLICK.pixels;
  }

  /** The second half of a double click must not land on a row that came only with the first. */
  #noteClick(event: MouseEvent): void {
    const { panel } = viewOf(this.#play);
    const index = [...this.#list.children].findIndex((it) => it.contains(event.target as Node));
    const subject = JSON.stringify([panel?.title, panel?.rows[index]?.text]);
    if (event.detail > 1 && subject !== this.#click?.subject) event.stopImmediatePropagation();
    else this.#click = { event, subject };
  }

  #close(): void {
    if (this.#isQuestion) this.#leave?.();
    else tap(this.#play, "untyped+escape");
  }

  #fill({ title, note, rows }: Panel): void {
    const scrolled = this.#title.textContent === title && this.element.open && this.#list.scrollTop;
    this.#title.textContent = title;
    this.#note.textContent = note;
    this.#rows = rows.map((row, index) => this.#row(row, index));
    const item = (row: HTMLElement, index: number) =>
      make("li", {}, row, ...(rows[index]?.turns ? this.#arrows(rows[index].text, index) : []));
    refill(this.#list, ...this.#rows.map(item));
    refill(
      this.#footer,
      ...(Object.hasOwn(this.#extras, title) ? (this.#extras[title] ?? []) : []),
    );
    this.#list.scrollTop = scrolled || 0;
  }

  /** The keyboard has Left and Right for these. */
  #arrows(text: string, index: number): HTMLElement[] {
    return [false, true].map((onward) => {
      const arrow = button(
        onward ? "turn" : "turn back",
        () => this.#play.turn(index, onward),
        icon("play"),
      );
      arrow.tabIndex = -1;
      return named(`${onward ? "Next" : "Previous"}: ${text}`, arrow);
    });
  }

  #row({ text, detail, isChoice }: Row, index: number): HTMLElement {
    const thumbnail = this.#play.thumbnail(index);
    const canvas =
      thumbnail && make("canvas", { width: thumbnail.width, height: thumbnail.height });
    if (thumbnail) canvas?.getContext("2d")?.putImageData(thumbnail, 0, 0);
    const className = isChoice && ["Esc", "Enter"].includes(detail) ? "key" : "";
    const parts = [canvas, make("span", {}, text), detail && make("small", { className }, detail)];
    const row = isChoice
      ? button("row", () => this.#play.choose(index), ...parts)
      : make("div", { className: "row", tabIndex: -1 }, ...parts);
    // The map shows the room that is selected.
    if (canvas)
      row.onpointermove = ({ pointerType }) => pointerType === "mouse" && this.#play.select(index);
    row.onfocus = () => this.#play.select(index);
    return row;
  }
}
