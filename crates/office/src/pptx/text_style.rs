//! [`TextStyles`]: the formatting that a shape's text inherits from its list style, its
//! placeholders, the master and the theme.

use super::presentation::Template;
use super::shape;
use crate::xml::Element;

/// In hundredths of a point.
const DEFAULT_SIZE: f64 = 1800.0;

pub struct TextStyles<'a> {
    /// A copy, so that the shape can be edited meanwhile.
    own: Element,
    /// Lists of styles by level, nearest first.
    inherited: Vec<&'a Element>,
    /// Whether the shape's style picks the theme's heading font.
    heading: bool,
    theme: &'a Element,
}

impl<'a> TextStyles<'a> {
    pub fn of(shape: &Element, template: &'a Template) -> Self {
        let on_master = match shape::placeholder_type(shape).map(shape::role) {
            Some("title") => template.master.root.at("txStyles/titleStyle"),
            Some("body") => template.master.root.at("txStyles/bodyStyle"),
            _ => None,
        };
        let ancestors = shape::ancestors(shape, template).into_iter();
        let lists = ancestors.filter_map(|ancestor| ancestor.at("txBody/lstStyle"));
        Self {
            own: shape.at("txBody/lstStyle").cloned().unwrap_or_default(),
            inherited: lists.chain(on_master).chain([&*template.default_text]).collect(),
            heading: shape.at("style/fontRef").and_then(|font| font.get("idx")) == Some("major"),
            theme: &template.theme.root,
        }
    }

    pub fn paragraph(&self, paragraph: &Element) -> ParagraphStyle<'_> {
        let own = paragraph.child("pPr");
        let level = own.and_then(|style| style.number::<u8>("lvl")).unwrap_or(0).min(8);
        let name = format!("lvl{}pPr", level + 1);
        let lists = [&self.own].into_iter().chain(self.inherited.iter().copied());
        let levels = lists.filter_map(|list| list.child(&name)).collect();
        ParagraphStyle { own: own.cloned().unwrap_or_default(), levels, styles: self }
    }
}

pub struct ParagraphStyle<'a> {
    own: Element,
    levels: Vec<&'a Element>,
    styles: &'a TextStyles<'a>,
}

impl ParagraphStyle<'_> {
    /// The paragraph's properties, nearest first.
    pub fn chain(&self) -> impl Iterator<Item = &Element> {
        [&self.own].into_iter().chain(self.levels.iter().copied())
    }

    /// A run's properties, nearest first. The mark that ends a paragraph is its own properties.
    pub fn run_chain<'b>(&'b self, run: &'b Element) -> impl Iterator<Item = &'b Element> {
        let own = if run.is("endParaRPr") { Some(run) } else { run.child("rPr") };
        own.into_iter().chain(self.levels.iter().filter_map(|level| level.child("defRPr")))
    }

    /// In hundredths of a point.
    pub fn size(&self, run: &Element) -> f64 {
        self.run_chain(run).find_map(|style| style.number("sz")).unwrap_or(DEFAULT_SIZE)
    }

    /// The family in a run's `latin` or `ea` slot, if it names one.
    pub fn family<'b>(
        &'b self,
        run: &'b Element,
        slot: &str,
        language: Option<&str>,
    ) -> Option<&'b str> {
        let named = self.run_chain(run).find_map(|style| style.child(slot)?.get("typeface"));
        let heading = match named {
            Some(family) if !family.starts_with('+') => {
                return Some(family).filter(|f| !f.is_empty());
            }
            Some(reference) => reference.starts_with("+mj"),
            None => self.styles.heading,
        };
        let slot =
            if named.is_some_and(|reference| reference.ends_with("-ea")) { "ea" } else { slot };
        let fonts = self.styles.theme.at("themeElements/fontScheme")?;
        theme_family(fonts.child(if heading { "majorFont" } else { "minorFont" })?, slot, language)
    }
}

/// The family in a slot of a theme's `majorFont` or `minorFont`. Most themes leave the East Asian
/// slot empty, and list a family for each script instead.
pub fn theme_family<'a>(fonts: &'a Element, slot: &str, language: Option<&str>) -> Option<&'a str> {
    let family = |font: &'a Element| font.get("typeface").filter(|family| !family.is_empty());
    fonts.child(slot).and_then(family).or_else(|| {
        let script = match language.filter(|_| slot == "ea")? {
            "ko-KR" => "Hang",
            "ja-JP" => "Jpan",
            "zh-TW" => "Hant",
            _ => "Hans",
        };
        fonts.children().find(|font| font.get("script") == Some(script)).and_then(family)
    })
}

/// Calls `edit` on every paragraph below `root`, with the style that it has before the edit.
pub fn edit_paragraphs(
    root: &mut Element,
    template: &Template,
    mut edit: impl FnMut(&mut Element, &ParagraphStyle),
) {
    root.visit(&mut |shape| {
        if shape.child("txBody").is_some() {
            let styles = TextStyles::of(shape, template);
            shape.edit_all("p", |paragraph| edit(paragraph, &styles.paragraph(paragraph)));
        }
    });
}

/// Whether a paragraph's child holds text.
pub fn is_run(element: &Element) -> bool {
    element.is("r") || element.is("fld")
}

pub fn run_text(run: &Element) -> String {
    run.child("t").map(Element::text).unwrap_or_default()
}

/// A run's own properties, which are added if it has none.
pub fn own_properties(run: &mut Element) -> &mut Element {
    if run.is("endParaRPr") { run } else { run.child_or_prepend("rPr") }
}
