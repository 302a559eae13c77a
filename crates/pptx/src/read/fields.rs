//! Fills in fields: the slide's number, and the date and time in the language of their run.

use deckle_package::Node;
use icu_calendar::Date;
use icu_datetime::input::Time;
use icu_datetime::options::{TimePrecision, YearStyle};
use icu_datetime::{FixedCalendarDateTimeFormatter, NoCalendarFormatter, fieldsets};
use icu_locale_core::Locale;
use jiff::civil::DateTime;

use super::Reader;

impl Reader<'_> {
    /// `None` if `run` is not a field that changes, in which case its saved text is used.
    pub fn field(&self, run: Node, language: Option<&str>) -> Option<String> {
        let kind = run.get("type").filter(|_| run.name() == "fld")?;
        self.findings.depends_on_slide.set(true);
        if kind == "slidenum" {
            return Some(self.presentation.printed_number(self.position).to_string());
        }
        let format = match kind.strip_prefix("datetime")? {
            "" | "FigureOut" => 1,
            number => number.parse().ok()?,
        };
        format_date_time(format, language.unwrap_or("en-US"), jiff::ZonedDateTime::now().datetime())
    }
}

/// `format` is the place in PowerPoint's list of date and time formats, from 1.
fn format_date_time(format: u8, language: &str, now: DateTime) -> Option<String> {
    let locale: Locale = language.parse().ok()?;
    let today =
        Date::try_new_gregorian(now.year().into(), now.month() as u8, now.day() as u8).ok()?;
    macro_rules! date {
        ($fields:expr) => {
            FixedCalendarDateTimeFormatter::try_new((&locale).into(), $fields)
                .ok()?
                .format(&today)
                .to_string()
        };
    }
    let time = |precision| {
        let fields = fieldsets::T::short().with_time_precision(precision);
        let time =
            Time::try_new(now.hour() as u8, now.minute() as u8, now.second() as u8, 0).ok()?;
        Some(NoCalendarFormatter::try_new((&locale).into(), fields).ok()?.format(&time).to_string())
    };
    let short_date = date!(fieldsets::YMD::short().with_year_style(YearStyle::Full));
    // In English the list has forms that put the day first, which are not the language's own.
    let is_english = locale.id.language.as_str() == "en";
    let fixed = |pattern| now.strftime(pattern).to_string();
    Some(match format {
        1 => short_date,
        2 => date!(fieldsets::YMDE::long()),
        3 if is_english => fixed("%-d %B %Y"),
        5 if is_english => fixed("%-d-%b-%y"),
        6 if is_english => fixed("%B %y"),
        7 if is_english => fixed("%b-%y"),
        3 | 4 => date!(fieldsets::YMD::long()),
        5 => date!(fieldsets::YMD::medium()),
        6 => date!(fieldsets::YM::long()),
        7 => date!(fieldsets::YM::medium()),
        8 => format!("{short_date} {}", time(TimePrecision::Minute)?),
        9 => format!("{short_date} {}", time(TimePrecision::Second)?),
        10 => fixed("%H:%M"),
        11 => fixed("%H:%M:%S"),
        12 => time(TimePrecision::Minute)?,
        13 => time(TimePrecision::Second)?,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_written_as_its_language_writes_it() {
        let now = jiff::civil::date(2031, 3, 4).at(15, 6, 7, 0);
        let expected = [
            (1, "en-US", "3/4/2031"),
            (1, "en-GB", "04/03/2031"),
            (1, "de-DE", "04.03.2031"),
            (1, "ja-JP", "2031/03/04"),
            (2, "en-US", "Tuesday, March 4, 2031"),
            (3, "en-US", "4 March 2031"),
            (4, "ko-KR", "2031년 3월 4일"),
            (10, "fr-FR", "15:06"),
        ];
        for (format, language, text) in expected {
            assert_eq!(format_date_time(format, language, now).unwrap(), text);
        }
    }
}
