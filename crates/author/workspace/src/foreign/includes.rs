//! Finding included files as they were found on the author's machine.

use daventry_logic::{Includes, SourceFile};

use super::Foreign;
use super::names::GLOBALS;
use crate::files::ProjectFiles;

/// WinAGI 3 writes these itself, and every logic has their names whether it finds them or not.
const GENERATED: [&str; 3] = ["resourceids.txt", "reserved.txt", GLOBALS];

impl Foreign {
    pub fn include(
        &self,
        files: &ProjectFiles,
        from: &SourceFile,
        path: &str,
    ) -> Result<SourceFile, String> {
        files.read(from, path).or_else(|why| {
            // The path may be a whole one, such as `C:\AGI\game\src\defines.txt`.
            let parts: Vec<_> = path.split(['/', '\\']).collect();
            let tails = (0..parts.len()).map(|first| parts[first..].join("/"));
            let mut places = tails.flat_map(|tail| [format!("{}{tail}", self.folder), tail]);
            let name = parts[parts.len() - 1].to_ascii_lowercase();
            match places.find_map(|place| files.find(&place)) {
                Some(found) => files.source(found).map_err(|problem| problem.summary()),
                None if self.tool.wag().is_some() && GENERATED.contains(&name.as_str()) => {
                    Ok(SourceFile::new(name, ""))
                }
                None => Err(why),
            }
        })
    }
}
