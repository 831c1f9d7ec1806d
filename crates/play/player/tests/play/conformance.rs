//! The probes, against what Sierra's interpreter did with them.

use std::collections::BTreeSet;
use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use daventry_engine::{Frame, Outcome};

use crate::support::Session;

type Rgb = [u8; 3];

struct Probe {
    folder: PathBuf,
    mode: String,
    /// One of the interpreters that it was recorded on.
    version: String,
}

impl Probe {
    fn all() -> Vec<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../conformance");
        let table = fs::read_to_string(root.join("probes.tsv")).unwrap();
        let mut probes = Vec::new();
        for row in table.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>()) {
            for version in row[2].split(' ').map(String::from) {
                probes.push(Self { folder: root.join(row[0]), mode: row[1].into(), version });
            }
        }
        let folders =
            fs::read_dir(&root).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
        assert_eq!(table.lines().count() - 1, folders.count(), "each folder needs a row");
        probes
    }

    fn start(&self) -> Session {
        let game =
            self.folder.join(if self.version.starts_with("3.") { "game-v3" } else { "game" });
        Session::new(daventry_host::open(&game, Some(self.version.parse().unwrap())).unwrap())
    }

    /// A version has a recording of its own where it parts from 2.936.
    fn recording(&self, extension: &str) -> Vec<u8> {
        let own = fs::read(self.folder.join(format!("expected-{}.{extension}", self.version)));
        own.or_else(|_| fs::read(self.folder.join(format!("expected.{extension}")))).unwrap()
    }

    fn input(&self) -> String {
        fs::read_to_string(self.folder.join("input.play")).unwrap_or_default()
    }

    fn expected_screen(&self) -> Vec<Rgb> {
        let mut decoder = png::Decoder::new(Cursor::new(self.recording("png")));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let samples = reader.next_frame(&mut bytes).unwrap().color_type.samples();
        bytes.chunks(samples).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect()
    }

    fn holds(&self, session: &Session) -> bool {
        let frame = session.frame();
        let screen: Vec<Rgb> =
            frame.pixels.iter().map(|&index| frame.palette.0[usize::from(index)]).collect();
        match self.mode.as_str() {
            "log" => {
                session.record.log == Some(self.recording("log"))
                    && *session.machine().outcome() == Outcome::Quit
            }
            "pixels" => screen == self.expected_screen(),
            "cells" => cell_colours(&screen) == cell_colours(&self.expected_screen()),
            other => panic!("there is no mode {other}"),
        }
    }
}

fn cell_colours(screen: &[Rgb]) -> BTreeSet<(usize, usize, Rgb)> {
    screen
        .iter()
        .enumerate()
        .map(|(at, &colour)| (at / Frame::WIDTH / 8, at % Frame::WIDTH / 8, colour))
        .collect()
}

#[test]
fn every_probe_matches_its_recording() {
    let fails = |probe: &Probe| !probe.holds(&probe.start().play(&probe.input()).play("wait 120s"));
    let failed: Vec<_> =
        Probe::all().into_iter().filter(fails).map(|it| (it.folder, it.version)).collect();
    assert_eq!(failed, []);
}

/// The probes stop in menus, prompts, windows, the inventory and the tracer.
#[test]
fn saving_after_any_step_changes_nothing() {
    for probe in Probe::all().into_iter().filter(|probe| probe.version == "2.936") {
        let steps = format!("wait 2t\nwait 7t\n{}wait 1s\nwait 3s", probe.input());
        let (mut whole, mut resumed) = (probe.start(), probe.start());
        for step in steps.lines() {
            let save = resumed.player.save();
            resumed = probe.start();
            resumed.player.restore(&save).unwrap();
            (whole, resumed) = (whole.play(step), resumed.play(step));
        }
        assert_eq!(
            resumed.player.state_hash(),
            whole.player.state_hash(),
            "{}",
            probe.folder.display()
        );
        assert!(resumed.frame() == whole.frame(), "{}", probe.folder.display());
    }
}
