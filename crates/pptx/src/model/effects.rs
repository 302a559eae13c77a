//! [`Effects`]: what is added around a shape or a text, or done to it, once it is drawn.

use kurbo::Vec2;

use super::{Color, Fill};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Effects {
    pub shadow: Option<Box<Shadow>>,
    pub inner_shadow: Option<Box<Shadow>>,
    pub glow: Option<Glow>,
    /// How far in from its edge it fades.
    pub soft_edge: Option<f64>,
    pub reflection: Option<Box<Reflection>>,
    pub camera: Option<Box<Camera>>,
    pub bevel: Option<Bevel>,
    /// A second fill, blended with the shape's own.
    pub overlay: Option<(Fill, Blend)>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Blend {
    #[default]
    Normal,
    Multiply,
    Screen,
    Darken,
    Lighten,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shadow {
    pub color: Color,
    pub blur: f64,
    pub cast: Cast,
}

/// Where a shadow or a reflection falls: the shape is scaled and skewed about `anchor`, a point of
/// its box in fractions, and then moved by `offset`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cast {
    pub scale: Vec2,
    pub skew: Vec2,
    pub anchor: Vec2,
    pub offset: Vec2,
    pub turns_with_shape: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Glow {
    pub color: Color,
    pub radius: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Reflection {
    pub blur: f64,
    pub cast: Cast,
    /// A place, as a fraction of the way from the shape, and the opacity there. So is `end`.
    pub start: (f64, f64),
    pub end: (f64, f64),
}

/// The 3D rotation of a shape.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Camera {
    /// About the horizontal axis, the vertical axis and the line of sight.
    pub latitude: f64,
    pub longitude: f64,
    pub revolution: f64,
    /// 0 for a parallel projection.
    pub field_of_view: f64,
    /// How far the shape extends behind its face.
    pub depth: f64,
    /// The colour of its sides, where that is not its own.
    pub side_color: Option<Color>,
}

/// A slanted rim on the face of a shape.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bevel {
    pub width: f64,
    pub height: f64,
}
