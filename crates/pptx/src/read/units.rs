//! [`Units`]: attributes as the model's numbers, in Transitional or in Strict spelling.

use deckle_package::Node;
use kurbo::{Insets, Vec2};

use crate::{EMU_PER_POINT, UNITS_PER_DEGREE};

pub trait Units: Copy {
    /// In points, from EMUs or from a measure such as `2.5cm`.
    fn length(self, name: &str) -> Option<f64>;
    /// In points, from the hundredths of a point that text is measured in.
    fn text_length(self, name: &str) -> Option<f64>;
    /// From `50000` or `50%`.
    fn fraction(self, name: &str) -> Option<f64>;
    fn angle(self, name: &str) -> Option<f64>;
    /// The fractions `l`, `t`, `r` and `b`.
    fn sides(self) -> Insets;
    /// A corner, the middle of a side or the centre, in fractions of a box.
    fn anchor(self, name: &str) -> Option<Vec2>;
}

/// Refuses NaN and absurdly large values, so that arithmetic on the result stays finite.
pub fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|value: &f64| value.abs() < 1e14)
}

fn measure(text: &str, units_per_point: f64) -> Option<f64> {
    const POINTS: [(&str, f64); 6] = [
        ("pt", 1.0),
        ("in", 72.0),
        ("cm", 72.0 / 2.54),
        ("mm", 7.2 / 2.54),
        ("pc", 12.0),
        ("pi", 12.0),
    ];
    let with_unit = |(unit, points): &(&str, f64)| Some(number(text.strip_suffix(unit)?)? * points);
    number(text).map(|units| units / units_per_point).or_else(|| POINTS.iter().find_map(with_unit))
}

/// A length in a VML style, such as `12pt`.
pub fn css_length(text: &str) -> Option<f64> {
    const PIXELS_PER_POINT: f64 = 96.0 / 72.0;
    measure(text.trim_end_matches("px"), PIXELS_PER_POINT)
}

impl Units for Node<'_> {
    fn length(self, name: &str) -> Option<f64> {
        measure(self.get(name)?, EMU_PER_POINT)
    }

    fn text_length(self, name: &str) -> Option<f64> {
        measure(self.get(name)?, 100.0)
    }

    fn fraction(self, name: &str) -> Option<f64> {
        let text = self.get(name)?;
        match text.strip_suffix('%') {
            Some(percent) => Some(number(percent)? / 100.0),
            None => Some(number(text)? / 100_000.0),
        }
    }

    fn angle(self, name: &str) -> Option<f64> {
        Some((number(self.get(name)?)? / UNITS_PER_DEGREE).to_radians())
    }

    fn sides(self) -> Insets {
        let side = |name| self.fraction(name).unwrap_or(0.0);
        Insets::new(side("l"), side("t"), side("r"), side("b"))
    }

    fn anchor(self, name: &str) -> Option<Vec2> {
        let (x, y) = match self.get(name)? {
            "tl" => (0.0, 0.0),
            "t" => (0.5, 0.0),
            "tr" => (1.0, 0.0),
            "l" => (0.0, 0.5),
            "r" => (1.0, 0.5),
            "bl" => (0.0, 1.0),
            "b" => (0.5, 1.0),
            "br" => (1.0, 1.0),
            _ => (0.5, 0.5),
        };
        Some(Vec2::new(x, y))
    }
}

#[cfg(test)]
mod tests {
    use deckle_package::Part;

    use super::*;

    #[test]
    fn strict_and_transitional_spellings_agree() {
        let part = Part::parse(br#"<a emu="914400" in="1in" f="25000" p="25%" bad="NaN"/>"#);
        let part = part.unwrap();
        let node = part.root();
        assert_eq!([node.length("emu"), node.length("in")], [Some(72.0); 2]);
        assert_eq!([node.fraction("f"), node.fraction("p")], [Some(0.25); 2]);
        assert_eq!(node.length("bad"), None);
    }
}
