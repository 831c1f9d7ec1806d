//! A build after an edit gives what a fresh one would, at the cost of what changed.

use daventry_loader::MemoryFiles;
use daventry_workspace::{Build, Workspace, build, new_project};

const ROOM: &str = "logics/001-orchard.lgc";
const EDITS: [(&str, &str, &str); 11] = [
    (ROOM, "thumps", "drops"),
    ("logics/names.lgh", "f30", "f40"),
    ("logics/names.lgh", "appleFell", "broken"),
    ("logics/names.lgh", "broken", "appleFell"),
    ("words.txt", "\ntree", "\nbush\ntree"),
    ("items.txt", "1 \"apple\"", "1 \"pear\"\n2 \"apple\""),
    ("daventry.toml", "format = 1", "format = 1\ntext_key = \"Alex Simkin\""),
    ("pictures/001-orchard.pic", "colour", "oops"),
    ("pictures/001-orchard.pic", "oops", "colour"),
    ("views/001-apple.view", "\nloop", "\nloop\n  cel\n    ee\nloop"),
    (ROOM, "get(\"apple\");", ""),
];

/// Makes each edit known by `tell`.
fn follows_every_edit(tell: fn(&mut Workspace, &MemoryFiles, &str)) {
    let mut files = new_project("test");
    let (mut workspace, mut last) = (Workspace::new(files.clone(), ""), build(&files, ""));
    workspace.check(None);
    for (path, old, new) in EDITS {
        let text = String::from_utf8_lossy(&files[path]).replace(old, new);
        files.insert(path.into(), text.into());
        let fresh = build(&files, "");
        assert!(fresh != last, "{path}: {new}");
        tell(&mut workspace, &files, path);
        assert!(workspace.build().and_then(|it| it.link()) == fresh, "{path}: {new}");
        let report = workspace.check(None);
        if fresh.is_ok() {
            assert_eq!(report, Workspace::new(files.clone(), "").check(None), "{path}: {new}");
        }
        last = fresh;
    }
}

#[test]
fn every_kind_of_saved_edit_is_noticed() {
    follows_every_edit(|workspace, files, _| workspace.reload(files.clone()));
}

#[test]
fn every_kind_of_unsaved_edit_is_noticed() {
    follows_every_edit(|workspace, files, path| {
        workspace.set_text(path, str::from_utf8(&files[path]).ok())
    });
}

#[test]
fn a_renumbered_resource_changes_what_its_name_means() {
    let mut files = new_project("test");
    let mut workspace = Workspace::new(files.clone(), "");
    workspace.build().unwrap();
    let view = files.remove("views/001-apple.view").unwrap();
    files.insert("views/007-apple.view".into(), view);
    workspace.reload(files.clone());
    assert!(workspace.build().unwrap().link() == build(&files, ""));
}

#[test]
fn unsaved_text_outlasts_a_reload_until_it_is_taken_back() {
    let files = new_project("test");
    let mut workspace = Workspace::new(files.clone(), "");
    let errors = |workspace: &mut Workspace| workspace.check(None).diagnostics.len();
    workspace.set_text("logics/002.lgc", Some("oops();"));
    workspace.reload(files);
    assert_eq!(errors(&mut workspace), 1);
    workspace.set_text("logics/002.lgc", None);
    assert_eq!(errors(&mut workspace), 0);
}

#[test]
fn only_the_edited_logic_is_compiled_again() {
    let mut files = new_project("test");
    let mut workspace = Workspace::new(files.clone(), "");
    let first = workspace.build().unwrap();
    files.get_mut(ROOM).unwrap().push(b'\n');
    workspace.reload(files);
    let second: Build = workspace.build().unwrap();
    let pairs = first.logics().zip(second.logics());
    let fresh = pairs.filter(|((_, old), (_, new))| !std::ptr::eq(*old, *new));
    assert_eq!(fresh.map(|((number, _), _)| number).collect::<Vec<_>>(), [1]);
}
