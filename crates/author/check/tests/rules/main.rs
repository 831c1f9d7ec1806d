//! Each rule on small games: what it finds, and the look-alikes that it must let pass.

mod absent;
mod allowing;
mod bookkeeping;
mod limits;
mod phrases;
mod places;
mod unset;
mod whole;

use daventry_check::{Checker, Report};
use daventry_fixture::Sources;
use daventry_loader::Game;
use daventry_logic::{Diagnostic, Environment, NoIncludes, SourceFile, compile};

const WORDS: &str = "0: at, the\nlook, examine\nget, pick up\npick\nup\ntree\ndoor";
const VIEW: &str = "loop\n  cel\n    1\n  cel\n    2\nloop\n  cel\n    3\n";
const MAIN: &str = "if (v0 == 0) { new.room(1); }\ncall.v(v0);";

/// A project with picture, view and sound 1, and a logic 0 that goes to room 1.
struct Sample(Sources);

impl Sample {
    fn room(text: &str) -> Self {
        Self(Sources::bare())
            .file("words.txt", WORDS)
            .file("items.txt", "\"?\"\n\"key\"\n\"coat\" carried")
            .file("pictures/1.bin", [0xFF])
            .file("views/1.view", VIEW)
            .file("sounds/1.snd", "")
            .logic(0, MAIN)
            .logic(1, text)
    }

    fn file(self, name: &str, data: impl Into<Vec<u8>>) -> Self {
        Self(self.0.with(name, data))
    }

    /// With no zeros in its name, which findings are compared by.
    fn logic(self, number: u8, text: &str) -> Self {
        self.file(&format!("logics/{number}.lgc"), format!("{text}\nreturn();"))
    }

    fn source(&self, name: &str) -> Option<SourceFile> {
        self.0.0.contains_key(name).then(|| SourceFile::new(name, self.0.text(name)))
    }

    fn report(&self) -> Report {
        let game = self.0.game();
        let mut checker = Checker::new(&game, self.source("words.txt").as_ref());
        for number in 0..=u8::MAX {
            if let Some(source) = self.source(&format!("logics/{number}.lgc")) {
                checker.set_logic(number, &compile(&source, &environment(&game), &NoIncludes));
            }
        }
        checker.report(&game, Vec::new())
    }

    /// Each finding is given by its start: `1.lgc:2 absent-view: the game has`.
    #[track_caller]
    fn finds(&self, expected: &[&str]) {
        let describe = |finding: Diagnostic| {
            let place = finding.place.map_or(finding.address.unwrap().to_string(), |place| {
                format!("{}:{}", place.source.name().trim_start_matches("logics/"), place.line())
            });
            format!("{place} {}: {}", finding.rule.unwrap(), finding.message)
        };
        let found: Vec<_> = self.report().diagnostics.into_iter().map(describe).collect();
        let fit = found.iter().zip(expected).all(|(found, start)| found.starts_with(start));
        assert!(fit && found.len() == expected.len(), "found {found:#?}");
    }
}

fn environment(game: &Game) -> Environment {
    Environment::new(&game.vocabulary, &game.inventory, game.profile.dialect, game.code_page)
}
