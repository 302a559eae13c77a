//! Past a limit the refusal names it, and below one size does not matter.

use std::fs::File;
use std::io::{self, Read, Write};

use zip::write::SimpleFileOptions;

use crate::build::{Pptx, RED, archive, picture, rectangle, red_and_blue};
use crate::support::Place;
use crate::{assert_colour, convert, image};

/// Makes the archive's directory claim `size` unpacked bytes for each part whose name has `name`.
fn claiming(mut deck: Vec<u8>, name: &str, size: u32) -> Vec<u8> {
    const SIZE_AT: usize = 24;
    const NAME_AT: usize = 46;
    for start in 0..deck.len() - NAME_AT {
        if deck[start..].starts_with(b"PK\x01\x02")
            && deck[start + NAME_AT..].starts_with(name.as_bytes())
        {
            deck[start + SIZE_AT..][..4].copy_from_slice(&size.to_le_bytes());
        }
    }
    deck
}

#[test]
fn each_limit_is_named() {
    let blank = || Pptx::of([String::new()]);
    let deep = Pptx::of(["<p:grpSp>".repeat(300) + &"</p:grpSp>".repeat(300)]);
    let many = blank().files().into_iter().map(|(name, xml)| {
        let entry = r#"<p:sldId id="256" r:id="s256"/>"#;
        (name, String::from_utf8(xml).unwrap().replace(entry, &entry.repeat(100_001)).into_bytes())
    });
    for (deck, said) in [
        (deep.bytes(), "levels of nested XML"),
        (archive(many), "100000 pages"),
        (claiming(blank().bytes(), "ppt/slides/256", 300 << 20), "for one XML part"),
        (claiming(blank().bytes(), "ppt/", 4_000_000_000), "for an unpacked deck"),
    ] {
        let place = Place::new();
        place.write("deck", deck);
        place.capped("convert deck").fails().saying(said);
    }
}

#[test]
fn a_damaged_slide_is_named() {
    convert(&Place::new(), &Pptx::of(["<p:sp>".to_owned()]).bytes(), "out", "")
        .fails()
        .saying("damaged")
        .saying("slides/256.xml");
}

#[test]
fn a_gigabyte_of_video_shows_as_its_poster_frame() {
    let clip = picture(
        r#"<a:videoFile r:link="clip"/>"#,
        r#"r:embed="a.png""#,
        "",
        &rectangle([0, 0, 200, 200]),
    );
    let deck = Pptx::of([clip]).with("a.png", "image", red_and_blue()).linking(
        "clip",
        "video",
        "../media/clip.mp4",
    );
    let place = Place::new();
    let mut file = zip::ZipWriter::new(Sparse(File::create(place.path("deck")).unwrap()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    file.start_file("ppt/media/clip.mp4", stored).unwrap();
    io::copy(&mut io::repeat(0).take(1 << 30), &mut file).unwrap();
    for (name, content) in deck.files() {
        file.start_file(name, stored).unwrap();
        file.write_all(&content).unwrap();
    }
    file.finish().unwrap();
    for renderer in ["built-in", "libreoffice"] {
        place
            .deckle(&format!("convert deck --dpi 72 -o {renderer} --renderer {renderer}"))
            .succeeds();
        assert_colour(&image(&place, renderer, 1), (50, 100), RED);
    }
}

/// Skips runs of zeros, so that the gigabyte takes no room on the disk.
struct Sparse(File);

impl Write for Sparse {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() > 1024 && *bytes == *vec![0; bytes.len()] {
            return io::Seek::seek_relative(self, bytes.len() as i64).map(|()| bytes.len());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl io::Seek for Sparse {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}
