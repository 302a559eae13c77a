//! PDFium's bare render time: every page of each file at 150 DPI, on one core, with PDFium's own
//! settings and no encoding. It is the floor that Deckle's times are compared with.
//!
//! `cargo run --release -p deckle-worker --example bare -- FILE...`

use std::env;
use std::error::Error;
use std::path::Path;
use std::time::Instant;

use deckle_protocol::{PageSize, Size};
use pdfium_render::prelude::Pdfium;

const BGRX: i32 = 3;
const WHITE: u32 = 0xFFFF_FFFF;
const ANNOTATIONS: i32 = 1;

#[allow(unsafe_code)]
fn main() -> Result<(), Box<dyn Error>> {
    // Beside this program, so that only the first run pays for unpacking.
    let cache = env::current_exe()?.parent().map(Path::to_owned).unwrap_or_default();
    let api = Pdfium::bind_to_library(deckle_pdfium::unpack(&cache)?)?;
    let mut pixels = Vec::new();
    // SAFETY: each handle is used only while open, and each bitmap lies within `pixels`.
    unsafe {
        api.FPDF_InitLibrary();
        for path in env::args().skip(1) {
            let started = Instant::now();
            let document = api.FPDF_LoadDocument(&path, None);
            if document.is_null() {
                return Err(format!("PDFium cannot open {path}").into());
            }
            for index in 0..api.FPDF_GetPageCount(document) {
                let page = api.FPDF_LoadPage(document, index);
                let (width, height) = (api.FPDF_GetPageWidthF(page), api.FPDF_GetPageHeightF(page));
                let size =
                    Size::default().pixels(PageSize { width: width.into(), height: height.into() });
                let (width, height) = (size.width as i32, size.height as i32);
                pixels.clear();
                pixels.resize(size.count() as usize, WHITE);
                let memory = pixels.as_mut_ptr().cast();
                let bitmap = api.FPDFBitmap_CreateEx(width, height, BGRX, memory, width * 4);
                api.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, ANNOTATIONS);
                api.FPDFBitmap_Destroy(bitmap);
                api.FPDF_ClosePage(page);
            }
            api.FPDF_CloseDocument(document);
            println!("{:.3} s\t{path}", started.elapsed().as_secs_f64());
        }
    }
    Ok(())
}
