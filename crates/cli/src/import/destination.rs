use std::path::{PathBuf, is_separator};

use anyhow::bail;
use daventry_host::Outputs;

#[derive(clap::Args)]
pub struct Destination {
    /// The source file to write, such as pictures/001-garden; the extension may be left out
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Write over files that are in the way
    #[arg(long)]
    force: bool,
}

impl Destination {
    /// The path for each extension.
    pub fn paths<const N: usize>(&self, extensions: [&str; N]) -> anyhow::Result<[PathBuf; N]> {
        let (output, main) = (&self.output, extensions[0]);
        if output.is_dir() || output.to_string_lossy().ends_with(is_separator) {
            let example = output.join(format!("001-name.{main}"));
            bail!("{} is a folder; name a file, such as {}", output.display(), example.display());
        }
        Ok(extensions.map(|extension| match output.extension() {
            Some(given) if given == main => output.with_extension(extension),
            _ => output.with_added_extension(extension),
        }))
    }

    pub fn outputs<'a>(&self, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Outputs {
        Outputs::new("import", self.force).reading_files(inputs).making_sources()
    }
}
