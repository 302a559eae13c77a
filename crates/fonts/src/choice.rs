//! [`Choice`]: how one wanted font is drawn, character by character.

use std::rc::Rc;
use std::sync::Arc;

use unicode_properties::{EmojiStatus, UnicodeEmoji};

use crate::catalog::{Catalog, Entry};
use crate::east_asian::{Language, is_east_asian};
use crate::fallback::Need;
use crate::fit::Role;
use crate::measures::{Measures, Table};
use crate::name::{self, SEMIBOLD, Style, mentions, readings};
use crate::stand_ins::{self, Design, SANS, SERIF, usual_key};
use crate::symbols::{self, SymbolFont};
use crate::{Face, Fonts, Metrics, Wanted};

/// A face, and what must be imitated because it lacks the style.
#[derive(Clone, PartialEq)]
pub struct Pick {
    pub face: Face,
    pub false_bold: bool,
    pub false_italic: bool,
}

pub struct Choice {
    pub first: Pick,
    pub metrics: Metrics,
    /// The font's own, if a stand-in is fitted to them.
    pub measures: Option<Rc<Measures>>,
    pub is_substitute: bool,
    pub symbols: Option<SymbolFont>,
    wanted: Wanted,
    style: Style,
    design: Design,
    origin: Option<Language>,
}

impl Choice {
    pub fn new(fonts: &Fonts, wanted: &Wanted) -> Self {
        let style = Style::of(&wanted.family, wanted.bold, wanted.italic);
        let symbols = SymbolFont::named(&wanted.family);
        let listed = readings(&wanted.family).find_map(|reading| {
            let key = usual_key(&reading.key);
            Some((Table::of(key)?, key.to_owned(), reading.weight))
        });
        let listed = listed.or_else(|| {
            let is_condensed = mentions(&name::key(&wanted.family), "condensed narrow compressed");
            let condensed = is_condensed.then_some("arialnarrow");
            let key = stand_ins::typical_of_its_language(wanted).or(condensed)?;
            Some((Table::of(key)?, key.to_owned(), None))
        });
        let catalogs = [fonts.installed(), &fonts.embedded, Catalog::bundled()];
        let real = catalogs.into_iter().find_map(|catalog| {
            let entry = catalog.named(&wanted.family, style)?;
            // The Symbol that comes with Ghostscript has its Greek letters under Latin ones.
            let has_codes = || entry.draws('\u{F061}');
            (symbols.is_none() || has_codes()).then(|| fonts.face(entry, style.weight, None))?
        });

        let is_substitute = real.is_none();
        let listed = listed.filter(|_| is_substitute);
        let measures = listed.as_ref().map(|(table, key, weight)| {
            let is_bold = wanted.bold || weight.is_some_and(|weight| weight >= SEMIBOLD);
            fonts.measures(key, *table, is_bold && table.has_bold(), style.italic)
        });
        let first = match real {
            Some(face) => Pick::new(face, wanted.bold, style),
            None => stand_in(fonts, wanted, style, measures.as_ref().filter(|_| symbols.is_none())),
        };
        let mut metrics = first.face.metrics();
        if let Some((table, ..)) = listed {
            if let Some(lines) = table.lengths("lines") {
                [metrics.ascent, metrics.descent, metrics.line_gap] = lines;
            }
            if let Some(rules) = table.lengths("rules") {
                [metrics.underline_offset, metrics.underline_thickness, metrics.strike_offset] =
                    rules;
            }
        }
        Self {
            first,
            metrics,
            measures,
            is_substitute,
            symbols,
            wanted: wanted.clone(),
            style,
            design: Design::of(wanted),
            origin: Language::of_font(wanted),
        }
    }

    /// The character to look up in place of one that was typed.
    pub fn spelling(&self, character: char) -> char {
        match self.symbols {
            Some(font) if self.is_substitute => font.meaning(character),
            Some(_) => symbols::private_form(character).unwrap_or(character),
            None => character,
        }
    }

    /// The face for a cluster, and the character that its first is drawn as. `text` is all that is
    /// being shaped.
    pub fn pick(&self, fonts: &Fonts, cluster: &str, text: &Context) -> (Pick, char) {
        let typed = cluster.chars().next().unwrap_or(' ');
        let character = self.spelling(typed);
        let has_first = self.first.face.glyph(character).is_some();
        if let Some(font) = self.symbols.filter(|_| self.is_substitute)
            && let Some(pick) = self.for_symbol(fonts, font, character)
        {
            return (pick, character);
        }
        if self.symbols.is_none() && !has_first && symbols::is_private_form(typed) {
            return self.in_other_font(fonts, "Wingdings").pick(fonts, cluster, text);
        }
        let is_emoji = self.symbols.is_none() && is_emoji(character, cluster);
        let language = self.language_of(character, text);
        // An East Asian font has its own, full-width, forms of many signs that Latin ones have too.
        let is_wide_sign = self.is_substitute && language.is_some();
        if has_first && !is_emoji && !is_wide_sign {
            return (self.first.clone(), character);
        }
        // Windows draws the Hangul that a font lacks in Malgun Gothic, which is wider than Noto.
        if self.origin.is_none() && Language::of_character(character) == Some(Language::Korean) {
            return self.in_other_font(fonts, "Malgun Gothic").pick(fonts, cluster, text);
        }
        let need = Need { character, style: self.style, design: self.design, language, is_emoji };
        let pick = fonts.fallback(need).and_then(|entry| {
            let pick = self.fitted(fonts, &entry, Role::Fallback)?;
            Some(if is_emoji { Pick::new(pick.face, false, Style::REGULAR) } else { pick })
        });
        (pick.unwrap_or_else(|| self.first.clone()), character)
    }

    fn language_of(&self, character: char, text: &Context) -> Option<Language> {
        if is_east_asian(character) {
            return (Language::of_character(character).filter(|&it| it == Language::Korean))
                .or(self.origin)
                .or(Language::of_tag(&self.wanted.language))
                .or(text.language)
                .or(Some(Language::SimplifiedChinese));
        }
        let is_narrow = || {
            let measure = self.measures.as_ref().and_then(|it| it.characters.get(&character));
            measure.map_or(character < '\u{2030}', |measure| measure.advance < 0.9)
        };
        self.origin.filter(|_| character >= '\u{2010}' && !is_narrow())
    }

    fn for_symbol(&self, fonts: &Fonts, font: SymbolFont, character: char) -> Option<Pick> {
        const PICTURES: [&str; 4] =
            ["Noto Sans Symbols2", "DejaVu Sans", "Noto Sans Symbols", "Noto Sans Math"];
        let letters = (font.key == "symbol").then_some([SERIF, "Noto Sans Math"]);
        let families = letters.into_iter().flatten().chain(PICTURES);
        let mut faces = families.filter_map(|it| Catalog::bundled().closest(it, Style::REGULAR));
        let entry = faces.find(|face| face.draws(character))?;
        self.fitted(fonts, entry, Role::Symbols(font))
    }

    fn fitted(&self, fonts: &Fonts, entry: &Arc<Entry>, role: Role) -> Option<Pick> {
        let fit = self.measures.as_ref().map(|measures| (measures, role));
        Some(Pick::new(fonts.face(entry, self.style.weight, fit)?, self.wanted.bold, self.style))
    }

    fn in_other_font(&self, fonts: &Fonts, family: &str) -> Rc<Self> {
        let Wanted { bold, italic, .. } = self.wanted;
        fonts.choice(&Wanted { family: family.into(), bold, italic, ..Wanted::default() })
    }
}

/// What a whole text tells about each of its characters.
pub struct Context {
    language: Option<Language>,
}

impl Context {
    pub fn of(text: &str) -> Self {
        Self { language: text.chars().filter(|it| !it.is_ascii()).find_map(Language::of_character) }
    }
}

impl Pick {
    fn new(face: Face, bold: bool, style: Style) -> Self {
        let false_bold = bold && face.0.weight < SEMIBOLD;
        Self { false_bold, false_italic: style.italic && !face.0.entry.italic, face }
    }
}

fn stand_in(fonts: &Fonts, wanted: &Wanted, style: Style, measures: Option<&Rc<Measures>>) -> Pick {
    let (family, weight) = stand_ins::look_alike(wanted, style);
    let is_twin = stand_ins::twins(&wanted.family).is_some_and(|row| row.contains(&family));
    let role = if is_twin { Role::Twin } else { Role::LookAlike };
    let face = [family, SANS].into_iter().find_map(|family| {
        let entry = Catalog::bundled().closest(family, Style { weight, ..style })?;
        fonts.face(entry, weight, measures.map(|measures| (measures, role)))
    });
    Pick::new(face.expect("Liberation Sans is bundled"), wanted.bold, style)
}

/// Whether a cluster that starts with `first` is a picture rather than a sign among letters.
fn is_emoji(first: char, cluster: &str) -> bool {
    use EmojiStatus::{
        EmojiPresentation, EmojiPresentationAndEmojiComponent,
        EmojiPresentationAndModifierAndEmojiComponent, EmojiPresentationAndModifierBase,
    };
    let by_default = matches!(
        first.emoji_status(),
        EmojiPresentation
            | EmojiPresentationAndEmojiComponent
            | EmojiPresentationAndModifierBase
            | EmojiPresentationAndModifierAndEmojiComponent
    );
    !cluster.contains('\u{FE0E}') && (by_default || cluster.contains(['\u{FE0F}', '\u{20E3}']))
}
