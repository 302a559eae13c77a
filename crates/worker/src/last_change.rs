//! Tells a PDF that was cut off inside its last saved change from one with junk after it.
//!
//! Each save adds objects and an end marker to the file. PDFium goes by the last marker that it
//! finds, so it would show the version before a change that is incomplete.

use memchr::memmem;

const END: &[u8] = b"%%EOF";
const TABLE_POINTER: &[u8] = b"startxref";

pub fn is_cut_off(file: &[u8]) -> bool {
    let Some(end) = memmem::rfind(file, END) else { return false };
    let (before, after) = (&file[..end], &file[end + END.len()..]);
    // A linearised file has a marker near its start that ends no version, and points to no table.
    let ends_a_version = !table_pointer(before).is_some_and(|it| it.iter().all(|&it| it == b'0'));
    starts_a_change(after) && ends_a_version && table_pointer(after).is_none()
}

/// The number after `startxref`, if it is whole and at most a part of the end marker follows.
fn table_pointer(bytes: &[u8]) -> Option<&[u8]> {
    let tail = &bytes[bytes.len().saturating_sub(64)..];
    let tail = tail[memmem::rfind(tail, TABLE_POINTER)? + TABLE_POINTER.len()..].trim_ascii_start();
    let (number, rest) = tail.split_at(tail.iter().position(|byte| !byte.is_ascii_digit())?);
    (!number.is_empty() && END.starts_with(rest.trim_ascii())).then_some(number)
}

fn starts_a_change(bytes: &[u8]) -> bool {
    let lines = bytes.split(|byte| matches!(byte, b'\r' | b'\n'));
    let code = lines.flat_map(|line| line.split(|&byte| byte == b'%').next());
    let words = code.flat_map(|line| line.split(|byte| byte.is_ascii_whitespace() || *byte == 0));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).take(3).collect();
    let is_number = |word: &[u8]| word.iter().all(u8::is_ascii_digit);
    match words[..] {
        // After `endstream`, the marker was that of a PDF attached by the change.
        [b"xref" | b"endstream", ..] => true,
        [number, b"0"] => is_number(number),
        [number, generation, keyword] => {
            let is_keyword = keyword.starts_with(b"obj") || b"obj".starts_with(keyword);
            is_number(number) && is_number(generation) && is_keyword
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WHOLE: &str = "%PDF-1.7\n1 0 obj\n<< >>\nendobj\nstartxref\n9\n%%EOF\n";

    #[test]
    fn a_change_is_cut_off_from_its_first_object_until_its_table_can_be_found() {
        let change = "% saved\r\n12 0 obj<</A 1>>\nendobj\nxref\ntrailer\nstartxref\n345\n%%EOF";
        let cut = change.find(" obj").unwrap()..change.find("%%EOF").unwrap();
        for length in 0..=change.len() {
            let file = format!("{WHOLE}{}", &change[..length]);
            assert_eq!(is_cut_off(file.as_bytes()), cut.contains(&length), "{file:?}");
        }
    }

    #[test]
    fn junk_after_a_whole_file_is_harmless() {
        for junk in
            ["\0\0\0\0", "\r\n0\r\n\r\n", "<html>1 0 obj", "--boundary--", "200 OK", "% 1 0 obj"]
        {
            assert!(!is_cut_off(format!("{WHOLE}{junk}").as_bytes()), "{junk:?}");
        }
        assert!(!is_cut_off(b"%PDF-1.7\nstartxref\n0\n%%EOF\n4 0 obj"));
    }
}
