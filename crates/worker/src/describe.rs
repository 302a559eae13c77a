//! Everything about a document that can be known without parsing a page's content.

use std::collections::BTreeMap;

use deckle_fonts::{Catalog, Wanted};
use deckle_protocol::{DocumentInfo, Kind, PageInfo, PageSize, Result, Substitution};
use hayro_syntax::object::{self, Dict, Name};

use crate::document::Document;
use crate::fonts;
use crate::objects::Objects;
use crate::pdfium::RareKey;

/// The size of a page that is missing from a damaged file, which fails when it is drawn.
const LETTER: PageSize = PageSize { width: 612.0, height: 792.0 };

pub fn describe(document: &mut Document) -> Result<DocumentInfo> {
    let numbers = 1..=document.pdf().page_count();
    let sizes: Vec<_> = numbers.clone().map(|number| size(document, number)).collect();
    // A list of replaced fonts is not worth reading gigabytes for.
    let is_wanted =
        document.length() <= Objects::LONGEST_INDEXED || document.pdf().may_have(RareKey::UserUnit);
    let objects = is_wanted.then(|| document.objects()).flatten();

    let pages = numbers.zip(sizes).map(|(number, size)| {
        let PageSize { width, height } = size.unwrap_or(LETTER);
        let unit = objects.and_then(|objects| objects.user_unit(number)).unwrap_or(1.0);
        let label = document.pdf().page_label(number).filter(|label| *label != number.to_string());
        PageInfo { label, ..PageInfo::new(PageSize { width: width * unit, height: height * unit }) }
    });
    let info = DocumentInfo {
        kind: Kind::Pdf,
        pages: pages.collect(),
        title: document.pdf().title(),
        protected: document.is_protected(),
        outline: document.pdf().outline(&|it| document.top_of(it)),
        substitutions: objects.map(substitutions).unwrap_or_default(),
    };
    document.forget_objects();
    document.pdf().check_reads()?;
    Ok(info)
}

fn size(document: &mut Document, page: u32) -> Option<PageSize> {
    document.pdf().page_size(page).or_else(|| {
        // Loading a page mends a CropBox that leaves nothing to show.
        document.page(page).ok()?;
        document.pdf().page_size(page)
    })
}

fn substitutions(objects: &Objects) -> Vec<Substitution> {
    let fonts = objects.fonts_not_embedded();
    let named = fonts.iter().filter_map(wanted).map(|wanted| (wanted.family.to_string(), wanted));
    let substitution =
        |(wanted, font): (String, _)| Some(Substitution { used: stand_in(&font)?, wanted });
    BTreeMap::from_iter(named).into_iter().filter_map(substitution).collect()
}

/// A font as PDFium will ask for it.
fn wanted(font: &Dict) -> Option<Wanted> {
    let flags = font.get::<Dict>("FontDescriptor").and_then(|it| it.get("Flags")).unwrap_or(0_u32);
    let bit = |flag: u32, bit: u8| if flags & flag != 0 { bit } else { 0 };
    let pitch_family = Some(bit(1, fonts::FIXED_PITCH) | bit(2, fonts::ROMAN));
    Some(Wanted { pitch_family, ..fonts::wanted(&font.get::<Name>("BaseFont")?, charset(font)) })
}

/// The family that is drawn in place of a font. `None` if the font itself is at hand, or nothing is.
fn stand_in(wanted: &Wanted) -> Option<String> {
    if deckle_fonts::is_standard(&wanted.family) {
        return None;
    }
    let installed = Catalog::installed();
    match installed.choose(wanted) {
        Some(face) => installed.exact(wanted).is_none().then(|| face.family.clone()),
        None => wanted.charset.is_none().then(|| "PDFium's built-in font".into()),
    }
}

/// Windows' number for the character set of an East Asian font.
fn charset(font: &Dict) -> Option<u8> {
    match font.get::<Dict>("CIDSystemInfo")?.get::<object::String>("Ordering")?.as_bytes() {
        b"Japan1" => Some(128),
        b"Korea1" => Some(129),
        b"GB1" => Some(134),
        b"CNS1" => Some(136),
        _ => None,
    }
}
