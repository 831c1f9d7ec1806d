//! On Linux the launcher prints what it would show in a dialog.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

/// One test, since a program cannot be started while another thread's child holds it open to write.
#[test]
fn each_name_starts_its_program_and_reports_only_a_failure() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("bin")).unwrap();
    let stand_in = |name: &str, script: &str| {
        let path = folder.path().join("bin").join(name);
        fs::write(&path, format!("#!/bin/sh\necho 'warning: no sound' >&2\n{script}")).unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    };
    let shown = |name: &str, arguments: &[&str]| {
        let launcher = folder.path().join(name);
        fs::copy(env!("CARGO_BIN_EXE_daventry-launcher"), &launcher).unwrap();
        let output = Command::new(launcher).args(arguments).output().unwrap();
        assert_eq!(output.status.success(), output.stderr.is_empty());
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(shown("Daventry", &[]).contains("bin/daventry cannot be started"));

    stand_in("daventry", "echo \"error: play [$*]\" >&2; exit 1");
    stand_in("daventry-studio", "echo \"error: edit [$*]\" >&2; exit 1");
    assert_eq!(shown("Daventry", &[]), "error: play [library]\n");
    assert_eq!(shown("Daventry", &["my game.zip"]), "error: play [my game.zip]\n");
    assert_eq!(shown("Daventry Studio", &[]), "error: edit []\n");

    stand_in("daventry", "exit 7");
    assert_eq!(shown("Daventry", &[]), "daventry ended with exit status: 7\n");
    stand_in("daventry", "exit 0");
    assert_eq!(shown("Daventry", &[]), "");
}
