//! The calls to libjpeg-turbo. An error inside it, which only a lack of memory can cause, ends the
//! worker like any other crash.

#![allow(unsafe_code)]

use std::ffi::c_int;
use std::ops::Range;
use std::{mem, ptr, slice};

use mozjpeg_sys::{
    J_COLOR_SPACE, J_INT_PARAM, JINT_COMPRESS_PROFILE_VALUE, jpeg_c_set_int_param,
    jpeg_compress_struct, jpeg_create_compress, jpeg_destination_mgr, jpeg_destroy_compress,
    jpeg_error_mgr, jpeg_finish_compress, jpeg_set_colorspace, jpeg_set_defaults, jpeg_set_quality,
    jpeg_start_compress, jpeg_std_error, jpeg_write_scanlines,
};

use super::grid::Grid;
use crate::encode::Header;

/// Above this quality, halving the resolution of colour would be the larger loss.
const FULL_COLOUR_ABOVE: u8 = 90;
const DOTS_PER_INCH: u8 = 1;
/// How much the output grows by when it is full.
const GROWTH: usize = 64 << 10;

/// The side of the squares that the image is coded in.
pub fn unit(header: Header) -> usize {
    if header.grey || header.encoding.quality > FULL_COLOUR_ABOVE { 8 } else { 16 }
}

/// A JPEG file of `segments` stacked in a column, with a restart marker between each two. They
/// are units of `pixels`, the same number in each.
pub fn compress(header: Header, grid: Grid, pixels: &[u32], segments: &[Range<usize>]) -> Vec<u8> {
    let (width, unit) = (segments[0].len() * grid.unit, grid.unit);
    let mut spare = Vec::new();
    let mut file = Vec::<u8>::new();
    // SAFETY: the structures start zeroed as libjpeg expects. They and `file` stay in place
    // until the compressor is destroyed, and each row pointer leads to `width` pixels.
    unsafe {
        let mut errors: jpeg_error_mgr = mem::zeroed();
        let mut destination = jpeg_destination_mgr {
            next_output_byte: ptr::null_mut(),
            free_in_buffer: 0,
            init_destination: Some(begin),
            empty_output_buffer: Some(grow),
            term_destination: Some(end),
        };
        let mut jpeg: jpeg_compress_struct = mem::zeroed();
        jpeg.common.err = jpeg_std_error(&mut errors);
        jpeg_create_compress(&mut jpeg);
        jpeg.dest = &mut destination;
        jpeg.common.client_data = (&raw mut file).cast();
        (jpeg.image_width, jpeg.image_height) = (width as u32, (segments.len() * unit) as u32);
        configure(&mut jpeg, header);

        jpeg_start_compress(&mut jpeg, 1);
        for segment in segments {
            let mut rows = [ptr::null(); 16];
            for (pointer, row) in
                rows.iter_mut().zip(grid.rows(pixels, segment.clone(), &mut spare))
            {
                *pointer = row.as_ptr().cast();
            }
            jpeg_write_scanlines(&mut jpeg, rows.as_ptr(), unit as u32);
        }
        jpeg_finish_compress(&mut jpeg);
        jpeg_destroy_compress(&mut jpeg);
    }
    file
}

/// # Safety
/// `jpeg` must have been created and not yet started.
unsafe fn configure(jpeg: &mut jpeg_compress_struct, header: Header) {
    (jpeg.in_color_space, jpeg.input_components) = (J_COLOR_SPACE::JCS_EXT_BGRX, 4);
    // SAFETY: the caller vouches for `jpeg`, and setting its defaults allocates its components.
    unsafe {
        // Baseline, with the standard Huffman tables, so that segments can be moved and repeated.
        let fastest = JINT_COMPRESS_PROFILE_VALUE::JCP_FASTEST as c_int;
        jpeg_c_set_int_param(jpeg, J_INT_PARAM::JINT_COMPRESS_PROFILE, fastest);
        jpeg_set_defaults(jpeg);
        jpeg_set_quality(jpeg, header.encoding.quality.into(), 1);
        if header.grey {
            jpeg_set_colorspace(jpeg, J_COLOR_SPACE::JCS_GRAYSCALE);
        }
        let luma = &mut slice::from_raw_parts_mut(jpeg.comp_info, 1)[0];
        luma.h_samp_factor = unit(header) as c_int / 8;
        luma.v_samp_factor = luma.h_samp_factor;
    }
    jpeg.restart_in_rows = 1;
    let dpi = (header.encoding.dpi.round() as u16).max(1);
    (jpeg.density_unit, jpeg.X_density, jpeg.Y_density) = (DOTS_PER_INCH, dpi, dpi);
}

unsafe extern "C-unwind" fn begin(jpeg: &mut jpeg_compress_struct) {
    // SAFETY: libjpeg passes the compressor that `compress` set up.
    unsafe { grow(jpeg) };
}

unsafe extern "C-unwind" fn grow(jpeg: &mut jpeg_compress_struct) -> c_int {
    // SAFETY: `compress` set both pointers, and touches neither target while libjpeg runs.
    let (file, destination) =
        unsafe { (&mut *jpeg.common.client_data.cast::<Vec<u8>>(), &mut *jpeg.dest) };
    let full = file.len();
    file.resize(full + GROWTH, 0);
    (destination.next_output_byte, destination.free_in_buffer) =
        (file[full..].as_mut_ptr(), GROWTH);
    1
}

unsafe extern "C-unwind" fn end(jpeg: &mut jpeg_compress_struct) {
    // SAFETY: `compress` set both pointers, and touches neither target while libjpeg runs.
    let (file, destination) =
        unsafe { (&mut *jpeg.common.client_data.cast::<Vec<u8>>(), &*jpeg.dest) };
    file.truncate(file.len() - destination.free_in_buffer);
}
