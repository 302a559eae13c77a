//! [`Geometry`]: an outline as formulas of a shape's size. Presets and freeforms are alike here.
//!
//! Unlike the rest of the model, the formulas keep DrawingML's units, since they contain constants:
//! lengths in [`EMU_PER_POINT`]ths of a point, and angles in [`UNITS_PER_DEGREE`]ths of a degree.

use std::rc::Rc;

pub const EMU_PER_POINT: f64 = 12_700.0;
pub const UNITS_PER_DEGREE: f64 = 60_000.0;

#[derive(Debug, Clone)]
pub struct Geometry {
    pub definition: Rc<Definition>,
    /// Values that replace the results of some guides, by index: the shape's yellow handles.
    pub adjustments: Vec<(usize, f64)>,
}

#[derive(Debug, Default)]
pub struct Definition {
    /// Each may use the results of those before it.
    pub guides: Vec<Guide>,
    pub paths: Vec<Path>,
    /// Left, top, right and bottom. Without it, text has the whole box.
    pub text_area: Option<[Operand; 4]>,
}

#[derive(Debug)]
pub struct Guide {
    pub operator: Operator,
    pub operands: [Operand; 3],
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Operand {
    Number(f64),
    Guide(usize),
    /// This share of the shape's width, height, shorter side or longer side.
    Width(f64),
    Height(f64),
    Shorter(f64),
    Longer(f64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Value,
    MultiplyDivide,
    AddSubtract,
    AddDivide,
    IfPositive,
    Absolute,
    Min,
    Max,
    Clamp,
    Length,
    SquareRoot,
    Sin,
    Cos,
    Tan,
    ArcTan,
    SinOfArcTan,
    CosOfArcTan,
}

#[derive(Debug)]
pub struct Path {
    /// What its coordinates call the shape's width and height. Without one, they are lengths.
    pub width: Option<f64>,
    pub height: Option<f64>,
    /// `None` if it is not filled. Otherwise how much lighter, or if negative darker, it is than
    /// the shape's fill, as are the sides of a cube.
    pub lightening: Option<f64>,
    pub is_stroked: bool,
    pub commands: Vec<PathCommand>,
}

#[derive(Debug)]
pub enum PathCommand {
    Move([Operand; 2]),
    Line([Operand; 2]),
    Quadratic([[Operand; 2]; 2]),
    Cubic([[Operand; 2]; 3]),
    Arc { radii: [Operand; 2], start: Operand, sweep: Operand },
    Close,
}
