//! [`Measures`]: the widths and heights of fonts that cannot be bundled.
//!
//! Each family has a file in `data/measures`, named by its key and written by `tools/measure.py`.
//! Lengths there are in 2048ths of an em, and any line may be absent:
//!
//! ```text
//! lines: ASCENT DESCENT GAP
//! heights: X-HEIGHT CAP-HEIGHT
//! rules: UNDERLINE-OFFSET THICKNESS STRIKE-OFFSET
//! hangul: ADVANCE
//! Noto Sans Arabic: WIDTH HEIGHT
//! Noto CJK: WIDTH HEIGHT RISE THICKENING
//! regular: U+20 ADVANCE ADVANCE,LEFT,BOTTOM,RIGHT,TOP ...
//! kerning regular: AV-90 To-120 ...
//! ```
//!
//! A line for a bundled family says how large the font's letters of that script are beside its.
//! A style is `regular`, `bold`, `italic` or `bolditalic`. Its line lists characters in order, from
//! each `U+` on, with the box of the ink where that is known. An accented letter is left out when
//! it is as wide as its base, and a symbol font is listed by its own codes. An empty
//! `kerning regular` line says that the font is never kerned.

use std::collections::{BTreeMap, HashMap};

use kurbo::Rect;

const EM: f32 = 2048.0;

/// Sorted by key.
static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/measures.rs"));

/// What is known of one character.
#[derive(Debug, Clone, Copy)]
pub struct Measure {
    pub advance: f32,
    pub ink: Option<Rect>,
}

/// One family's file.
#[derive(Clone, Copy)]
pub struct Table(&'static str);

/// One style of a family.
pub struct Measures {
    pub italic: bool,
    pub characters: BTreeMap<char, Measure>,
    pub x_height: Option<f32>,
    pub cap_height: Option<f32>,
    /// The advance of every Hangul syllable.
    pub hangul: Option<f32>,
    table: Table,
    /// The pairs whose kerning is known. The stand-in's serves for the others, unless this is empty.
    pub kerning: Option<HashMap<[char; 2], f32>>,
}

/// How a font's ideographs or syllables differ from Noto's, about the middle of their advance.
#[derive(Clone, Copy)]
pub struct Squares {
    pub scale: [f64; 2],
    pub rise: f64,
    /// What is added to the width of a stroke.
    pub thickening: f64,
}

impl Measures {
    pub fn squares(&self) -> Option<Squares> {
        let [across, up, rise, thickening] = self.table.lengths("Noto CJK")?.map(f64::from);
        Some(Squares { scale: [across, up], rise, thickening })
    }

    /// By how much to scale a bundled family that is drawn for a script, across and up.
    pub fn scale_of(&self, family: &str) -> Option<[f32; 2]> {
        self.table.lengths(family)
    }
}

impl Table {
    pub fn of(key: &str) -> Option<Self> {
        Some(Self(FILES[FILES.binary_search_by_key(&key, |file| file.0).ok()?].1))
    }

    fn line(self, label: &str) -> Option<&'static str> {
        self.0.lines().find_map(|line| line.strip_prefix(label)?.strip_prefix(':'))
    }

    pub fn lengths<const N: usize>(self, label: &str) -> Option<[f32; N]> {
        let lengths: Option<Vec<_>> = self.line(label)?.split_whitespace().map(length).collect();
        lengths?.try_into().ok()
    }

    pub fn has_bold(self) -> bool {
        self.line("bold").is_some()
    }

    /// An italic takes the widths that it lacks from the upright style, if that is a slanted copy
    /// as far as one can tell.
    pub fn measures(self, bold: bool, italic: bool) -> Measures {
        let upright = if bold { "bold" } else { "regular" };
        let style = if italic { ["italic", "bolditalic"][usize::from(bold)] } else { upright };
        let mut characters = self.characters(style);
        if italic {
            let upright = self.characters(upright);
            let agrees = |(character, own): (&char, &Measure)| {
                upright.get(character).is_none_or(|it| (it.advance - own.advance).abs() < 0.002)
            };
            if characters.iter().all(agrees) {
                for (character, measure) in upright {
                    characters.entry(character).or_insert(Measure { ink: None, ..measure });
                }
            }
        }
        let stated = self.lengths::<2>("heights");
        let top = |letters: &str| letters.chars().find_map(|it| Some(characters.get(&it)?.ink?.y1));
        let pairs = |style| self.line(&format!("kerning {style}"));
        Measures {
            italic,
            table: self,
            x_height: top("xzvwy").map(|top| top as f32).or(stated.map(|it| it[0])),
            cap_height: top("HETFLIDPRB").map(|top| top as f32).or(stated.map(|it| it[1])),
            hangul: self.lengths("hangul").map(|[advance]| advance),
            kerning: [style, upright, "regular"].into_iter().find_map(pairs).map(kerning),
            characters,
        }
    }

    fn characters(self, style: &str) -> BTreeMap<char, Measure> {
        let (mut characters, mut code) = (BTreeMap::new(), 0);
        for word in self.line(style).unwrap_or_default().split_whitespace() {
            if let Some(digits) = word.strip_prefix("U+") {
                code = u32::from_str_radix(digits, 16).unwrap_or_default();
            } else {
                characters.extend(char::from_u32(code).zip(measure(word)));
                code += 1;
            }
        }
        characters
    }
}

fn length(word: &str) -> Option<f32> {
    Some(f32::from(word.parse::<i16>().ok()?) / EM)
}

fn measure(word: &str) -> Option<Measure> {
    let mut lengths = word.split(',').map_while(length);
    let advance = lengths.next()?;
    let mut side = || lengths.next().map(f64::from);
    let mut ink = || Some(Rect::new(side()?, side()?, side()?, side()?));
    Some(Measure { advance, ink: ink() })
}

fn kerning(line: &str) -> HashMap<[char; 2], f32> {
    let pair = |word: &str| {
        let mut rest = word.chars();
        let pair = [rest.next()?, rest.next()?];
        Some((pair, length(rest.as_str())?))
    };
    line.split_whitespace().filter_map(pair).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_of_every_table_is_read() {
        for &(key, text) in FILES {
            let table = Table::of(key).unwrap();
            for (label, rest) in text.lines().map(|line| line.split_once(':').unwrap()) {
                let words = rest.split_whitespace().filter(|it| !it.starts_with("U+")).count();
                let read = match label {
                    "lines" | "rules" => table.lengths::<3>(label).unwrap().len(),
                    "heights" | "Noto Sans Arabic" | "Noto Sans Thai" => {
                        table.lengths::<2>(label).unwrap().len()
                    }
                    "Noto CJK" => table.lengths::<4>(label).unwrap().len(),
                    "hangul" => table.lengths::<1>(label).unwrap().len(),
                    "regular" | "bold" | "italic" | "bolditalic" => table.characters(label).len(),
                    _ if label.starts_with("kerning ") => kerning(rest).len(),
                    _ => panic!("{key} has a line called {label}"),
                };
                assert_eq!(read, words, "{key}, {label}");
            }
        }
    }
}
