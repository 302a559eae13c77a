//! OpenDocument presentations, which is also what LibreOffice saves a binary PPT as.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::{Read, Seek, Write};

use deckle_package::{Content, Node, Package, Part};
use deckle_protocol::limits::Limit;
use deckle_protocol::{
    Bookmark, DocumentInfo, Error, Kind, PageInfo, PageSize, Result, Survey, Warning,
};

use crate::rewrite::{Edit, Tag};
use crate::{beyond_ascii, copy};

/// LibreOffice's size for a slide whose master gives none.
const DEFAULT_SIZE: PageSize = PageSize { width: 793.7, height: 446.5 };

pub fn survey(package: &Package) -> Result<Survey> {
    let optional =
        |name| if package.contains(name) { package.part(name) } else { Ok(Part::default()) };
    if optional("META-INF/manifest.xml")?.root().find("encryption-data").exists() {
        return Err(Error::UnsupportedEncryption { scheme: "an OpenDocument password".into() });
    }
    let (content, styles) = (package.part("content.xml")?, optional("styles.xml")?);
    let (content, styles) = (content.root(), styles.root());
    let meta = optional("meta.xml").unwrap_or_default();
    let (hidden, sizes) = (hidden_styles(content), master_sizes(styles));

    let slides = content.at("body/presentation").each("page");
    Limit::Pages.check(slides.clone().count() as u64)?;
    let describe_slide = |slide: Node| {
        let size = slide.get_prefixed("master-page-name").and_then(|name| sizes.get(name));
        let notes = text_of(of_class(slide.child("notes"), "notes"));
        PageInfo {
            hidden: slide.get_prefixed("style-name").is_some_and(|style| hidden.contains(style)),
            title: one_line(&text_of(of_class(slide, "title"))),
            notes: Some(notes.trim().to_owned()).filter(|notes| !notes.is_empty()),
            warnings: Vec::from_iter(
                has_linked_picture(slide).then_some(Warning::LinkedPictureBlocked),
            ),
            ..PageInfo::new(size.copied().unwrap_or(DEFAULT_SIZE))
        }
    };
    let pages: Vec<_> = slides.clone().map(describe_slide).collect();
    if pages.is_empty() {
        return Err(Error::NoSlides);
    }
    let bookmark = |(page, number): (&PageInfo, u32)| {
        Some(Bookmark { title: page.title.clone()?, page: Some(number), top: None, depth: 0 })
    };
    let info = DocumentInfo {
        kind: Kind::Odp,
        title: one_line(&meta.root().at("meta/title").text()),
        protected: false,
        outline: pages.iter().zip(1..).filter_map(bookmark).collect(),
        pages,
        substitutions: Vec::new(),
    };
    let characters =
        slides.map(|slide| beyond_ascii(&shapes(slide).map(text_of).collect::<String>()));
    Ok(Survey { info, families: families([content, styles]), characters: characters.collect() })
}

/// Leaves out clips, scripts, comments, animations, and every reference to the outside except
/// hyperlinks.
pub fn stage(source: impl Read + Seek, output: &mut dyn Write) -> Result<()> {
    let edit = |tag: &Tag| match tag.name() {
        "plugin" | "floating-frame" | "applet" | "scripts" | "event-listeners" | "sound" => {
            Edit::Drop
        }
        "annotation" | "par" => Edit::Drop,
        name if name != "a" && tag.has("href", leads_outside) => Edit::Drop,
        _ => Edit::Keep,
    };
    // An embedded object has these two parts as well, in a folder of its own.
    let is_edited =
        |name: &str| matches!(name.rsplit('/').next(), Some("content.xml" | "styles.xml"));
    copy::copy(source, output, |name| is_edited(name).then_some(edit))
}

fn leads_outside(target: &str) -> bool {
    target.contains(':') || target.starts_with(['/', '\\']) || target.contains("../")
}

fn all<'a>(root: Node<'a>, name: &'static str) -> impl Iterator<Item = Node<'a>> {
    root.descendants().filter(move |node| node.name() == name)
}

fn shapes(slide: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    slide.children().filter(|child| child.name() != "notes")
}

fn has_linked_picture(slide: Node) -> bool {
    let mut pictures = shapes(slide).flat_map(|shape| all(shape, "image"));
    pictures.any(|picture| picture.get_prefixed("href").is_some_and(leads_outside))
}

/// The families that styles name, except those that the deck embeds, which LibreOffice loads.
fn families(roots: [Node<'_>; 2]) -> BTreeSet<String> {
    let everywhere = |name| roots.into_iter().flat_map(move |root| all(root, name));
    let declared: HashMap<_, _> = everywhere("font-face")
        .filter(|face| !face.child("font-face-src").exists())
        .filter_map(|face| face.get_prefixed("name").zip(face.get_prefixed("font-family")))
        .collect();
    let has_east_asian = roots[0].text().chars().any(|character| character >= '\u{2E80}');
    let named = everywhere("text-properties").flat_map(|style| {
        [
            style.get_prefixed("font-name"),
            style.get_prefixed("font-name-asian").filter(|_| has_east_asian),
        ]
    });
    named.filter_map(|name| Some(declared.get(name?)?.trim_matches('\'').to_owned())).collect()
}

fn hidden_styles(content: Node<'_>) -> HashSet<&str> {
    let hides = |style: &Node| {
        style.child("drawing-page-properties").get_prefixed("visibility") == Some("hidden")
    };
    all(content, "style").filter(hides).filter_map(|style| style.get_prefixed("name")).collect()
}

fn master_sizes(styles: Node<'_>) -> HashMap<&str, PageSize> {
    let layouts = all(styles, "page-layout").filter_map(|layout| {
        let side = |name| points(layout.child("page-layout-properties").get_prefixed(name)?);
        let size = PageSize { width: side("page-width")?, height: side("page-height")? };
        Some((layout.get_prefixed("name")?, size))
    });
    let layouts: HashMap<_, _> = layouts.collect();
    let masters = all(styles, "master-page").filter_map(|master| {
        let size = layouts.get(master.get_prefixed("page-layout-name")?)?;
        Some((master.get_prefixed("name")?, *size))
    });
    masters.collect()
}

/// A length such as `28cm`, in points.
fn points(length: &str) -> Option<f64> {
    let units = [
        ("cm", 72.0 / 2.54),
        ("mm", 72.0 / 25.4),
        ("in", 72.0),
        ("pt", 1.0),
        ("pc", 12.0),
        ("px", 0.75),
    ];
    let mut readings = units
        .iter()
        .filter_map(|(unit, scale)| Some(length.strip_suffix(unit)?.parse::<f64>().ok()? * scale));
    readings.find(|points| points.is_finite() && *points > 0.0)
}

fn of_class<'a>(parent: Node<'a>, class: &str) -> Node<'a> {
    parent.children().find(|shape| shape.get_prefixed("class") == Some(class)).unwrap_or_default()
}

fn text_of(node: Node) -> String {
    let inside = || {
        let piece = |piece| match piece {
            Content::Text(text) => text.to_owned(),
            Content::Element(child) => text_of(child),
        };
        node.contents().map(piece).collect::<String>()
    };
    match node.name() {
        "s" | "tab" => " ".to_owned(),
        "line-break" => "\n".to_owned(),
        "title" | "desc" | "binary-data" | "annotation" => String::new(),
        "p" | "h" => inside() + "\n",
        _ => inside(),
    }
}

fn one_line(text: &str) -> Option<String> {
    Some(text.split_whitespace().collect::<Vec<_>>().join(" ")).filter(|line| !line.is_empty())
}
