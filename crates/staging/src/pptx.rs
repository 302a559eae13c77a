//! A PPTX that LibreOffice is asked to draw. Its look is LibreOffice's own: nothing is repaired.

use std::collections::{BTreeSet, HashMap};
use std::io::{Read, Seek, Write};

use deckle_package::{Node, Package, Part};
use deckle_protocol::{DocumentInfo, Result, Survey, Warning};
use quick_xml::escape::escape;

use crate::rewrite::{Edit, Tag};
use crate::{beyond_ascii, copy};

const PRESENTATION: &str =
    "application/vnd.openxmlformats-officedocument.presentationml.presentation.main+xml";

/// `info` is the built-in renderer's description. Its warnings and build steps do not apply to
/// LibreOffice, and are replaced.
pub fn survey(package: &Package, mut info: DocumentInfo) -> Result<Survey> {
    let presentation = presentation(package)?;
    let theme = presentation.related("theme").and_then(|name| package.part(name).ok());
    let mut families: BTreeSet<_> =
        theme.iter().flat_map(|it| named_fonts(it.root(), "")).collect();
    let mut characters = Vec::new();
    for (page, name) in info.pages.iter_mut().zip(slide_names(&presentation)) {
        let slide = name.and_then(|name| package.part(name).ok()).unwrap_or_default();
        let words = slide.root().text();
        families.extend(named_fonts(slide.root(), &words));
        page.steps = 0;
        page.warnings.clear();
        characters.push(beyond_ascii(&words));
        if slide.root().descendants().any(is_linked_picture) {
            page.warnings.push(Warning::LinkedPictureBlocked);
        }
    }
    Ok(Survey { info, families, characters })
}

/// Leaves out clips, macros, comments, and every relation that leads outside.
pub fn stage(package: &Package, source: impl Read + Seek, output: &mut dyn Write) -> Result<()> {
    let presentation = presentation(package)?;
    let first: u32 = presentation.root().parse::<u16>("firstSlideNum").unwrap_or(1).into();
    let numbers: HashMap<_, _> = (slide_names(&presentation).zip(first..))
        .filter_map(|(name, number)| Some((name?.to_ascii_lowercase(), number)))
        .collect();
    copy::copy(source, output, |name| {
        let number = numbers.get(name).copied();
        let is_edited =
            number.is_some() || name.ends_with(".rels") || name == "[content_types].xml";
        // LibreOffice counts from 1, whatever the deck says.
        is_edited.then(|| editor(number.filter(|_| first != 1)))
    })
}

/// With a `number`, a slide's number fields become that text.
fn editor(number: Option<u32>) -> impl FnMut(&Tag) -> Edit {
    let mut is_in_number = false;
    move |tag| match (tag.name(), number) {
        ("Relationship", _) if !is_kept(tag) => Edit::Drop,
        // Shows and templates, with or without macros, all become a plain presentation.
        ("Override", _) if tag.has("ContentType", |it| it.ends_with(".main+xml")) => {
            let part = escape(tag.values("PartName").next().unwrap_or_default());
            let prefix = tag.prefix();
            Edit::Replace(format!(
                r#"<{prefix}Override PartName="{part}" ContentType="{PRESENTATION}"/>"#
            ))
        }
        // Without these a clip is its poster frame, as in PowerPoint, and not LibreOffice's icon.
        ("videoFile" | "audioFile" | "quickTimeFile" | "wavAudioFile" | "media" | "timing", _) => {
            Edit::Drop
        }
        ("fld", Some(_)) if tag.has("type", |it| it == "slidenum") => {
            is_in_number = true;
            Edit::Rename("r")
        }
        ("pPr", _) if is_in_number => Edit::Drop,
        ("t", Some(number)) if std::mem::take(&mut is_in_number) => {
            Edit::Replace(format!("<{0}t>{number}</{0}t>", tag.prefix()))
        }
        ("p" | "r" | "fld", _) => {
            is_in_number = false;
            Edit::Keep
        }
        _ => Edit::Keep,
    }
}

fn is_kept(relation: &Tag) -> bool {
    let is_a = |kinds: &[&str]| {
        relation.has("Type", |uri| uri.rsplit('/').next().is_some_and(|it| kinds.contains(&it)))
    };
    let is_outside = relation.has("TargetMode", |mode| mode != "Internal")
        || relation.has("Target", |target| target.contains(':'));
    !is_outside && !is_a(&["audio", "comments", "media", "notesSlide", "vbaProject", "video"])
}

fn presentation(package: &Package) -> Result<Part> {
    let name = package.top_part_name("officeDocument");
    package.part(name.as_deref().unwrap_or("ppt/presentation.xml"))
}

fn slide_names(presentation: &Part) -> impl Iterator<Item = Option<&str>> {
    presentation.root().child("sldIdLst").children().map(|id| id.relation("id")?.part())
}

/// A font for East Asian text or for symbols counts only where there may be some.
fn named_fonts(root: Node, words: &str) -> Vec<String> {
    let names_a_font = |node: &Node| match node.name() {
        "latin" | "buFont" => true,
        "ea" | "sym" => !words.is_ascii(),
        _ => false,
    };
    let families = root.descendants().filter(names_a_font).filter_map(|it| it.get("typeface"));
    families.filter(|it| !it.is_empty() && !it.starts_with('+')).map(str::to_owned).collect()
}

fn is_linked_picture(node: Node) -> bool {
    let [embedded, linked] = ["embed", "link"].map(|attribute| node.relation(attribute));
    node.name() == "blip" && embedded.or(linked).is_some_and(|relation| relation.part().is_none())
}
