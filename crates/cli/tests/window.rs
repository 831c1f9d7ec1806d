//! The real window. The ignored tests need Xvfb and xdotool, and start an X server of their own.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

/// Logs what it is given, on a blue screen.
const ECHO: &str = r#"
if (!isset(f200)) {
  set(f200);
  v10 = 1;
  hold.key();
  player.control();
  accept.input();
  set.key(0, 63, c1);
  set.key(18, 0, c2);
  set.key(0, 44, c3);
  configure.screen(1, 22, 0);
  load.pic(v0); draw.pic(v0); show.pic();
  log("ready");
}
if (controller(c1)) { v3++; log("f5"); }
if (controller(c2)) { log("ctrl+r"); }
if (controller(c3)) { quit(1); }
if (v6 != v100) { v100 = v6; log("direction %v6"); }
push.script();
if (v27 > 0 && v28 < 160 && v29 < 200) { log("button %v27 at %v28,%v29"); }
return();
"#;

fn home() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    let files = [
        ("echo/daventry.toml", "format = 1"),
        ("echo/logics/000.lgc", ECHO),
        ("echo/pictures/000.pic", "colour light-blue\nfill 0,0"),
        // With these, neither sound library finds a device.
        ("alsa.conf", ""),
        ("pulse.conf", "autospawn = no"),
    ];
    for (name, text) in files {
        daventry_host::write_file(&home.path().join(name), text.as_bytes()).unwrap();
    }
    home
}

fn play(home: &TempDir) -> Command {
    let path = |name| home.path().join(name);
    let mut command = Command::new(env!("CARGO_BIN_EXE_daventry"));
    command.arg("play").current_dir(home.path()).env_clear().env("DAVENTRY_HOME", home.path());
    command.env("HOME", home.path()).env("ALSA_CONFIG_PATH", path("alsa.conf"));
    command.env("PULSE_CLIENTCONFIG", path("pulse.conf")).env("PULSE_SERVER", path("absent"));
    command
}

fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn no_display_is_a_message() {
    let message = refusal(&mut play(&home()));
    assert!(message.starts_with("error: cannot open a window: there is no display"), "{message}");
}

#[test]
fn a_missing_library_is_named() {
    let home = home();
    for name in ["libxkbcommon.so.0", "libxkbcommon.so"] {
        fs::write(home.path().join(name), "broken").unwrap();
    }
    let mut command = play(&home);
    command.env("WAYLAND_DISPLAY", home.path().join("absent")).env("LD_LIBRARY_PATH", home.path());
    assert!(refusal(&mut command).ends_with("apt install libxkbcommon0)\n"));
}

/// A process that ends when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let held = (0..1200).any(|_| {
        std::thread::sleep(Duration::from_millis(50));
        holds()
    });
    assert!(held, "never saw {what}");
}

struct Session {
    game: Running,
    _server: Running,
    display: String,
    home: TempDir,
}

impl Session {
    fn start() -> Self {
        Self::start_with(|command| command.arg("echo"), Some("ready"))
    }

    /// `entry` is what the game logs once it runs.
    fn start_with(arguments: fn(&mut Command) -> &mut Command, entry: Option<&str>) -> Self {
        let home = home();
        let mut xvfb = Command::new("Xvfb");
        xvfb.arg("-noreset");
        xvfb.args(["-displayfd", "1", "-screen", "0", "1280x1024x24", "-fbdir"]).arg(home.path());
        let mut server = Running(xvfb.stdout(Stdio::piped()).spawn().expect("Xvfb is needed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next();
        let display = format!(":{}", number.unwrap().unwrap());
        let file = |name| fs::File::create(home.path().join(name)).unwrap();
        let mut command = play(&home);
        command.env("DISPLAY", &display).stdout(file("output")).stderr(file("errors"));
        let game = Running(arguments(&mut command).spawn().unwrap());
        let session = Self { game, _server: server, display, home };
        entry.into_iter().for_each(|entry| session.expect(entry));
        session.xdotool("windowfocus --sync");
        session
    }

    fn xdotool(&self, actions: &str) {
        let mut command = Command::new("xdotool");
        command.env("DISPLAY", &self.display).args(["search", "--sync", "--name", "Daventry"]);
        assert!(command.args(actions.split(' ')).status().expect("xdotool is needed").success());
    }

    fn windows(&self) -> Vec<String> {
        let mut command = Command::new("xdotool");
        let found = command.env("DISPLAY", &self.display).args(["search", "--name", "Daventry"]);
        String::from_utf8(found.output().unwrap().stdout)
            .unwrap()
            .lines()
            .map(String::from)
            .collect()
    }

    fn log(&self) -> String {
        fs::read_to_string(self.home.path().join("logs/echo.log")).unwrap_or_default()
    }

    fn expect(&self, entry: &str) {
        eventually(entry, || self.log().ends_with(entry));
    }

    /// How many pixels of the X server's screen are exactly the EGA's light blue.
    fn blue_pixels(&self) -> usize {
        let screen = fs::read(self.home.path().join("Xvfb_screen0")).unwrap();
        screen.as_rchunks::<4>().1.iter().filter(|pixel| pixel[..3] == [0xFF, 0x55, 0x55]).count()
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_and_clicks_reach_the_game() {
    let mut session = Session::start();
    let steps = [
        ("key --window 0 F5", "f5"),
        ("key --window 0 ctrl+r", "ctrl+r"),
        ("keydown --window 0 Left sleep 1.5", "direction 7"),
        ("keyup --window 0 Left", "direction 0"),
        ("keydown --window 0 KP_Home", "direction 8"),
        ("windowunmap --sync", "direction 0"),
        (
            "windowmap --sync windowfocus --sync mousemove --window %1 480 360 click 3",
            "button 2 at 80,100",
        ),
    ];
    for (actions, entry) in steps {
        session.xdotool(actions);
        session.expect(entry);
    }
    assert_eq!(session.log().matches("direction").count(), 4, "auto-repeat moved ego");
    session.xdotool("keyup --window 0 KP_Home key --window 0 alt+z");
    eventually("the game end", || session.game.0.try_wait().unwrap().is_some());
    assert!(session.game.0.wait().unwrap().success());
    let errors = fs::read_to_string(session.home.path().join("errors")).unwrap();
    assert_eq!(errors, "warning: no sound device was found, so the game plays silently\n");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_walk_by_mouse_is_undone_recorded_and_autosaved() {
    let mut session = Session::start_with(|command| command.args(["--text", "--new"]), None);
    let said = |text: &str| {
        let output = || fs::read_to_string(session.home.path().join("output")).unwrap();
        eventually(text, || output().contains(text));
    };
    let close_messages = |last: &str| {
        eventually(last, || {
            session.xdotool("key --window 0 Return");
            fs::read_to_string(session.home.path().join("output")).unwrap().contains(last)
        });
        session.xdotool("key --window 0 Return sleep 0.5");
    };
    close_messages("calls Grandad");
    session.xdotool("key --window 0 ctrl+shift+s");
    said("[Quick saved]");
    session.xdotool("key --window 0 p i k space r o s e m a r y ctrl+space Return");
    said("tuck it in your pocket");
    session.xdotool("key --window 0 ctrl+shift+z mousemove --window %1 2 540 click 1");

    let home = session.home.path().to_owned();
    let files =
        |folder: &Path| fs::read_dir(home.join(folder)).unwrap().flatten().map(|it| it.path());
    let ends_in_cove = |flag: &str, file: PathBuf| {
        let game = concat!(env!("CARGO_MANIFEST_DIR"), "/../bundled/game");
        let mut run = Command::new(env!("CARGO_BIN_EXE_daventry"));
        run.args(["run", game, flag])
            .arg(file)
            .output()
            .unwrap()
            .stdout
            .starts_with(b"running: room 4, score 0")
    };
    eventually("the cove", || {
        session.xdotool("key --window 0 ctrl+shift+s sleep 0.5");
        let saves = files("saves".as_ref()).next().unwrap();
        files(&saves).any(|it| ends_in_cove("--restore", it))
    });
    session.xdotool("key --window 0 ctrl+shift+3");
    said("[Written: ");
    assert!(ends_in_cove("--script", files("captures".as_ref()).next().unwrap()));

    session.xdotool("key --window 0 a sleep 0.5");
    Command::new("kill").arg(session.game.0.id().to_string()).status().unwrap();
    assert!(session.game.0.wait().unwrap().success());
    let playthroughs = files("playthroughs".as_ref()).next().unwrap();
    assert!(files(&playthroughs).any(|it| ends_in_cove("--restore", it)));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn two_windows_that_are_killed_lose_nothing_older_than_five_seconds() {
    let mut first = Session::start();
    let first_id = first.windows().remove(0);
    let open = |session: &Session, flag: &str| {
        let mut command = play(&session.home);
        let output = fs::File::create(session.home.path().join("output")).unwrap();
        command.args(["echo", "--mute", flag]).env("DISPLAY", &session.display).stdout(output);
        Running(command.spawn().unwrap())
    };
    first.xdotool("key --window 0 F5");
    first.expect("f5");
    let mut second = open(&first, "--new");
    eventually("a second window", || first.log().matches("ready").count() == 2);
    let second_id = first.windows().into_iter().find(|id| *id != first_id).unwrap();
    first.xdotool(&format!(
        "windowfocus --sync {second_id} sleep 1 key --window 0 F5 sleep 1 key --window 0 F5 sleep 5"
    ));
    for game in [&mut first.game, &mut second] {
        game.0.kill().and_then(|()| game.0.wait()).unwrap();
    }

    // The pointer rests on "New game" as the window opens.
    let mut xdotool = Command::new("xdotool");
    xdotool.env("DISPLAY", &first.display).args(["mousemove", "480", "440"]).status().unwrap();
    first.game = open(&first, "--text");
    let output = || fs::read_to_string(first.home.path().join("output")).unwrap();
    eventually("the offer", || output().contains("[Continue. Room 0, score 2"));
    first.xdotool(
        "windowfocus --sync sleep 0.5 key --window 0 End Return sleep 0.5 key --window 0 Down",
    );
    eventually("the other playthrough", || output().contains("[Playthrough. Room 0, score 1"));
    assert!(!output().contains("[New game"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_watched_game_follows_its_files_and_outlives_a_mistake() {
    let session = Session::start_with(|command| command.args(["echo", "--watch"]), Some("ready"));
    let write =
        |text: String| fs::write(session.home.path().join("echo/logics/000.lgc"), text).unwrap();
    write(ECHO.replace("log(\"f5\");", "lag(\"f5\");"));
    eventually("the error", || {
        fs::read_to_string(session.home.path().join("errors")).unwrap().contains("lag")
    });
    session.xdotool("key --window 0 F5");
    session.expect("f5");
    write(ECHO.replace("\"f5\"", "\"five\""));
    eventually("the new build", || {
        session.xdotool("key --window 0 F5");
        session.log().contains("five")
    });
    assert_eq!(session.log().matches("ready").count(), 1);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_picture_follows_the_size_of_the_window() {
    let session = Session::start();
    // The picture is rows 8 to 176 of 200: at 3.6 pixels a row, 28.8 to 633.6.
    eventually("the picture", || session.blue_pixels() == 960 * 604);
    // The strip of buttons takes 22 rows at this size.
    session.xdotool("windowsize 1200 622");
    eventually("the smaller picture", || session.blue_pixels() == 800 * 504);
}
