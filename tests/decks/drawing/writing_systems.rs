//! Right-to-left, East Asian and emoji text.

use super::{assert_near, draw, marked, run, solid, text_box};
use crate::build::{BLUE, RED};

#[test]
fn right_to_left_text_starts_on_the_right_and_latin_keeps_its_order() {
    let runs = marked(RED, "אב") + &run("", "", " a") + &marked(BLUE, "b");
    let drawn =
        draw(text_box([0, 0, 600, 100], "", &[format!(r#"<a:pPr rtl="1" algn="r"/>{runs}"#)]));
    let (hebrew, latin) = (drawn.extent(RED), drawn.extent(BLUE));
    assert_near([hebrew[2], latin[2]], [600, hebrew[0] - 30], 1);
    assert_eq!(drawn.words, "אב ab");
}

#[test]
fn numbers_in_a_right_to_left_paragraph_run_the_way_of_their_language() {
    for (language, first_is_on_the_left) in [("en-US", true), ("he-IL", false)] {
        let runs = (marked(RED, "1, ") + &marked(BLUE, "2"))
            .replace("<a:rPr ", &format!(r#"<a:rPr lang="{language}" "#));
        let drawn = draw(text_box([0, 0, 600, 100], "", &[format!(r#"<a:pPr rtl="1"/>{runs}"#)]));
        assert_eq!(
            drawn.extent(RED)[0] < drawn.extent(BLUE)[0],
            first_is_on_the_left,
            "{language}"
        );
    }
}

#[test]
fn arabic_letters_join() {
    let drawn = draw(text_box([0, 0, 600, 100], "", &[run("", &solid(RED), "سسس")]));
    let [left, top, right, bottom] = drawn.ink();
    let has_ink = |x| (top..bottom).any(|y| drawn.image.get_pixel(x, y)[1] < 200);
    assert!((left..right).all(has_ink));
}

/// Where the red text is in a box that holds four ideographs to a line.
fn red_among(before: &str, red: &str, properties: &str, language: &str) -> [u32; 2] {
    let runs = (marked(BLUE, before) + &marked(RED, red))
        .replace("<a:rPr ", &format!(r#"<a:rPr lang="{language}" "#));
    let [left, top, ..] =
        draw(text_box([0, 0, 210, 300], "", &[format!("<a:pPr {properties}/>{runs}")])).extent(RED);
    [left, top]
}

#[test]
fn a_japanese_line_does_not_start_with_closing_punctuation() {
    assert_near(red_among("日本語文", "字", "", "ja-JP"), [0, 60], 2);
    assert_near(red_among("日本語文", "」", r#"hangingPunct="0""#, "ja-JP"), [50, 60], 2);
    assert_near(red_among("日本語文", "。", "", "ja-JP"), [200, 0], 2);
}

#[test]
fn a_korean_word_breaks_only_where_the_paragraph_allows_it() {
    assert_near(red_among("가나 다", "라", r#"latinLnBrk="1""#, "ko-KR"), [0, 60], 2);
    assert_near(red_among("가나 다", "라", r#"latinLnBrk="0""#, "ko-KR"), [48, 60], 3);
}

#[test]
fn an_emoji_has_its_colours() {
    let drawn = draw(text_box([0, 0, 200, 100], "", &[run("", "", "🟥")]));
    let [left, _, right, _] = drawn.extent([240, 60, 50]);
    assert!(right - left > 40);
}

#[test]
fn a_script_that_no_font_has_is_named() {
    assert_eq!(
        draw(text_box([0, 0, 200, 100], "", &[run("", "", "\u{10FFF0}")])).warnings,
        ["missing-font"]
    );
}
