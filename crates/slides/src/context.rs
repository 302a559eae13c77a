//! [`Context`]: what every step of laying out one slide can use.

use std::cell::RefCell;

use deckle_fonts::Fonts;
use deckle_pptx::{Fill, Presentation};
use deckle_protocol::{Pixels, Result, Warning};
use kurbo::{Rect, Vec2};

use crate::pictures::Pictures;

/// Paints the one page of a PDF, stretched to that size, on a clear background. It gives red,
/// green, blue and alpha for each pixel, not premultiplied.
pub type Rasterizer<'a> = &'a dyn Fn(Vec<u8>, Pixels) -> Result<Vec<u8>>;

pub struct Context<'a> {
    /// `None` for text that is on no slide.
    pub presentation: Option<&'a Presentation>,
    pub fonts: &'a Fonts,
    pub pictures: &'a Pictures,
    /// `None` when only the words are wanted, so that pictures and effects can be left out.
    pub output: Option<Output<'a>>,
    pub background: &'a Fill,
    pub warnings: RefCell<Vec<Warning>>,
}

/// The image that the slide is laid out for.
#[derive(Clone, Copy)]
pub struct Output<'a> {
    /// Pixels to a point, across and down. The slide's corner is on a pixel's.
    pub scale: Vec2,
    pub rasterizer: Rasterizer<'a>,
}

impl Context<'_> {
    pub fn slide(&self) -> Rect {
        self.presentation.map_or(Rect::ZERO, |it| it.slide_size().to_rect())
    }

    pub fn warn(&self, warning: Warning) {
        let mut warnings = self.warnings.borrow_mut();
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
}
