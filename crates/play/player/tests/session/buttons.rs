use daventry_engine::{Button, Input, InputFocus};
use daventry_fixture::Sources;
use daventry_player::{ButtonKind, Command, caption};

use crate::user::User;

fn playing(setup: &str, each_cycle: &str) -> User {
    let sources = Sources::room(&format!("prevent.input(); {setup}"), each_cycle);
    let mut user = User::with(sources, &Default::default());
    user.wait(30);
    user
}

fn texts(user: &User, kind: ButtonKind) -> Vec<&str> {
    user.session.buttons().iter().filter(|it| it.kind == kind).map(|it| &it.text[..]).collect()
}

#[track_caller]
fn push<'a>(user: &'a mut User, text: &str) -> &'a mut User {
    let index = user.session.buttons().iter().position(|it| it.text == text);
    user.session.push_button(index.unwrap());
    user.wait(30)
}

const MENUS: &str = r#"
    set.key(0, 59, c1); set.key(0, 63, c2); set.key(0, 64, c3); set.key(0, 62, c4);
    set.key(99, 0, c5); set.key(67, 0, c6); set.key(1, 1, c7); set.key(13, 0, c7); set.key(0, 32, c8);
    set.menu("Info"); set.menu.item("Help  <F1>", c1);
    set.menu("Action"); set.menu.item("Save  <F5>", c2); set.menu.item("Do  <F6>", c3);
    set.menu.item("Use (4)", c4); submit.menu();"#;
const HANDLERS: &str = r#"
    if (controller(c1)) { print("Help."); }
    if (controller(c2)) { save.game(); }
    if (controller(c3)) { v40++; set(f40); }
    if (f40 && controller(c4)) { v41++; }
    if (f40) { if (controller(c5) || controller(c6)) { v42++; } }
    if (controller(c7)) { v43++; }
    if (controller(c8)) { show.mem(); }"#;

#[test]
fn the_keys_that_are_listened_for_are_buttons_with_their_menu_names() {
    let mut user = playing(MENUS, HANDLERS);
    assert_eq!(texts(&user, ButtonKind::Story), ["Enter", "Do"]);
    assert_eq!(texts(&user, ButtonKind::Housekeeping), ["Help", "Save"]);
    assert_eq!(texts(push(&mut user, "Do"), ButtonKind::Story), ["Enter", "Do", "Use", "C"]);
    assert_eq!([push(&mut user, "C").var(42), user.var(40)], [1, 1]);
}

#[test]
fn the_right_button_lists_them_and_a_click_on_ego_is_enter() {
    let mut user = playing(MENUS, HANDLERS);
    user.session.input(Input::Button { button: Button::Right, down: true });
    assert_eq!(user.choose("Do").var(40), 1);
    assert_eq!(user.click(44, 158).wait(300).var(43), 0);
    assert_eq!(user.click(44, 158).var(43), 1);
}

#[test]
fn a_cursor_goes_to_the_pointer_with_its_middle() {
    let mut user = playing(&format!("{MENUS} set.priority(o0, 15);"), HANDLERS);
    assert_eq!(user.click(44, 158).wait(300).session.machine().position(0), Some((20, 151)));
}

#[test]
fn of_the_characters_only_those_that_do_something_of_their_own_are_offered() {
    let quiz = r#"
        if (v19 > 0) {
          v50 = v19;
          if (v50 > 96 && v50 < 101) { v40 = v50; print("Is that final?"); } else { print("Eh?"); }
        }"#;
    let mut user = playing("", quiz);
    assert_eq!(texts(&user, ButtonKind::Story), ["Enter", "A", "B", "C", "D"]);
    assert_eq!(push(&mut user, "C").var(40), b'c');

    let title = playing("", "if (have.key()) { new.room(2); }");
    assert_eq!(texts(&title, ButtonKind::Story), ["Enter"]);
    assert_eq!(playing("", "v50 = v19;").session.buttons(), []);
}

#[test]
fn arrows_are_offered_where_they_choose_and_nobody_walks() {
    let user = playing("erase(o0);", r#"if (v6 == 3 || v6 == 7) { v6 = 0; print("Turned."); }"#);
    assert_eq!(texts(&user, ButtonKind::Story), ["Left", "Right"]);
}

#[test]
fn menus_the_inventory_and_questions_are_buttons_too() {
    let mut user = User::new();
    assert_eq!(texts(user.keys("escape"), ButtonKind::Title), ["File", "Fun"]);
    assert_eq!(texts(&user, ButtonKind::Item), ["Save", "Restore", "Cancel"]);
    assert_eq!(push(push(&mut user, "Fun"), "Cheer").var(40), 1);
    assert_eq!(push(user.keys("tab"), "apple").var(25), 3);
    assert_eq!(texts(push(user.keys("escape"), "Quit"), ButtonKind::Item), ["Yes", "Cancel"]);
    assert_eq!(push(&mut user, "Cancel").session.machine().input_focus(), InputFocus::Game);
}

#[test]
fn the_caption_is_what_the_screen_says_now() {
    let long = "A message that is far too long for one line of a window.";
    let each_cycle = format!(
        r#"if (v19 == 97) {{ print("{long}\nSo."); }} if (v19 == 98) {{ clear.lines(23, 23, 0); }}"#
    );
    let mut user = playing(r#"status.line.on(); display(23, 2, "Press a key");"#, &each_cycle);
    let says = |user: &User| caption(user.session.machine());
    assert_eq!(says(&user), "Press a key");
    assert_eq!(says(user.keys("a")), format!("{long}\nSo."));
    let reading = user.now();
    assert_eq!(says(user.keys("enter b")), "");
    user.command(Command::Pause).session.scrub(reading);
    assert!(says(&user).starts_with(long));
}
