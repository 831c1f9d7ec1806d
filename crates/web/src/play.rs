//! A session. Keys, buttons and commands go by name.

use std::rc::Rc;

use daventry_audio::Synth;
use daventry_engine::{Button, Input, Key};
use daventry_player::{
    Binding, Command, DEFAULT_SEED, Event, Intent, PadButton, Picture, Player, Script, Session,
};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

use crate::adviser::PageAdviser;
use crate::game::Game;
use crate::store::PageStore;
use crate::view::View;

const SAMPLE_RATE: u32 = 48_000;
/// The synthesiser runs this many ticks past a sound, in which it dies away.
const FADE: u32 = 120;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "globalThis.ImageData")]
    pub type ImageData;

    #[wasm_bindgen(constructor)]
    fn new(pixels: Clamped<Vec<u8>>, width: usize) -> ImageData;

    /// It must not call the session, which is in the middle of a call itself.
    #[wasm_bindgen(typescript_type = r#"import("../src/view").Inbox"#)]
    pub type Inbox;

    #[wasm_bindgen(method)]
    fn receive(this: &Inbox, kind: &str, text: &str, data: Vec<u8>);
}

fn image_data(picture: &Picture) -> ImageData {
    ImageData::new(Clamped(picture.pixels.as_flattened().into()), picture.width)
}

#[wasm_bindgen(js_name = sampleRate)]
pub fn sample_rate() -> u32 {
    SAMPLE_RATE
}

#[wasm_bindgen]
pub struct Play {
    session: Session,
    synth: Synth,
    /// Ticks since the last sound.
    quiet_for: u32,
    /// By the place of each key that is down, what it was pressed as.
    held: Vec<(String, Binding)>,
}

#[wasm_bindgen]
impl Play {
    #[wasm_bindgen(constructor)]
    pub fn new(game: Game, store: PageStore, adviser: PageAdviser, seed: u32) -> Self {
        let player = Player::new(game.game, seed);
        let session = Session::with_adviser(player, Rc::new(store), Box::new(adviser));
        let mut play =
            Self { session, synth: Synth::new(SAMPLE_RATE), quiet_for: FADE, held: Vec::new() };
        play.tune();
        play
    }

    /// Shows a script being played from the start.
    pub fn replay(
        mut game: Game,
        store: PageStore,
        adviser: PageAdviser,
        script: &[u8],
    ) -> Result<Self, JsError> {
        let script = Script::parse(script)?;
        game.game.set_profile(script.profile().unwrap_or(game.game.profile));
        let mut play = Self::new(game, store, adviser, script.seed().unwrap_or(DEFAULT_SEED));
        play.session.replay(&script)?;
        Ok(play)
    }

    fn tune(&mut self) {
        let presentation = self.session.presentation();
        self.synth.set_device(presentation.device, None);
        self.synth.set_volume(presentation.volume);
    }

    /// Lets a sixtieth of a second pass, and gives its samples unless it is silent.
    pub fn advance(&mut self, now: f64) -> Vec<f32> {
        self.session.advance(now as u64);
        let (chord, mut samples) = (self.session.sound(), Vec::new());
        self.quiet_for = if chord.is_some() { 0 } else { FADE.min(self.quiet_for + 1) };
        if self.quiet_for < FADE {
            self.synth.tick(chord.unwrap_or_default(), &mut samples);
        }
        samples
    }

    pub fn deliver(&mut self, inbox: &Inbox) {
        for event in self.session.take_events() {
            let (kind, text, data) = match event {
                Event::Text(text) => ("text", text, None),
                Event::Notice(text) => ("notice", text, None),
                Event::Warning(text) => ("warning", text, None),
                Event::File { name, data } => ("file", name, Some(data)),
                Event::FullScreen => ("full-screen", String::new(), None),
                Event::Library | Event::Quit => ("leave", String::new(), None),
                Event::Presentation => {
                    self.tune();
                    continue;
                }
                Event::Log(_) | Event::Paste => continue,
            };
            inbox.receive(kind, &text, data.unwrap_or_default());
        }
    }

    pub fn version(&self) -> f64 {
        self.session.version() as f64
    }

    pub fn picture(&mut self) -> ImageData {
        image_data(self.session.picture())
    }

    /// As JSON.
    pub fn view(&self) -> String {
        serde_json::to_string(&View::of(&self.session)).unwrap_or_default()
    }

    pub fn thumbnail(&self, row: usize) -> Option<ImageData> {
        self.session.panel()?.rows.get(row)?.thumbnail.as_ref().map(image_data)
    }

    #[wasm_bindgen(js_name = nextWords)]
    pub fn next_words(&self) -> Vec<String> {
        self.session.next_words()
    }

    /// The words on the game's screen.
    pub fn caption(&self) -> String {
        daventry_player::caption(self.session.machine())
    }

    #[wasm_bindgen(js_name = pushButton)]
    pub fn push_button(&mut self, index: usize) {
        self.session.push_button(index);
    }

    #[wasm_bindgen(js_name = listensFor)]
    pub fn listens_for(&self, name: &str) -> bool {
        self.key_named(name).is_some_and(|key| self.session.listens_for(key))
    }

    /// A character, or a key's name as in a script.
    fn key_named(&self, name: &str) -> Option<Key> {
        let code_page = self.session.machine().game().code_page;
        match name.parse() {
            Ok(character) => code_page.key_for(character).map(Key::character),
            Err(_) => Key::from_name(name),
        }
    }

    /// Says whether the PC had such a key.
    pub fn key(&mut self, name: &str, down: bool) -> bool {
        let Some(key) = self.key_named(name) else { return false };
        self.session.input(if down { Input::Press(key) } else { Input::Release(key) });
        true
    }

    #[wasm_bindgen(js_name = isMapped)]
    pub fn is_mapped(&self, name: &str) -> bool {
        let key = self.key_named(name);
        self.session.machine().mapped_keys().any(|mapped| Some(mapped.0) == key)
    }

    #[wasm_bindgen(js_name = arrowsRepeat)]
    pub fn arrows_repeat(&self) -> bool {
        self.session.arrows_repeat()
    }

    pub fn point(&mut self, x: u16, y: u16) {
        self.session.input(Input::Pointer { x, y });
    }

    /// Numbered as in a `MouseEvent`.
    pub fn button(&mut self, number: usize, down: bool) {
        if let Some(&button) = [Button::Left, Button::Middle, Button::Right].get(number) {
            self.session.input(Input::Button { button, down });
        }
    }

    /// Numbered as on the Gamepad API's standard pad.
    pub fn pad(&mut self, number: u8, down: bool) {
        use PadButton::*;
        let button = match number {
            0..=3 => [South, East, West, North][usize::from(number)],
            4 | 6 => LeftShoulder,
            5 | 7 => RightShoulder,
            8 => Select,
            9 => Start,
            12..=15 => [Up, Down, Left, Right][usize::from(number - 12)],
            _ => return,
        };
        self.session.pad(button, down);
    }

    /// Says whether a panel was waiting for a chord such as `ctrl+shift+s`, and has taken it.
    #[wasm_bindgen(js_name = learnChord)]
    pub fn learn_chord(&mut self, chord: &str) -> bool {
        self.session.learn_chord(chord)
    }

    #[wasm_bindgen(js_name = isBound)]
    pub fn is_bound(&self, chord: &str) -> bool {
        self.session.binding(chord).is_some()
    }

    /// Does what a chord is bound to, until the key at this place is released.
    #[wasm_bindgen(js_name = pressChord)]
    pub fn press_chord(&mut self, chord: &str, place: String, is_repeat: bool) {
        let Some(binding) = self.session.binding(chord) else { return };
        if !is_repeat || matches!(binding, Binding::Command(command) if command.repeats()) {
            self.held.retain(|held| held.0 != place);
            self.held.push((place, binding));
            self.session.hold(binding, true);
        }
    }

    #[wasm_bindgen(js_name = releaseChord)]
    pub fn release_chord(&mut self, place: &str) {
        for (_, binding) in self.held.extract_if(.., |held| held.0 == place) {
            self.session.hold(binding, false);
        }
    }

    /// Takes a name such as `quick-save`.
    pub fn command(&mut self, name: &str) {
        Command::from_name(name).into_iter().for_each(|command| self.session.command(command));
    }

    #[wasm_bindgen(js_name = letGo)]
    pub fn let_go(&mut self, name: &str) {
        Command::from_name(name).into_iter().for_each(|command| self.session.let_go(command));
    }

    pub fn withhold(&mut self, name: &str) {
        Command::from_name(name).into_iter().for_each(|command| self.session.withhold(command));
    }

    pub fn forbid(&mut self, assist: &str) -> Result<(), JsError> {
        self.session.forbid(assist.parse().map_err(|why: String| JsError::new(&why))?);
        Ok(())
    }

    #[wasm_bindgen(js_name = setTouch)]
    pub fn set_touch(&mut self, is_touch: bool) {
        self.session.set_touch(is_touch);
    }

    #[wasm_bindgen(js_name = setLine)]
    pub fn set_line(&mut self, text: &str) {
        self.session.set_line(text);
    }

    pub fn paste(&mut self, text: &str) {
        self.session.paste(text);
    }

    pub fn select(&mut self, row: usize) {
        self.session.select(row);
    }

    pub fn choose(&mut self, row: usize) {
        self.session.act(Intent::Choose(row));
    }

    pub fn turn(&mut self, row: usize, onward: bool) {
        self.session.act(Intent::Turn { row, onward });
    }

    pub fn dismiss(&mut self) {
        self.session.act(Intent::Dismiss);
    }

    pub fn scrub(&mut self, tick: u32) {
        self.session.scrub(tick);
    }

    #[wasm_bindgen(js_name = offerToResume)]
    pub fn offer_to_resume(&mut self, now: f64) {
        self.session.offer_to_resume(now as u64);
    }

    #[wasm_bindgen(js_name = playthroughFolders)]
    pub fn playthrough_folders(&self) -> Vec<String> {
        self.session.playthrough_folders()
    }

    pub fn autosave(&mut self) {
        self.session.autosave();
    }

    #[wasm_bindgen(js_name = importSave)]
    pub fn import_save(&mut self, file: &[u8]) -> Result<(), JsError> {
        Ok(self.session.import_save(file)?)
    }

    #[wasm_bindgen(js_name = exportSave)]
    pub fn export_save(&self) -> Vec<u8> {
        self.session.export_save()
    }
}
