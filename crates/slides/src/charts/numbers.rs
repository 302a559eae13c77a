//! [`Format`]: writes numbers and dates as a spreadsheet's number format says.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use deckle_pptx::chart::Chart;
use deckle_pptx::{Color, Fill, Run, Style};
use ssfmt::ast::{self, NamedColor};
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

/// A spreadsheet's own limit.
const LONGEST_CODE: usize = 255;

pub struct Format {
    /// For whole numbers, and for the rest. Without them, as when the code makes no sense, numbers
    /// are written in full.
    codes: Option<[NumberFormat; 2]>,
    options: FormatOptions,
}

pub fn date_system(chart: &Chart) -> DateSystem {
    if chart.counts_from_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 }
}

/// The library's arithmetic overflows on absurd codes, such as a fraction with twenty digits.
fn guarded<T>(call: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(call)).ok()
}

impl Format {
    pub fn new(code: &str, date_system: DateSystem) -> Self {
        // An empty section hides its numbers, as `0;;` does zeros. The library needs that spelt out.
        let sections = code.split(';').map(|it| if it.is_empty() { r#"" ""# } else { it });
        let spelt = sections.collect::<Vec<_>>().join(";");
        let is_general = code.is_empty() || code.eq_ignore_ascii_case("General");
        // It also loses the number from such as `"$"General`, so that is given digits of its own.
        let parse =
            |digits| guarded(|| NumberFormat::parse(&spelt.replace("General", digits)).ok())?;
        let parsed = || Some([parse("0")?, parse("0.#########")?]);
        Self {
            codes: (!is_general && code.chars().count() <= LONGEST_CODE).then(parsed).flatten(),
            options: FormatOptions { date_system, ..FormatOptions::default() },
        }
    }

    pub fn write(&self, value: f64) -> String {
        let is_whole = (value - value.round()).abs() < 5e-10;
        let code = self.codes.as_ref().map(|codes| &codes[usize::from(!is_whole)]);
        let written = code.and_then(|code| guarded(|| code.format(value, &self.options)));
        written.unwrap_or_else(|| ssfmt::format_default(value, "General").unwrap_or_default())
    }

    /// In the colour that the format gives it, if any. The spaces that line numbers up keep their room.
    pub fn run(&self, value: f64, style: &Rc<Style>) -> Run {
        let recolored = |color| Rc::new(Style { fill: Fill::Solid(color), ..(**style).clone() });
        Run {
            text: self.write(value).replace(' ', "\u{A0}"),
            style: self.color(value).map_or_else(|| Rc::clone(style), recolored),
        }
    }

    fn color(&self, value: f64) -> Option<Color> {
        let [code, _] = self.codes.as_ref()?;
        let sections = code.sections();
        let section = match code.has_condition() {
            true => sections.iter().find(|it| it.condition.is_none_or(|it| it.evaluate(value))),
            false if value < 0.0 => sections.get(1),
            false if value == 0.0 => sections.get(2),
            false => None,
        };
        let ast::Color::Named(name) = section.or(sections.first())?.color? else { return None };
        Some(Color::opaque(match name {
            NamedColor::Black => [0, 0, 0],
            NamedColor::Blue => [0, 0, 255],
            NamedColor::Cyan => [0, 255, 255],
            NamedColor::Green => [0, 255, 0],
            NamedColor::Magenta => [255, 0, 255],
            NamedColor::Red => [255, 0, 0],
            NamedColor::White => [255, 255, 255],
            NamedColor::Yellow => [255, 255, 0],
        }))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn format(code: &str) -> Format {
        Format::new(code, DateSystem::Date1900)
    }

    #[test]
    fn the_formats_that_charts_use_are_written_as_a_spreadsheet_does() {
        let cases = [
            ("General", 0.1 + 0.2, "0.3"),
            ("", 1234.5, "1234.5"),
            ("0%", 0.256, "26%"),
            ("#,##0.00", -1234.5, "-1,234.50"),
            (r##""$"#,##0_);\("$"#,##0\)"##, -1200.0, "($1,200)"),
            (r#"0.0,,"M""#, 2_500_000.0, "2.5M"),
            (r#"_-* #,##0_-;\-* #,##0_-;_-* "-"_-;_-@_-"#, 0.0, "-"),
            ("[$€-407]#,##0", 1500.0, "€1,500"),
            (r#"General"%""#, 12.5, "12.5%"),
            (r#"General\x"#, -2.0, "-2x"),
            (r#""$"General"#, 7.0, "$7"),
            ("0.0E+00", 12_000.0, "1.2E+04"),
            ("0;;", 0.0, ""),
            ("0;;;", -3.0, ""),
            ("0;0", -3.0, "3"),
            (r"[$-409]mmm\-yy;@", 45_292.0, "Jan-24"),
            ("m/d/yyyy", 45_351.0, "2/29/2024"),
            ("h:mm", 0.5, "12:00"),
        ];
        let wrong = cases.iter().map(|case| (case, format(case.0).write(case.1)));
        let wrong: Vec<_> = wrong.filter(|(case, written)| written.trim() != case.2).collect();
        assert!(wrong.is_empty(), "{wrong:?}");
        assert_eq!(Format::new("yyyy", DateSystem::Date1904).write(400.0), "1905");
    }

    #[test]
    fn a_section_may_have_a_colour() {
        let format = format("0;[Red]-0");
        assert_eq!(
            [1.0, -1.0].map(|it| format.color(it)),
            [None, Some(Color::opaque([255, 0, 0]))]
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), cases: 3000, ..Default::default()
        })]

        #[test]
        fn any_code_writes_any_number_briefly(
            code in r#"([0#?.,%;/_*@ Eymdhs+\\"€-]|0{20}|\[Red\]|\[h\]|\[>5\]|AM/PM|General){0,10}"#,
            digits in -10.0..10.0,
            exponent in prop_oneof![-3..8, -99..99],
        ) {
            prop_assert!(format(&code).write(digits * 10_f64.powi(exponent)).len() < 1000);
        }

        #[test]
        fn a_whole_number_reads_back(number in -1_000_000_000..1_000_000_000_i32) {
            for code in ["General", "0", "#,##0"] {
                let written = format(code).write(number.into()).replace(',', "");
                prop_assert_eq!(written.parse(), Ok(number));
            }
        }
    }
}
