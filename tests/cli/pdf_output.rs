//! Chosen pages as a PDF, as qpdf and MuPDF read it.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Place, case, pdf};
use crate::written::Pdf;

/// Three pages, of which all that is on the second says SECRET. They share their resources and a
/// form, and the first links to both others.
fn tangled() -> Vec<u8> {
    let mut pdf = Pdf::default();
    let font = "/Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >>";
    let layer = pdf.add("<< /Type /OCG /Name (off) >>");
    let (resources, form, field) = ("5 0 R", "6 0 R", "7 0 R");
    let picture = pdf.stream(
        "/Subtype /Image /Width 6 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8",
        b"SECRET",
    );
    pdf.add(format!(
        "<< {font} /XObject << /I {picture} /X {form} >> /Properties << /L {layer} >> >>"
    ));
    pdf.stream(
        &format!("/Subtype /Form /BBox [0 0 99 99] /Resources {resources}"),
        b"0 0 1 rg 0 0 9 9 re f",
    );
    pdf.add("<< /T (group) /Kids [8 0 R 9 0 R] >>");
    let widgets = ["shown", "SECRET"].map(|value| {
        let look = "/Subtype /Widget /FT /Tx /DA (/Helv 9 Tf) /Rect [100 10 190 30]";
        pdf.add(format!("<< {look} /T ({}) /V ({value}) /Parent {field} >>", value.len()))
    });
    let link = |target: &str| format!("<< /Subtype /Link /Rect [0 0 50 50] {target} >>");
    let links = [
        "/Dest (two)",
        "/A << /S /GoTo /D (three) >>",
        "/A << /S /URI /URI (https://example.org/) >>",
    ];
    let annotations = [
        format!("{} {}", links.map(link).join(" "), widgets[0]),
        widgets[1].clone(),
        String::new(),
    ];
    let contents = [
        "(One) Tj ET /X Do /OC /L BDC 0 0 200 100 re f EMC",
        "(SECRET) Tj ET /I Do",
        "(Three) Tj ET",
    ];
    let pages = [0, 1, 2].map(|it| {
        let entries = format!("/Resources {resources} /Annots [{}]", annotations[it]);
        pdf.page(&entries, &format!("BT /F 20 Tf 10 60 Td {}", contents[it]))
    });
    let child = pdf.add("<< /Title (Last) /Dest (three) >>");
    let second = pdf.add(format!("<< /Title (SECRET) /Dest (two) /First {child} >>"));
    let first = pdf.add(format!("<< /Title (First) /Dest [{} /Fit] /Next {second} >>", pages[0]));
    let names = format!("(three) [{} /XYZ 0 75 null] (two) [{} /Fit]", pages[2], pages[1]);
    pdf.finish(&format!(
        "/Outlines << /First {first} >> /Names << /Dests << /Names [{names}] >> >> /AcroForm << /Fields [{field}] >> \
         /OCProperties << /OCGs [{layer}] /D << /OFF [{layer}] >> >> /PageLabels << /Nums [0 << /S /r >>] >>"
    ))
}

/// All that is in a sound PDF, with its streams unpacked.
fn unpacked(place: &Place, file: &str) -> String {
    place.other(&format!("qpdf --check {file}"));
    place.other(&format!("qpdf --qdf --preserve-unreferenced {file} -"))
}

fn words(place: &Place, file: &str) -> Vec<String> {
    let text = place.other(&format!("mutool draw -q -F txt {file}"));
    let pages = text.trim_end_matches('\n').split_terminator('\u{C}');
    pages.map(|page| page.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

fn bookmarks(place: &Place, file: &str) -> Value {
    let json: Value = serde_json::from_str(&place.other(&format!("qpdf --json {file}"))).unwrap();
    json["outlines"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["title"], it["destpageposfrom1"]]))
        .collect()
}

#[test]
#[cfg_attr(windows, ignore = "needs qpdf and MuPDF, which Wine lacks")]
fn chosen_pages_look_the_same_keep_their_links_and_bookmarks_and_carry_nothing_of_the_others() {
    let place = Place::new();
    place.write("a.pdf", tangled());
    place.deckle("convert a.pdf --format pdf --pages 1,3 -o out").succeeds().saying("2 pages in");
    let all = unpacked(&place, "out/a.pdf");
    assert!(
        !all.contains("SECRET") && all.contains("(shown)") && all.contains("example.org"),
        "{all}"
    );
    assert_eq!((all.matches("/Link").count(), all.matches("/XYZ").count()), (2, 2));
    assert_eq!(bookmarks(&place, "out/a.pdf"), json!([["First", 1], ["Last", 2]]));
    assert_eq!(place.deckle("info out/a.pdf --json").json()["pages"][1]["label"], "iii");

    place.deckle("convert a.pdf --text -o before").succeeds();
    place.deckle("convert out/a.pdf --text -o after").succeeds();
    for (before, after) in [("1.png", "1.png"), ("1.txt", "1.txt"), ("3.png", "2.png")] {
        let read = |folder, name| fs::read(place.path(format!("{folder}/a/a-00{name}"))).unwrap();
        assert!(read("before", before) == read("after", after), "{before}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs qpdf and MuPDF, which Wine lacks")]
fn a_handout_has_its_pages_in_order_with_their_links_and_nothing_of_the_others() {
    let place = Place::new();
    place.write("a.pdf", pdf::numbered(12));
    for each in [1, 2, 3, 4, 6, 9] {
        place
            .deckle(&format!(
                "convert a.pdf --format pdf --handout {each} --pages 2-11 -o out --force"
            ))
            .succeeds();
        unpacked(&place, "out/a.pdf");
        let pages = Vec::from_iter((2..=11).map(|it| format!("Page {it}")));
        assert_eq!(
            words(&place, "out/a.pdf"),
            Vec::from_iter(pages.chunks(each).map(|it| it.join(" ")))
        );
    }
    place.write("b.pdf", tangled());
    place
        .deckle("convert b.pdf --format pdf --handout 2 --pages 1,3 --rotate 90 -o out")
        .succeeds()
        .saying("widget annotation");
    let all = unpacked(&place, "out/b.pdf");
    assert!(!all.contains("SECRET") && all.matches("/Link").count() == 2, "{all}");
    assert_eq!(bookmarks(&place, "out/b.pdf"), json!([["First", 1], ["Last", 1]]));
}

#[test]
#[cfg_attr(windows, ignore = "needs qpdf and MuPDF, which Wine lacks")]
fn a_turned_page_stays_a_vector_page() {
    let place = Place::new();
    place.write("a.pdf", pdf::numbered(1));
    place.deckle("convert a.pdf --format pdf --rotate 270 -o out").succeeds();
    place.deckle("convert a.pdf --rotate 270 -o before").succeeds();
    place.deckle("convert out/a.pdf -o after").succeeds();
    assert!(place.image("before/a/a-001.png") == place.image("after/a/a-001.png"));
    assert_eq!(words(&place, "out/a.pdf"), ["Page 1"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs qpdf and MuPDF, which Wine lacks")]
fn a_locked_source_is_said_to_be_unlocked_and_a_source_is_never_replaced() {
    let place = Place::new();
    place.write("a.pdf", pdf::numbered(1));
    place.other("qpdf --encrypt open owner 256 -- a.pdf locked.pdf");
    place.other("qpdf --encrypt  owner 256 --print=none -- a.pdf restricted.pdf");
    for name in ["locked", "restricted"] {
        let run =
            place.deckle(&format!("convert {name}.pdf --format pdf --password open -o out --json"));
        assert_eq!(run.succeeds().saying("unlocked").json()["documents"][0]["unlocked"], true);
        assert_eq!(words(&place, &format!("out/{name}.pdf")), ["Page 1"]);
    }
    for option in ["--force", "--skip-existing"] {
        place
            .deckle(&format!("convert a.pdf --format pdf {option}"))
            .fails()
            .saying("source files");
    }
    assert_eq!(fs::read(place.path("a.pdf")).unwrap(), pdf::numbered(1));
}

#[test]
#[cfg_attr(windows, ignore = "needs qpdf and MuPDF, which Wine lacks")]
fn a_deck_keeps_its_hidden_slides_and_its_notes_to_itself_unless_they_are_asked_for() {
    let place = Place::new();
    place.write("talk.pptx", fs::read(case("notes.pptx")).unwrap());
    let convert = |options: &str| {
        place
            .deckle(&format!(
                "convert talk.pptx --renderer built-in --format pdf --force {options}"
            ))
            .succeeds();
        (unpacked(&place, "talk.pdf"), words(&place, "talk.pdf"))
    };
    let (all, pages) = convert("--pages 1-3");
    assert_eq!(pages, ["Opening", "Closing"]);
    assert!(
        all.matches("/Dest").count() == 3 && !all.contains("#page"),
        "two bookmarks and a link"
    );
    assert_eq!(bookmarks(&place, "talk.pdf"), json!([["Opening", 1], ["Closing", 2]]));

    let (_, sheets) = convert("--handout notes");
    assert_eq!(sheets[0], "Opening Greet them. 안녕하세요");
    let lines = String::from_iter((1..=60).map(|it| format!(" Point {it}.")));
    assert_eq!((sheets.len(), sheets[1..].join(" ")), (3, format!("Closing{lines}")));
}
