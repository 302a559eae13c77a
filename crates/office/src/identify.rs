//! [`identify`]: what a file is, by its content alone.

use std::fs::File;
use std::io::{Read, Seek};

use deckle_protocol::limits::Limit;
use deckle_protocol::{Error, Kind, Result};
use memchr::memmem;

use crate::package::Package;
use crate::pptx;
use crate::reader::{Reader, read_range};

/// How far into a file its signature is looked for.
const HEAD_BYTES: u64 = 8192;
const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

/// The kind of document in `file`, or an error that says what it is instead.
pub fn identify(file: &File) -> Result<Kind> {
    Limit::FileSize.check(file.metadata().map_err(Error::reading)?.len())?;
    let head = read_range(file, 0, HEAD_BYTES).map_err(Error::reading)?;
    if head.is_empty() {
        Err(Error::EmptyFile)
    } else if head.starts_with(ZIP) {
        identify_package(&mut Package::open(Reader::new(file))?)
    } else if head.starts_with(COMPOUND_FILE) {
        identify_compound_file(file)
    } else if has_pdf_header(&head) {
        Ok(Kind::Pdf)
    } else {
        Err(describe(&head))
    }
}

/// Junk may come first, even a server's HTML. A page that only mentions `%PDF-` has no objects.
fn has_pdf_header(head: &[u8]) -> bool {
    memmem::find(head, b"%PDF-").is_some_and(|start| {
        !is_web_page(&head[..start]) || memmem::find(&head[start..], b" obj").is_some()
    })
}

fn is_web_page(head: &[u8]) -> bool {
    let (text, ..) = encoding_rs::UTF_8.decode(head);
    let text = text.trim_start().to_ascii_lowercase();
    let tags = ["<!doctype html", "<html", "<head", "<body", "<script", "<meta", "<title"];
    text.starts_with('<') && tags.iter().any(|tag| text.contains(tag))
}

fn describe(head: &[u8]) -> Error {
    if is_web_page(head) {
        return Error::WebPage;
    }
    if head.iter().all(|&byte| byte == 0) {
        return Error::damaged("it starts with nothing but zeros");
    }
    if head.starts_with(b"version https://git-lfs") {
        return unsupported("Git LFS pointer");
    }
    match infer::get(head).map(|found| found.extension()) {
        Some("rtf") => Error::TextDocument,
        Some(extension) => unsupported(&extension.to_uppercase()),
        None if !head.contains(&0) && str::from_utf8(head).is_ok() => unsupported("plain text"),
        None => Error::Unsupported { found: None },
    }
}

fn unsupported(found: &str) -> Error {
    Error::Unsupported { found: Some(found.to_owned()) }
}

pub(crate) fn identify_package(package: &mut Package<impl Read + Seek>) -> Result<Kind> {
    if let Some(media_type) = package.bytes("mimetype")? {
        let media_type = String::from_utf8_lossy(&media_type);
        let flavour = media_type.trim().trim_end_matches("-template").rsplit(['.', '/']).next();
        return match flavour {
            Some("presentation") => Ok(Kind::Odp),
            Some("text") => Err(Error::TextDocument),
            Some("spreadsheet") => Err(Error::Spreadsheet),
            Some("graphics") => Err(unsupported("LibreOffice Draw")),
            _ => Err(unsupported("ZIP")),
        };
    }
    if package.contains("word/document.xml") {
        return Err(Error::TextDocument);
    }
    if package.contains("xl/workbook.xml") || package.contains("xl/workbook.bin") {
        return Err(Error::Spreadsheet);
    }
    if package.contains("Index/Document.iwa") {
        return Err(unsupported("Keynote, Pages or Numbers"));
    }
    let main = pptx::main_part(package)?;
    match package.xml(&main)?.as_ref().map(|root| root.name()) {
        Some("presentation") => Ok(Kind::Pptx),
        Some("document") => Err(Error::TextDocument),
        Some("workbook") => Err(Error::Spreadsheet),
        None if package.names().any(|name| name.starts_with("ppt/")) => {
            Err(Error::damaged("its list of slides is missing"))
        }
        _ => Err(unsupported("ZIP")),
    }
}

fn identify_compound_file(file: &File) -> Result<Kind> {
    let container = cfb::CompoundFile::open(Reader::new(file)).map_err(Error::damaged)?;
    let has = |name: &str| container.exists(name);
    if has("\u{6}DataSpaces/DataSpaceInfo/DRMEncryptedDataSpace") || has("\tDRMContent") {
        Err(Error::UnsupportedEncryption { scheme: "rights management (IRM)".into() })
    } else if has("EncryptedPackage") {
        // What is inside shows only once it is unlocked.
        Ok(Kind::Pptx)
    } else if has("PowerPoint Document") || has("PP97_DUALSTORAGE") || has("PP40") {
        Ok(Kind::Ppt)
    } else if has("WordDocument") || has("HwpSummaryInformation") || has("BodyText") {
        Err(Error::TextDocument)
    } else if has("Workbook") || has("Book") {
        Err(Error::Spreadsheet)
    } else {
        Err(Error::Unsupported { found: None })
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Write};

    use super::*;
    use crate::package::StagedCopy;

    fn kind_of(bytes: &[u8]) -> Result<Kind> {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(bytes).unwrap();
        identify(&file)
    }

    fn archive(name: &str, content: &str) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        let mut archive = StagedCopy::new(&mut bytes);
        archive.write_bytes(name, content.as_bytes()).unwrap();
        archive.finish().unwrap();
        bytes.into_inner()
    }

    fn compound_file(stream: &str) -> Vec<u8> {
        let mut container = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
        container.create_stream(stream).unwrap();
        container.into_inner().into_inner()
    }

    #[test]
    fn documents_are_known_by_content() {
        let open_document = "application/vnd.oasis.opendocument.presentation-template";
        for (bytes, kind) in [
            (b"%PDF-1.7".to_vec(), Kind::Pdf),
            (b"<html>A server's warning</html>%PDF-1.4\n1 0 obj".to_vec(), Kind::Pdf),
            (archive("ppt/presentation.xml", "<p:presentation/>"), Kind::Pptx),
            (archive("PPT\\Presentation.xml", "<presentation/>"), Kind::Pptx),
            (archive("mimetype", open_document), Kind::Odp),
            (compound_file("PowerPoint Document"), Kind::Ppt),
            (compound_file("EncryptedPackage"), Kind::Pptx),
        ] {
            assert_eq!(kind_of(&bytes), Ok(kind));
        }
    }

    #[test]
    fn anything_else_is_named() {
        for (bytes, said) in [
            (Vec::new(), "empty"),
            (b"\xEF\xBB\xBF\n<!DOCTYPE html><p>Files start with %PDF-".to_vec(), "web page"),
            (archive("word/document.xml", ""), "Word"),
            (compound_file("WordDocument"), "Word"),
            (archive("xl/workbook.xml", ""), "spreadsheet"),
            (archive("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), "spreadsheet"),
            (archive("photo.jpg", ""), "ZIP"),
            (archive("ppt/presentation.xml", "<presentation/>")[..60].to_vec(), "cut off"),
            (compound_file("PowerPoint Document")[..600].to_vec(), "damaged"),
            (b"\x89PNG\r\n\x1a\n".to_vec(), "PNG"),
            (vec![0; 100], "zeros"),
            (b"Dear reader".to_vec(), "plain text"),
        ] {
            let message = kind_of(&bytes).unwrap_err().to_string();
            assert!(message.contains(said), "no {said:?} in {message:?}");
        }
    }
}
