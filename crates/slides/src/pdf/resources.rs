//! [`Resources`]: the file being written, and the named objects that its drawing refers to.

use std::collections::HashMap;
use std::rc::Rc;

use deckle_pptx::Blend;
use kurbo::Rect;
use pdf_writer::types::BlendMode;
use pdf_writer::writers::FormXObject;
use pdf_writer::{Finish, Name, Pdf, Ref, Settings};

use super::fonts::Fonts;
use crate::scene::Bitmap;

/// The dictionaries that a resource can be listed in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Font,
    XObject,
    Shading,
    Pattern,
    State,
}

pub struct Resources {
    pub pdf: Pdf,
    /// The one resource dictionary, which the page and everything on it share.
    pub dictionary: Ref,
    pub fonts: Fonts,
    pub shadings: HashMap<super::gradients::Key, Ref>,
    last_id: Ref,
    listed: Vec<(Kind, Ref)>,
    opacities: HashMap<u8, Ref>,
    bitmaps: HashMap<*const Bitmap, Ref>,
}

/// What a resource is called in the drawing.
pub fn name(id: Ref) -> Vec<u8> {
    format!("R{}", id.get()).into_bytes()
}

impl Resources {
    pub fn new() -> Self {
        Self {
            pdf: Pdf::with_settings(Settings { pretty: false }),
            dictionary: Ref::new(1),
            fonts: Fonts::default(),
            shadings: HashMap::new(),
            last_id: Ref::new(1),
            listed: Vec::new(),
            opacities: HashMap::new(),
            bitmaps: HashMap::new(),
        }
    }

    pub fn next_id(&mut self) -> Ref {
        self.last_id = self.last_id.next();
        self.last_id
    }

    /// An id for a new resource, which the caller then writes.
    pub fn list(&mut self, kind: Kind) -> Ref {
        let id = self.next_id();
        self.listed.push((kind, id));
        id
    }

    pub fn opacity(&mut self, alpha: u8) -> Ref {
        if let Some(id) = self.opacities.get(&alpha) {
            return *id;
        }
        let (id, opacity) = (self.list(Kind::State), f32::from(alpha) / 255.0);
        self.pdf.ext_graphics(id).non_stroking_alpha(opacity).stroking_alpha(opacity);
        self.opacities.insert(alpha, id);
        id
    }

    pub fn blend(&mut self, blend: Blend) -> Ref {
        let id = self.list(Kind::State);
        self.pdf.ext_graphics(id).blend_mode(match blend {
            Blend::Normal => BlendMode::Normal,
            Blend::Multiply => BlendMode::Multiply,
            Blend::Screen => BlendMode::Screen,
            Blend::Darken => BlendMode::Darken,
            Blend::Lighten => BlendMode::Lighten,
        });
        id
    }

    pub fn bitmap(&mut self, bitmap: &Rc<Bitmap>) -> Ref {
        if let Some(id) = self.bitmaps.get(&Rc::as_ptr(bitmap)) {
            return *id;
        }
        let (id, mask_id) = (self.list(Kind::XObject), self.next_id());
        let mask = bitmap.alpha.as_deref().map(|alpha| (mask_id, alpha, true, None));
        let colors = (id, &*bitmap.colors, bitmap.is_grey(), mask.map(|_| mask_id));
        for (id, samples, is_grey, mask) in mask.into_iter().chain([colors]) {
            let mut image = self.pdf.image_xobject(id, samples);
            image.width(bitmap.width as i32).height(bitmap.height as i32).bits_per_component(8);
            image.color_space_name(Name(if is_grey { b"DeviceGray" } else { b"DeviceRGB" }));
            image.interpolate(true);
            if let Some(mask) = mask {
                image.s_mask(mask);
            }
        }
        self.bitmaps.insert(Rc::as_ptr(bitmap), id);
        id
    }

    /// A drawing that is composed by itself before it is put on the page.
    pub fn layer(&mut self, content: &[u8], bounds: Rect) -> Ref {
        let id = self.list(Kind::XObject);
        let mut form: FormXObject = self.pdf.form_xobject(id, content);
        form.bbox(super::rect(bounds)).pair(Name(b"Resources"), self.dictionary);
        form.group().transparency().isolated(true).color_space().device_rgb();
        id
    }

    pub fn finish(mut self) -> Pdf {
        std::mem::take(&mut self.fonts).write(&mut self);
        let kinds: [(_, &[u8]); 5] = [
            (Kind::Font, b"Font"),
            (Kind::XObject, b"XObject"),
            (Kind::Shading, b"Shading"),
            (Kind::Pattern, b"Pattern"),
            (Kind::State, b"ExtGState"),
        ];
        let mut dictionary = self.pdf.indirect(self.dictionary).dict();
        for (kind, key) in kinds {
            let mut entries = dictionary.insert(Name(key)).dict();
            for (_, id) in self.listed.iter().filter(|(listed, _)| *listed == kind) {
                entries.pair(Name(&name(*id)), *id);
            }
        }
        dictionary.finish();
        self.pdf
    }
}
