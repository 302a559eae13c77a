//! Opening, refusing, describing and searching.

use deckle_protocol::limits::Limit;
use deckle_protocol::{Area, Bookmark, Error, Reply, Request, Substitution};

use crate::client::{DOCUMENT, Worker, file, picture};
use crate::pdf::{self, Pdf};

fn refusal(pdf: &[u8]) -> Error {
    match Worker::start().open(&file(pdf), None) {
        Reply::Failed(error) => error,
        other => panic!("{other:?}"),
    }
}

fn find(worker: &mut Worker, query: &str) -> Vec<(u32, Vec<Area>)> {
    match worker.ask(Request::Find { document: DOCUMENT, first: 1, last: 99, query: query.into() })
    {
        Reply::Found(found) => {
            found.hits.into_iter().map(|it| (it.page, it.matches.concat())).collect()
        }
        other => panic!("{other:?}"),
    }
}

fn with_attachment(catalog_entries: &str) -> Vec<u8> {
    let mut pdf = Pdf::default();
    pdf.page("", "");
    let inner = pdf.stream("", b"inner");
    let names = format!("[(a) << /Type /Filespec /F (budget.pdf) /EF << /F {inner} >> >>]");
    pdf.finish(&format!("/Names << /EmbeddedFiles << /Names {names} >> >> {catalog_entries}"))
}

#[test]
fn each_refusal_names_its_cause() {
    assert_eq!(refusal(b""), Error::EmptyFile);
    assert!(matches!(refusal(&pdf::page("", "")[..60]), Error::Damaged { .. }));
    assert_eq!(refusal(&Pdf::default().finish("")), Error::NoPages);

    let files = vec!["budget.pdf".into()];
    assert_eq!(refusal(&with_attachment("/Collection << >>")), Error::Portfolio { files });
    let xfa = "/NeedsRendering true /AcroForm << /Fields [] /XFA [] >>";
    assert_eq!(refusal(&with_attachment(xfa)), Error::DynamicXfa);
}

#[test]
fn an_attachment_or_a_static_xfa_form_is_no_reason_to_refuse() {
    let mut worker = Worker::with(&with_attachment("/AcroForm << /Fields [] /XFA [] >>"));
    assert_eq!(worker.describe().pages.len(), 1);
}

#[test]
fn a_document_past_a_limit_is_refused() {
    let huge = file(&pdf::page("", ""));
    huge.set_len(Limit::FileSize.most() + 1).unwrap();
    let over = |limit| Error::OverLimit { limit };
    assert_eq!(Worker::start().open(&huge, None), Reply::Failed(over(Limit::FileSize)));

    let mut pdf = Pdf::default();
    for _ in 0..=Limit::Pages.most() {
        pdf.page("", "");
    }
    assert_eq!(refusal(&pdf.finish("")), over(Limit::Pages));
}

#[test]
fn sizes_are_as_shown() {
    let mut pdf = Pdf::default();
    for entries in [
        "/Rotate 90",
        "/CropBox [10 10 60 500]",
        "/UserUnit 2.5 /Rotate 270",
        "/UserUnit 0",
        "/CropBox [900 900 950 950]",
    ] {
        pdf.page(entries, "0 0 1 rg 0 0 200 100 re f");
    }
    let mut worker = Worker::with(&pdf.finish(""));
    let pages = worker.describe().pages;
    let sizes: Vec<_> = pages.iter().map(|page| (page.size.width, page.size.height)).collect();
    assert_eq!(sizes, [(100., 200.), (50., 90.), (250., 500.), (200., 100.), (200., 100.)]);

    let mut cropped_away = picture(20, 10);
    cropped_away.cells[0].page = 5;
    assert!(worker.draw(&cropped_away).pixels().all(|pixel| pixel.0 == [0, 0, 255, 255]));
}

#[test]
fn a_user_unit_is_found_in_a_file_that_is_encrypted_or_starts_with_junk() {
    let plain = pdf::page("/UserUnit 3", "");
    let locked = include_bytes!("user-unit-locked.pdf").to_vec();
    for bytes in [[b"Content-Type: application/pdf\r\n\r\n", &plain[..]].concat(), locked] {
        let mut worker = Worker::start();
        assert_eq!(worker.open(&file(&bytes), Some("ho\u{302}tel")), Reply::Done);
        assert_eq!(worker.describe().pages[0].size.width, 600.0);
    }
}

#[test]
fn labels_and_bookmarks_are_listed_even_when_the_outline_loops() {
    let mut pdf = Pdf::default();
    let pages = [(); 3].map(|()| pdf.page("", ""));
    let child =
        pdf.add(format!("<< /Title <FEFFD55C> /A << /S /GoTo /D [{} /FitH 75] >> >>", pages[2]));
    let itself = pdf.next();
    let last = pdf.add(format!("<< /Title (Nowhere) /Next {itself} >>"));
    let first = pdf
        .add(format!("<< /Title (One) /Dest [{} /Fit] /First {child} /Next {last} >>", pages[0]));
    let labels = "/PageLabels << /Nums [0 << /S /r >> 2 << /S /D /St 3 >>] >>";
    let info =
        Worker::with(&pdf.finish(&format!("{labels} /Outlines << /First {first} >>"))).describe();

    let labels: Vec<_> = info.pages.iter().map(|page| page.label.as_deref()).collect();
    assert_eq!(labels, [Some("i"), Some("ii"), None]);
    let bookmark = |title: &str, page, depth| Bookmark {
        title: title.into(),
        page,
        top: (depth == 1).then_some(0.25),
        depth,
    };
    let expected =
        [bookmark("One", Some(1), 0), bookmark("한", Some(3), 1), bookmark("Nowhere", None, 0)];
    assert_eq!(info.outline, expected);
}

#[test]
fn a_hit_has_an_area_on_each_line_where_the_page_shows_it() {
    let content = "BT /F 10 Tf 100 80 Td (Shared compi-) Tj -90 -60 Td (lation ends) Tj ET";
    let mut pdf = Pdf::default();
    pdf.page("", "");
    pdf.page("", content);
    pdf.page("/Rotate 180", content);
    let mut worker = Worker::with(&pdf.finish(""));

    assert_eq!(worker.text(2).plain(), "Shared compi-\nlation ends");
    let corners = |(page, areas): &(u32, Vec<Area>)| {
        (*page, Vec::from_iter(areas.iter().map(|area| (area.x > 0.5, area.y > 0.5))))
    };
    let found = Vec::from_iter(find(&mut worker, "COMPILATION").iter().map(corners));
    assert_eq!(
        found,
        [(2, vec![(true, false), (false, true)]), (3, vec![(false, true), (true, false)])]
    );
}

#[test]
fn korean_is_found_in_either_unicode_form() {
    let mut worker = Worker::with(&pdf::korean("Gulim"));
    for (query, pages) in [("국어", 1), ("\u{1100}\u{116E}\u{11A8}", 1), ("구", 0)] {
        assert_eq!(find(&mut worker, query).len(), pages, "{query}");
    }
}

#[test]
fn a_missing_korean_font_is_replaced_by_one_of_its_design_and_reported() {
    let fonts = [
        ("Gulim", "Gulim", "Noto Sans CJK KR"),
        ("Batang", "Batang", "Noto Serif CJK KR"),
        ("#B9#D9#C5#C1", "바탕", "Noto Serif CJK KR"),
    ];
    let drawn = fonts.map(|(name, wanted, used)| {
        let mut worker = Worker::with(&pdf::korean(name));
        let expected = Substitution { wanted: wanted.into(), used: used.into() };
        assert_eq!(worker.describe().substitutions, [expected]);
        worker.draw(&picture(200, 100))
    });
    assert!(drawn.iter().all(|image| image.pixels().any(|pixel| pixel[0] == 0)));
    assert!(drawn[0] != drawn[1] && drawn[1] == drawn[2]);
}

/// A page with one letter, in a font that it does not carry.
fn spelling(name: &str, glyph: &str) -> Vec<u8> {
    let font = format!(
        "<< /Type /Font /Subtype /TrueType /BaseFont /{name} /FirstChar 65 /LastChar 65 \
         /Widths [900] /FontDescriptor << /Flags 32 >> /Encoding << /Differences [65 /{glyph}] >> >>"
    );
    pdf::page(&format!("/Resources << /Font << /T {font} >> >>"), "BT /T 60 Tf 9 30 Td (A) Tj ET")
}

/// The same twice, by its number and meaning. PDFium reports no text for a lone blank glyph.
fn numbering(name: &str, unicode: &str) -> Vec<u8> {
    let mut pdf = pdf::Pdf::default();
    let meanings = pdf.stream("", format!("1 beginbfchar <0100> <{unicode}> endbfchar").as_bytes());
    let font = format!(
        "<< /Type /Font /Subtype /Type0 /BaseFont /{name} /Encoding /Identity-H /ToUnicode {meanings} \
         /DescendantFonts [<< /Type /Font /Subtype /CIDFontType2 /BaseFont /{name} \
         /FontDescriptor << /Flags 32 >> /CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) >> >>] >>"
    );
    pdf.page(
        &format!("/Resources << /Font << /T {font} >> >>"),
        "BT /T 60 Tf 9 30 Td <01000100> Tj ET",
    );
    pdf.finish("")
}

fn ink(image: &image::RgbaImage) -> usize {
    image.pixels().filter(|pixel| pixel[0] < 128).count()
}

#[test]
fn a_missing_font_gets_a_stand_in_for_its_script() {
    for (name, letters) in [
        ("AngsanaNew", ["0E01", "0E04"]),
        ("Arial", ["0628", "0639"]),
        ("TraditionalArabic-Bold", ["0628", "0639"]),
        ("Mangal", ["0915", "0917"]),
        ("Frutiger", ["0416", "0411"]),
    ] {
        let simple = letters.map(|letter| spelling(name, &format!("uni{letter}")));
        for documents in [simple, letters.map(|letter| numbering(name, letter))] {
            let [one, other] = documents.map(|document| {
                let mut worker = Worker::with(&document);
                assert_eq!(worker.encode(&picture(200, 100)).1, [], "{name}");
                worker.draw(&picture(200, 100))
            });
            // The box for a missing glyph would be the same for both.
            assert!(ink(&one) > 50 && one != other, "{name}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_variable_font_is_not_drawn_in_its_hairline_default() {
    let home = tempfile::tempdir().unwrap();
    let font = deckle_fonts::Catalog::bundled().family("Montserrat").next().unwrap();
    std::fs::create_dir(home.path().join(".fonts")).unwrap();
    std::fs::write(home.path().join(".fonts/variable.ttf"), font.bytes().unwrap()).unwrap();
    let [thin, regular, bold] = ["Montserrat-Thin", "Montserrat", "Montserrat-Bold"].map(|name| {
        let mut worker = Worker::spawn(&crate::client::library(), &[("HOME", home.path())]).0;
        worker.open(&file(&spelling(name, "H")), None);
        ink(&worker.draw(&picture(200, 100)))
    });
    assert!(thin * 2 < regular && regular * 3 < bold * 2, "{thin} {regular} {bold}");
}

#[test]
fn a_file_that_changes_is_never_drawn_from() {
    let source = file(&pdf::page("", ""));
    let mut worker = Worker::start();
    worker.open(&source, None);
    source.set_len(20).unwrap();
    assert_eq!(worker.ask(Request::Draw(picture(20, 10))), Reply::Failed(Error::SourceChanged));
}
