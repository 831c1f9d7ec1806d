// One game being played: the page's parts round a session, and the clock that drives it.

import type { Adviser } from "./adviser";
import { CommandLine } from "./command";
import { describe } from "./describe";
import { Dialog } from "./dialog";
import { box, button, chooseFiles, download } from "./dom";
import { Keyboard } from "./keyboard";
import { Notices } from "./notices";
import { Pad, touchKeys } from "./pad";
import { Screen } from "./screen";
import { Speaker } from "./speaker";
import { Speech } from "./speech";
import type { Store } from "./store";
import { TimeBar } from "./timeline";
import { Toolbar } from "./toolbar";
import { type News, type Play, TOUCH, type View, tap, viewOf } from "./view";

const TICK_MS = 1000 / 60;
/** After a longer stall the game is late, instead of rushing to catch up. */
const MOST_TICKS_A_FRAME = 8;
/** One byte more than a save may have. */
const LARGEST_READ = (4 << 20) + 1;

export interface Options {
  title: string;
  store: Store;
  adviser: Adviser;
  hasLibrary: boolean;
  /** The player has quit, or asked for the library. */
  leave(): void;
}

/** Browsers allow only a few, and one that has been woken stays so from game to game. */
const speaker = new Speaker();

export class GamePage {
  readonly element: HTMLElement;
  readonly notices = new Notices();
  view: View;
  #play: Play;
  #options: Options;
  #screen = new Screen();
  #speech: Speech;
  #keyboard: Keyboard;
  #pad: Pad;
  #command: CommandLine;
  #toolbar: Toolbar;
  #time: TimeBar;
  #dialog: Dialog;
  #ending = new AbortController();
  /** When the next tick is due, by the clock of animation frames. */
  #due?: number;
  #version = -1;

  constructor(play: Play, options: Options) {
    [this.#play, this.#options, this.view] = [play, options, viewOf(play)];
    if (!options.hasLibrary) play.withhold("library");
    if (!document.fullscreenEnabled) play.withhold("full-screen");
    this.#toolbar = new Toolbar(play, options.title);
    this.#speech = new Speech(options.store);
    this.#keyboard = new Keyboard(play);
    this.#pad = new Pad(play);
    this.#command = new CommandLine(play);
    this.#time = new TimeBar(play, () => {
      tap(play, "enter");
      this.#screen.element.focus();
    });
    const importer = () => chooseFiles({}, ([file]) => file && void this.importSave(file));
    const extras = {
      Saves: [button("", importer, "Import a save"), this.#downloader("Download this moment")],
      Settings: [this.#speech.toggle],
    };
    const leave = options.hasLibrary ? () => play.command("library") : undefined;
    this.#dialog = new Dialog(play, extras, leave);
    this.element = box(
      "play",
      this.#toolbar.element,
      this.#command.element,
      this.#pad.element,
      touchKeys(
        play,
        () => this.#command.chips.toggleKeys(),
        () => this.#command.enter(),
      ),
      this.#time.element,
      box("stage", this.notices.element, this.#time.remark, this.#screen.element),
      this.#speech.element,
      this.#dialog.element,
    );
  }

  /** Call it once the element is in the page. */
  start(): void {
    this.#listen();
    this.#screen.element.focus();
    if (navigator.userActivation?.hasBeenActive) speaker.wake();
    const { store } = this.#options;
    const warn = (text: string) => this.notices.problem(text, this.#downloader("Download a save"));
    store.onTrouble = (cause) => {
      if (cause) return warn(`Not saved: ${cause}. It is lost when this page closes.`);
      this.notices.clear();
      this.notices.flash("Your play is being saved again, and none is lost");
    };
    if (store.trouble) warn(`Saves will be lost when this page closes: ${store.trouble}.`);
    this.#frame(performance.now());
    performance.mark("first frame");
  }

  /** Call it before the element leaves the page, and use nothing afterwards. */
  stop(): void {
    this.#ending.abort();
    this.#speech.hush();
    this.element.remove();
    this.#play.autosave();
    this.#play.free();
    this.#options.adviser.end();
  }

  async importSave(file: File): Promise<void> {
    try {
      this.#play.importSave(new Uint8Array(await file.slice(0, LARGEST_READ).arrayBuffer()));
      this.notices.withdraw();
    } catch (error) {
      this.notices.refuse(`cannot restore ${file.name}: ${describe(error)}`);
    }
  }

  #downloader(label: string): HTMLElement {
    const save = () => download(`${this.#options.title}.save`, this.#play.exportSave().slice());
    return button("", save, label);
  }

  #listen(): void {
    const [play, screen, untilStop] = [this.#play, this.#screen, { signal: this.#ending.signal }];
    const on = <Name extends keyof WindowEventMap>(
      name: Name,
      act: (event: WindowEventMap[Name]) => unknown,
    ) => addEventListener(name, act, untilStop);
    on("keydown", (event) => this.#keyboard.press(event));
    on("keyup", (event) => this.#keyboard.release(event));
    on("blur", () => this.#keyboard.releaseAll());
    on("pagehide", () => play.autosave());
    on("paste", ({ target, clipboardData }) => {
      if (target !== this.#command.field)
        play.paste(clipboardData?.getData("text").normalize() ?? "");
    });
    for (const name of ["keydown", "pointerup"] as const) on(name, () => speaker.wake());
    for (const name of ["keydown", "pointerdown"] as const) on(name, () => this.#speech.hush());
    document.addEventListener("visibilitychange", () => this.#followVisibility(), untilStop);
    const followFullScreen = () =>
      this.element.classList.toggle("bare", Boolean(document.fullscreenElement));
    document.addEventListener("fullscreenchange", followFullScreen, untilStop);
    followFullScreen();
    TOUCH.addEventListener("change", () => play.setTouch(TOUCH.matches), untilStop);
    play.setTouch(TOUCH.matches);

    // A click on one of our buttons leaves the keys with the game, or with the text field.
    this.element.onmousedown = (event) => {
      if ((event.target as Element).closest("button:not(dialog *)")) event.preventDefault();
    };
    this.element.oncontextmenu = ({ target }) => !(target as Element).closest("canvas, button");
    screen.element.onpointermove = (event) => play.point(...screen.place(event));
    screen.element.onpointerdown = (event) => {
      if (this.#dialog.wasJustClicked(event)) return;
      screen.element.setPointerCapture(event.pointerId);
      play.point(...screen.place(event));
      if (event.shiftKey) play.command("walk-to-pointer");
      else play.button(event.button, true);
    };
    screen.element.onpointerup = ({ button }) => play.button(button, false);
    screen.element.onpointercancel = () => play.button(0, false);
  }

  #followVisibility(): void {
    this.#due = undefined;
    if (!document.hidden) return speaker.wake();
    this.#keyboard.releaseAll();
    this.#play.autosave();
    this.#speech.hush();
    speaker.rest();
  }

  #frame(time: number): void {
    if (this.#ending.signal.aborted) return;
    try {
      // Half a tick early, so that a 60 Hz display's jitter never gives none and then two.
      let due = Math.max(
        this.#due ?? time - TICK_MS / 2,
        time - (MOST_TICKS_A_FRAME - 0.5) * TICK_MS,
      );
      for (; due <= time && !document.hidden; due += TICK_MS) {
        if (this.#pad.poll(this.view.gamepad && document.hasFocus())) speaker.wake();
        speaker.play(this.#play.advance(Date.now()) as Float32Array<ArrayBuffer>);
      }
      this.#due = due;
      this.#present();
      requestAnimationFrame((time) => this.#frame(time));
    } catch (error) {
      this.#dialog.show(null);
      this.notices.problem(`Daventry has failed (${describe(error)}). Reload to go on from here.`);
      throw error;
    }
  }

  #present(): void {
    const news: News[] = [];
    this.#play.deliver({ receive: (...item) => news.push(item) });
    if (this.#version !== this.#play.version() || news.length > 0) {
      this.#version = this.#play.version();
      const before = this.view;
      const view = (this.view = viewOf(this.#play));
      this.#screen.show(this.#play.picture());
      this.element.classList.toggle("square", view.squarePixels);
      const said = news.flatMap(([kind, text]) => (kind === "text" ? [text] : []));
      const kinds = view.buttons.map((it) => it.kind);
      this.element.classList.toggle("choosing", kinds.includes("item"));
      if (view.line || kinds.includes("story")) this.element.classList.toggle("keyed", !view.line);
      this.#toolbar.show(view);
      this.#command.show(view, said);
      this.#time.show(view);
      // A dialog gives the focus back to where it was, which must be in sight both times.
      if (!view.panel) this.element.classList.remove("docked");
      this.#dialog.show(view.panel);
      if (view.panel) this.element.classList.add("docked");
      // A modal dialog hides all else, from the eye and from screen readers.
      const host = view.panel ? this.#dialog.element : this.#screen.element.parentElement;
      if (this.notices.element.parentElement !== host) host?.prepend(this.notices.element);
      const gist = (status: string | null) => status?.replace(/\d/g, "");
      if (view.status && gist(view.status) !== gist(before.status)) this.#speech.say(view.status);
    }
    news.forEach((item) => this.#take(...item));
  }

  #take(...[kind, text, data]: News): void {
    if (kind === "notice") this.notices.flash(text);
    if (kind === "notice" || kind === "text") this.#speech.say(text);
    if (kind === "warning") console.warn(text);
    if (kind === "file") download(text, data);
    if (kind === "full-screen") this.#toggleFullScreen();
    if (kind === "leave") this.#options.leave();
  }

  #toggleFullScreen(): void {
    const change = document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
    // Esc is most games' menu key. Where it can be had, holding it still leaves full screen.
    const { keyboard } = navigator as { keyboard?: { lock(keys: string[]): Promise<void> } };
    keyboard?.lock(["Escape"]).catch(() => {});
    change.catch(() => this.notices.flash("The browser refused full screen"));
  }
}
