//! [`Catalog`]: a set of faces that can be looked up by name, none of them opened until it is used.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::panic;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use read_fonts::model::{Blob, Font};
use read_fonts::types::Tag;

use crate::name::{BOLD, REGULAR, Style, Weight, key, readings};
use crate::{Embedded, folders, scan};

pub(crate) const WEIGHT_AXIS: Tag = Tag::new(b"wght");

pub(crate) enum Source {
    File(PathBuf),
    Bundled(&'static [u8]),
    /// A plain font, or Embedded OpenType.
    Embedded(Vec<u8>),
}

/// One face, as far as it is known without opening it.
pub struct Entry {
    pub family: String,
    pub postscript_name: String,
    /// Its place in a collection.
    pub index: u32,
    /// Where the face starts in a collection. 0 in a file of its own.
    pub offset: u32,
    pub(crate) source: Source,
    /// Every name that it answers to, in every language.
    pub(crate) keys: Vec<String>,
    /// The least, the default and the greatest, which differ in a variable font.
    pub(crate) weights: [Weight; 3],
    pub(crate) italic: bool,
    pub(crate) width: u16,
    /// The first word of `ulCodePageRange`.
    pub(crate) code_pages: u32,
    pub(crate) opened: OnceLock<Option<(Blob, Font)>>,
    /// The runs of 128 code points in which it has any character.
    pub(crate) blocks: OnceLock<BTreeSet<u16>>,
}

impl Entry {
    pub(crate) const NORMAL_WIDTH: u16 = 5;

    pub(crate) fn new(source: Source, family: &str, weights: [Weight; 3], italic: bool) -> Self {
        let slant = if italic { "Italic" } else { "" };
        Self {
            family: family.to_owned(),
            postscript_name: format!("{}-{}{slant}", family.replace(' ', ""), weights[1]),
            offset: 0,
            source,
            index: 0,
            keys: vec![key(family)],
            weights,
            italic,
            width: Self::NORMAL_WIDTH,
            code_pages: 0,
            opened: OnceLock::new(),
            blocks: OnceLock::new(),
        }
    }

    /// The file of an installed face.
    pub fn path(&self) -> Option<&Path> {
        match &self.source {
            Source::File(path) => Some(path),
            Source::Bundled(_) | Source::Embedded(_) => None,
        }
    }

    /// The whole font file, which stays mapped from the first call on.
    pub fn bytes(&self) -> Option<&[u8]> {
        Some(self.opened.get_or_init(|| self.open()).as_ref()?.0.as_ref())
    }

    pub(crate) fn font(&self) -> Option<&Font> {
        Some(&self.opened.get_or_init(|| self.open()).as_ref()?.1)
    }

    pub fn draws(&self, character: char) -> bool {
        self.font().is_some_and(|font| font.charmap().map_unicode(character).is_some())
    }

    /// As [`Entry::draws`], for a search through every face: one that has nothing near `character`
    /// is opened once, and not kept open.
    pub(crate) fn is_found_to_draw(&self, character: char) -> bool {
        let block = |code: u32| (code >> 7) as u16;
        let blocks = self.blocks.get_or_init(|| {
            let list = |font: Font| font.charmap().unicodes().map(|it| block(it.0)).collect();
            self.open().map(|(_, font)| list(font)).unwrap_or_default()
        });
        blocks.contains(&block(character.into())) && self.draws(character)
    }

    /// The weight nearest to `wanted` that it can be drawn in.
    pub(crate) fn weight_near(&self, wanted: Weight) -> Weight {
        wanted.max(self.weights[0]).min(self.weights[2])
    }

    /// Orders faces by how well they serve for `style`. A tie goes away from the regular weight.
    pub(crate) fn distance(&self, style: Style) -> impl Ord + use<> {
        let weight = self.weight_near(style.weight);
        (
            self.width.abs_diff(Self::NORMAL_WIDTH),
            self.italic != style.italic,
            weight.abs_diff(style.weight),
            (weight > style.weight) != (style.weight > REGULAR),
            self.weights[1].abs_diff(style.weight),
        )
    }

    fn open(&self) -> Option<(Blob, Font)> {
        let blob = match &self.source {
            Source::File(path) => Blob::Shared(Arc::new(map(path)?)),
            Source::Bundled(bytes) => Blob::Static(bytes),
            Source::Embedded(bytes) => unpack(bytes)?.into(),
        };
        Some((blob.clone(), Font::new(blob, self.index)?))
    }
}

#[allow(unsafe_code, reason = "a CJK font is tens of megabytes, of which a page needs little")]
fn map(path: &Path) -> Option<memmap2::Mmap> {
    // SAFETY: the map is only read, by parsers that trust none of it. Installers replace a font
    // file rather than write into it.
    unsafe { memmap2::Mmap::map(&File::open(path).ok()?) }.ok()
}

/// A font that a deck carries, as a plain font file.
pub fn unpack(bytes: &[u8]) -> Option<Vec<u8>> {
    if read_fonts::FontRef::new(bytes).is_ok() {
        return Some(bytes.to_vec());
    }
    // The decoder panics on some damaged fonts, and a bad font must not fail the deck.
    Some(panic::catch_unwind(|| eot_parse::eot_to_ttf(bytes)).ok()?.ok()?.1)
}

#[derive(Default)]
pub struct Catalog {
    entries: Vec<Arc<Entry>>,
    by_key: HashMap<String, Vec<usize>>,
}

impl Catalog {
    /// The fonts of this machine, scanned when this process first asks.
    pub fn installed() -> &'static Self {
        static INSTALLED: OnceLock<Catalog> = OnceLock::new();
        INSTALLED.get_or_init(|| Self::scan(&folders::folders()))
    }

    pub fn scan(folders: &[PathBuf]) -> Self {
        Self::new(scan::scan(folders))
    }

    /// The openly licensed faces inside the program.
    pub fn bundled() -> &'static Self {
        static FACES: &[(&str, [Weight; 3], bool, &[u8])] =
            include!(concat!(env!("OUT_DIR"), "/bundled.rs"));
        static BUNDLED: OnceLock<Catalog> = OnceLock::new();
        BUNDLED.get_or_init(|| {
            Self::new(FACES.iter().map(|&(family, weights, italic, bytes)| {
                Entry::new(Source::Bundled(bytes), family, weights, italic)
            }))
        })
    }

    pub(crate) fn embedded(fonts: Vec<Embedded>) -> Self {
        Self::new(fonts.into_iter().map(|font| {
            let weight = Style::of(&font.family, false, false).weight;
            let weight = if font.bold { BOLD.max(weight + 100) } else { weight };
            Entry::new(Source::Embedded(font.bytes), &font.family, [weight; 3], font.italic)
        }))
    }

    fn new(entries: impl IntoIterator<Item = Entry>) -> Self {
        let entries: Vec<_> = entries.into_iter().map(Arc::new).collect();
        let mut by_key: HashMap<_, Vec<_>> = HashMap::new();
        for (index, entry) in entries.iter().enumerate() {
            for key in &entry.keys {
                by_key.entry(key.clone()).or_default().push(index);
            }
        }
        Self { entries, by_key }
    }

    pub fn entries(&self) -> &[Arc<Entry>] {
        &self.entries
    }

    /// The faces that answer to exactly this name.
    pub fn family(&self, name: &str) -> impl Iterator<Item = &Arc<Entry>> + use<'_> {
        self.by_key.get(&key(name)).into_iter().flatten().map(|&index| &self.entries[index])
    }

    /// The face of `family` that is nearest to `style`.
    pub(crate) fn closest(&self, family: &str, style: Style) -> Option<&Arc<Entry>> {
        self.family(family).min_by_key(|entry| entry.distance(style))
    }

    /// The very font that `name` means. Office names a weight as a family, such as Roboto Medium:
    /// that is found in the family Roboto only if the weight is there.
    pub(crate) fn named(&self, name: &str, style: Style) -> Option<&Arc<Entry>> {
        readings(name).find_map(|reading| {
            let has = |weight| {
                self.family(&reading.key).any(|it| it.weight_near(weight).abs_diff(weight) < 50)
            };
            self.closest(&reading.key, style).filter(|_| reading.weight.is_none_or(has))
        })
    }
}
