//! Everything about a document that can be known without parsing a page's content.

use std::collections::BTreeMap;

use deckle_protocol::{DocumentInfo, Kind, PageInfo, PageSize, Result, Substitution};
use hayro_syntax::object::{self, Dict, Name};

use crate::document::Document;
use crate::fonts::{self, Script, Wanted};
use crate::objects::Objects;
use crate::pdfium::RareKey;

/// Stands in for a page that is missing from a damaged file, which fails when it is drawn.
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
    let named = fonts.iter().filter_map(|font| {
        Some((fonts::decode_name(&font.get::<Name>("BaseFont")?, script(font)), font))
    });
    let distinct: BTreeMap<_, _> = named.collect();
    let substitution =
        |(wanted, font): (String, _)| Some(Substitution { used: stand_in(&wanted, font)?, wanted });
    distinct.into_iter().filter_map(substitution).collect()
}

/// The family that is drawn in place of a font. `None` if the font itself is at hand, or nothing is.
fn stand_in(name: &str, font: &Dict) -> Option<String> {
    const FIXED_PITCH: u32 = 1;
    const SERIF: u32 = 2;

    if fonts::is_standard(name) {
        return None;
    }
    let flags = font.get::<Dict>("FontDescriptor").and_then(|it| it.get("Flags")).unwrap_or(0_u32);
    let wanted = Wanted {
        name,
        serif: flags & SERIF != 0,
        monospaced: flags & FIXED_PITCH != 0,
        script: script(font),
        ..Wanted::default()
    };
    let installed = fonts::installed();
    match installed.choose(&wanted) {
        Some(face) => installed.exact(&wanted).is_none().then(|| face.family.clone()),
        None => wanted.script.is_none().then(|| "PDFium's built-in font".into()),
    }
}

fn script(font: &Dict) -> Option<Script> {
    match font.get::<Dict>("CIDSystemInfo")?.get::<object::String>("Ordering")?.as_bytes() {
        b"Japan1" => Some(Script::Japanese),
        b"Korea1" => Some(Script::Korean),
        b"GB1" => Some(Script::SimplifiedChinese),
        b"CNS1" => Some(Script::TraditionalChinese),
        _ => None,
    }
}
