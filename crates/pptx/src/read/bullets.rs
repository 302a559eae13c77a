//! Reads a paragraph's bullet, and counts numbered paragraphs.

use std::rc::Rc;

use super::text::Layers;
use super::{Reader, Units};
use crate::{Bullet, Capitals, Fill, Run, Style};

/// For each level of the outline, the list that is being counted.
#[derive(Default)]
pub struct Numbering([Option<Counter>; 9]);

struct Counter {
    scheme: String,
    start: u32,
    count: u32,
}

impl Numbering {
    /// Counts a paragraph. Returns its number if it is in a `list`, given by its scheme and start.
    fn advance(&mut self, level: usize, list: Option<(&str, u32)>) -> Option<u32> {
        self.0[level + 1..].fill_with(|| None);
        let previous = self.0[level].take();
        let (scheme, start) = list?;
        let same_list = previous.filter(|it| it.scheme == scheme && it.start == start);
        let count = same_list.map_or(0, |counter| counter.count + 1);
        self.0[level] = Some(Counter { scheme: scheme.to_owned(), start, count });
        Some(start + count)
    }
}

impl Reader<'_> {
    /// A bullet looks like the paragraph's `first` run. An empty paragraph has none, and is not
    /// counted.
    pub fn bullet(
        &self,
        layers: &Layers,
        level: usize,
        first: Option<&Run>,
        numbering: &mut Numbering,
    ) -> Option<Bullet> {
        let text_style = &first?.style;
        let kind = layers.child(&["buNone", "buChar", "buAutoNum", "buBlip"]);
        let start = kind.parse::<u16>("startAt").unwrap_or(1).into();
        let scheme = kind.get("type").unwrap_or("arabicPeriod");
        let number =
            numbering.advance(level, (kind.name() == "buAutoNum").then_some((scheme, start)));

        let sizing = layers.child(&["buSzTx", "buSzPct", "buSzPts"]);
        let size = match sizing.name() {
            "buSzPct" => sizing.fraction("val").map(|share| share * text_style.size),
            _ => sizing.text_length("val"),
        };
        let size = size.unwrap_or(text_style.size).clamp(1.0, 4000.0);
        let text = match (kind.name(), number) {
            (_, Some(number)) => label(scheme, number),
            ("buChar", _) => kind.get("char")?.chars().take(1).collect(),
            ("buBlip", _) => {
                return Some(Bullet::Picture {
                    picture: self.picture(kind.child("blip"), None)?,
                    size,
                });
            }
            _ => return None,
        };
        let mut style = Style {
            size,
            bold: text_style.bold && number.is_some(),
            italic: text_style.italic && number.is_some(),
            underline: None,
            strikes: 0,
            capitals: Capitals::AsTyped,
            letter_spacing: 0.0,
            rise: 0.0,
            highlight: None,
            link: None,
            ..Style::clone(text_style)
        };
        if let Some(color) = self.color_in(layers.child(&["buClrTx", "buClr"]), None) {
            style.fill = Fill::Solid(color);
        }
        // Numbers keep the text's font, whatever bullet font is left over from the layout.
        let typeface = self.typeface(layers.child(&["buFontTx", "buFont"]), "");
        if let Some(typeface) = typeface.filter(|_| number.is_none()) {
            style.symbol = None;
            style.east_asian = typeface.clone();
            style.complex = typeface.clone();
            style.latin = typeface;
        }
        Some(Bullet::Text(Run { text, style: Rc::new(style) }))
    }
}

/// A number in a scheme such as `romanLcParenR`.
fn label(scheme: &str, number: u32) -> String {
    let is = |start| scheme.starts_with(start);
    let body = match () {
        _ if is("alphaLc") => letters(number, "abcdefghijklmnopqrstuvwxyz"),
        _ if is("alphaUc") => letters(number, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
        _ if is("romanLc") => roman(number).to_lowercase(),
        _ if is("romanUc") => roman(number),
        _ if is("circleNumWdBlack") => letters(number, "❶❷❸❹❺❻❼❽❾❿⓫⓬⓭⓮⓯⓰⓱⓲⓳⓴"),
        _ if is("circleNum") => letters(number, "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"),
        _ if is("arabicDb") => digits(number, '０'),
        _ if is("arabic1") => letters(number, "أبتثجحخدذرزسشصضطظعغفقكلمنهوي"),
        _ if is("arabic2") => letters(number, "أبجدهوزحطيكلمنسعفصقرشتثخذضظغ"),
        _ if is("hebrew") => letters(number, "אבגדהוזחטיכלמנסעפצקרשת"),
        _ if is("thaiAlpha") => letters(number, "กขคงจฉชซฌญฎฏฐฑฒณดตถทธนบปผฝพฟภมยรลวศษสหฬอฮ"),
        _ if is("thaiNum") => digits(number, '๐'),
        _ if is("hindiAlpha1") => letters(number, "कखगघङचछजझञटठडढणतथदधनपफबभमयरलवशषसह"),
        _ if is("hindiAlpha") => letters(number, "अआइईउऊऋऌऍऎएऐऑऒओऔ"),
        _ if is("hindiNum") => digits(number, '०'),
        _ if is("ea1") => han(number),
        _ => number.to_string(),
    };
    let endings = [
        ("ParenBoth", "(", ")"),
        ("ParenR", "", ")"),
        ("DbPeriod", "", "．"),
        ("Period", "", "."),
        ("Minus", "", "-"),
    ];
    let ending = endings.into_iter().find(|(name, ..)| scheme.ends_with(name));
    let (_, before, after) = ending.unwrap_or_default();
    format!("{before}{body}{after}")
}

/// After the last letter come the letters doubled, then tripled.
fn letters(number: u32, alphabet: &str) -> String {
    let (index, count) = (number.saturating_sub(1) as usize, alphabet.chars().count());
    alphabet.chars().skip(index % count).take(1).collect::<String>().repeat(index / count + 1)
}

fn digits(number: u32, zero: char) -> String {
    let shifted = |digit: char| char::from_u32(u32::from(zero) + digit.to_digit(10)?);
    number.to_string().chars().filter_map(shifted).collect()
}

fn roman(mut number: u32) -> String {
    let values = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
    let mut text = String::new();
    for (value, numeral) in values.into_iter().zip("M CM D CD C XC L XL X IX V IV I".split(' ')) {
        text += &numeral.repeat((number / value) as usize);
        number %= value;
    }
    text
}

fn han(number: u32) -> String {
    let digit = |value| letters(value, "一二三四五六七八九");
    match (number / 10, number % 10) {
        (0, 1..) => digit(number),
        (tens @ 1..10, ones) => {
            let tens = if tens > 1 { digit(tens) } else { String::new() };
            format!("{tens}十{}", if ones > 0 { digit(ones) } else { String::new() })
        }
        _ => number.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_in_their_scheme() {
        let expected = [
            ("arabicPeriod", 12, "12."),
            ("arabicPlain", 3, "3"),
            ("alphaLcParenR", 28, "bb)"),
            ("alphaUcParenBoth", 2, "(B)"),
            ("romanLcPeriod", 14, "xiv."),
            ("circleNumDbPlain", 3, "③"),
            ("arabicDbPeriod", 10, "１０．"),
            ("ea1ChsPlain", 21, "二十一"),
            ("hebrew2Minus", 2, "ב-"),
        ];
        for (scheme, number, text) in expected {
            assert_eq!(label(scheme, number), text);
        }
    }

    #[test]
    fn a_list_goes_on_after_a_deeper_one_and_restarts_after_a_plain_paragraph() {
        let mut numbering = Numbering::default();
        let list = Some(("arabicPeriod", 1));
        let paragraphs =
            [(0, list), (1, list), (1, list), (0, list), (1, list), (0, None), (0, list)];
        let numbers = paragraphs.map(|(level, list)| numbering.advance(level, list).unwrap_or(0));
        assert_eq!(numbers, [1, 1, 2, 2, 1, 0, 1]);
    }
}
