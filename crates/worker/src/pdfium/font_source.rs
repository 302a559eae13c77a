//! Answers PDFium's requests for fonts from [`crate::fonts`]. Its own search skips the user's
//! folders and, for CJK text, takes the first face that it finds.
//!
//! A font handle is a boxed [`Supplied`], which PDFium hands back when it has read the font.

use std::ffi::{CStr, c_char, c_int, c_uint, c_ulong, c_void};
use std::{ptr, slice};

use deckle_fonts::{Catalog, Wanted};
use pdfium_render::prelude::{FPDF_BOOL, FPDF_SYSFONTINFO};

use super::api;
use crate::fonts::{self, Supplied};

const CHARSET_ANSI: c_int = 0;
const COLLECTION: c_uint = u32::from_be_bytes(*b"ttcf");

pub fn callbacks() -> FPDF_SYSFONTINFO {
    FPDF_SYSFONTINFO {
        version: 1,
        Release: None,
        EnumFonts: Some(list_families),
        MapFont: Some(choose),
        GetFont: None,
        GetFontData: Some(read),
        GetFaceName: Some(name),
        GetFontCharset: None,
        DeleteFont: Some(delete),
    }
}

/// PDFium passes on the boldness in a font's name only for families that it has been told of.
unsafe extern "C" fn list_families(_: *mut FPDF_SYSFONTINFO, mapper: *mut c_void) {
    for family in Catalog::installed().known_families() {
        // SAFETY: `mapper` is PDFium's own, and valid during this call.
        unsafe { api().FPDF_AddInstalledFont(mapper, family, CHARSET_ANSI) };
    }
}

unsafe extern "C" fn choose(
    _: *mut FPDF_SYSFONTINFO,
    weight: c_int,
    italic: FPDF_BOOL,
    charset: c_int,
    pitch_and_family: c_int,
    name: *const c_char,
    _exact: *mut FPDF_BOOL,
) -> *mut c_void {
    // SAFETY: PDFium passes a terminated string.
    let name = unsafe { CStr::from_ptr(name) }.to_bytes();
    let wanted = Wanted {
        bold: weight >= 600,
        italic: italic != 0,
        pitch_family: Some(pitch_and_family as u8),
        ..fonts::wanted(name, Some(charset as u8))
    };
    fonts::supply(name, &wanted).map_or(ptr::null_mut(), |font| Box::into_raw(font.into()).cast())
}

unsafe extern "C" fn delete(_: *mut FPDF_SYSFONTINFO, font: *mut c_void) {
    if !font.is_null() {
        // SAFETY: the handle came from `choose`, and PDFium is done with it.
        drop(unsafe { Box::from_raw(font.cast::<Supplied>()) });
    }
}

/// PDFium asks for a whole collection, or with table 0 for the file from the face's own start. It
/// tells the faces of a collection apart by the difference between those two lengths.
unsafe extern "C" fn read(
    _: *mut FPDF_SYSFONTINFO,
    font: *mut c_void,
    table: c_uint,
    buffer: *mut u8,
    capacity: c_ulong,
) -> c_ulong {
    // SAFETY: the handle came from `choose`.
    let font = unsafe { &*font.cast::<Supplied>() };
    let (length, offset) = font.extent();
    let start = match table {
        0 => offset,
        COLLECTION if offset > 0 => 0,
        _ => return 0,
    };
    let length = length.saturating_sub(start) as c_ulong;
    if !buffer.is_null() {
        // SAFETY: PDFium gives `capacity` writable bytes.
        let buffer = unsafe { slice::from_raw_parts_mut(buffer, capacity.min(length) as usize) };
        if font.read(buffer, start).is_none() {
            return 0;
        }
    }
    length
}

/// PDFium caches a loaded face under this name.
unsafe extern "C" fn name(
    _: *mut FPDF_SYSFONTINFO,
    font: *mut c_void,
    buffer: *mut c_char,
    capacity: c_ulong,
) -> c_ulong {
    // SAFETY: the handle came from `choose`.
    let name = unsafe { &*font.cast::<Supplied>() }.name().as_bytes();
    if !buffer.is_null() && name.len() <= capacity as usize {
        // SAFETY: PDFium gives `capacity` writable bytes.
        unsafe { ptr::copy_nonoverlapping(name.as_ptr(), buffer.cast(), name.len()) };
    }
    name.len() as c_ulong
}
