//! A page's text matches its picture, and reads as it was typed.

use deckle_protocol::{LinkTarget, Reply, Request, TextOptions};

use crate::client::{DOCUMENT, Worker};
use crate::pdf::{self, Pdf};

fn text(pdf: &[u8]) -> String {
    Worker::with(pdf).text(1).plain()
}

fn utf16(text: &str) -> String {
    text.encode_utf16().map(|unit| format!("{unit:04X}")).collect()
}

/// A page with a font whose glyphs `A`, `B` and so on are 5 points wide and spell `glyphs`.
fn spelling(glyphs: &[&str], content: &str) -> Vec<u8> {
    let entry = |(code, text): (u8, &&str)| format!("<{code:02X}> <{}>\n", utf16(text));
    let entries: String = (b'A'..).zip(glyphs).map(entry).collect();
    let map = format!("begincmap {} beginbfchar\n{entries}endbfchar endcmap", glyphs.len());
    let mut pdf = Pdf::default();
    let map = pdf.stream("", map.as_bytes());
    let font = format!("<< /Type /Font /Subtype /Type1 /BaseFont /Courier /ToUnicode {map} >>");
    let content = format!("BT /S 8.333 Tf 10 50 Td {content} ET");
    pdf.page(&format!("/Resources << /Font << /S {font} >> >>"), &content);
    pdf.finish("")
}

/// The glyphs from left to right, between bars.
fn seen(glyphs: &str) -> Vec<u8> {
    let glyphs: Vec<_> = glyphs.split('|').collect();
    let codes: String = (b'A'..).take(glyphs.len()).map(|code| format!("{code:02X}")).collect();
    spelling(&glyphs, &format!("<{codes}> Tj"))
}

#[test]
fn right_to_left_lines_read_as_they_were_typed() {
    for (glyphs, typed) in [
        ("م|لا|س", "سلام"),
        ("م|\u{FEFB}|س", "سلام"),
        ("لله|ا", "الله"),
        ("(|ב|א|)| |ד|ג", "גד (אב)"),
        (")|ב|א|(| |ד|ג", "גד (אב)"),
        ("ו|ה| |(|a|b|)| |ד|ג", "גד (ab) הו"),
        ("ו|ה| |f|(|x|)| |ד|ג", "גד f(x) הו"),
        (".|ב|א| |1|2|.|5| |ד|ג", "גד 12.5 אב."),
        ("a|b| |[|ב|א|]| |c|d", "ab [אב] cd"),
        ("ב|א| |(|1", "1) אב"),
    ] {
        assert_eq!(text(&seen(glyphs)), typed, "{glyphs}");
    }
    let placed_from_the_right = "30 0 Td (A) Tj -5 0 Td (B) Tj -9 0 Td (C) Tj";
    assert_eq!(text(&spelling(&["א", "ב", "ג"], placed_from_the_right)), "אב ג");
    let with_a_vowel = "[(A) (B) 600 (C)] TJ";
    assert_eq!(text(&spelling(&["ب", "\u{64E}", "ك"], with_a_vowel)), "ك\u{64E}ب");
}

#[test]
fn actual_text_stands_for_its_glyphs_each_time_the_page_is_read() {
    for typed in ["سلام (م) 12", "a😀", "😀", "कि"] {
        let span = format!("/Span << /ActualText <FEFF{}> >> BDC (A) Tj (BC) Tj EMC", utf16(typed));
        let mut worker = Worker::with(&spelling(&["x", "ل", "س"], &span));
        for _ in 0..2 {
            let line = &worker.text(1).lines[0];
            let width: f32 = line.areas.iter().map(|area| area.width * 200.0).sum();
            assert_eq!((line.text.as_str(), width.round()), (typed, 15.0));
        }
    }
}

#[test]
fn an_accent_joins_the_letter_that_it_is_drawn_on() {
    for (content, typed) in [
        (r"[(caf) -111 (\302) 444 (e noir)] TJ", "café noir"),
        (r"[(cafe) 444 (\302) -111 ( noir)] TJ", "café noir"),
        (r"[(na) 27 (\310) 305 (\365ve)] TJ", "naïve"),
        (r"[(c) 416 (\313) -83 (a)] TJ", "ça"),
        (r"(l ) Tj 13 4 Td (\302) Tj -3 -4 Td (Ecole) Tj", "l École"),
        (r"(a^b \301c\301 ~d) Tj", "a^b `c` ~d"),
    ] {
        assert_eq!(text(&pdf::page("", &format!("BT /F 20 Tf 9 40 Td {content} ET"))), typed);
    }
}

#[test]
fn words_that_are_cropped_or_clipped_away_are_left_out_and_a_scans_hidden_words_stay() {
    let words = "BT /F 10 Tf 10 40 Td (left) Tj 100 0 Td (right) Tj ET";
    assert_eq!(text(&pdf::page("/CropBox [100 0 200 100] /Rotate 90", words)), "right");
    assert_eq!(text(&pdf::page("", &format!("0 0 100 100 re W n {words}"))), "left");
    assert_eq!(text(&pdf::page("", &format!("3 Tr {words}"))), "left right");

    let mut pdf = Pdf::default();
    let form = pdf.stream("/Subtype /Form /BBox [100 0 200 100]", words.as_bytes());
    pdf.page(&format!("/Resources << /XObject << /X {form} >> >>"), ".5 0 0 .5 0 0 cm /X Do");
    assert_eq!(text(&pdf.finish("")), "right");
}

#[test]
fn words_on_a_layer_that_is_off_are_left_out() {
    let word = |word: &str| format!("BT /F 10 Tf 10 40 Td () Tj [({word})] TJ ET ");
    let mut pdf = Pdf::default();
    let [on, off] = [(); 2].map(|()| pdf.add("<< /Type /OCG /Name (same) >>"));
    let form = "/Subtype /Form /BBox [0 0 200 100]";
    let hidden = pdf.stream(&format!("{form} /OC {off}"), word("form").as_bytes());
    let inner = format!("/OC /Off BDC {} EMC /OC /On BDC {} EMC", word("Hallo"), word("Hello"));
    let mixed = pdf.stream(form, inner.as_bytes());
    let resources = format!(
        "/Resources << /XObject << /H {hidden} /M {mixed} >> /Properties << /On {on} /Off {off} >> >>"
    );
    pdf.page(&resources, &format!("/H Do /OC /Off BDC /P BMC EMC {} EMC /M Do", word("nested")));
    let layers = format!("/OCProperties << /OCGs [{on} {off}] /D << /OFF [{off}] >> >>");
    assert_eq!(text(&pdf.finish(&layers)), "Hello");
}

#[test]
fn form_values_and_text_boxes_are_read_where_they_are_shown() {
    let mut pdf = Pdf::default();
    let field = "/Subtype /Widget /FT /Tx /DA (/Helv 10 Tf 0 g)";
    let formatted =
        pdf.stream("/Subtype /Form /BBox [0 0 50 14]", b"BT /Helv 10 Tf 2 3 Td ($1.50) Tj ET");
    let annotations = [
        format!("{field} /T (c) /V (1.5) /Rect [50 56 100 70] /AP << /N {formatted} >>"),
        format!("{field} /T (a) /V (Ada) /Rect [50 76 100 90]"),
        format!("{field} /T (b) /V (abc) /Ff 8192 /Rect [150 76 200 90]"),
        format!("{field} /T (d) /V (hidden) /F 32 /Rect [50 36 100 50]"),
        "/Subtype /FreeText /Contents (Note) /DA (/Helv 10 Tf) /Rect [10 0 90 20]".into(),
    ];
    let annotations = annotations.map(|it| pdf.add(format!("<< /Type /Annot {it} >>")));
    let labels = "BT /F 10 Tf 10 80 Td (Name:) Tj 100 0 Td (PIN:) Tj -100 -20 Td (Price:) Tj ET";
    pdf.page(&format!("/Annots [{}]", annotations.join(" ")), labels);
    let form = format!("/AcroForm << /Fields [{}] >>", annotations[..4].join(" "));
    let mut worker = Worker::with(&pdf.finish(&form));
    assert_eq!(worker.text(1).plain(), "Name: Ada PIN: ***\nPrice: $1.50\nNote");

    let options = TextOptions { no_annotations: true, words_only: true, step: None };
    let reply = worker.ask(Request::Text { document: DOCUMENT, page: 1, options });
    assert!(matches!(reply, Reply::Text(text) if text.plain().ends_with("$1.50")));
}

#[test]
fn each_character_and_link_has_its_place_on_the_turned_page() {
    let mut pdf = Pdf::default();
    let first = pdf.page("/Rotate 180", "");
    let links = [
        format!("/Dest [{first} /XYZ 0 25 null]"),
        "/A << /S /URI /URI (https://example.org/a) >>".into(),
        "/A << /S /URI /URI (#page=7) >>".into(),
        "/A << /S /GoToR /F (other.pdf) /D [0 /Fit] >>".into(),
    ];
    let links = links.map(|it| format!("<< /Subtype /Link /Rect [0 0 50 10] {it} >>")).join(" ");
    pdf.page(
        &format!("/Rotate 180 /Annots [{links}]"),
        "BT /F 10 Tf 20 80 Td [(a) -900 (b)] TJ ET",
    );
    let text = Worker::with(&pdf.finish("")).text(2);

    let [a, space, b] = text.lines[0].areas[..] else { panic!("{text:?}") };
    assert!((a.x + a.width - 0.9).abs() < 0.001 && a.y < 0.8 && a.y + a.height > 0.85, "{a:?}");
    assert!((space.x + space.width - a.x).abs() + (b.x + b.width - space.x).abs() < 0.001);
    assert!(text.links.iter().all(|link| (link.area.x, link.area.y) == (0.75, 0.0)));
    let expected = [
        LinkTarget::Page { page: 1, top: Some(0.25) },
        LinkTarget::Url { url: "https://example.org/a".into() },
        LinkTarget::Page { page: 7, top: None },
    ];
    assert_eq!(Vec::from_iter(text.links.into_iter().map(|link| link.target)), expected);
}
