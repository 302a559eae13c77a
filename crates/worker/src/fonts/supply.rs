//! Gives PDFium a font file for each name that it asks for, and remembers what it was given.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::fs::File;
use std::rc::Rc;

use deckle_fonts::{Catalog, Entry, Wanted, family_key};

use crate::platform::read_at;

/// PDFium asks again whenever a document is reopened, and composing a CJK font is slow.
const COMPOSED_KEPT: usize = 6;

#[derive(Clone)]
pub enum Supplied {
    File(&'static Entry),
    /// Made from several faces, or from one weight of a variable font.
    Composed {
        name: Rc<str>,
        bytes: Rc<[u8]>,
    },
}

impl Supplied {
    pub fn name(&self) -> &str {
        match self {
            Self::File(entry) => &entry.postscript_name,
            Self::Composed { name, .. } => name,
        }
    }

    /// The length of the whole file, and where the face starts in it.
    pub fn extent(&self) -> (u64, u64) {
        match self {
            Self::File(entry) => {
                let on_disk = entry.path().and_then(|path| path.metadata().ok());
                let in_memory = || entry.bytes().map_or(0, |bytes| bytes.len() as u64);
                (on_disk.map_or_else(in_memory, |file| file.len()), entry.offset.into())
            }
            Self::Composed { bytes, .. } => (bytes.len() as u64, 0),
        }
    }

    /// An installed file is read rather than mapped, so that it is in memory only once.
    pub fn read(&self, buffer: &mut [u8], start: u64) -> Option<()> {
        let bytes = match self {
            Self::File(entry) => match entry.path() {
                Some(path) => return read_at(&File::open(path).ok()?, buffer, start).ok(),
                None => entry.bytes()?,
            },
            Self::Composed { bytes, .. } => bytes,
        };
        buffer.copy_from_slice(bytes.get(start as usize..)?.get(..buffer.len())?);
        Some(())
    }
}

/// What is known of one family that PDFium has asked for.
#[derive(Default)]
struct Family {
    /// The face that was chosen, which PDFium's generic one stands for if there is none.
    face: Option<&'static Entry>,
    /// For each script that it was found to lack, a sample, and whether any face has that.
    lacking: BTreeMap<String, (char, bool)>,
}

thread_local! {
    // Never borrowed during a call to PDFium, which may ask for a font at any time.
    static FAMILIES: RefCell<BTreeMap<String, Family>> = RefCell::default();
    static COMPOSED: RefCell<VecDeque<Supplied>> = RefCell::default();
}

pub enum Addition {
    /// The font that is supplied from now on has the script.
    New,
    AlreadyMade,
    Impossible,
}

/// Whether any document has needed a font that it does not carry.
pub fn was_asked() -> bool {
    FAMILIES.with_borrow(|families| !families.is_empty())
}

/// Whether the face chosen for a font has `character`. `None` if PDFium never asked for the font.
pub fn is_drawn(name: &str, character: char) -> Option<bool> {
    let face = FAMILIES.with_borrow(|families| Some(families.get(&family_key(name))?.face))?;
    Some(face.is_some_and(|face| face.draws(character)))
}

/// Has a font supplied with the script that `sample` belongs to.
pub fn add_script(name: &str, script: &str, sample: char) -> Addition {
    FAMILIES.with_borrow_mut(|families| {
        let Some(family) = families.get_mut(&family_key(name)) else { return Addition::Impossible };
        let is_new = !family.lacking.contains_key(script);
        let find =
            || (sample, Catalog::installed().for_character(&Wanted::default(), sample).is_some());
        match family.lacking.entry(script.to_owned()).or_insert_with(find).1 {
            true if is_new => Addition::New,
            true => Addition::AlreadyMade,
            false => Addition::Impossible,
        }
    })
}

/// `None` leaves it to PDFium, which stretches a generic Latin face to the document's widths.
/// `name` is as the document spells it.
pub fn supply(name: &[u8], wanted: &Wanted) -> Option<Supplied> {
    let installed = Catalog::installed();
    let face = installed.choose(wanted).map(|face| &**face);
    let lacking: Vec<_> = FAMILIES.with_borrow_mut(|families| {
        let family = families.entry(family_key(&String::from_utf8_lossy(name))).or_default();
        family.face = face;
        family.lacking.values().filter(|it| it.1).map(|it| it.0).collect()
    });
    let as_it_is = face.map(Supplied::File);
    if lacking.is_empty() && face.is_none_or(|face| face.serves_as_it_is(wanted)) {
        return as_it_is;
    }
    let Some(recipe) = installed.recipe(wanted, &lacking) else { return as_it_is };
    let name = recipe.name();
    COMPOSED.with_borrow_mut(|composed| {
        if !composed.iter().any(|font| font.name() == name) {
            let Some(bytes) = recipe.compose() else { return as_it_is };
            composed.truncate(COMPOSED_KEPT - 1);
            composed.push_front(Supplied::Composed { name: (*name).into(), bytes: bytes.into() });
        }
        composed.iter().find(|font| font.name() == name).cloned()
    })
}
