//! Answers PDFium's requests for fonts from [`crate::fonts`]. Its own search skips the user's
//! folders and, for CJK text, takes the first face that it finds.
//!
//! A font handle is a pointer to a [`Face`], which lives as long as the process.

use std::ffi::{CStr, c_char, c_int, c_uint, c_ulong, c_void};
use std::{ptr, slice};

use pdfium_render::prelude::{FPDF_BOOL, FPDF_SYSFONTINFO};

use super::api;
use crate::fonts::{self, Face, Script, Wanted};

const CHARSET_ANSI: c_int = 0;
const FIXED_PITCH: c_int = 1;
const ROMAN: c_int = 1 << 4;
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
        DeleteFont: None,
    }
}

/// PDFium passes on the boldness in a font's name only for families that it has been told of.
unsafe extern "C" fn list_families(_: *mut FPDF_SYSFONTINFO, mapper: *mut c_void) {
    for family in fonts::installed().known_families() {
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
    let script = match charset {
        128 => Some(Script::Japanese),
        129 => Some(Script::Korean),
        134 => Some(Script::SimplifiedChinese),
        136 => Some(Script::TraditionalChinese),
        _ => None,
    };
    // SAFETY: PDFium passes a terminated string.
    let name = fonts::decode_name(unsafe { CStr::from_ptr(name) }.to_bytes(), script);
    let wanted = Wanted {
        name: &name,
        bold: weight >= 600,
        italic: italic != 0,
        serif: pitch_and_family & ROMAN != 0,
        monospaced: pitch_and_family & FIXED_PITCH != 0,
        script,
    };
    let face = fonts::installed().choose(&wanted);
    if let (None, Some(script)) = (face, wanted.script) {
        fonts::note_missing(script);
    }
    face.map_or(ptr::null_mut(), |face| ptr::from_ref(face).cast_mut().cast())
}

/// PDFium asks for a whole collection, or with table 0 for the file from the face's own start. It
/// tells the faces of a collection apart by the difference between those two lengths.
unsafe extern "C" fn read(
    _: *mut FPDF_SYSFONTINFO,
    face: *mut c_void,
    table: c_uint,
    buffer: *mut u8,
    capacity: c_ulong,
) -> c_ulong {
    // SAFETY: the handle came from `choose`.
    let face = unsafe { &*face.cast::<Face>() };
    let start = match table {
        0 => face.offset,
        COLLECTION if face.offset > 0 => 0,
        _ => return 0,
    };
    let length = face.file_length.saturating_sub(start) as c_ulong;
    if !buffer.is_null() {
        // SAFETY: PDFium gives `capacity` writable bytes.
        let buffer = unsafe { slice::from_raw_parts_mut(buffer, capacity.min(length) as usize) };
        if face.read(buffer, start).is_err() {
            return 0;
        }
    }
    length
}

/// PDFium caches a loaded face under this name.
unsafe extern "C" fn name(
    _: *mut FPDF_SYSFONTINFO,
    face: *mut c_void,
    buffer: *mut c_char,
    capacity: c_ulong,
) -> c_ulong {
    // SAFETY: the handle came from `choose`.
    let name = unsafe { &*face.cast::<Face>() }.postscript_name.as_bytes();
    if !buffer.is_null() && name.len() <= capacity as usize {
        // SAFETY: PDFium gives `capacity` writable bytes.
        unsafe { ptr::copy_nonoverlapping(name.as_ptr(), buffer.cast(), name.len()) };
    }
    name.len() as c_ulong
}
