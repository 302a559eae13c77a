//! Very large PDFs, on both sides of the limit, with little memory and time to spend on them.

use std::fs::File;
use std::io::{Seek, SeekFrom, Write};

use deckle_protocol::limits::Limit;

use crate::support::{Place, pdf};

/// Puts a stream of `padding` bytes ahead of a one-page PDF's objects. It is a hole in the file, and
/// so takes no room on the disk.
fn write_padded(place: &Place, padding: u64) {
    let mut file = File::create(place.path("a.pdf")).unwrap();
    writeln!(file, "%PDF-1.7").unwrap();
    let mut offsets = vec![file.stream_position().unwrap()];
    write!(file, "1 0 obj\n<< /Length {padding} >>\nstream\n").unwrap();
    file.seek(SeekFrom::Current(padding as i64)).unwrap();
    write!(file, "\nendstream\nendobj\n").unwrap();
    let objects = [
        "<< /Type /Catalog /Pages 3 0 R >>",
        "<< /Type /Pages /Kids [4 0 R] /Count 1 >>",
        "<< /Type /Page /Parent 3 0 R /MediaBox [0 0 72 72] /Contents 5 0 R >>",
        "<< /Length 23 >>\nstream\n0 1 0 rg 0 0 72 72 re f\nendstream",
    ];
    for (number, object) in (2..).zip(objects) {
        offsets.push(file.stream_position().unwrap());
        write!(file, "{number} 0 obj\n{object}\nendobj\n").unwrap();
    }
    let table = file.stream_position().unwrap();
    write!(file, "xref\n0 6\n0000000000 65535 f \n").unwrap();
    offsets.iter().for_each(|offset| writeln!(file, "{offset:010} 00000 n ").unwrap());
    write!(file, "trailer\n<< /Size 6 /Root 2 0 R >>\nstartxref\n{table}\n%%EOF\n").unwrap();
}

#[test]
fn a_pdf_of_more_than_two_gibibytes_converts() {
    let place = Place::new();
    write_padded(&place, 2200 << 20);
    place.capped("convert a.pdf").succeeds();
    assert_eq!(place.image("a/a-001.png")[(75, 75)].0, [0, 255, 0, 255]);
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let place = Place::new();
    write_padded(&place, Limit::FileSize.most());
    place.capped("convert a.pdf").fails().saying("limit of 8 GiB for a file");
}

#[test]
fn a_pdf_of_four_gibibytes_converts_but_on_windows_where_the_limit_is_named() {
    let place = Place::new();
    write_padded(&place, 4 << 30);
    let run = place.capped("convert a.pdf");
    if cfg!(windows) {
        run.fails().saying("limit of 4 GiB for a PDF");
    } else {
        run.succeeds();
    }
}

#[test]
fn a_pdf_past_the_page_limit_is_refused() {
    let place = Place::new();
    place.write("a.pdf", pdf::of(&vec![pdf::Page::Blank; Limit::Pages.most() as usize + 1], ""));
    place.capped("convert a.pdf").fails().saying("limit of 100000 pages");
}

#[test]
fn an_image_past_the_pixel_limit_is_refused() {
    let place = Place::new();
    place.write("a.pdf", pdf::numbered(1));
    place.capped("convert a.pdf --dpi 1000000").fails().saying("limit of 1000 megapixels");
}
