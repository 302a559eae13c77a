//! Safe handles over pdfium-render's raw bindings: [`Library`], [`Pdf`], [`Page`] and [`Text`].
//!
//! pdfium-render's own wrappers cannot draw every form or be destroyed and measured in steps.
//! Each handle here keeps alive the one that it came from, and none can leave its thread, so a
//! raw handle is valid for as long as its wrapper exists.

#![allow(unsafe_code)]

mod actual_text;
mod annotation;
mod destination;
mod font_source;
mod jpeg2000;
mod links;
mod object;
mod outline;
mod page;
mod pdf;
mod scans;
mod source;
mod text;

use std::ffi::{c_ulong, c_void};
use std::marker::PhantomData;
use std::path::{self, Path};
use std::rc::Rc;
use std::sync::OnceLock;

use deckle_protocol::{Error, Result};
use kurbo::Rect;
use pdfium_render::prelude::{FS_RECTF, Pdfium, PdfiumLibraryBindings};

pub use actual_text::ActualTexts;
pub use annotation::Annotation;
pub use destination::{Destination, TopOf};
pub use object::{Inactive, Kind, Object};
pub use page::{Page, Placement};
pub use pdf::Pdf;
pub use scans::{UNIT_SQUARE, is_sideways};
pub use source::RareKey;
pub use text::Text;

static BINDINGS: OnceLock<Box<dyn PdfiumLibraryBindings>> = OnceLock::new();

fn api() -> &'static dyn PdfiumLibraryBindings {
    BINDINGS.get().expect("every handle descends from a loaded library").as_ref()
}

/// PDFium, initialised. It is destroyed when this and every document are dropped.
pub struct Library(PhantomData<*mut ()>);

impl Library {
    /// A process can do this once.
    pub fn load(path: &Path) -> Result<Rc<Self>> {
        let unavailable = |reason: String| Error::PdfiumUnavailable { reason };
        // A bare file name would be looked for along the system's search path.
        let path = path::absolute(path).map_err(|error| unavailable(error.to_string()))?;
        let bindings = Pdfium::bind_to_library(&path).map_err(|error| {
            let detail = format!("{error:?}");
            let said = detail.split('"').nth(1).unwrap_or(&detail);
            unavailable(format!("{} could not be loaded ({said})", path.display()))
        })?;
        BINDINGS.set(bindings).map_err(|_| unavailable("it was loaded twice".into()))?;
        // SAFETY: this is the process's one initialisation, and the font source is never freed.
        unsafe {
            api().FPDF_InitLibrary();
            api().FPDF_SetSystemFontInfo(Box::leak(Box::new(font_source::callbacks())));
        }
        Ok(Rc::new(Self(PhantomData)))
    }
}

impl Drop for Library {
    fn drop(&mut self) {
        // SAFETY: every document holds the library, so none is left.
        unsafe { api().FPDF_DestroyLibrary() }
    }
}

/// Reads a string from one of the functions that fill a buffer with terminated UTF-16 and return
/// the bytes needed. `None` if it is absent or blank.
fn read_string(fill: impl Fn(*mut c_void, c_ulong) -> c_ulong) -> Option<String> {
    let bytes = fill(std::ptr::null_mut(), 0);
    let mut units = vec![0_u16; bytes.div_ceil(2) as usize];
    if bytes > 2 {
        fill(units.as_mut_ptr().cast(), bytes);
    }
    let text = String::from_utf16_lossy(&units);
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\0');
    (!text.is_empty()).then(|| text.to_owned())
}

/// Reads a rectangle from one of the functions that fill one in. It is empty if that fails.
fn read_rect<T>(fill: impl FnOnce(&mut FS_RECTF) -> T) -> Rect {
    let mut it = FS_RECTF { left: 0.0, top: 0.0, right: 0.0, bottom: 0.0 };
    fill(&mut it);
    Rect::new(it.left.into(), it.bottom.into(), it.right.into(), it.top.into()).abs()
}
