//! The [`Timeline`]: memory by role over time, with marks for the manager's events.
//!
//! It is bounded. As it fills, the past loses detail but keeps its peaks and troughs.

use std::collections::VecDeque;

use deckle_memory::{Process, Role};
use serde::Serialize;
use ts_rs::TS;

use super::Mark;

const MOST_SAMPLES: usize = 2048;
const MOST_MARKS: usize = 1024;
/// How finely a [`Timeline::window`] is cut: about one interval for every two pixels of the chart.
const INTERVALS: f64 = 150.0;
/// Marks of one kind that are closer than this would be drawn on top of each other.
const INTERVALS_PER_MARK: i64 = 5;

/// The footprints at one moment, in bytes. They hold until the next sample.
#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Sample {
    /// Seconds since the monitor started.
    pub at: f64,
    pub app: u64,
    pub web_view: u64,
    pub workers: Vec<u64>,
    pub office: u64,
}

impl Sample {
    pub fn of(at: f64, processes: &[Process]) -> Self {
        let each = |role| processes.iter().filter(move |it| it.role == role).map(|it| it.footprint);
        Self {
            at,
            app: each(Role::App).sum(),
            web_view: each(Role::WebView).sum(),
            workers: each(Role::Worker).collect(),
            office: each(Role::Office).sum(),
        }
    }

    pub fn total(&self) -> u64 {
        self.app + self.web_view + self.workers.iter().sum::<u64>() + self.office
    }
}

/// Samples and marks, each in order of time.
#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct Timeline {
    pub samples: Vec<Sample>,
    #[ts(as = "Vec<Mark>")]
    pub marks: VecDeque<Mark>,
}

impl Timeline {
    /// A sample may arrive late: a teardown reports what it measured only when it is over.
    pub fn record(&mut self, sample: Sample) {
        if self.samples.len() >= MOST_SAMPLES {
            let older =
                self.samples[..MOST_SAMPLES / 2].chunks(8).flat_map(thinned).collect::<Vec<_>>();
            self.samples.splice(..MOST_SAMPLES / 2, older);
        }
        let place = self.samples.partition_point(|it| it.at <= sample.at);
        self.samples.insert(place, sample);
    }

    pub fn mark(&mut self, mark: Mark) {
        if self.marks.len() >= MOST_MARKS {
            self.marks.pop_front();
        }
        self.marks.insert(self.marks.partition_point(|it| it.at <= mark.at), mark);
    }

    /// The latest mark of a lease: while it is held, that of its acquire.
    pub fn mark_of(&mut self, lease: u32) -> Option<&mut Mark> {
        self.marks.iter_mut().rfind(|mark| mark.lease.is_some_and(|it| it.id == lease))
    }

    /// The sample in force at a moment.
    pub fn at(&self, at: f64) -> Option<&Sample> {
        self.samples[..self.samples.partition_point(|it| it.at <= at)].last()
    }

    /// The sample with the highest total ever recorded.
    pub fn peak(&self) -> Option<&Sample> {
        self.samples.iter().max_by_key(|sample| sample.total())
    }

    /// The part between two moments, with no more detail than a chart can show.
    pub fn window(&self, from: f64, to: f64) -> Self {
        // Intervals are fixed in time, so that a moving window keeps choosing the same samples.
        let interval = |at: f64| (at * INTERVALS / (to - from)) as i64;
        let edge = |at| self.at(at).map(|sample| Sample { at, ..sample.clone() });

        let first = self.samples.partition_point(|it| it.at <= from);
        let end = self.samples.partition_point(|it| it.at < to).max(first);
        let inside = self.samples[first..end].chunk_by(|a, b| interval(a.at) == interval(b.at));
        let samples = edge(from).into_iter().chain(inside.flat_map(thinned)).chain(edge(to));

        let mut seen = std::collections::BTreeSet::new();
        let marks = self.marks.iter().filter(|mark| (from..=to).contains(&mark.at));
        let marks =
            marks.filter(|mark| seen.insert((interval(mark.at) / INTERVALS_PER_MARK, mark.kind)));
        Self { samples: samples.collect(), marks: marks.cloned().collect() }
    }
}

/// Thins a run of samples to its lowest, its highest and its last.
fn thinned(run: &[Sample]) -> impl Iterator<Item = Sample> {
    let total = |&index: &usize| run[index].total();
    let all = 0..run.len();
    let kept = [all.clone().min_by_key(total), all.clone().max_by_key(total), all.clone().last()];
    all.filter(move |&index| kept.contains(&Some(index))).map(|index| run[index].clone())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::MarkKind;
    use super::*;

    fn sample(at: f64, app: u64) -> Sample {
        Sample { at, app, ..Sample::default() }
    }

    #[test]
    fn a_window_with_no_sample_in_it_shows_the_one_in_force() {
        let mut timeline = Timeline::default();
        timeline.record(sample(30.0, 9));
        timeline.record(sample(1.0, 7));
        assert_eq!(timeline.window(10.0, 20.0).samples, [sample(10.0, 7), sample(20.0, 7)]);
    }

    #[test]
    fn marks_are_bounded_and_each_kind_survives_a_wide_window() {
        let mut timeline = Timeline::default();
        for step in 0..5000 {
            let kind = [MarkKind::Acquire, MarkKind::Release][step % 2];
            timeline.mark(Mark::new(step as f64 / 1000.0, kind));
        }
        assert_eq!(timeline.marks.len(), MOST_MARKS);
        let kinds: Vec<_> = timeline.window(0.0, 3600.0).marks.iter().map(|it| it.kind).collect();
        assert_eq!(kinds, [MarkKind::Acquire, MarkKind::Release]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 16, ..crate::seeded() })]

        #[test]
        fn thinning_keeps_the_peak_the_order_and_the_bound(
            totals in prop::collection::vec(0..1_000_000u64, 1..10_000),
        ) {
            let mut timeline = Timeline::default();
            for (second, &total) in totals.iter().enumerate() {
                timeline.record(sample(second as f64, total));
            }
            let window = timeline.window(-1.0, totals.len() as f64);
            prop_assert!(timeline.samples.len() <= MOST_SAMPLES);
            prop_assert!(window.samples.len() <= 3 * INTERVALS as usize + 5);
            for view in [timeline, window] {
                prop_assert_eq!(view.peak().map(Sample::total), totals.iter().copied().max());
                prop_assert_eq!(view.samples.last().map(Sample::total), totals.last().copied());
                prop_assert!(view.samples.is_sorted_by(|a, b| a.at <= b.at));
            }
        }
    }
}
