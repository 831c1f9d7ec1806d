//! What a double-click starts on Windows and macOS. A Windows program either opens a console or
//! cannot print in a terminal, so this one runs `bin/daventry` without one, and shows its errors in
//! a dialog. A copy with "studio" in its name runs `bin/daventry-studio`.

#![windows_subsystem = "windows"]

use std::env;
use std::process::{Command, ExitCode, Stdio};

/// More would not fit on the screen.
const MOST_LINES: usize = 20;

fn main() -> ExitCode {
    let Err(message) = launch() else { return ExitCode::SUCCESS };
    show_error(&message);
    ExitCode::FAILURE
}

fn launch() -> Result<(), String> {
    let own = env::current_exe().map_err(|error| format!("Daventry cannot be found: {error}"))?;
    let own_name = own.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_studio = own_name.contains("studio");
    let name = if is_studio { "daventry-studio" } else { "daventry" };
    let program = own.with_file_name("bin").join(name).with_extension(env::consts::EXE_EXTENSION);

    let mut command = Command::new(&program);
    command.args(env::args_os().skip(1)).stdout(Stdio::null());
    if !is_studio && command.get_args().len() == 0 {
        command.arg("library");
    }
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    let output = command.output().map_err(|error| {
        let program = program.display();
        format!("{program} cannot be started: {error}\n\nUnpack the whole archive first.")
    })?;
    if output.status.success() {
        return Ok(());
    }
    let printed = String::from_utf8_lossy(&output.stderr);
    let errors = printed.trim().lines().filter(|line| !line.starts_with("warning: "));
    match Vec::from_iter(errors.take(MOST_LINES)).join("\n") {
        errors if errors.is_empty() => Err(format!("{name} ended with {}", output.status)),
        errors => Err(errors),
    }
}

#[cfg(any(windows, target_os = "macos"))]
fn show_error(message: &str) {
    let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
    dialog.set_title("Daventry").set_description(message).show();
}

#[cfg(not(any(windows, target_os = "macos")))]
fn show_error(message: &str) {
    eprintln!("{message}");
}
