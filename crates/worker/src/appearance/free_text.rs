//! Text boxes, set in Helvetica, which is the one font that an added appearance can rely on.

use hayro_syntax::object::{self, Dict, Rect};

use super::{Border, Drawing, fill_colour, numbers, operands};

const PADDING: f64 = 2.0;
const LINE_HEIGHT: f64 = 1.15;
/// The characters at codes 0x80 to 0x9F of Helvetica's encoding, which is otherwise Latin-1.
const WINDOWS_EXTRAS: &str = "€\0‚ƒ„…†‡ˆ‰Š‹Œ\0Ž\0\0‘’“”•–—˜™š›œ\0žŸ";

/// `None` if the text has characters that Helvetica lacks.
pub fn draw(entry: &Dict, text: &str) -> Option<Drawing> {
    let bounds: Rect = entry.get("Rect")?;
    let (width, height) = (bounds.x1 - bounds.x0, bounds.y1 - bounds.y0);
    let style = entry.get::<object::String>("DA");
    let style = style.map(|it| String::from_utf8_lossy(it.as_bytes()).into_owned());
    let (size, ink) = size_and_colour(&style.unwrap_or_default());

    let mut content = String::new();
    let frame = |inset: f64| {
        let (x, y) = (bounds.x0 + inset, bounds.y0 + inset);
        operands(&[x, y, width - 2.0 * inset, height - 2.0 * inset])
    };
    if let Some(background) = numbers(entry, "C").and_then(|colour| fill_colour(&colour)) {
        content += &format!("{background}{}re f ", frame(0.0));
    }
    let border = Border::of(entry);
    if border.width > 0.0 {
        let (colour, frame) = (ink.to_uppercase(), frame(border.width / 2.0));
        content += &format!("{colour}{}{frame}re S ", border.operators());
    }

    let inset = border.width + PADDING;
    let room = width - 2.0 * inset;
    // 0 is left, 1 centred and 2 right.
    let alignment = entry.get::<f64>("Q").unwrap_or(0.0).clamp(0.0, 2.0) / 2.0;
    let mut baseline = bounds.y1 - inset - 0.8 * size;
    for line in wrap(text, room / size) {
        let x = bounds.x0 + inset + alignment * (room - size * ems(&line));
        let (at, codes) = (operands(&[x, baseline]), encode(&line)?);
        content += &format!("BT {ink}/Helvetica {size:.3} Tf {at}Td <{codes}> Tj ET ");
        baseline -= LINE_HEIGHT * size;
    }
    Some(Drawing { bounds, content })
}

/// Reads a default appearance such as `/Helv 12 Tf 1 0 0 rg`.
fn size_and_colour(style: &str) -> (f64, String) {
    let (mut size, mut colour) = (12.0, None);
    let mut stack: Vec<f64> = Vec::new();
    for word in style.split_whitespace() {
        if let Ok(number) = word.parse() {
            stack.push(number);
            continue;
        }
        match word {
            "Tf" => size = stack.pop().filter(|size| *size > 0.0).unwrap_or(size),
            "g" | "rg" | "k" => colour = fill_colour(&stack),
            _ => {}
        }
        stack.clear();
    }
    (size, colour.unwrap_or("0 g ".into()))
}

/// Breaks `text` into lines of at most `room` ems.
fn wrap(text: &str, room: f64) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.replace("\r\n", "\n").split(['\n', '\r']) {
        let mut line = String::new();
        for word in paragraph.split_inclusive([' ', '\t']) {
            if !line.is_empty() && ems(&line) + ems(word.trim_end()) > room {
                lines.push(std::mem::take(&mut line));
            }
            line += word;
        }
        lines.push(line);
    }
    lines
}

/// About how wide `text` is in Helvetica, whose letters come in a few widths.
fn ems(text: &str) -> f64 {
    let width = |character| match character {
        'i' | 'j' | 'l' | '\'' => 0.222,
        ' ' | '!' | ',' | '.' | '/' | ':' | ';' | 'I' | 'f' | 't' => 0.278,
        '(' | ')' | '-' | 'r' => 0.333,
        'c' | 'k' | 's' | 'v' | 'x' | 'y' | 'z' | 'J' => 0.5,
        'm' | 'M' | 'W' | '%' | '@' => 0.87,
        'w' | 'A'..='Z' => 0.7,
        _ => 0.556,
    };
    text.chars().map(width).sum()
}

/// The text as a hexadecimal string in Helvetica's encoding.
fn encode(text: &str) -> Option<String> {
    let code = |character: char| match character {
        '\0'..' ' => Some(b' '.into()),
        ' '..='~' | '\u{A0}'..='ÿ' => Some(character as usize),
        _ => WINDOWS_EXTRAS.chars().position(|extra| extra == character).map(|index| 0x80 + index),
    };
    text.chars().map(|character| Some(format!("{:02X}", code(character)?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_and_at_returns() {
        assert_eq!(wrap("one two three\r\nfour", 4.0), ["one two ", "three", "four"]);
    }

    #[test]
    fn western_text_is_encoded_and_other_scripts_are_not() {
        assert_eq!(encode("é) €Ÿ").unwrap(), "E92920809F");
        assert_eq!(encode("메모"), None);
    }

    #[test]
    fn the_default_appearance_gives_size_and_colour() {
        assert_eq!(size_and_colour("1 0 0 rg /Helv 9 Tf"), (9.0, "1.000 0.000 0.000 rg ".into()));
        assert_eq!(size_and_colour("/Helv 0 Tf"), (12.0, "0 g ".into()));
    }
}
