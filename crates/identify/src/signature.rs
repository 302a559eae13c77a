//! Files that are known by their first bytes: PDFs, and whatever people take for one.

use deckle_protocol::{Error, Kind, Result};
use infer::MatcherType;
use memchr::memmem;

use crate::{Identity, unsupported};

const PDF: &[u8] = b"%PDF-";

pub fn identify(head: &[u8]) -> Result<Identity> {
    if head.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(head).trim_ascii_start().starts_with(PDF) {
        return Ok(Identity::certain(Kind::Pdf));
    }
    // Junk may come first, even a server's HTML. An archive that holds a PDF is not junk.
    let found = infer::get(head).filter(|found| found.extension() != "pdf");
    let is_archive = found.is_some_and(|found| found.matcher_type() == MatcherType::Archive);
    let is_print_job = found.is_some_and(|found| found.extension() == "ps");
    if (!is_archive || is_print_job)
        && memmem::find_iter(head, PDF).any(|start| leads_to_an_object(&head[start..]))
    {
        return Ok(Identity::likely(Kind::Pdf));
    }
    Err(match found.map(|found| found.extension()) {
        _ if is_web_page(head) => Error::WebPage,
        _ if head.iter().all(|&byte| byte == 0) => {
            Error::damaged("it starts with nothing but zeros")
        }
        _ if head.starts_with(b"version https://git-lfs") => unsupported("Git LFS pointer"),
        Some("rtf") => Error::TextDocument,
        Some(extension) => unsupported(&extension.to_uppercase()),
        None if !head.contains(&0) && str::from_utf8(head).is_ok() => unsupported("plain text"),
        None => Error::Unsupported { found: None },
    })
}

/// Whether an object such as `1 0 obj` follows a header, as it does not where text mentions one.
fn leads_to_an_object(from_header: &[u8]) -> bool {
    let lines = from_header.split(|byte| matches!(byte, b'\r' | b'\n'));
    // A comment of bytes above 127 may have lost its percent sign, or hold a line break.
    let is_comment = |line: &[u8]| line.starts_with(b"%") || !line.iter().any(u8::is_ascii_graphic);
    let lines = lines.map(<[u8]>::trim_ascii).filter(|line| !is_comment(line));
    let mut words =
        lines.flat_map(|line| line.split(u8::is_ascii_whitespace)).filter(|it| !it.is_empty());
    let mut next_is_number = || words.next().is_some_and(|it| it.iter().all(u8::is_ascii_digit));
    next_is_number() && next_is_number() && words.next().is_some_and(|it| it.starts_with(b"obj"))
}

fn is_web_page(head: &[u8]) -> bool {
    let (text, ..) = encoding_rs::UTF_8.decode(head);
    let text = text.trim_start().to_ascii_lowercase();
    let tags = ["<!doctype html", "<html", "<head", "<body", "<script", "<meta", "<title"];
    text.starts_with('<') && tags.iter().any(|tag| text.contains(tag))
}
