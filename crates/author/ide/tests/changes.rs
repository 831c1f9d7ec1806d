//! Each change is made to a project in memory, which must then build the game that is meant.

use daventry_fixture::Sources;
use daventry_formats::{Kind, ResourceId};
use daventry_ide::{Change, Query, Reach, Usage, edited, fixes, move_resource};

const ROOM: &str = "logics/001-hall.lgc";
const OTHER: &str = "logics/002.lgc";
const NAMES: &str = "logics/names.lgh";

struct Project(Sources);

impl Project {
    fn with(files: &[(&str, &str)]) -> Self {
        let usual = [
            ("words.txt", "look, see\ndoor, gate # the way out\n"),
            ("items.txt", "0 \"?\"\n1 \"brass key\" room 1 # under the mat\n2 \"lamp\""),
            ("logics/000.lgc", "return();"),
            (ROOM, "return();"),
            ("views/003-hero.view", "loop\n  cel\n    1\n"),
        ];
        Self(Sources::bare().with_files(&usual).with_files(files))
    }

    fn ask<T>(&self, path: &str, at: &str, question: impl FnOnce(Query<'_>) -> T) -> T {
        let build = self.0.build();
        let source = build.source(path).unwrap();
        question(Query::new(Some(&build), &source, source.text().find(at).unwrap() + 1))
    }

    fn apply(&mut self, change: &Change) {
        for source in change.edits.iter().map(|edit| &edit.place.source) {
            self.0.0.insert(source.name().into(), edited(source, &change.edits).into());
        }
        for file in &change.moves {
            let bytes = self.0.0.remove(&file.from).unwrap();
            self.0.0.insert(file.to.clone(), bytes);
        }
    }

    fn rename(&mut self, path: &str, at: &str, name: &str) {
        self.apply(&self.ask(path, at, |query| query.rename(name)).unwrap());
    }

    fn renumber(&mut self, id: ResourceId, number: u8, name: &str) {
        self.apply(&move_resource(&self.0.build(), id, number, name).unwrap());
    }

    fn fix(&mut self, title: &str) {
        let build = self.0.build();
        let all: Vec<_> =
            build.diagnostics().iter().flat_map(|it| fixes(Some(&build), it)).collect();
        let titles: Vec<_> = all.iter().map(|fix| &fix.title).collect();
        let fix = all.iter().find(|fix| fix.title == title);
        self.apply(&fix.unwrap_or_else(|| panic!("{titles:#?}")).change);
    }
}

#[test]
fn a_marker_is_named_in_all_logics_through_a_new_file() {
    let mut project = Project::with(&[
        (ROOM, "// The hall.\n\n// Opens.\nif (f40) { v40 = 1; print(\"%v40 f40\"); }\nreturn();"),
        (OTHER, "set(F40); return();"),
    ]);
    let before = project.0.files();
    project.rename(ROOM, "f40", "doorOpen");
    project.rename(ROOM, "v40", "turns");
    assert_eq!(project.0.text(NAMES), "#define doorOpen f40\n#define turns v40\n");
    assert_eq!(
        project.0.text(ROOM),
        "// The hall.\n\n#include \"names.lgh\"\n\n// Opens.\n\
         if (doorOpen) { turns = 1; print(\"%v40 f40\"); }\nreturn();"
    );
    assert_eq!(project.0.text(OTHER), "#include \"names.lgh\"\n\nset(doorOpen); return();");
    assert_eq!(project.0.text("logics/000.lgc"), "return();");
    assert_eq!(project.0.files(), before);
}

#[test]
fn a_name_goes_among_those_of_its_kind() {
    let mut project = Project::with(&[
        (NAMES, "#define a f30 /* one\ntwo */\n\n#define b v30"),
        (ROOM, "#include \"names.lgh\"\nset(f31); v31++; return();"),
    ]);
    project.rename(ROOM, "f31", "c");
    project.rename(ROOM, "v31", "d");
    let names = "#define a f30 /* one\ntwo */\n#define c f31\n\n#define b v30\n#define d v31\n";
    assert_eq!(project.0.text(NAMES), names);
}

#[test]
fn a_marker_is_named_in_one_logic_and_objects_are_so_unasked() {
    let code = "set(f40); draw(o1); return();";
    let mut project = Project::with(&[(ROOM, code), (OTHER, code)]);
    project.apply(&project.ask(ROOM, "f40", |it| it.name("lit", Reach::Logic)).unwrap());
    project.rename(ROOM, "o1", "cat");
    assert_eq!(
        project.0.text(ROOM),
        "#define lit f40\n#define cat o1\n\nset(lit); draw(cat); return();"
    );
    assert_eq!(project.0.text(OTHER), code);
}

#[test]
fn a_name_that_any_logic_has_is_refused() {
    let project =
        Project::with(&[(ROOM, "set(f40); return();"), (OTHER, "#define lit v9\nreturn();")]);
    let refusal = |name: &str| project.ask(ROOM, "f40", |it| it.rename(name)).unwrap_err();
    assert_eq!(refusal("LIT"), "`LIT` has a meaning already");
    assert_eq!(refusal("print"), "`print` cannot be a name");
    assert_eq!(refusal("two words"), "`two words` cannot be a name");
}

#[test]
fn uses_say_where_a_thing_is_set_and_tested() {
    let code = "v40 = 1; if (v40 > 2 || v41 == v40) { random(1, 2, v40); v41 = v40; *v40 = 1; }";
    let found = Project::with(&[(ROOM, code)]).ask(ROOM, "v40", |it| it.references()).unwrap();
    let usages: Vec<_> = found.iter().map(|it| it.usage).collect();
    use Usage::*;
    assert_eq!(usages, [Set, Tested, Tested, Set, Other, Other]);
}

#[test]
fn a_word_is_renamed_in_the_list_and_in_said_alone() {
    let code = "#define D \"door\"\nif (said(\"look\", \"Door\") || said(D) || said(\"gate\")) { print(\"door\"); }";
    let mut project = Project::with(&[(ROOM, code)]);
    assert!(project.ask(ROOM, "\"Door", |it| it.rename("see")).unwrap_err().contains("already"));
    project.rename(ROOM, "\"Door", "Trap door");
    assert_eq!(project.0.text("words.txt"), "look, see\ntrap door, gate # the way out\n");
    assert_eq!(
        project.0.text(ROOM),
        code.replacen("\"door", "\"trap door", 1).replace("Door", "trap door")
    );
}

#[test]
fn an_item_is_renamed_in_the_list_and_in_commands_alone() {
    let code = "#define K \"brass key\"\nget(K); print(K); if (has(\"Brass Key\")) { drop(i1); } return();";
    let mut project = Project::with(&[(ROOM, code)]);
    let refusal = project.ask(ROOM, "\"Brass", |it| it.rename("LAMP")).unwrap_err();
    assert_eq!(refusal, "item 2 has that name already");
    project.rename(ROOM, "\"Brass", "clé");
    assert!(project.0.text("items.txt").contains("1 \"clé\" room 1 # under the mat\n"));
    assert_eq!(
        project.0.text(ROOM),
        code.replace("get(K)", "get(\"clé\")").replace("Brass Key", "clé")
    );
}

#[test]
fn a_resource_is_renamed_with_its_files() {
    let code = "#define H view.hero\nload.view(view.hero); load.view(H); load.view(3); return();";
    let mut project = Project::with(&[(ROOM, code), ("views/003-hero.xcf", "art")]);
    let before = project.0.files();
    project.rename(ROOM, "view.hero)", "view.old.man");
    assert_eq!(project.0.text(ROOM), code.replace("hero", "old.man"));
    assert_eq!(project.0.text("views/003-old-man.xcf"), "art");
    project.rename(ROOM, "(3", "tom");
    assert_eq!(project.0.text(ROOM), code.replace("hero", "tom").replace("(3", "(view.tom"));
    project.renumber(Kind::View.id(3), 3, "");
    assert_eq!(project.0.text(ROOM), code.replace("view.hero", "3"));
    assert_eq!(project.0.files(), before);
}

#[test]
fn a_room_is_renumbered_wherever_its_number_means_it() {
    let code = |room: &str, shared: &str| {
        format!(
            "#define HALL {room}\n#define ONE 1\nnew.room(HALL); call({shared}); v50 = ONE; call({room});\n\
             if (previousRoom == {room} || v50 == 1) {{ v60 = {room}; }} else {{ v60 = 2; }}\n\
             new.room.v(v60); v60 = {room}; put(i1, v60); v60 = 1; load.pic(v60); call(logic.hall);"
        )
    };
    let mut project = Project::with(&[(OTHER, &code("1", "ONE"))]);
    let refusal = move_resource(&project.0.build(), Kind::Logic.id(1), 2, "hall").unwrap_err();
    assert_eq!(refusal, "there is a logic 2 already");
    project.renumber(Kind::Logic.id(1), 7, "hall");
    assert_eq!(project.0.text(OTHER), code("7", "7"));
    assert!(project.0.text("items.txt").contains("1 \"brass key\" room 7 #"));
    assert_eq!(project.0.text("logics/007-hall.lgc"), "return();");
}

#[test]
fn fixes_supply_a_word_an_item_and_names() {
    let code = "if (said(\"pull\", \"door\") && !isOpen) { get(\"rope\"); pulls += 1; draw(cat); }\n\
                set(f30); return();";
    let mut project = Project::with(&[(ROOM, code)]);
    project.fix("Add the word \"pull\"");
    project.fix("Add the item \"rope\"");
    project.fix("Define isOpen as a new flag (f31)");
    project.fix("Define pulls as a new variable (v30)");
    project.fix("Define cat as a new object (o1)");
    assert_eq!(project.0.build().diagnostics(), []);
    assert!(project.0.text("items.txt").ends_with("\"lamp\"\n3 \"rope\"\n"));
    assert_eq!(project.0.text(NAMES), "#define isOpen f31\n#define pulls v30\n");
}

#[test]
fn tests_follow_what_is_renamed() {
    const TEST: &str = "tests/win.play";
    let script = |flag, word, item, room, number| {
        format!(
            "# lit door\nuntil not flag {flag} within 2s\ndo look at the {word}\ntype look door knob\n\
             expect message lit door\nexpect has {item}\nset room {room}\nexpect room {number}\nexpect score 1\n"
        )
    };
    let mut project = Project::with(&[
        ("daventry.toml", "format = 1\ntitle = \"lit\"\nending.flag = \"lit\""),
        ("words.txt", "look\ndoor\ndoor knob\n"),
        (ROOM, "#define lit f40\nif (said(\"door\")) { get(\"lamp\"); } return();"),
        (TEST, &script("lit", "Door", "Lamp", "logic.hall", 1)),
    ]);
    project.rename(ROOM, "lit", "bright");
    project.rename(ROOM, "\"door", "gate");
    project.rename(ROOM, "\"lamp", "old torch");
    project.renumber(Kind::Logic.id(1), 5, "porch");
    assert_eq!(project.0.text(TEST), script("bright", "gate", "old torch", "logic.porch", 5));
    assert!(project.0.text("daventry.toml").ends_with("\"lit\"\nending.flag = \"bright\""));
}
