use std::io::{Cursor, Write};

use proptest::prelude::*;
use zip::write::SimpleFileOptions;

use super::*;

fn identity(bytes: &[u8]) -> Result<Identity> {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(bytes).unwrap();
    identify(&file)
}

fn archive(name: &str, content: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file(name, SimpleFileOptions::default()).unwrap();
    archive.write_all(content.as_bytes()).unwrap();
    archive.finish().unwrap().into_inner()
}

fn with_main_part(content_type: &str) -> Vec<u8> {
    let types =
        format!(r#"<Types><Override ContentType="application/vnd.{content_type}"/></Types>"#);
    archive("[Content_Types].xml", &types)
}

fn tar_of_a_pdf() -> Vec<u8> {
    let mut tar = vec![0; 512];
    tar[..5].copy_from_slice(b"a.pdf");
    tar[257..262].copy_from_slice(b"ustar");
    [&tar[..], b"%PDF-1.4\n1 0 obj"].concat()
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
        (b"\xEF\xBB\xBF\r\n%PDF-1.7".to_vec(), Kind::Pdf),
        (with_main_part("ms-powerpoint.slideshow.macroEnabled.main+xml"), Kind::Pptx),
        (archive("ppt/presentation.xml", "<p:presentation/>"), Kind::Pptx),
        (archive("PPT\\Presentation.xml", "<presentation/>"), Kind::Pptx),
        (archive("mimetype", open_document), Kind::Odp),
        (compound_file("PowerPoint Document"), Kind::Ppt),
    ] {
        assert_eq!(identity(&bytes), Ok(Identity::certain(kind)));
    }
}

#[test]
fn what_another_sort_of_file_could_be_is_only_likely() {
    for (bytes, kind) in [
        (b"<html>A server's warning</html>%PDF-1.4\n1 0 obj".to_vec(), Kind::Pdf),
        (b"Content-Type: x\r\n\r\n%PDF-1.4\r%\xE2\xE3\xCF\xD3\r\n12 0\nobj<<".to_vec(), Kind::Pdf),
        (compound_file("EncryptedPackage"), Kind::Pptx),
    ] {
        assert_eq!(identity(&bytes), Ok(Identity::likely(kind)));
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
        (b"A PDF starts with %PDF-1.7\nand then comes 1 0 obj".to_vec(), "plain text"),
        (tar_of_a_pdf(), "TAR"),
        (with_main_part("ms-word.document.macroEnabled.main+xml"), "Word"),
        (archive("ppt/slides/slide1.xml", ""), "list of slides"),
    ] {
        let message = identity(&bytes).unwrap_err().to_string();
        assert!(message.contains(said), "no {said:?} in {message:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_pdf_is_found_behind_any_message(message in "Warning: [ -~\n]{0,900}") {
        let found = identity(format!("{message}%PDF-1.5\n1 0 obj").as_bytes());
        prop_assert_eq!(found, Ok(Identity::likely(Kind::Pdf)));
    }
}
