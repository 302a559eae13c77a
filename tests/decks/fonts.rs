//! Text is drawn in the right font, or in the closest one.

use crate::build::{Pptx, rectangle, shape, text};
use crate::support::Place;
use crate::{LIBREOFFICE, RENDERERS, assert_colour, convert, image, words};

#[test]
fn a_symbol_bullet_is_a_dot() {
    let paragraph = r#"<a:pPr marL="1270000" indent="-1270000"><a:buFont typeface="Symbol" charset="2"/><a:buChar char="&#xF0B7;"/></a:pPr>
        <a:r><a:rPr sz="6000"/><a:t>.</a:t></a:r>"#;
    let place = Place::new();
    convert(
        &place,
        &Pptx::of([shape("", &rectangle([0, 0, 400, 100]), paragraph)]).bytes(),
        "out",
        "",
    )
    .succeeds();
    let slide = image(&place, "out", 1);
    let ink: Vec<_> =
        slide.enumerate_pixels().filter(|(x, _, pixel)| *x < 90 && pixel.0[0] < 64).collect();
    assert!(ink.len() > 50);
    // The box of a missing glyph is hollow.
    let (x, y) = ink.iter().fold((0, 0), |sum, (x, y, _)| (sum.0 + x, sum.1 + y));
    assert_colour(&slide, (x / ink.len() as u32, y / ink.len() as u32), [0; 3]);
}

#[test]
fn an_arrow_in_wingdings_is_an_arrow_even_after_text_in_symbol() {
    let slides = ["Symbol", "Wingdings"].map(|family| {
        let font = format!(r#"<a:sym typeface="{family}" charset="2"/></a:rPr>"#);
        text("Arial", "\u{F0E0}").replace("</a:rPr>", &font)
    });
    let place = Place::new();
    convert(&place, &Pptx::of(slides).bytes(), "out", "").succeeds();
    let slide = image(&place, "out", 2);
    let ink = || slide.enumerate_pixels().filter(|(.., pixel)| pixel.0[0] < 128);
    let span = |values: Vec<u32>| values.iter().max().unwrap() - values.iter().min().unwrap();
    // Symbol's diamond, and the box of a missing glyph, are taller than they are wide.
    assert!(span(ink().map(|(x, ..)| x).collect()) >= span(ink().map(|(_, y, _)| y).collect()));
}

#[test]
fn emoji_are_drawn_in_colour_even_when_made_of_several_characters() {
    let place = Place::new();
    // A blue square, and the flag of Japan.
    let deck = Pptx::of(["\u{1F7E6}", "\u{1F1EF}\u{1F1F5}"].map(|emoji| text("Arial", emoji)));
    convert(&place, &deck.bytes(), "out", "").succeeds();
    let count = |slide, more: usize, less: usize| {
        let is_tinted =
            |pixel: &&image::Rgba<u8>| pixel.0[more].saturating_sub(pixel.0[less]) > 100;
        image(&place, "out", slide).pixels().filter(is_tinted).count()
    };
    assert!(count(1, 2, 0) > 800);
    assert!(count(2, 0, 2) > 100);
    assert_eq!(words(&place, "out", 1), "\u{1F7E6}");
}

#[test]
fn a_missing_font_is_replaced_by_the_one_that_is_reported_and_stays_monospaced() {
    for renderer in RENDERERS {
        let place = Place::new();
        let missing =
            Pptx::of(["Wide iii", "iiiiiiiW", "WWWWWWWW"].map(|it| text("Rare Mono", it)));
        let summary = convert(&place, &missing.bytes(), "out", &format!("--json {renderer}"))
            .succeeds()
            .json();
        let replaced = &summary["documents"][0]["substitutions"][0];
        assert_eq!(replaced["wanted"], "Rare Mono");
        let ink = |out, slide| {
            let slide = image(&place, out, slide);
            let dark = slide.enumerate_pixels().filter(|(.., pixel)| pixel.0[0] < 128);
            dark.map(|(x, ..)| x).max().unwrap()
        };
        assert!(ink("out", 2).abs_diff(ink("out", 3)) <= 1);

        let named = Pptx::of([text(replaced["used"].as_str().unwrap(), "Wide iii")]);
        convert(&place, &named.bytes(), "named", renderer).succeeds();
        assert!(ink("out", 1).abs_diff(ink("named", 1)) <= 1);
    }
}

#[test]
fn korean_text_that_may_break_anywhere_reads_back_whole() {
    let place = Place::new();
    let deck =
        Pptx::of(
            [text("Malgun Gothic", "한국어 문장").replace("<a:rPr", r#"<a:rPr lang="en-US""#)],
        );
    convert(&place, &deck.bytes(), "out", "").succeeds();
    assert_eq!(words(&place, "out", 1), "한국어 문장");
}

#[test]
fn a_script_that_no_font_covers_is_reported() {
    // Encoded in 2024, so the usual fonts lack it.
    let deck = Pptx::of([text("Arial", "\u{11380}")]).bytes();
    for renderer in RENDERERS {
        convert(&Place::new(), &deck, "out", renderer).succeeds().saying("Tulu Tigalari");
    }
}

#[test]
fn libreoffice_draws_an_emoji_in_colour_or_the_slide_is_marked() {
    let place = Place::new();
    let run = convert(&place, &Pptx::of([text("Arial", "\u{1F7E6}")]).bytes(), "out", LIBREOFFICE)
        .succeeds();
    let is_drawn =
        image(&place, "out", 1).pixels().any(|pixel| pixel.0[2].saturating_sub(pixel.0[0]) > 100);
    assert_ne!(is_drawn, run.stderr.contains("colour emoji"), "{run:?}");
}

/// Liberation Mono under a name that no machine has.
#[cfg(target_os = "linux")]
fn renamed_font() -> Vec<u8> {
    let files = walkdir::WalkDir::new("/usr/share/fonts").into_iter().flatten();
    let file =
        files.into_iter().find(|file| file.file_name() == "LiberationMono-Regular.ttf").unwrap();
    let mut font = std::fs::read(file.path()).unwrap();
    let wide = |name: &str| name.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
    for (old, new) in
        [(b"Liberation".to_vec(), b"Deckletest".to_vec()), (wide("Liberation"), wide("Deckletest"))]
    {
        for start in 0..font.len() - old.len() {
            if font[start..].starts_with(&old) {
                font[start..][..new.len()].copy_from_slice(&new);
            }
        }
    }
    font
}

#[cfg(target_os = "linux")]
#[test]
fn a_font_of_the_users_own_is_used_and_its_cache_kept() {
    let place = Place::new();
    // The name of a missing font would get it a monospaced substitute too, but be reported.
    place.write("home/.local/share/fonts/own.ttf", renamed_font());
    place.write(
        "deck",
        Pptx::of([text("Deckletest Mono", "Wide iii"), text("Liberation Mono", "Wide iii")])
            .bytes(),
    );
    let run = |line: &str| {
        let mut command = place.command(line.split(' '));
        crate::support::Run::from(
            command.env("HOME", place.path("home")).env_remove("XDG_DATA_HOME").output().unwrap(),
        )
        .succeeds()
    };
    for renderer in ["built-in", "libreoffice"] {
        assert!(
            !run(&format!("info deck --json --renderer {renderer}")).stdout.contains("Deckletest")
        );
        run(&format!("convert deck -o {renderer} --renderer {renderer}"));
        assert!(image(&place, renderer, 1) == image(&place, renderer, 2));
    }
    assert!(place.files(place.cache_folder()).iter().any(|name| name.contains(".cache-")));
}

#[cfg(target_os = "linux")]
#[test]
fn an_embedded_font_is_used_and_a_damaged_one_is_replaced() {
    let font = renamed_font();
    // Embedded OpenType 1.0: the sizes, the version, a magic number and four empty names.
    let mut packed = vec![0; 96];
    for (at, value) in [(0, 96 + font.len()), (4, font.len()), (8, 0x1_0000), (34, 0x504C)] {
        packed[at..at + 4].copy_from_slice(&(value as u32).to_le_bytes());
    }
    packed.extend(font);
    let entry = |name| {
        format!(
            r#"<p:embeddedFont><p:font typeface="{name}"/><p:regular r:id="{name}"/></p:embeddedFont>"#
        )
    };
    let slides = ["Carried", "Liberation Mono", "Broken", "Liberation Sans"]
        .map(|family| text(family, "Wide iii"));
    let lists =
        format!("<p:embeddedFontLst>{}{}</p:embeddedFontLst>", entry("Carried"), entry("Broken"));
    let deck = Pptx { lists, ..Pptx::of(slides) }
        .with("Broken", "font", &packed[..500])
        .with("Carried", "font", packed);
    let place = Place::new();
    convert(&place, &deck.bytes(), "out", "").succeeds();
    assert!(image(&place, "out", 1) == image(&place, "out", 2));
    assert!(image(&place, "out", 3) == image(&place, "out", 4));
}
