//! [`Calendar`]: counts dates in days, months or years, so that each takes a slot on an axis.

use deckle_pptx::chart::Period;
use ssfmt::DateSystem;
use ssfmt::date_serial::{date_to_serial, serial_to_date};

/// The last day of the year 9999.
const LAST_DAY: f64 = 2_958_465.0;

#[derive(Clone, Copy)]
pub struct Calendar {
    pub base: Period,
    pub system: DateSystem,
}

impl Calendar {
    /// Without a `base`, it is the longest period that no two of the dates share.
    pub fn new(base: Option<Period>, dates: &[Option<f64>], system: DateSystem) -> Self {
        let mut sorted: Vec<_> = dates.iter().flatten().copied().collect();
        sorted.sort_by(f64::total_cmp);
        let gaps = sorted.windows(2).map(|pair| pair[1] - pair[0]).filter(|gap| *gap > 0.0);
        let base = base.unwrap_or(match gaps.reduce(f64::min) {
            Some(365.0..) => Period::Year,
            Some(28.0..) => Period::Month,
            _ => Period::Day,
        });
        Self { base, system }
    }

    pub fn slot(self, date: f64) -> f64 {
        let date = date.clamp(0.0, LAST_DAY).floor();
        let (year, month, _) = serial_to_date(date.max(1.0), self.system).unwrap_or((1900, 1, 1));
        match self.base {
            Period::Day => date,
            Period::Month => f64::from(year) * 12.0 + f64::from(month - 1),
            Period::Year => f64::from(year),
        }
    }

    /// The first day of a slot.
    pub fn date(self, slot: f64) -> f64 {
        let first =
            |year: f64, month: f64| date_to_serial(year as i32, month as u32 + 1, 1, self.system);
        match self.base {
            Period::Day => slot,
            Period::Month => first((slot / 12.0).floor(), slot.rem_euclid(12.0)),
            Period::Year => first(slot, 0.0),
        }
    }

    /// About how many slots a period has.
    pub fn slots_in(self, period: Period) -> f64 {
        let days = |period| match period {
            Period::Day => 1.0,
            Period::Month => 365.0 / 12.0,
            Period::Year => 365.0,
        };
        days(period.max(self.base)) / days(self.base)
    }

    /// The shortest usual step that takes at least so many slots.
    pub fn step(self, slots: f64) -> (f64, Period) {
        use Period::*;
        let usual = [(1.0, Day), (2.0, Day), (7.0, Day), (14.0, Day)];
        let months = [1.0, 2.0, 3.0, 4.0, 6.0].map(|count| (count, Month));
        let mut steps = usual.into_iter().chain(months).filter(|(_, period)| *period >= self.base);
        let years = ((slots / self.slots_in(Year)).ceil().max(1.0), Year);
        steps.find(|(count, period)| count * self.slots_in(*period) >= slots).unwrap_or(years)
    }

    /// The slots from `first` to `last` that are a whole number of steps after the first.
    pub fn marks(self, first: f64, last: f64, (count, period): (f64, Period)) -> Vec<f64> {
        let stepped = Self { base: period.max(self.base), ..self };
        let start = stepped.slot(self.date(first));
        let days_in = self.date(first) - stepped.date(start);
        let end = stepped.slot(self.date(last));
        let steps = (0..).map(|index| start + f64::from(index) * count.max(1.0).round());
        let slots = steps
            .take_while(|step| *step <= end)
            .map(|step| self.slot(stepped.date(step) + days_in));
        slots.filter(|slot| *slot <= last).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SYSTEM: DateSystem = DateSystem::Date1900;

    fn day(year: i32, month: u32, day: u32) -> f64 {
        date_to_serial(year, month, day, SYSTEM)
    }

    #[test]
    fn months_of_any_length_take_one_slot() {
        let dates = [day(2023, 12, 31), day(2024, 1, 31), day(2024, 2, 29)];
        let calendar = Calendar::new(None, &dates.map(Some), SYSTEM);
        let slots = dates.map(|date| calendar.slot(date) - calendar.slot(dates[0]));
        assert_eq!(slots, [0.0, 1.0, 2.0]);
        assert_eq!(calendar.date(calendar.slot(dates[2])), day(2024, 2, 1));
    }

    #[test]
    fn monthly_marks_among_days_keep_their_day_of_the_month() {
        let calendar = Calendar { base: Period::Day, system: SYSTEM };
        let marks = calendar.marks(day(2024, 1, 15), day(2024, 4, 1), calendar.step(20.0));
        assert_eq!(marks, [1, 2, 3].map(|month| day(2024, month, 15)));
    }
}
