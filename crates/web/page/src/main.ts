// Chooses between the library and a game, by the page's kind and its address.

import { Adviser } from "./adviser";
import { describe } from "./describe";
import { box, button, make, refill } from "./dom";
import { ownFiles, startEngine } from "./engine";
import { Home } from "./home";
import { dropped } from "./intake";
import { FEATURED, Library } from "./library";
import { GamePage } from "./game-page";
import { type PickedFiles, isZip, mayBeDiskImage } from "./picked";
import { Store } from "./store";

const LARGEST_SCRIPT = 16 << 20;
const main = document.querySelector("main") as HTMLElement;
const hasLibrary = document.documentElement.dataset.kind === "library";
/** The assists that the game's author has switched off. */
const forbidden = document.documentElement.dataset.without?.match(/\S+/g) ?? [];

class App {
  #store: Store;
  #library = new Library();
  #home = new Home(this.#library);
  #page?: GamePage;

  constructor(store: Store) {
    this.#store = store;
  }

  get #key(): string | undefined {
    return hasLibrary ? /^#play=(\w+)$/.exec(location.hash)?.[1] : FEATURED;
  }

  async route(): Promise<void> {
    const key = this.#key;
    try {
      if (key) return await this.#play(key);
    } catch (error) {
      if (!hasLibrary) throw error;
      history.replaceState(null, "", location.pathname + location.search);
      this.#home.clear();
      this.#home.say(`The game cannot be opened: ${describe(error)}`, true);
    }
    await this.#home.refresh();
    if (this.#key) return;
    this.#show(this.#home.element);
    document.title = "Daventry";
  }

  async take(picked: PickedFiles): Promise<void> {
    const [[path, file] = []] = picked;
    const [key, page] = [this.#key, this.#page];
    if (!path || !file) return;
    if (key && page && /\.play$/i.test(path)) {
      try {
        if (file.size > LARGEST_SCRIPT) throw new Error("it is larger than the limit of 16 MiB");
        await this.#play(key, new Uint8Array(await file.arrayBuffer()));
      } catch (error) {
        page.notices.refuse(`cannot replay ${path}: ${describe(error)}`);
      }
    } else if (
      page &&
      picked.size === 1 &&
      !/\/|\.toml$/.test(path) &&
      !(await isZip(path, file)) &&
      !(await mayBeDiskImage(file))
    ) {
      await page.importSave(file);
    } else if (hasLibrary) {
      location.hash = "";
      await this.#home.take(picked);
    } else {
      page?.notices.refuse("This page plays only its own game. Drop one save or one script here.");
    }
  }

  /** For tests and other scripts: see docs/browser.md. */
  readonly automation = {
    stateHash: async (script: string) =>
      (await this.#open(this.#key ?? FEATURED)).game.intoStateHash(script),
    look: () => {
      const view = this.#page?.view;
      return view && { room: view.room, score: view.score, ego: view.ego };
    },
  };

  async #open(key: string) {
    const opened = await this.#library.open(key);
    if (!opened) throw new Error("it is not in this browser’s library");
    return opened;
  }

  async #play(key: string, script?: Uint8Array, offers = !script): Promise<void> {
    const { game, files } = await this.#open(key);
    if (key !== this.#key) return game.free();
    const [title, store, adviser] = [game.title(), this.#store, new Adviser(files)];
    const play = script
      ? wasm_bindgen.Play.replay(game, store, adviser, script)
      : new wasm_bindgen.Play(game, store, adviser, Math.random() * 2 ** 32);
    forbidden.forEach((assist) => play.forbid(assist));
    await store.load(play.playthroughFolders());
    if (key !== this.#key) return play.free();
    try {
      if (offers) play.offerToResume(Date.now());
    } catch (error) {
      // Finding where to go on runs the game. If that fails, the game must still start.
      await this.#play(key, undefined, false);
      return this.#page?.notices.problem(`The last play cannot be offered: ${describe(error)}.`);
    }
    const leave = () => this.#leave(title);
    const page = new GamePage(play, { title, store, adviser, hasLibrary, leave });
    this.#home.clear();
    this.#show(page.element);
    this.#page = page;
    document.title = title;
    page.start();
    if (hasLibrary) await this.#library.notePlayed(key);
  }

  #leave(title: string): void {
    if (hasLibrary) return void (location.hash = "");
    const again = button("primary", () => void this.route(), "Play again");
    this.#show(box("waiting", make("h1", {}, title), make("p", {}, "The game has ended."), again));
    again.focus();
  }

  #show(element: HTMLElement): void {
    this.#page?.stop();
    this.#page = undefined;
    this.#store.onTrouble = (cause) => {
      if (!cause) return;
      const text = `The game was not saved: ${cause}.`;
      if (hasLibrary) this.#home.say(text, true);
      else element.append(make("p", { className: "problem", role: "alert" }, text));
    };
    if (!element.isConnected) refill(main, element);
  }
}

function acceptDrops(take: (picked: PickedFiles) => Promise<void>): void {
  const glow = (event: DragEvent, isOn: boolean) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", isOn);
  };
  addEventListener("dragover", (event) => glow(event, true));
  addEventListener("dragleave", (event) => glow(event, false));
  addEventListener("drop", (event) => {
    glow(event, false);
    if (event.dataTransfer) void dropped(event.dataTransfer).then(take);
  });
}

async function start(): Promise<void> {
  const [store] = await Promise.all([Store.open(), startEngine(), ownFiles()]);
  const app = new App(store);
  Object.assign(window, { daventry: app.automation });
  acceptDrops((picked) => app.take(picked));
  if (hasLibrary) addEventListener("hashchange", () => void app.route());
  await app.route();
  if (hasLibrary && location.protocol !== "file:") {
    document.head.append(make("link", { rel: "manifest", href: "manifest.json" }));
    navigator.serviceWorker?.register("offline.js").catch(console.warn);
  }
}

start().catch((error) => {
  const text = `Daventry cannot start in this browser: ${describe(error)}`;
  refill(main, make("p", { className: "waiting", role: "alert" }, text));
});
