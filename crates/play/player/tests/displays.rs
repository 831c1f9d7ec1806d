//! The screen on each display.

#[allow(dead_code)]
#[path = "play/support.rs"]
mod support;

use daventry_engine::Frame;
use daventry_engine::monitor::{Display, Monitor};
use daventry_fixture::Sources;
use support::{Session, Start};

type Rgb = [u8; 3];

const GREEN: Rgb = [0, 0xAA, 0];
const YELLOW: Rgb = [0xFF, 0xFF, 0x55];
/// A shallow black line, with blue above it and green below. A post at 82 hides what is behind it.
const SLOPE: &str = "colour black\nline 0,90 159,110\ncolour blue\nfill 0,0\ncolour green\n\
    fill 0,167\ncolour off\npriority 15\nline 82,0 82,167\n";

#[derive(PartialEq)]
struct Shot {
    width: usize,
    pixels: Vec<Rgb>,
}

impl Shot {
    fn on(monitor: &mut Monitor, session: &Session) -> Self {
        let image = monitor.show(session.machine());
        let pixels = image.pixels.iter().map(|&index| image.palette.0[usize::from(index)]);
        Self { width: image.width, pixels: pixels.collect() }
    }

    fn of(display: Display, session: &Session) -> Self {
        Self::on(&mut Monitor::new(display), session)
    }

    fn at(&self, x: usize, y: usize) -> Rgb {
        self.pixels[y * self.width + x]
    }

    /// Which of this shot's pixels are not as in the EGA's, by their places on the 320x200 screen.
    fn differences(&self, session: &Session) -> Vec<(usize, usize)> {
        let (ega, scale) = (Self::of(Display::Ega, session), self.width / Frame::WIDTH);
        let places = (0..self.pixels.len()).map(|at| (at % self.width, at / self.width));
        let differing = places.filter(|&(x, y)| self.at(x, y) != ega.at(x / scale, y / scale));
        differing.map(|(x, y)| (x / scale, y / scale)).collect()
    }
}

fn room(picture: &str, setup: &str) -> Session {
    Sources::room(setup, "").with("pictures/000.pic", picture).start().play("wait 0.2s")
}

/// Sixteen bars in the picture, the same as a sprite from row 48, and sixteen colours of text.
fn test_card() -> Session {
    let bar = |colour| format!("colour {colour}\nbox {0}0,0 {0}9,23\nfill {0}4,9\n", colour);
    let bars = |first: u8| (first..first + 8).map(|colour| format!("{colour:x}").repeat(10));
    let cel = |first| format!("loop\n cel\n  {0}\n  {0}\n", String::from_iter(bars(first)));
    let text = |ink| format!("set.text.attribute({ink}, 0); display(19, {ink}, \"H\");");
    let setup = "load.view(2); add.to.pic(2, 0, 0, 0, 41, 15, 4);
        animate.obj(o1); set.view(o1, 2); set.loop(o1, 1); position(o1, 80, 41); draw(o1);";
    Sources::room(&format!("{setup}{}", String::from_iter((0..16).map(text))), "")
        .with("pictures/000.pic", String::from_iter((0..15).map(bar)))
        .with("views/002.view", cel(0) + &cel(8))
        .start()
        .play("wait 0.2s")
}

/// The palette indexes of a piece of each of the card's bars.
fn bars(display: Display, card: &Session, y: usize, length: usize) -> String {
    let mut monitor = Monitor::new(display);
    let image = monitor.show(card.machine());
    let bars = image.pixels[y * image.width..][..image.width].chunks(image.width / 16);
    let digits = |bar: &[u8]| bar[..length].iter().map(u8::to_string).collect::<String>();
    bars.map(digits).collect::<Vec<_>>().join(" ")
}

#[test]
fn names_are_read_back_and_an_unknown_one_lists_them() {
    for &display in Display::ALL {
        assert_eq!(display.name().to_uppercase().parse(), Ok(display));
    }
    let error = "vga".parse::<Display>().unwrap_err().to_string();
    assert!(error.starts_with("there is no display \"vga\"; the displays are ega, sharp, crt, "));
}

#[test]
fn a_profile_has_its_machines_display() {
    let native = |name: &str| Display::native(&name.parse().unwrap()).name();
    assert_eq!(["2.936", "amiga-2.202", "amiga-2.333"].map(native), ["ega", "amiga", "amiga-late"]);
}

#[test]
fn each_display_differs_and_spans_the_screen() {
    let session = test_card();
    let shots: Vec<_> = Display::ALL.iter().map(|&display| Shot::of(display, &session)).collect();
    for (index, shot) in shots.iter().enumerate() {
        assert_eq!(shot.pixels.len() / shot.width * Frame::WIDTH, shot.width * Frame::HEIGHT);
        assert!(!shots[..index].contains(shot), "{}", Display::ALL[index]);
    }
    assert_eq!(Monitor::new(Display::Ega).show(session.machine()).pixels, *session.frame().pixels);
}

#[test]
fn the_crt_has_dim_rims_to_its_scan_lines_and_soft_edges() {
    let shot = Shot::of(Display::Crt, &room(SLOPE, ""));
    let line = [0, 1, 2, 3].map(|row| shot.at(40, 4 * 170 + row));
    assert_eq!(line, [[0, 106, 0], GREEN, GREEN, [0, 106, 0]]);
    // Ego's left edge, at 160,108 of the screen.
    let edge = [638, 639, 640].map(|x| shot.at(x, 4 * 108 + 1));
    assert_eq!(edge, [[0, 0, 0], [180, 180, 60], YELLOW]);
}

/// The expected values are from screenshots of Sierra's 2.936.
#[test]
fn the_cga_mixes_pictures_cels_and_text_as_sierra_did() {
    let card = test_card();
    for y in [8, 9, 48, 49] {
        let stripes = "00 02 01 03 10 12 20 11 22 13 21 23 32 30 31 33";
        assert_eq!(bars(Display::Cga, &card, y, 2), stripes);
    }
    let rgb = |y| bars(Display::CgaRgb, &card, y, 2);
    assert_eq!(rgb(8), "00 00 11 00 22 30 32 10 03 00 10 11 32 20 13 33");
    assert_eq!(rgb(9), "00 00 10 01 22 03 23 03 10 31 01 11 32 02 31 33");
    assert_eq!([rgb(48), rgb(49)], ["00 00 30 01 22 02 21 31 00 03 11 13 32 32 33 33"; 2]);

    let mut monitor = Monitor::new(Display::Cga);
    let cells = monitor.show(card.machine()).pixels[152 * Frame::WIDTH..].chunks(8);
    let inks: Vec<_> = cells.take(16).map(|cell| [cell[0], cell[1]]).collect();
    assert_eq!(inks, [0, 1, 1, 1, 2, 2, 2, 3, 3, 1, 1, 1, 2, 2, 2, 3].map(|ink| [ink; 2]));
}

#[test]
fn the_hercules_has_sierras_textures_and_solid_text() {
    let card = test_card();
    assert_eq!(
        bars(Display::Hercules, &card, 17, 4),
        "0000 0000 0001 0000 1000 0000 0010 1010 0000 1111 0101 1110 1111 1011 1111 1111"
    );
    // The stem of the dark blue letter.
    let shot = Shot::of(Display::HerculesAmber, &card);
    assert!((304..318).all(|y| (16..20).all(|x| shot.at(x, y) == [0xDD, 0xB4, 0])));
}

#[test]
fn the_text_screen_keeps_its_colours_on_a_cga_and_its_contrast_on_a_hercules() {
    let session = room(SLOPE, "text.screen(); set.text.attribute(4, 1); display(0, 0, \"H\");");
    assert_eq!(Shot::of(Display::Cga, &session).differences(&session), []);
    let shot = Shot::of(Display::Hercules, &session);
    assert_eq!([shot.at(0, 0), shot.at(15, 0)], [[0, 0xDD, 0x28], [0; 3]]);
}

#[test]
fn sharp_smooths_a_slope_and_changes_nothing_else() {
    let session = room(SLOPE, "erase(o0);");
    let shot = Shot::of(Display::Sharp, &session);
    let top_of_line = |x| (32..700).find(|&y| shot.at(x, y) == [0; 3]).unwrap();
    assert!((1..shot.width).all(|x| top_of_line(x) - top_of_line(x - 1) <= 1));
    assert!(shot.differences(&session).iter().all(|(_, y)| (97..=119).contains(y)));
}

#[test]
fn sharp_shows_exactly_the_pixels_of_cels_that_priority_allows() {
    // Ego stands across the line and the post. The added cel has the colour that is under it.
    let setup = "load.view(2); add.to.pic(2, 0, 0, 16, 101, 15, 4);";
    let session = Sources::room(setup, "")
        .with("pictures/000.pic", SLOPE)
        .with("views/002.view", format!("loop\n cel\n{}", "  22222222\n".repeat(8)))
        .start()
        .play("wait 0.2s");
    let (ega, sharp) = (Shot::of(Display::Ega, &session), Shot::of(Display::Sharp, &session));
    assert_eq!([162, 164, 166].map(|x| ega.at(x, 108) == YELLOW), [true, false, true]);
    for (x, y) in (0..1280).flat_map(|x| (380..460).map(move |y| (x, y))) {
        assert_eq!(sharp.at(x, y) == YELLOW, ega.at(x / 4, y / 4) == YELLOW, "at {x}, {y}");
        let is_added = (16..24).contains(&(x / 8)) && (102..110).contains(&(y / 4));
        assert!(!is_added || sharp.at(x, y) == GREEN, "at {x}, {y}");
    }
}

#[test]
fn sharp_leaves_text_and_windows_whole() {
    let picture = "colour black\nline 0,60 159,110\nline 0,110 159,60\nline 0,0 159,20\n";
    let session = room(picture, "display(1, 0, \"HHHH-_MMM\"); print(\"A window\");");
    let differences = Shot::of(Display::Sharp, &session).differences(&session);
    let is_written = |&(x, y): &(usize, usize)| {
        (x < 72 && y < 16) || ((118..202).contains(&x) && (83..101).contains(&y))
    };
    assert!(differences.len() > 1000 && !differences.iter().any(is_written));
}

#[test]
fn sharp_redraws_overlays_and_a_restored_screen() {
    let sources = Sources::room("v50 = 1; load.pic(v50); overlay.pic(v50); show.pic();", "")
        .with("pictures/000.pic", SLOPE)
        .with("pictures/001.pic", "colour red\nline 0,10 159,30\n");
    let mut session = sources.start().play("wait 0.2s");
    let shot = Shot::of(Display::Sharp, &session);
    assert!(shot.differences(&session).iter().any(|(_, y)| (18..38).contains(y)));
    let save = session.player.save();
    session.player.restore(&save).unwrap();
    assert!(Shot::of(Display::Sharp, &session) == shot);
}

#[test]
fn a_monitor_in_use_shows_what_a_new_one_would() {
    let each_cycle = "if (v0 == 1 && posn(o0, 90, 0, 159, 167)) { shake.screen(1); new.room(2); }
        if (v0 == 2) { v255 = 1; }";
    let sources = Sources::room("v255 = 1; v6 = 3;", each_cycle)
        .with("pictures/000.pic", SLOPE)
        .with("pictures/001.pic", "colour red\nline 0,10 159,30\n");
    for display in [Display::Sharp, Display::CgaRgb] {
        let (mut session, mut monitor) = (sources.clone().start(), Monitor::new(display));
        for _ in 0..5 {
            session = session.play("wait 17t");
            assert!(Shot::on(&mut monitor, &session) == Shot::of(display, &session));
        }
        assert_eq!(session.var(0), 2);
        let other_game = test_card();
        assert!(Shot::on(&mut monitor, &other_game) == Shot::of(display, &other_game));
    }
}

#[test]
fn the_old_picture_stays_sharp_until_the_new_one_is_shown() {
    let each_cycle = "if (v19 != 0) { v50 = 1; load.pic(v50); draw.pic(v50); }";
    let sources = Sources::room("prevent.input();", each_cycle).with("pictures/000.pic", SLOPE);
    let session =
        sources.with("pictures/001.pic", "colour red\nfill 0,0\n").start().play("wait 1s");
    let mut monitor = Monitor::new(Display::Sharp);
    let before = Shot::on(&mut monitor, &session);
    assert!(Shot::on(&mut monitor, &session.play("key a; wait 1s")) == before);
}

#[test]
fn a_games_own_palette_beats_a_machines_and_is_matched_for_dithering() {
    // Every colour is bright cyan.
    let sources =
        Sources::room("shake.screen(100);", "").with("files/PAL.100", [21, 63, 63].repeat(64));
    let session = sources.start().play("wait 0.2s");
    assert_eq!(Shot::of(Display::Amiga, &session).at(0, 50), [0x55, 0xFF, 0xFF]);
    let cga = Shot::of(Display::Cga, &session);
    assert_eq!([cga.at(0, 50), cga.at(1, 50)], [[0xFF, 0x55, 0xFF], [0xFF; 3]]);
}

#[test]
fn a_picture_of_256_colours_keeps_them_and_its_pixels() {
    // Greys, but for what the picture under it has along its line.
    let rows = (0..168).flat_map(|y| [if (90..=110).contains(&y) { y % 3 } else { 22 }; 160]);
    let session = Sources::room("v50 = 1; set.simple(50); show.pic();", "")
        .with("pictures/000.pic", SLOPE)
        .with("pictures/001.bin", Vec::from_iter(rows))
        .start()
        .play("wait 0.2s");
    assert_eq!(session.frame().pixels[8 * Frame::WIDTH], 22);
    for display in [Display::Sharp, Display::Mac] {
        assert_eq!(Shot::of(display, &session).differences(&session), [], "{display}");
    }
    // The nearest colour is dark grey, which is all magenta.
    assert_eq!(Shot::of(Display::Cga, &session).at(0, 8), [0xFF, 0x55, 0xFF]);
}

#[test]
fn a_shaken_screen_is_moved_in_proportion() {
    let session = Sources::room("shake.screen(9);", "").start().play("wait 10t");
    let is_black = |x, y| session.colour_at(x, y) == [0; 3];
    assert!(is_black(3, 50) && !is_black(4, 50), "the screen is not out of its place");
    assert_eq!(Shot::of(Display::Sharp, &session).differences(&session), []);
}
