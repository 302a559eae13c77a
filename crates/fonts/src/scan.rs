//! Lists the faces in font files.
//!
//! A new worker may meet hundreds of files before its first page, so it reads three small tables
//! from each, which costs much less than mapping it.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use read_fonts::tables::fvar::Fvar;
use read_fonts::tables::name::Name;
use read_fonts::tables::os2::{Os2, SelectionFlags};
use read_fonts::types::{NameId, Tag};
use read_fonts::{FontData, FontRead, FontRef};
use walkdir::WalkDir;

use crate::catalog::{Entry, Source, WEIGHT_AXIS};
use crate::name::{REGULAR, key};

/// Enough for the table directory of a face, and for the list of faces in a collection.
const HEAD_BYTES: u32 = 1024;
const LONGEST_TABLE: u32 = 1 << 20;

pub fn scan(folders: &[PathBuf]) -> Vec<Entry> {
    let walk = |folder| WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let entries = folders.iter().flat_map(walk).flatten();
    let files = entries.filter(|entry| entry.file_type().is_file() && is_font(entry.path()));
    files.filter_map(|file| faces_in(file.path())).flatten().collect()
}

fn is_font(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["ttf", "otf", "ttc", "otc"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

fn faces_in(path: &Path) -> Option<Vec<Entry>> {
    let file = File::open(path).ok()?;
    let head = read(&file, 0, HEAD_BYTES)?;
    if !head.starts_with(b"ttcf") {
        return Some(vec![face(path, &file, &head)?]);
    }
    let mut numbers = head.as_chunks().0.iter().skip(2).map(|bytes| u32::from_be_bytes(*bytes));
    let faces = (0..numbers.next()?).zip(numbers).filter_map(|(index, offset)| {
        let face = face(path, &file, &read(&file, offset, HEAD_BYTES)?)?;
        Some(Entry { index, offset, ..face })
    });
    Some(faces.collect())
}

fn face(path: &Path, file: &File, directory: &[u8]) -> Option<Entry> {
    let records = FontRef::new(directory).ok()?.table_directory().table_records();
    let table = |tag: &[u8; 4]| {
        let record = records.iter().find(|record| record.tag() == Tag::new(tag))?;
        read(file, record.offset(), record.length().min(LONGEST_TABLE))
    };
    let names = table(b"name")?;
    let names = Name::read(FontData::new(&names)).ok()?;
    let texts = |id: NameId| {
        let records = names.name_record().iter().filter(move |record| record.name_id() == id);
        records.filter_map(|record| Some(record.string(names.string_data()).ok()?.to_string()))
    };
    let in_ascii = |id| texts(id).find(|text| text.is_ascii() && !text.contains('\0'));
    let family = in_ascii(NameId::FAMILY_NAME).or_else(|| texts(NameId::FAMILY_NAME).next())?;
    let postscript_name = in_ascii(NameId::POSTSCRIPT_NAME).unwrap_or_else(|| family.clone());
    let ids = [NameId::FAMILY_NAME, NameId::TYPOGRAPHIC_FAMILY_NAME, NameId::POSTSCRIPT_NAME];
    let mut keys: Vec<_> = ids.into_iter().flat_map(texts).map(|name| key(&name)).collect();
    keys.sort_unstable();
    keys.dedup();

    let style = table(b"OS/2").unwrap_or_default();
    let style = Os2::read(FontData::new(&style)).ok();
    let style = style.as_ref();
    let weight = style.map_or(REGULAR, Os2::us_weight_class);
    let weights = table(b"fvar").and_then(|axes| {
        let axes = Fvar::read(FontData::new(&axes)).ok()?.axes().ok()?;
        let axis = axes.iter().find(|axis| axis.axis_tag() == WEIGHT_AXIS)?;
        Some(
            [axis.min_value(), axis.default_value(), axis.max_value()].map(|it| it.to_f32() as u16),
        )
    });
    // A variable font's own family name is that of its default weight.
    let family = weights.and_then(|_| in_ascii(NameId::TYPOGRAPHIC_FAMILY_NAME)).unwrap_or(family);
    let slanted = SelectionFlags::ITALIC | SelectionFlags::OBLIQUE;
    Some(Entry {
        postscript_name,
        keys,
        width: style.map_or(Entry::NORMAL_WIDTH, Os2::us_width_class),
        code_pages: style.and_then(Os2::ul_code_page_range_1).unwrap_or(0),
        ..Entry::new(
            Source::File(path.to_owned()),
            &family,
            weights.unwrap_or([weight; 3]),
            style.is_some_and(|style| style.fs_selection().intersects(slanted)),
        )
    })
}

/// Up to `most` bytes from `position`.
fn read(mut file: &File, position: u32, most: u32) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(most as usize);
    file.seek(SeekFrom::Start(position.into())).ok()?;
    file.take(most.into()).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
