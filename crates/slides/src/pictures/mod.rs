//! [`Pictures`]: turns the pictures of a deck into scene items.

use deckle_pptx::Picture;
use deckle_protocol::Warning;
use kurbo::{Affine, Rect, Size};

use crate::context::Context;
use crate::scene::Item;

#[derive(Default)]
pub struct Pictures {}

impl Pictures {
    /// The whole picture, recoloured, over the unit square moved by `placement`. Only what is in
    /// `visible` will be seen. The caller applies the picture's opacity.
    pub fn draw(
        &self,
        picture: &Picture,
        _placement: Affine,
        _visible: Rect,
        cx: &Context,
    ) -> Vec<Item> {
        self.own_size(picture, cx);
        Vec::new()
    }

    /// In points, at the resolution that the picture records.
    pub fn own_size(&self, picture: &Picture, cx: &Context) -> Option<Size> {
        cx.warn(Warning::NotDrawn { what: picture.parts.last()?.to_string() });
        None
    }
}
