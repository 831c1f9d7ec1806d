use daventry_formats::CodePage;
use daventry_formats::view::View;
use daventry_graphics::Image;
use daventry_logic::SourceFile;
use daventry_workspace::text;
use proptest::collection::vec;
use proptest::prelude::*;

use super::art::Art;
use super::outline::Outline;

const SAMPLE: &str = "# Top\nloop # right\n  cels 3 0,0 2x2 transparent 9 # three
# Left\nloop mirror 0\ndescription \"Hat\"\nloop\n  cel\n    1. # brim\n    # band\n    23
loop mirror 1 # twice over\n# End\n";

fn read(text: &str) -> View {
    let pixels = [1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 13];
    let sheet = Image { width: 6, pixels: &pixels, palette: &Default::default() }.to_png().unwrap();
    let view = text::read_view(&SourceFile::new("sample", text), Some(&sheet), CodePage::Dos437);
    view.unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn looks(view: &View) -> Vec<Vec<Art>> {
    view.loops.iter().map(|each| each.cels.iter().map(Art::of).collect()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    /// A change to a cel shows in its mirror images too, so only its own loop is compared.
    #[test]
    fn edits_do_what_they_say_and_keep_every_comment(edits in vec((0..10, any::<[usize; 2]>()), 1..10)) {
        let mut text = SAMPLE.to_owned();
        for (kind, [number, cel]) in edits {
            let mut outline = Outline::read(&text, read(&text));
            let mut wanted = looks(&outline.view);
            let number = number % wanted.len();
            let (loops, cels) = (wanted.len(), wanted[number].len());
            let cel = cel % cels.max(1);
            let mut art = Art::clear(3, 1);
            art.line((0, 0), (0, 0), Some(9));
            match kind {
                0 if cels > 0 => {
                    outline.draw(number, cel, &art);
                    wanted[number][cel] = art;
                }
                1 if cels > 0 => {
                    outline.copy_cel(number, cel);
                    let copy = wanted[number][cel].clone();
                    wanted[number].insert(cel, copy);
                }
                2 if cels > 0 => {
                    outline.remove_cel(number, cel);
                    wanted[number].remove(cel);
                }
                3 if cel + 1 < cels => {
                    outline.swap_cels(number, cel);
                    wanted[number].swap(cel, cel + 1);
                }
                4 if number > 0 => {
                    outline.set_mirror(number, Some(0));
                    wanted[number] = wanted[0].iter().map(Art::flipped).collect();
                }
                5 => outline.set_mirror(number, None),
                6 if loops > 1 => {
                    outline.remove_loop(number);
                    wanted.remove(number);
                }
                7 if number + 1 < loops => {
                    outline.swap_loops(number);
                    wanted.swap(number, number + 1);
                }
                8 => {
                    outline.copy_loop(number);
                    wanted.push(wanted[number].clone());
                }
                _ => {
                    outline.add_loop(std::slice::from_ref(&art));
                    wanted.push(vec![art]);
                    prop_assert_eq!(&looks(&read(&outline.text())), &wanted);
                }
            }
            text = outline.text();
            let (view, compared) = (read(&text), if kind < 5 { number..number + 1 } else { 0..wanted.len() });
            prop_assert_eq!(&looks(&view)[compared.clone()], &wanted[compared], "{}", text);
            prop_assert_eq!(view.description.unwrap(), b"Hat");
            for comment in SAMPLE.lines().filter_map(|line| line.split_once('#')) {
                prop_assert!(text.contains(comment.1), "{}", text);
            }
        }
    }
}
