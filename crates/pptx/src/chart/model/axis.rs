//! [`Axis`]: what the author chose of a scale, and how it is marked.

use super::{Lettering, Title};
use crate::Line;

#[derive(Debug, Clone)]
pub struct Axis {
    pub kind: AxisKind,
    /// A hidden axis keeps its scale, its grid and its title.
    pub is_shown: bool,
    pub is_reversed: bool,
    pub bounds: Bounds,
    /// Where it lies on the axis that it crosses.
    pub crossing: Crossing,
    /// Whether the categories that it crosses lie between their ticks, not on them.
    pub crosses_between: bool,
    pub line: Option<Line>,
    pub major: Marking,
    pub minor: Marking,
    pub labels: Option<LabelSide>,
    pub lettering: Lettering,
    /// `None` takes the number format of the values.
    pub format: Option<String>,
    /// The labels' distance from the axis, as a share of the usual one.
    pub label_distance: f64,
    pub title: Option<Title>,
}

#[derive(Debug, Clone)]
pub enum AxisKind {
    Category {
        /// Labels go on every so many categories, as ticks do.
        label_step: Option<usize>,
        tick_step: Option<usize>,
        shows_groups: bool,
    },
    Date {
        /// The time that one category stands for.
        base: Option<Period>,
        /// What the major step counts.
        major: Option<Period>,
    },
    Value {
        /// What values are divided by in labels, such as a thousand.
        unit: f64,
        unit_title: Option<Box<Title>>,
    },
}

/// Whatever is `None` is automatic.
#[derive(Debug, Clone, Copy, Default)]
pub struct Bounds {
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub major_step: Option<f64>,
    pub minor_step: Option<f64>,
    /// `None` for a linear scale.
    pub log_base: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Period {
    Day,
    Month,
    Year,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Crossing {
    /// At zero, or as near to it as the scale goes.
    Zero,
    Min,
    Max,
    /// At a value, a date, or the number of a category from 1.
    At(f64),
}

/// What is drawn at each step of a scale.
#[derive(Debug, Clone)]
pub struct Marking {
    pub grid: Option<Line>,
    pub ticks_inside: bool,
    pub ticks_outside: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LabelSide {
    NextToAxis,
    /// At the low end of the axis that it crosses.
    Low,
    High,
}
