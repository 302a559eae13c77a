//! OpenDocument presentations: [`read`] surveys one, and [`stage`] copies some of its slides.
//!
//! This is LibreOffice's own format, so it needs no repairs.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::{Read, Seek, Write};

use deckle_protocol::limits::Limit;
use deckle_protocol::{Error, PageSize, Result, Warning};

use crate::format::Staged;
use crate::package::{Package, StagedCopy};
use crate::script::EAST_ASIAN_LANGUAGES;
use crate::survey::{Slide, Survey, non_blank, one_line};
use crate::xml::{Element, Node};

const CONTENT: &str = "content.xml";
const STYLES: &str = "styles.xml";
const SLIDES: &str = "body/presentation";
/// LibreOffice's size for a slide whose master gives none.
const DEFAULT_SIZE: PageSize = PageSize { width: 793.7, height: 446.5 };

pub fn read(package: &mut Package<impl Read + Seek>) -> Result<Survey> {
    let manifest = package.xml("META-INF/manifest.xml")?.unwrap_or_default();
    if manifest.find("encryption-data").is_some() {
        return Err(Error::UnsupportedEncryption { scheme: "an OpenDocument password".into() });
    }
    let content = package.required_xml(CONTENT)?;
    let styles = package.xml(STYLES)?.unwrap_or_default();
    let meta = package.xml("meta.xml").ok().flatten().unwrap_or_default();
    let hidden = hidden_styles(&content);
    let sizes = master_sizes(&styles);

    let mut survey = Survey {
        title: meta.at("meta/title").and_then(|title| one_line(&title.text())),
        dated: [&content, &styles].iter().any(|root| shows_date(root)),
        ..Survey::default()
    };
    for page in pages(&content) {
        let size = page.get_prefixed("master-page-name").and_then(|name| sizes.get(name));
        let mut slide = Slide::new(size.copied().unwrap_or(DEFAULT_SIZE));
        slide.page.hidden = page.get_prefixed("style-name").is_some_and(|s| hidden.contains(s));
        slide.page.title = text_of_class(page, "title").and_then(|text| one_line(&text));
        let notes = page.child("notes").and_then(|notes| text_of_class(notes, "notes"));
        slide.page.notes = notes.and_then(|text| non_blank(&text));
        for shape in page.children().filter(|child| !child.is("notes")) {
            slide.note_text(&text(shape));
            if shape.descendants().any(is_linked_picture) {
                slide.warn(Warning::LinkedPictureBlocked);
            }
        }
        survey.slides.push(slide);
        Limit::Pages.check(survey.slides.len() as u64)?;
    }
    survey.fonts = families([&content, &styles], "font-name");
    let east_asian = families([&content, &styles], "font-name-asian");
    let pairs = EAST_ASIAN_LANGUAGES
        .iter()
        .flat_map(|&language| east_asian.iter().map(move |family| (language, family.clone())));
    survey.east_asian_fonts = pairs.collect();
    Ok(survey)
}

/// The families that styles name in this attribute, but for those that the deck embeds, which
/// LibreOffice loads itself.
fn families(roots: [&Element; 2], attribute: &str) -> BTreeSet<String> {
    let all = |name| roots.into_iter().flat_map(move |root| root.all(name));
    let declared: HashMap<_, _> = all("font-face")
        .filter(|face| face.child("font-face-src").is_none())
        .filter_map(|face| face.get_prefixed("name").zip(face.get_prefixed("font-family")))
        .collect();
    let named =
        all("text-properties").filter_map(|style| declared.get(style.get_prefixed(attribute)?));
    named.map(|family| family.trim_matches('\'').to_owned()).collect()
}

fn pages(content: &Element) -> impl Iterator<Item = &Element> {
    content.at(SLIDES).into_iter().flat_map(Element::children).filter(|child| child.is("page"))
}

fn hidden_styles(content: &Element) -> HashSet<&str> {
    let hides = |style: &&Element| {
        let properties = style.child("drawing-page-properties");
        properties.and_then(|p| p.get_prefixed("visibility")) == Some("hidden")
    };
    content.all("style").filter(hides).filter_map(|style| style.get_prefixed("name")).collect()
}

fn master_sizes(styles: &Element) -> HashMap<&str, PageSize> {
    let layouts = styles.all("page-layout").filter_map(|layout| {
        let properties = layout.child("page-layout-properties")?;
        let side = |name| points(properties.get_prefixed(name)?);
        let size = PageSize { width: side("page-width")?, height: side("page-height")? };
        Some((layout.get_prefixed("name")?, size))
    });
    let layouts: HashMap<_, _> = layouts.collect();
    let masters = styles.all("master-page").filter_map(|master| {
        Some((
            master.get_prefixed("name")?,
            *layouts.get(master.get_prefixed("page-layout-name")?)?,
        ))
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

fn shows_date(root: &Element) -> bool {
    root.descendants().any(|element| match element.name() {
        "date" | "time" => element.get_prefixed("fixed") != Some("true"),
        "date-time-decl" => element.get_prefixed("source") == Some("current-date"),
        _ => false,
    })
}

fn text_of_class(parent: &Element, class: &str) -> Option<String> {
    parent.children().find(|shape| shape.get_prefixed("class") == Some(class)).map(text)
}

fn text(element: &Element) -> String {
    let inside = element.nodes.iter().map(|node| match node {
        Node::Text(text) => text.clone(),
        Node::Element(child) => text(child),
    });
    match element.name() {
        "s" | "tab" => " ".to_owned(),
        "line-break" => "\n".to_owned(),
        "title" | "desc" | "binary-data" | "annotation" => String::new(),
        "p" | "h" => inside.chain(["\n".to_owned()]).collect(),
        _ => inside.collect(),
    }
}

fn is_linked_picture(element: &Element) -> bool {
    element.is("image") && leads_outside(element)
}

fn leads_outside(element: &Element) -> bool {
    let target = element.get_prefixed("href").unwrap_or_default();
    target.contains(':') || target.starts_with(['/', '\\']) || target.contains("../")
}

/// Stages the slides at `positions`, and returns the pages of the copy on which they stand. The
/// slides before them stay as blank pages, so that LibreOffice's own numbering holds.
pub fn stage<W: Write + Seek>(
    package: &mut Package<impl Read + Seek>,
    positions: &[u32],
    copy: &mut StagedCopy<W>,
) -> Result<Staged> {
    let mut content = package.required_xml(CONTENT)?;
    let slides = content.at_mut(SLIDES).ok_or(Error::NoSlides)?;
    for (position, page) in (1..).zip(slides.children_mut().filter(|child| child.is("page"))) {
        let wanted = positions.binary_search(&position).is_ok();
        page.retain(|child| wanted && !matches!(child.name(), "notes" | "annotation" | "par"));
    }
    drop_links(&mut content);
    for name in package.exact_names() {
        match name.as_str() {
            CONTENT => copy.write(CONTENT, &content)?,
            STYLES => {
                let mut styles = package.required_xml(STYLES)?;
                drop_links(&mut styles);
                copy.write(STYLES, &styles)?;
            }
            _ if name.starts_with("Media/") || name.ends_with('/') => {}
            _ => copy.copy(&name, package)?,
        }
    }
    Ok(Staged { pages: positions.to_vec(), ..Staged::default() })
}

/// Removes clips, scripts, and everything but hyperlinks that would be loaded from outside.
fn drop_links(root: &mut Element) {
    root.prune(|element| match element.name() {
        "plugin" | "floating-frame" | "applet" | "scripts" | "event-listeners" | "sound" => true,
        "a" => false,
        _ => leads_outside(element),
    });
}
