//! Recordings of release 0.1.0, brought up to date so that they replay as they did.

use daventry_engine::Input;
use daventry_loader::Profile;

use super::{Line, Script};
use crate::Step;

impl Script {
    /// Such a recording names its profile in the comment that it begins with, and in no step.
    pub(super) fn migrate(&mut self, first_line: &str) {
        let Some(profile) = profile_in(first_line).filter(|_| self.profile.is_none()) else {
            return;
        };
        self.profile = Some(profile);
        // The game always stood still for its sounds, whatever save it went on from.
        let step = Step::Input(Input::WaitForSounds(true));
        let wait = Line { number: 1, text: String::new(), origin: None, step };
        let wait = profile.sound_blocks.then_some(wait);
        let lines = std::mem::replace(&mut self.lines, Vec::from_iter(wait.clone()));
        for mut line in lines {
            // No control key stayed in the input line.
            if let Step::Key(key) | Step::Input(Input::Press(key)) = &mut line.step {
                *key = key.untyped();
            }
            let is_load = matches!(line.step, Step::Load(_));
            self.lines.push(line);
            if is_load {
                self.lines.extend(wait.clone());
            }
        }
    }
}

fn profile_in(comment: &str) -> Option<Profile> {
    let (_, name) =
        comment.strip_prefix("# A recording of ")?.rsplit_once(", with the profile ")?;
    Profile::of_first_release(name.strip_suffix('.')?)
}
