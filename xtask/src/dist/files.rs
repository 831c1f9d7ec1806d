//! Files in memory, and the archives that are made of them. The same files give the same bytes.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;

pub const PLAIN: u32 = 0o644;
const EXECUTABLE: u32 = 0o755;

#[derive(Clone)]
pub struct File {
    pub data: Vec<u8>,
    pub mode: u32,
}

/// By their paths, with `/` between the parts.
#[derive(Default)]
pub struct Files(pub BTreeMap<String, File>);

impl Files {
    pub fn add(&mut self, path: impl Into<String>, data: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), File { data: data.into(), mode: PLAIN });
    }

    pub fn add_program(&mut self, path: impl Into<String>, data: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), File { data: data.into(), mode: EXECUTABLE });
    }

    pub fn add_below(&mut self, folder: &str, files: &Self) {
        self.0
            .extend(files.0.iter().map(|(path, file)| (format!("{folder}/{path}"), file.clone())));
    }

    /// `date` is in seconds since 1970. Folders have entries, as dpkg needs.
    pub fn tar_gz(&self, date: u64) -> io::Result<Vec<u8>> {
        let header = |kind, mode, size: usize| {
            let mut header = tar::Header::new_gnu();
            header.set_entry_type(kind);
            header.set_mode(mode);
            header.set_size(size as u64);
            header.set_mtime(date);
            header.set_uid(0);
            header.set_gid(0);
            header
        };
        let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::best()));
        let above = self.0.keys().flat_map(|path| Path::new(path).ancestors().skip(1));
        for folder in BTreeSet::from_iter(above.filter(|folder| *folder != Path::new(""))) {
            let mut header = header(tar::EntryType::Directory, EXECUTABLE, 0);
            tar.append_data(&mut header, folder, io::empty())?;
        }
        for (path, File { data, mode }) in &self.0 {
            let mut header = header(tar::EntryType::Regular, *mode, data.len());
            tar.append_data(&mut header, path, &data[..])?;
        }
        tar.into_inner()?.finish()
    }

    pub fn zip(&self) -> io::Result<Vec<u8>> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (path, File { data, mode }) in &self.0 {
            zip.start_file(path, SimpleFileOptions::DEFAULT.unix_permissions(*mode))?;
            zip.write_all(data)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

pub fn gzip(data: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(data)?;
    encoder.finish()
}
