import { box, button, make } from "./dom";
import type { Play, View } from "./view";

function clock(ticks: number): string {
  const seconds = Math.floor(ticks / 60);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** A slider for time while the game stands still, which takes the place of the command line. */
export class TimeBar {
  readonly element: HTMLElement;
  /** For over the picture: what else is unusual, such as the X-ray's colours. */
  readonly remark: HTMLElement;
  #remark = make("p");
  #goBack: HTMLElement;
  #status = make("p");
  #rooms = make("datalist", { id: "rooms" });
  #slider = make("input", { type: "range", ariaLabel: "Timeline" });

  constructor(play: Play, playOn: () => void) {
    this.#goBack = button("primary", () => play.command("safe-moment"), "Go back");
    this.remark = box("remark", this.#remark, this.#goBack);
    this.#slider.setAttribute("list", this.#rooms.id);
    this.#slider.oninput = () => play.scrub(this.#slider.valueAsNumber);
    const controls = box("scrub", this.#slider, this.#rooms, button("primary", playOn, "Play on"));
    this.element = box("timeline", this.#status, controls);
  }

  show({ status, timeline, isOver }: View): void {
    this.element.hidden = !timeline;
    this.remark.hidden = !status || Boolean(timeline);
    this.#goBack.hidden = !isOver;
    const place = timeline ? this.#status : this.#remark;
    if (place.textContent !== status) place.textContent = status;
    if (!timeline) return;
    Object.assign(this.#slider, { min: timeline.start, max: timeline.end, value: timeline.now });
    this.#slider.setAttribute("aria-valuetext", `${clock(timeline.now)} of ${clock(timeline.end)}`);
    this.#rooms.replaceChildren(...timeline.rooms.map((tick) => new Option("", String(tick))));
  }
}
