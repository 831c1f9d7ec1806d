use std::collections::BTreeMap;
use std::sync::OnceLock;

use daventry_formats::bytecode;
use daventry_formats::container::{Container, Record};
use daventry_formats::inventory::Inventory;
use daventry_formats::logic::Logic;
use daventry_formats::picture::BITMAP_LENGTH;
use daventry_formats::sound::Sound;
use daventry_formats::tune::Tune;
use daventry_formats::view::View;
use daventry_formats::words::Vocabulary;
use daventry_formats::{
    CodePage, DecodeError, InterpreterTexts, Kind, ResourceId, TextKey, counted,
};

use crate::ports::Edition;
use crate::records::{Located, Records};
use crate::survey::Survey;
use crate::{
    DiskImage, Ending, Extensions, MemoryFiles, Platform, Profile, Repair, ResourceError, repairs,
};

/// Each resource of one kind, decoded when it is first asked for.
type Decoded<T> = Box<[OnceLock<Result<T, Box<ResourceError>>>; 256]>;

fn undecoded<T>() -> Decoded<T> {
    Box::new(std::array::from_fn(|_| OnceLock::new()))
}

pub(crate) struct Resources {
    pub(crate) records: Records,
    key: TextKey,
    logics: Decoded<Logic>,
    views: Decoded<View>,
    sounds: Decoded<AnySound>,
}

/// A sound in the PC's form, and the tune that it stands for if it is another machine's.
type AnySound = (Sound, Option<Box<Tune>>);

/// A sound in the PC's format plays on any machine.
fn decode_sound(data: &[u8], profile: &Profile) -> Result<AnySound, DecodeError> {
    if profile.has_sound_rows && !Sound::is_well_formed(data) {
        return Ok((Sound::from_rows(data), None));
    }
    let Some(format) = profile.tunes.filter(|_| !Sound::is_well_formed(data)) else {
        return Ok((Sound::decode(data)?, None));
    };
    let tune = Tune::decode(data, format)?;
    Ok((tune.to_sound(), Some(tune.into())))
}

impl Resources {
    pub(crate) fn new(records: Records, key: TextKey) -> Self {
        Self { records, key, logics: undecoded(), views: undecoded(), sounds: undecoded() }
    }

    pub(crate) fn forget(&mut self, id: ResourceId) {
        self.records.remove(&id);
        if id.kind == Kind::Logic {
            self.logics[usize::from(id.number)].take();
        }
    }

    fn located(&self, id: ResourceId) -> Result<&Located, ResourceError> {
        self.records.get(&id).ok_or(ResourceError::Absent(id))?.as_ref().map_err(Clone::clone)
    }

    fn decoded<'a, T>(
        &self,
        cache: &'a Decoded<T>,
        id: ResourceId,
        decode: impl FnOnce(&Record) -> Result<T, DecodeError>,
    ) -> Result<&'a T, ResourceError> {
        let decoded = cache[usize::from(id.number)].get_or_init(|| {
            let Located { file, record } = self.located(id)?;
            decode(record).map_err(|error| {
                Box::new(ResourceError::BadContent { id, file: file.clone(), error })
            })
        });
        decoded.as_ref().map_err(|error| (**error).clone())
    }

    pub(crate) fn logic(&self, number: u8) -> Result<&Logic, ResourceError> {
        self.decoded(&self.logics, Kind::Logic.id(number), |record| {
            Logic::from_record(record, self.key)
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Picture<'a> {
    /// Drawing commands.
    Vector(&'a [u8]),
    /// An AGI256 visual screen.
    Bitmap(&'a [u8; BITMAP_LENGTH]),
}

/// A game's data, which never changes once loaded.
pub struct Game {
    /// From the manifest, or Sierra's, or else the name of the folder or zip.
    pub title: String,
    /// The id of the project that it was built from.
    pub id: Option<String>,
    pub ending: Option<Ending>,
    pub container: Container,
    /// What a version 3 game's file names begin with.
    pub prefix: String,
    pub profile: Profile,
    pub extensions: Extensions,
    pub key: TextKey,
    pub code_page: CodePage,
    /// Its text is Hebrew, in the order of reading.
    pub is_right_to_left: bool,
    pub texts: InterpreterTexts,
    /// Empty if WORDS.TOK is missing or damaged.
    pub vocabulary: Vocabulary,
    /// Empty if OBJECT is missing or damaged.
    pub inventory: Inventory,
    /// WORDS.TOK, OBJECT, the palette files and a translation's own as they were read, under upper-case names.
    pub loose_files: MemoryFiles,
    /// The files beside it that are named as Sierra's saves are, under upper-case names. They are no
    /// part of the game.
    pub dos_saves: MemoryFiles,
    /// The images that it was read from, if any. The first has its directories.
    pub disks: Vec<DiskImage>,
    pub(crate) edition: Edition,
    /// The name of the file that lists each kind.
    pub(crate) directories: [String; 4],
    pub(crate) file_problems: BTreeMap<String, String>,
    pub(crate) resources: Resources,
}

impl Game {
    pub const FONT_FILE: &str = "AGI-FONT-DOS.BIN";
    pub const FONT_LENGTH: usize = 256 * 8;

    /// Its own, if it has one: eight rows for each byte, the leftmost pixel in the highest bit.
    pub fn font(&self) -> Option<&[u8; Self::FONT_LENGTH]> {
        self.loose_files.get(Self::FONT_FILE)?[..].try_into().ok()
    }

    /// Takes it for this machine's edition, whatever it seemed to be.
    pub fn set_platform(&mut self, platform: Platform) {
        if platform != self.profile.platform {
            self.set_profile(self.edition.profile(platform));
        }
    }

    /// Behaves as this interpreter, as if it had been named when the game was loaded.
    pub fn set_profile(&mut self, profile: Profile) {
        if profile != self.profile {
            self.profile = profile;
            (self.resources.views, self.resources.sounds) = (undecoded(), undecoded());
            let logics = (0..=u8::MAX).filter_map(|number| self.logic(number).ok());
            let survey = Survey::of(logics, profile.dialect);
            self.extensions = Extensions::of(&survey, &self.resources.records);
        }
    }

    /// The name of the game of Sierra's that this is, if it is one.
    pub fn sierra_title(&self) -> Option<&'static str> {
        self.edition.title.map(|title| title.name)
    }

    /// What is mended as it runs. Only Sierra's own games have any.
    #[inline]
    pub fn repairs(&self) -> impl Iterator<Item = &'static Repair> + use<> {
        repairs::of(self.edition.title, self.profile.platform)
    }

    /// The numbers that the directory lists, readable or not. An entry that leads nowhere, and that
    /// no logic can use, does not count.
    pub fn listed(&self, kind: Kind) -> impl Iterator<Item = u8> {
        self.resources.records.range(kind.id(0)..=kind.id(u8::MAX)).map(|(id, _)| id.number)
    }

    /// All that is [listed](Self::listed), a kind at a time.
    pub fn resource_ids(&self) -> impl Iterator<Item = ResourceId> {
        self.resources.records.keys().copied()
    }

    /// The numbers whose records can be read. Their content may still be damaged.
    pub fn readable(&self, kind: Kind) -> impl Iterator<Item = u8> {
        self.listed(kind).filter(move |&number| self.record(kind.id(number)).is_ok())
    }

    pub fn record(&self, id: ResourceId) -> Result<&Record, ResourceError> {
        Ok(&self.resources.located(id)?.record)
    }

    pub fn logic(&self, number: u8) -> Result<&Logic, ResourceError> {
        self.resources.logic(number)
    }

    pub fn picture(&self, number: u8) -> Result<Picture<'_>, ResourceError> {
        let data = self.record(Kind::Picture.id(number))?.data.as_slice();
        let bitmap = data.try_into().ok().filter(|_| self.extensions.bitmaps);
        Ok(bitmap.map_or(Picture::Vector(data), Picture::Bitmap))
    }

    pub fn view(&self, number: u8) -> Result<&View, ResourceError> {
        let decode = |record: &Record| View::decode(&record.data, self.profile.mirroring);
        self.resources.decoded(&self.resources.views, Kind::View.id(number), decode)
    }

    /// For another machine's sound, the nearest that the PC's comes to its [`Self::tune`].
    pub fn sound(&self, number: u8) -> Result<&Sound, ResourceError> {
        Ok(&self.any_sound(number)?.0)
    }

    /// A sound that can be read, and is not in the PC's format.
    pub fn tune(&self, number: u8) -> Option<&Tune> {
        self.any_sound(number).ok()?.1.as_deref()
    }

    fn any_sound(&self, number: u8) -> Result<&AnySound, ResourceError> {
        let decode = |record: &Record| decode_sound(&record.data, &self.profile);
        self.resources.decoded(&self.resources.sounds, Kind::Sound.id(number), decode)
    }

    pub(crate) fn palette_file(number: u8) -> String {
        format!("PAL.{number}")
    }

    /// The colours of an AGIPAL file, six bits a channel. It holds two sets of eight.
    pub fn palette(&self, number: u8) -> Option<[[u8; 3]; 16]> {
        let colours = self.loose_files.get(&Self::palette_file(number))?.as_chunks().0.get(..24)?;
        Some(std::array::from_fn(|index| colours[index / 8 * 16 + index % 8]))
    }

    /// What is wrong with a file outside the volumes, by its upper-case name.
    pub fn file_problem(&self, name: &str) -> Option<&str> {
        self.file_problems.get(name).map(String::as_str)
    }

    /// Why the game may have resources of this kind that it does not list.
    pub fn directory_problem(&self, kind: Kind) -> Option<&str> {
        self.file_problem(&self.directories[kind as usize])
    }

    /// The damage that loading came across: files and records that cannot be read. Resources lost
    /// with one volume or disk make one line.
    pub fn problems(&self) -> Vec<String> {
        let mut lost = BTreeMap::<&str, usize>::new();
        let mut others = Vec::new();
        for error in self.resources.records.values().filter_map(|located| located.as_ref().err()) {
            match error {
                ResourceError::MissingVolume { file: what, .. }
                | ResourceError::MissingDisk { disk: what, .. } => {
                    *lost.entry(what).or_default() += 1
                }
                _ => others.push(error.to_string()),
            }
        }
        let volumes = lost.into_iter().map(|(what, count)| {
            format!("{what} is missing, and with it {}", counted(count, "resource"))
        });
        self.file_problems.values().cloned().chain(volumes).chain(others).collect()
    }

    /// The damage inside readable records, found by decoding them all. Nothing decoded is kept.
    pub fn content_problems(&self) -> Vec<ResourceError> {
        let check = |(&id, located): (&ResourceId, &Result<Located, _>)| {
            let Located { file, record } = located.as_ref().ok()?;
            let error = match id.kind {
                Kind::Logic => Logic::from_record(record, self.key).map_or_else(Some, |logic| {
                    bytecode::reachable(&logic.code, self.profile.dialect)
                        .into_values()
                        .find_map(Result::err)
                }),
                Kind::Picture => None,
                Kind::View => View::decode(&record.data, self.profile.mirroring).err(),
                Kind::Sound => decode_sound(&record.data, &self.profile).err(),
            };
            Some(ResourceError::BadContent { id, file: file.clone(), error: error? })
        };
        self.resources.records.iter().filter_map(check).collect()
    }
}
