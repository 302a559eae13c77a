//! [`Decoded`]: the large pictures of the page last drawn. They serve further bands, and the next
//! page if it has the same ones.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use deckle_pixels::Raster;
use hayro_syntax::object::ObjectIdentifier;

use super::LargePicture;
use super::samples::{Role, Samples};

#[derive(Default)]
pub struct Decoded(RefCell<HashMap<(ObjectIdentifier, Role), Entry>>);

struct Entry {
    asked_reduction: u32,
    decoding: Decoding,
}

#[derive(Clone)]
pub(super) enum Decoding {
    Done(Rc<Raster>),
    /// It is a mask that is opaque all over, as most screenshots have.
    HidesNothing,
    Failed,
}

impl Decoded {
    pub fn keep_only(&self, wanted: &[LargePicture]) {
        self.0.borrow_mut().retain(|(picture, _), _| wanted.iter().any(|it| it.stream == *picture));
    }

    /// `samples` are the colours or the mask of `picture`.
    pub(super) fn get(
        &self,
        picture: ObjectIdentifier,
        samples: &Samples,
        reduction: u32,
    ) -> Decoding {
        let (mut entries, key) = (self.0.borrow_mut(), (picture, samples.role));
        let asked_reduction = if samples.can_be_reduced() { reduction } else { 1 };
        let known = entries.remove(&key).filter(|it| it.asked_reduction == asked_reduction);
        let decode = || {
            let Some(raster) = samples.decode(asked_reduction) else { return Decoding::Failed };
            let is_opaque = |run: &[u8]| run.iter().fold(u8::MAX, |all, it| all & it) == u8::MAX;
            if samples.role != Role::Colours && raster.bytes.chunks(4096).all(is_opaque) {
                return Decoding::HidesNothing;
            }
            Decoding::Done(Rc::new(raster))
        };
        let entry = known.unwrap_or_else(|| Entry { asked_reduction, decoding: decode() });
        entries.entry(key).or_insert(entry).decoding.clone()
    }
}
