//! The scene: a slide as a list of [`Item`]s to paint in order, with nothing left to work out.
//!
//! Lengths are in points, and y grows downwards.

use std::ops::Range;
use std::rc::Rc;

use deckle_fonts::Face;
use deckle_pptx::{Blend, Color, Link, Purpose};
use kurbo::{Affine, BezPath, Point, Rect, Shape, Stroke};

/// How far a curve's approximation may stray.
pub const TOLERANCE: f64 = 0.005;

/// The square that a [`Bitmap`] covers.
pub const UNIT_SQUARE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

#[derive(Clone)]
pub enum Item {
    Fill(Area, Color),
    Stroke(BezPath, Box<Stroke>, Color),
    Gradient(Area, Box<Gradient>),
    Tiles(Area, Box<Tiles>),
    /// Over the unit square, moved by the transform.
    Bitmap(Rc<Bitmap>, Affine),
    Glyphs(Box<Glyphs>),
    Group(Box<Group>),
    /// Paints nothing: text for search and selection.
    Words(Words),
    /// Paints nothing: a place to click.
    Link(Rect, Link),
}

/// The inside of a path.
#[derive(Clone)]
pub struct Area {
    pub path: BezPath,
    /// Whether a place that the path surrounds twice is outside.
    pub even_odd: bool,
}

#[derive(Clone)]
pub struct Gradient {
    /// At least one, in ascending order. The first and last colours go on for ever.
    pub stops: Vec<(f64, Color)>,
    pub form: GradientForm,
    pub transform: Affine,
}

#[derive(Clone, Copy)]
pub enum GradientForm {
    Linear {
        from: Point,
        to: Point,
    },
    /// From the point `focus` out to a circle.
    Radial {
        focus: Point,
        centre: Point,
        radius: f64,
    },
}

/// What is in `cell`, repeated in every direction and then moved by `transform`.
#[derive(Clone)]
pub struct Tiles {
    pub items: Vec<Item>,
    pub cell: Rect,
    pub transform: Affine,
}

pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    /// Rows from the top, with one byte or three to a pixel. Not premultiplied.
    pub colors: Vec<u8>,
    /// A byte for each pixel, unless it is opaque.
    pub alpha: Option<Vec<u8>>,
}

/// Glyphs of one face and size on a baseline that starts at the origin of `transform`.
#[derive(Clone)]
pub struct Glyphs {
    pub face: Face,
    pub size: f64,
    pub color: Color,
    /// The width of a line drawn around each, to make a bold that the font lacks. Mostly 0.
    pub thickening: f64,
    pub transform: Affine,
    pub glyphs: Vec<Glyph>,
    pub text: Rc<str>,
}

#[derive(Clone)]
pub struct Glyph {
    pub id: u16,
    pub origin: Point,
    /// The bytes of the run's text that it stands for.
    pub text: Range<usize>,
}

#[derive(Clone)]
pub struct Group {
    pub items: Vec<Item>,
    pub transform: Affine,
    /// In the coordinates of the items.
    pub clip: Option<Area>,
    pub opacity: f64,
    /// How each item mixes with what is behind it.
    pub blend: Blend,
    /// Whether the words in it are read together and in their order, as are a table's.
    pub is_read_whole: bool,
}

#[derive(Clone, Default)]
pub struct Words {
    /// Each line's characters as they were typed, with their boxes.
    pub lines: Vec<Vec<(char, Rect)>>,
    pub purpose: Purpose,
}

impl Area {
    /// The inside of a shape, by the non-zero rule.
    pub fn of(shape: impl Shape) -> Self {
        Self { path: shape.into_path(TOLERANCE), even_odd: false }
    }
}

impl Gradient {
    /// Its opacity, if that is the same all over.
    pub fn even_alpha(&self) -> Option<u8> {
        let alpha = self.stops[0].1.alpha;
        self.stops.iter().all(|(_, color)| color.alpha == alpha).then_some(alpha)
    }
}

impl Group {
    pub fn of(items: Vec<Item>) -> Self {
        Self {
            items,
            transform: Affine::IDENTITY,
            clip: None,
            opacity: 1.0,
            blend: Blend::Normal,
            is_read_whole: false,
        }
    }
}

impl From<Group> for Item {
    fn from(group: Group) -> Self {
        Self::Group(Box::new(group))
    }
}

impl Item {
    pub fn transformed(items: Vec<Self>, transform: Affine) -> Self {
        Group { transform, ..Group::of(items) }.into()
    }

    pub fn clipped(items: Vec<Self>, clip: Area) -> Self {
        Group { clip: Some(clip), ..Group::of(items) }.into()
    }

    fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Fill(area, _) | Self::Gradient(area, _) | Self::Tiles(area, _) => {
                Some(area.path.bounding_box())
            }
            Self::Stroke(path, style, _) => Some(path.bounding_box().inset(style.width.max(1.0))),
            Self::Bitmap(_, transform) => Some(transform.transform_rect_bbox(UNIT_SQUARE)),
            Self::Glyphs(run) => Some(run.outline().bounding_box().inset(run.thickening)),
            Self::Group(group) => {
                let inner = bounds(&group.items)?;
                let clip = group.clip.as_ref().map_or(inner, |clip| clip.path.bounding_box());
                Some(group.transform.transform_rect_bbox(inner.intersect(clip)))
            }
            Self::Words(_) | Self::Link(..) => None,
        }
    }
}

/// A box around all that the items paint.
pub fn bounds(items: &[Item]) -> Option<Rect> {
    items.iter().filter_map(Item::bounds).filter(|rect| rect.area() > 0.0).reduce(|a, b| a.union(b))
}

/// The transform that lays the unit square over `rect`.
pub fn covering(rect: Rect) -> Affine {
    Affine::new([rect.width(), 0.0, 0.0, rect.height(), rect.x0, rect.y0])
}

impl Glyphs {
    /// From a glyph's own coordinates, in ems with y up.
    pub fn placement(&self, glyph: &Glyph) -> Affine {
        self.transform
            * Affine::translate(glyph.origin.to_vec2())
            * Affine::scale_non_uniform(self.size, -self.size)
    }

    pub fn outline(&self) -> BezPath {
        self.glyphs.iter().flat_map(|it| self.placement(it) * self.face.outline(it.id)).collect()
    }
}

impl Bitmap {
    /// From red, green, blue and alpha for each pixel, row by row.
    pub fn from_pixels(width: u32, height: u32, pixels: impl Iterator<Item = [u8; 4]>) -> Self {
        let count = width as usize * height as usize;
        let (mut colors, mut alpha) = (Vec::with_capacity(3 * count), Vec::with_capacity(count));
        for [red, green, blue, opacity] in pixels {
            colors.extend([red, green, blue]);
            alpha.push(opacity);
        }
        let alpha = alpha.iter().any(|opacity| *opacity < 255).then_some(alpha);
        Self { width, height, colors, alpha }
    }

    pub fn is_grey(&self) -> bool {
        self.colors.len() == self.width as usize * self.height as usize
    }

    pub fn over(self, rect: Rect) -> Item {
        Item::Bitmap(Rc::new(self), covering(rect))
    }
}
