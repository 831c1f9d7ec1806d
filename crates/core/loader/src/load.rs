use std::collections::BTreeMap;

use daventry_formats::inventory::Inventory;
use daventry_formats::logic::Logic;
use daventry_formats::words::{self, Vocabulary};
use daventry_formats::{CodePage, DecodeError, Kind, TextKey};

use crate::detect;
use crate::files::read_start;
use crate::find::{self, Folder};
use crate::game::{Game, Resources};
use crate::platform::{self, Platform};
use crate::ports::Edition;
use crate::records::Volumes;
use crate::survey::Survey;
use crate::titles::Title;
use crate::{
    Disks, Extensions, Files, LARGEST_FILE, LoadError, Manifest, MemoryFiles, Profile, language,
    records, usage,
};

/// The files in which Sierra's interpreter keeps its version.
pub(crate) const INTERPRETER_FILES: [&str; 3] = ["AGIDATA.OVL", "AGI", "AGI.EXE"];
/// No more files than this are opened in search of another machine's interpreter.
const MOST_PROGRAMS: usize = 4;
/// The twelve slots of each of five games, which may have shared a folder.
const MOST_DOS_SAVES: usize = 60;
/// Real ones have a few KiB.
const LARGEST_DOS_SAVE: usize = 128 << 10;

/// The files of the game's own folder, and what has been found wrong with them.
pub(crate) struct GameFiles<'a> {
    files: &'a mut dyn Files,
    pub(crate) folder: Folder,
    pub(crate) disks: Disks,
    /// Those outside the volumes, kept as they are.
    pub(crate) loose: MemoryFiles,
    /// By upper-case name.
    pub(crate) problems: BTreeMap<String, String>,
}

impl<'a> GameFiles<'a> {
    pub(crate) fn new(files: &'a mut dyn Files, folder: Folder) -> Self {
        let disks = files.disks().cloned().unwrap_or_default();
        Self { files, folder, loose: MemoryFiles::new(), problems: disks.problems.clone(), disks }
    }

    /// A file that cannot be read counts as missing, and costs only what is in it.
    pub(crate) fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>, LoadError> {
        match self.folder.file(name).map(|path| self.files.read(path)).transpose() {
            Err(error @ LoadError::Unreadable { .. }) => {
                self.problems.insert(name.into(), error.to_string());
                Ok(None)
            }
            other => other,
        }
    }

    /// Keeps the first thing that is found wrong with a file, since the rest follows from it.
    pub(crate) fn note(&mut self, name: &str, what: impl std::fmt::Display) {
        self.problems.entry(name.into()).or_insert_with(|| format!("{name} {what}"));
    }

    /// What remains of a file that is cut short is used.
    fn decode_loose<T: Default>(
        &mut self,
        name: &str,
        decode: impl FnOnce(&[u8]) -> Result<T, DecodeError>,
        is_cut: impl FnOnce(&T, &[u8]) -> bool,
    ) -> Result<T, LoadError> {
        let Some(data) = self.read(name)? else {
            self.note(name, "is missing");
            return Ok(T::default());
        };
        let decoded = decode(&data);
        match &decoded {
            Err(error) => self.note(name, format_args!("is damaged: {error}")),
            Ok(content) if is_cut(content, &data) => self.note(name, "is cut short"),
            Ok(_) => {}
        }
        self.loose.insert(name.into(), data);
        Ok(decoded.unwrap_or_default())
    }

    fn keep_palettes(&mut self) -> Result<(), LoadError> {
        for name in Extensions::PALETTES.map(Game::palette_file) {
            if let Some(data) = self.read(&name)? {
                self.loose.insert(name, data);
            }
        }
        Ok(())
    }

    /// The files in the game's folder or the one above it whose upper-case names are wanted.
    /// Other machines keep the program above its data.
    pub(crate) fn programs(&mut self, is_wanted: impl Fn(&str) -> bool) -> Vec<Vec<u8>> {
        let own = self.folder.path.as_str();
        let above = own.rsplit_once('/').map_or("", |(above, _)| above);
        let mut paths = self.files.names();
        paths.retain(|path| {
            let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
            [own, above].contains(&folder) && is_wanted(&name.to_ascii_uppercase())
        });
        let read = |path: &String| read_start(self.files, path, LARGEST_FILE);
        paths.iter().take(MOST_PROGRAMS).filter_map(read).collect()
    }

    fn dos_saves(&mut self) -> MemoryFiles {
        let names = self.folder.names().filter(|name| dos_slot(name).is_some());
        let read = |name: &str| {
            Some((name.into(), read_start(self.files, self.folder.file(name)?, LARGEST_DOS_SAVE)?))
        };
        names.take(MOST_DOS_SAVES).filter_map(read).collect()
    }

    fn interpreter_version(&mut self) -> Option<Profile> {
        INTERPRETER_FILES.iter().find_map(|name| Profile::from_banner(&self.read(name).ok()??))
    }
}

/// The slot that an upper-case name such as `KQ1SG.3` stands for in Sierra's interpreter.
pub fn dos_slot(name: &str) -> Option<u8> {
    name.rsplit_once("SG.")?.1.parse().ok().filter(|slot| (1..=12).contains(slot))
}

/// Opens the one game among `files`.
///
/// `name` is what the user calls these files, which is the title where there is no better one.
/// A `profile` overrides the game's own.
pub fn load(
    files: &mut dyn Files,
    name: &str,
    profile: Option<Profile>,
) -> Result<Game, LoadError> {
    let (folder, layout) = find::only_game(&files.names())?;
    let folder_name =
        folder.path.rsplit('/').next().filter(|last| !last.is_empty()).unwrap_or(name).to_owned();
    let mut files = GameFiles::new(files, folder);
    let manifest = files
        .read(Manifest::FILE)?
        .map(|file| Manifest::decode(&file))
        .transpose()?
        .unwrap_or_default();
    let Volumes { records, headers, dangling } = records::read(&mut files, &layout)?;

    let key = stated_key(&manifest)?.unwrap_or_else(|| detect::text_key(&records));
    let mut resources = Resources::new(records, key);
    let logics: Vec<&Logic> =
        (0..=u8::MAX).filter_map(|number| resources.logic(number).ok()).collect();
    let vocabulary =
        files.decode_loose("WORDS.TOK", Vocabulary::decode, |_, file| words::is_cut(file))?;
    let inventory = files.decode_loose(
        "OBJECT",
        |file| Inventory::decode(file, key),
        |items, file| items.is_cut(file, key),
    )?;
    files.keep_palettes()?;

    let stated = profile.or(stated_profile(&manifest)?);
    let interpreter = files.disks.interpreter().or_else(|| files.interpreter_version());
    let expected = stated.or(interpreter).unwrap_or_else(|| detect::usual(layout.container));
    let mut survey = Survey::of(logics.iter().copied(), expected.dialect);
    let lost_logics = files.disks.lost.keys().filter(|id| id.kind == Kind::Logic).count();
    let title = Title::recognise(&layout.prefix, &survey, lost_logics);
    let platform = match stated.or(interpreter) {
        Some(profile) => profile.platform,
        None => platform::detect(&mut files, &layout, headers, &resources.records, key),
    };
    let on_pc = stated.filter(|_| platform == Platform::Pc).or(interpreter).unwrap_or_else(|| {
        let likely = title.and_then(|title| title.version(layout.container, inventory.encrypted));
        detect::profile(layout.container, likely, &mut survey)
    });
    let amiga_version =
        (platform == Platform::Amiga).then(|| platform::amiga_version(&mut files)).flatten();
    let edition = Edition { title, on_pc, container: layout.container, headers, amiga_version };
    let profile = stated.unwrap_or_else(|| edition.profile(platform));
    let code_page = stated_code_page(&manifest)?.unwrap_or_else(|| language::code_page(&logics));
    let is_right_to_left = language::is_right_to_left(&logics, code_page);
    let vocabulary = files.extend_vocabulary(vocabulary, code_page)?;
    files.keep_font()?;
    let extensions = Extensions::of(survey.reread(profile.dialect), &resources.records);
    for id in usage::stale(&resources, &dangling, &survey) {
        resources.forget(id);
    }
    Ok(Game {
        code_page,
        is_right_to_left,
        texts: manifest.texts,
        extensions,
        directories: Kind::ALL.map(|kind| layout.directory(kind)),
        vocabulary,
        inventory,
        title: manifest.title.or(title.map(|title| title.name.into())).unwrap_or(folder_name),
        id: manifest.id,
        ending: manifest.ending,
        container: layout.container,
        prefix: layout.prefix,
        profile,
        key,
        dos_saves: files.dos_saves(),
        loose_files: files.loose,
        disks: files.disks.images,
        edition,
        file_problems: files.problems,
        resources,
    })
}

fn stated_profile(manifest: &Manifest) -> Result<Option<Profile>, LoadError> {
    let parsed = manifest.profile.as_deref().map(str::parse::<Profile>).transpose();
    parsed.map_err(|error| LoadError::BadManifest(error.to_string()))
}

fn stated_key(manifest: &Manifest) -> Result<Option<TextKey>, LoadError> {
    let parsed =
        manifest.text_key.as_ref().map(|key| key.as_bytes().try_into().map(TextKey)).transpose();
    parsed.map_err(|_| LoadError::BadManifest("the text key is not 11 characters long".into()))
}

fn stated_code_page(manifest: &Manifest) -> Result<Option<CodePage>, LoadError> {
    let parsed = manifest.code_page.map(|number| number.to_string().parse::<CodePage>());
    parsed.transpose().map_err(|error| LoadError::BadManifest(error.to_string()))
}
