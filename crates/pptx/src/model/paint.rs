//! How areas and lines are painted: [`Fill`] and [`Line`].

use std::rc::Rc;

use kurbo::{Cap, Insets, Join, Vec2};

/// In sRGB, and not premultiplied.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Color {
    pub rgb: [u8; 3],
    pub alpha: u8,
}

impl Color {
    pub const BLACK: Self = Self::opaque([0; 3]);
    pub const WHITE: Self = Self::opaque([255; 3]);

    pub const fn opaque(rgb: [u8; 3]) -> Self {
        Self { rgb, alpha: 255 }
    }

    /// The colour that lies `share` of the way to `other`.
    pub fn mixed(self, other: Self, share: f64) -> Self {
        let mix =
            |a: u8, b: u8| (f64::from(a) * (1.0 - share) + f64::from(b) * share).round() as u8;
        let rgb = std::array::from_fn(|channel| mix(self.rgb[channel], other.rgb[channel]));
        Self { rgb, alpha: mix(self.alpha, other.alpha) }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Fill {
    #[default]
    None,
    Solid(Color),
    Gradient(Rc<Gradient>),
    /// One of PowerPoint's 8 x 8 patterns. A set bit is `front`, and the highest is on the left.
    Pattern {
        rows: [u8; 8],
        front: Color,
        back: Color,
    },
    Picture(Rc<PictureFill>),
    /// Whatever the slide's background has at that place.
    Background,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Gradient {
    /// At least one, in ascending order of position.
    pub stops: Vec<(f64, Color)>,
    pub course: Course,
    pub turns_with_shape: bool,
}

/// How a gradient runs through its box. `focus` is where it starts, in fractions of the box.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Course {
    /// If it is `stretched`, the angle is that in a square, which is then stretched to the box.
    Linear {
        angle: f64,
        stretched: bool,
    },
    /// Outwards to the circle around `tile`, which is the box less those fractions.
    Circle {
        focus: Insets,
        tile: Insets,
    },
    Rectangle {
        focus: Insets,
    },
    /// Outwards to the outline of the shape.
    Outline {
        focus: Insets,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct PictureFill {
    pub picture: Picture,
    /// The fractions of the picture cut from each side. A negative one adds a margin.
    pub crop: Insets,
    pub placement: Placement,
    pub turns_with_shape: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Placement {
    /// Over the box, less these fractions of it.
    Stretch(Insets),
    /// Repeated at `scale` times its own size. The point `anchor` of one tile, in fractions, lies
    /// `offset` away from the same point of the box.
    Tile { scale: Vec2, anchor: Vec2, offset: Vec2, mirror_x: bool, mirror_y: bool },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Picture {
    /// The parts that hold it, the best first: an SVG comes before the PNG saved beside it.
    pub parts: Vec<Rc<str>>,
    /// To be applied in order.
    pub recolorings: Vec<Recoloring>,
    pub opacity: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Recoloring {
    Grey,
    /// White from this luminance up, and black below it.
    Threshold(f64),
    /// Black becomes the first colour, and white the second.
    Duotone(Color, Color),
    /// One colour becomes another, which is often clear.
    Replace {
        from: Color,
        to: Color,
    },
    /// Every colour becomes this one.
    Flood(Color),
    /// Each is from -1 to 1.
    Light {
        brightness: f64,
        contrast: f64,
    },
    /// Added to each pixel's hue, saturation and lightness.
    Shift {
        hue: f64,
        saturation: f64,
        lightness: f64,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    pub fill: Fill,
    /// 0 is the thinnest line that can be shown.
    pub width: f64,
    /// The lengths of dashes and gaps in turn, in widths of the line. Empty if it is solid.
    pub dashes: Vec<f64>,
    pub cap: Cap,
    pub join: Join,
    pub compound: Compound,
    pub head: Option<Arrowhead>,
    pub tail: Option<Arrowhead>,
}

impl Line {
    pub fn solid(color: Color, width: f64) -> Self {
        Self {
            fill: Fill::Solid(color),
            width,
            dashes: Vec::new(),
            cap: Cap::Butt,
            join: Join::Round,
            compound: Compound::Single,
            head: None,
            tail: None,
        }
    }
}

/// How a line's width is divided into parallel strands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Compound {
    Single,
    Double,
    ThickThin,
    ThinThick,
    Triple,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Arrowhead {
    pub kind: ArrowheadKind,
    /// In widths of the line, as is `length`.
    pub width: f64,
    pub length: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ArrowheadKind {
    Triangle,
    Stealth,
    Diamond,
    Oval,
    Open,
}
