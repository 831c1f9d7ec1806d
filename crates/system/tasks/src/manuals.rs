//! Manual pages and shell completions, made from a program's arguments.

use std::path::{Path, PathBuf};

use clap::Command;
use clap_complete::{Generator, Shell};
use clap_mangen::Man;
use daventry_host::{OutputFolder, Outputs};

/// Where each shell looks, below a `share` folder.
const COMPLETIONS: [(Shell, &str); 4] = [
    (Shell::Bash, "bash-completion/completions"),
    (Shell::Fish, "fish/vendor_completions.d"),
    (Shell::Zsh, "zsh/site-functions"),
    (Shell::PowerShell, "powershell"),
];

#[derive(clap::Args)]
pub struct ManualArgs {
    /// Write manual pages and shell completions into a folder such as ~/.local/share, and exit
    #[arg(long, value_name = "DIR")]
    write_manuals: Option<PathBuf>,
    /// With --write-manuals, write over files that are in the way
    #[arg(long, requires = "write_manuals")]
    force: bool,
}

impl ManualArgs {
    /// `None` if they were not asked for.
    pub fn write(&self, program: fn() -> Command) -> Option<anyhow::Result<()>> {
        let share = self.write_manuals.as_ref()?;
        Some(write_all(program(), &Outputs::new("--write-manuals", self.force), share))
    }
}

fn write_all(mut program: Command, outputs: &Outputs, share: &Path) -> anyhow::Result<()> {
    let folder = outputs.folder(share)?;
    let name = program.get_name().to_owned();
    for (shell, place) in COMPLETIONS {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut program.clone(), &name, &mut script);
        folder.write(&format!("{place}/{}", shell.file_name(&name)), &script)?;
    }
    program = program.disable_help_subcommand(true);
    program.build();
    write_pages(&program, &folder)?;
    Ok(folder.finish()?)
}

fn write_pages(command: &Command, folder: &OutputFolder<'_>) -> anyhow::Result<()> {
    let man = Man::new(command.clone()).source(concat!("Daventry ", env!("CARGO_PKG_VERSION")));
    let mut page = Vec::new();
    man.render(&mut page)?;
    folder.write(&format!("man/man1/{}", man.get_filename()), &page)?;
    command.get_subcommands().try_for_each(|subcommand| write_pages(subcommand, folder))
}
