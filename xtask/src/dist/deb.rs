//! The package for Debian and Ubuntu.

use std::env::consts::ARCH;

use super::VERSION;
use super::files::{Files, PLAIN, gzip};

const CONTROL: &str = include_str!("../../assets/control");

/// Gives its name and its bytes.
pub fn package(
    programs: &Files,
    documents: &Files,
    date: u64,
) -> anyhow::Result<(String, Vec<u8>)> {
    let mut data = Files::default();
    for (path, file) in &programs.0 {
        if path.starts_with("share/man/") {
            data.add(format!("usr/{path}.gz"), gzip(&file.data)?);
        } else {
            let path = path.replace("zsh/site-functions", "zsh/vendor-completions");
            data.0.insert(format!("usr/{path}"), file.clone());
        }
    }
    data.add_below("usr/share/doc/daventry", documents);
    data.add("usr/share/doc/daventry/copyright", include_str!("../../../LICENSE-MIT"));

    let architecture = match ARCH {
        "x86_64" => "amd64",
        "aarch64" => "arm64",
        "x86" => "i386",
        other => other,
    };
    let bytes: usize = data.0.values().map(|file| file.data.len()).sum();
    let glibc = programs.0.values().filter_map(|file| glibc_needed(&file.data)).max();
    let fields = (CONTROL.replace("%version%", VERSION).replace("%architecture%", architecture))
        .replace("%size%", &bytes.div_ceil(1024).to_string())
        .replace("%glibc%", &format!("2.{}", glibc.unwrap_or(0)));
    let mut control = Files::default();
    control.add("control", fields);

    let mut package = ar::Builder::new(Vec::new());
    for (name, member) in [
        ("debian-binary", b"2.0\n".into()),
        ("control.tar.gz", control.tar_gz(date)?),
        ("data.tar.gz", data.tar_gz(date)?),
    ] {
        let mut header = ar::Header::new(name.into(), member.len() as u64);
        header.set_mtime(date);
        header.set_mode(PLAIN);
        package.append(&header, &member[..])?;
    }
    Ok((format!("daventry_{VERSION}_{architecture}.deb"), package.into_inner()?))
}

/// The highest N among a program's symbol versions, `GLIBC_2.N`.
fn glibc_needed(program: &[u8]) -> Option<u32> {
    let names = program.split(|&byte| byte == 0).filter_map(|it| it.strip_prefix(b"GLIBC_2."));
    names.filter_map(|rest| str::from_utf8(rest).ok()?.split('.').next()?.parse().ok()).max()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::io::{self, Read};

    use super::*;

    /// Each entry's mode and bytes.
    fn entries(member: impl Read) -> BTreeMap<String, (u32, Vec<u8>)> {
        let mut tar = tar::Archive::new(flate2::read::GzDecoder::new(member));
        let entry = |entry: io::Result<tar::Entry<_>>| {
            let (mut entry, mut data) = (entry.unwrap(), Vec::new());
            entry.read_to_end(&mut data).unwrap();
            let path = String::from_utf8(entry.path_bytes().into()).unwrap();
            (path, (entry.header().mode().unwrap(), data))
        };
        tar.entries().unwrap().map(entry).collect()
    }

    #[test]
    fn the_package_installs_below_usr_and_asks_for_the_newest_glibc_in_use() {
        let mut programs = Files::default();
        programs.add_program("bin/daventry", "\0GLIBC_2.2.5\0GLIBC_2.34\0GLIBC_2.9\0");
        programs.add("share/man/man1/daventry.1", ".TH daventry 1");
        let (_, package) = package(&programs, &Files::default(), 1).unwrap();

        let mut members = ar::Archive::new(&package[..]);
        assert_eq!(io::read_to_string(members.next_entry().unwrap().unwrap()).unwrap(), "2.0\n");
        let control = entries(members.next_entry().unwrap().unwrap()).remove("control").unwrap();
        let control = String::from_utf8(control.1).unwrap();
        assert!(control.contains("libc6 (>= 2.34)") && !control.contains('%'), "{control}");
        let data = entries(members.next_entry().unwrap().unwrap());
        let modes = ["usr/bin", "usr/bin/daventry", "usr/share/man/man1/daventry.1.gz"];
        assert_eq!(modes.map(|path| data[path].0), [0o755, 0o755, 0o644]);
    }
}
