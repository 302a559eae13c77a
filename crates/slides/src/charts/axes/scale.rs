//! [`Scale`]: where values lie along an axis, and how PowerPoint chooses its ends and its step.

use deckle_pptx::chart::Bounds;

/// An automatic scale has at most this many steps.
const MOST_STEPS: f64 = 10.0;
/// A step that the author chose is widened if it would give more marks than this.
pub const MOST_MARKS: f64 = 1000.0;
/// Absorbs rounding, in steps.
const SLACK: f64 = 1e-9;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scale {
    /// Less than `max`, and positive if the scale is logarithmic.
    pub min: f64,
    pub max: f64,
    /// What is added, or on a logarithmic scale multiplied by, from one major mark to the next.
    pub step: f64,
    pub is_log: bool,
    pub is_reversed: bool,
}

/// The values that a scale must hold.
#[derive(Debug, Clone, Copy)]
pub struct Need {
    pub least: f64,
    pub greatest: f64,
    /// The room to leave beyond them, as a share of the scale.
    pub headroom: f64,
    /// What the ends stay within, either side of zero.
    pub limit: f64,
}

impl Scale {
    pub fn linear(min: f64, max: f64, step: f64) -> Self {
        Self { min, max, step, is_log: false, is_reversed: false }
    }

    /// The finest scale whose labels have room, as `has_room` judges.
    pub fn automatic(need: Need, bounds: &Bounds, has_room: impl Fn(&Self) -> bool) -> Self {
        match bounds.log_base {
            Some(base) => Self::logarithmic(need, bounds, base, has_room),
            None => Self::evenly_stepped(need, bounds, has_room),
        }
    }

    fn evenly_stepped(need: Need, bounds: &Bounds, has_room: impl Fn(&Self) -> bool) -> Self {
        let (low, high) = ends(need, bounds);
        let with_step = |step: f64| {
            // Steps count from the lower end where the author chose it.
            let min = bounds.min.unwrap_or((low / step + SLACK).floor() * step).min(low);
            let rounded = min + ((high - min) / step - SLACK).ceil().max(1.0) * step;
            Self::linear(min, bounds.max.filter(|max| *max == high).unwrap_or(rounded), step)
        };
        let span = high - low;
        if let Some(step) = bounds.major_step {
            return with_step(step.max(span / MOST_MARKS));
        }
        let decade = 10_f64.powf((span / MOST_STEPS).log10().floor());
        let steps = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0].map(|digit| digit * decade);
        let is_good = |step: &f64| {
            span / step <= MOST_STEPS + SLACK && (*step >= span || has_room(&with_step(*step)))
        };
        with_step(steps.into_iter().find(is_good).unwrap_or(span))
    }

    fn logarithmic(
        need: Need,
        bounds: &Bounds,
        base: f64,
        has_room: impl Fn(&Self) -> bool,
    ) -> Self {
        let positive = |value: &f64| *value > 1e-100;
        let power = |value: f64| Some(value).filter(positive).map_or(0.0, |value| value.log(base));
        let min = bounds.min.filter(positive);
        let min = min.unwrap_or(base.powf((power(need.least) + SLACK).floor().min(0.0)));
        let max = bounds.max.unwrap_or(base.powf((power(need.greatest) - SLACK).ceil()));
        let max = if max > min * (1.0 + SLACK) { max } else { min * base };
        let with_step = |step| Self { min, max, step, is_log: true, is_reversed: false };
        if let Some(step) = bounds.major_step.filter(|step| *step >= 1.5) {
            return with_step(step.max((max / min).powf(1.0 / MOST_MARKS)));
        }
        let mut scale = with_step(base);
        while scale.steps() > 1.0 && !has_room(&scale) {
            scale.step *= base;
        }
        scale
    }

    /// How many steps long it is.
    pub fn steps(&self) -> f64 {
        if self.is_log {
            (self.max / self.min).log(self.step)
        } else {
            (self.max - self.min) / self.step
        }
    }

    /// From 0 at the left or the bottom to 1. A value off the scale is not farther than can be drawn.
    pub fn share(&self, value: f64) -> f64 {
        let share = match self.is_log {
            true => (value.max(f64::MIN_POSITIVE) / self.min).ln() / (self.max / self.min).ln(),
            false => (value - self.min) / (self.max - self.min),
        };
        let share = if share.is_nan() { 0.0 } else { share.clamp(-100.0, 100.0) };
        if self.is_reversed { 1.0 - share } else { share }
    }

    /// The nearest value on it.
    pub fn nearest(&self, value: f64) -> f64 {
        value.max(self.min).min(self.max)
    }

    pub fn holds(&self, value: f64) -> bool {
        (-SLACK..=1.0 + SLACK).contains(&self.share(value))
    }

    pub fn majors(&self) -> Vec<f64> {
        let mark = |index: u32| match self.is_log {
            true => self.min * self.step.powf(index.into()),
            false => self.min + self.step * f64::from(index),
        };
        let marks = (0..=(self.steps() + 1e-6).min(MOST_MARKS + 2.0) as u32).map(mark);
        // Sums of tenths miss zero by a hair, which a label would show.
        marks
            .map(|it| if !self.is_log && it.abs() < self.step * SLACK { 0.0 } else { it })
            .collect()
    }

    pub fn minors(&self, step: Option<f64>) -> Vec<f64> {
        if self.is_log {
            let multiples =
                |major: f64| (1..10).map(move |digit| major * self.step * f64::from(digit) / 10.0);
            let marks = self.majors().into_iter().flat_map(multiples);
            return marks.filter(|value| self.holds(*value)).collect();
        }
        let step = step.unwrap_or(self.step / 5.0).max((self.max - self.min) / MOST_MARKS);
        Self { step, ..*self }.majors()
    }
}

/// What a linear scale must reach before its ends are rounded. It starts at zero unless the values
/// all lie within a sixth of the one farthest from it.
fn ends(need: Need, bounds: &Bounds) -> (f64, f64) {
    let Need { least, greatest, headroom, limit } = need;
    let spread = greatest - least;
    let is_bunched = spread > 0.0 && spread < least.abs().max(greatest.abs()) / 6.0;
    let (from, to) = match is_bunched {
        true if least > 0.0 => (least - spread / 2.0, greatest),
        true => (least, greatest + spread / 2.0),
        false => (least.min(0.0), greatest.max(0.0)),
    };
    let room = (bounds.max.unwrap_or(to) - bounds.min.unwrap_or(from)).max(0.0) * headroom;
    let low = bounds.min.unwrap_or(if least < 0.0 { (from - room).max(-limit) } else { from });
    let high = bounds.max.unwrap_or(if greatest > 0.0 { (to + room).min(limit) } else { to });
    let width = low.abs().max(high.abs());
    match (bounds.min, bounds.max) {
        _ if high - low > (width * 1e-12).max(1e-100) => (low, high),
        (None, Some(_)) => (high - width.max(1.0), high),
        _ => (low, low + width.max(1.0)),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn need(least: f64, greatest: f64) -> Need {
        Need { least, greatest, headroom: 0.05, limit: f64::INFINITY }
    }

    fn chosen(least: f64, greatest: f64, bounds: Bounds) -> [f64; 3] {
        let scale = Scale::automatic(need(least, greatest), &bounds, |_| true);
        [scale.min, scale.max, scale.step].map(|value| (value * 1e9).round() / 1e9)
    }

    #[test]
    fn an_automatic_scale_leaves_a_twentieth_above_its_values() {
        let automatic = |least, greatest| chosen(least, greatest, Bounds::default());
        assert_eq!(automatic(1.8, 5.0), [0.0, 6.0, 1.0]);
        assert_eq!(automatic(10.0, 95.0), [0.0, 100.0, 10.0]);
        assert_eq!(automatic(10.0, 96.0), [0.0, 120.0, 20.0]);
        assert_eq!(automatic(-30.0, 45.0), [-40.0, 50.0, 10.0]);
        assert_eq!(automatic(-45.0, -3.0), [-50.0, 0.0, 5.0]);
        assert_eq!(automatic(0.0, 0.0), [0.0, 1.0, 0.1]);
        assert_eq!(automatic(1.0, 1.0), [0.0, 1.2, 0.2]);
    }

    #[test]
    fn values_that_lie_close_together_leave_zero_out() {
        assert_eq!(chosen(192.0, 203.0, Bounds::default()), [186.0, 204.0, 2.0]);
        assert_eq!(chosen(192.9, 203.4, Bounds::default()), [186.0, 206.0, 2.0]);
    }

    #[test]
    fn what_the_author_chose_is_kept() {
        let bounds = Bounds { min: Some(5.0), major_step: Some(20.0), ..Bounds::default() };
        assert_eq!(chosen(10.0, 50.0, bounds), [5.0, 65.0, 20.0]);
        assert_eq!(
            chosen(1.0, 50.0, Bounds { max: Some(7.0), ..Bounds::default() }),
            [0.0, 7.0, 1.0]
        );
    }

    #[test]
    fn a_logarithmic_scale_runs_between_powers() {
        let bounds = Bounds { log_base: Some(10.0), ..Bounds::default() };
        assert_eq!(chosen(0.05, 700.0, bounds), [0.01, 1000.0, 10.0]);
        let scale = Scale::automatic(need(3.0, 100.0), &bounds, |_| true);
        assert!((scale.share(10.0) - 0.5).abs() < 1e-12);
    }

    #[test]
    fn a_short_axis_has_fewer_steps() {
        let scale = Scale::automatic(need(0.0, 90.0), &Bounds::default(), |it| it.steps() <= 3.0);
        assert_eq!(scale.majors(), [0.0, 50.0, 100.0]);
    }

    fn number() -> impl Strategy<Value = f64> {
        (-10..10, prop_oneof![-3..4, -300..99])
            .prop_map(|(digit, power)| f64::from(digit) * 10_f64.powi(power))
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), cases: 3000, ..Default::default()
        })]

        #[test]
        fn an_automatic_scale_holds_its_values_in_a_few_steps(a in number(), b in number()) {
            let scale = Scale::automatic(need(a.min(b), a.max(b)), &Bounds::default(), |_| true);
            prop_assert!(scale.holds(a) && scale.holds(b), "{scale:?}");
            prop_assert!((2..=13).contains(&scale.majors().len()), "{scale:?}");
        }

        #[test]
        fn any_bounds_give_a_scale_that_can_be_drawn(
            values in [number(), number()],
            [min, max, step] in prop::array::uniform3(prop::option::of(number())),
            log_base in prop::option::of(2.0..1000.0),
            has_room: bool,
        ) {
            let step = step.filter(|step| *step > 0.0);
            let bounds = Bounds { min, max, major_step: step, minor_step: step, log_base };
            let need = need(values[0].min(values[1]), values[0].max(values[1]));
            let scale = Scale::automatic(need, &bounds, |_| has_room);
            prop_assert!(scale.min < scale.max && scale.max.is_finite(), "{scale:?}");
            prop_assert!(values.iter().all(|value| scale.share(*value).is_finite()));
            prop_assert!(scale.majors().len() + scale.minors(step).len() < 12_000);
        }
    }
}
