//! How text is set. A letter is 30 points wide here, and a line 60 high.

use super::{assert_near, colour, draw, emu, marked, run, solid, text_box};
use crate::build::{BLUE, RED};

const BOX: [u32; 4] = [100, 100, 310, 300];

/// The room that the red text takes.
fn red(body: &str, paragraphs: &[String]) -> [u32; 4] {
    draw(text_box(BOX, body, paragraphs)).extent(RED)
}

fn with(properties: &str, runs: &str) -> String {
    let (attributes, children) = properties.split_once('>').unwrap_or((properties, ""));
    format!("<a:pPr {attributes}>{children}</a:pPr>{runs}")
}

#[track_caller]
fn check(body: &str, paragraphs: &[String], expected: [u32; 4]) {
    assert_near(red(body, paragraphs), expected, 1);
}

#[test]
fn lines_break_after_spaces_and_hyphens_but_not_slashes() {
    check("", &[marked(BLUE, "aaaa bb ") + &marked(RED, "ccc")], [100, 160, 190, 220]);
    check("", &[marked(BLUE, "aaaa bb-") + &marked(RED, "ccc")], [100, 160, 190, 220]);
    check("", &[marked(BLUE, "aaaa bb/") + &marked(RED, "ccc")], [190, 160, 280, 220]);
}

#[test]
fn a_word_longer_than_the_line_is_cut() {
    check("", &[marked(BLUE, "aaaaaaaaaa") + &marked(RED, "bb")], [100, 160, 160, 220]);
}

#[test]
fn a_box_that_does_not_wrap_overflows_around_its_alignment() {
    check(
        r#"wrap="none""#,
        &[with(r#"algn="ctr""#, &marked(RED, "aaaaaa bbbbbb"))],
        [60, 100, 450, 160],
    );
}

#[test]
fn lines_are_aligned_and_anchored() {
    check(r#"anchor="ctr""#, &[with(r#"algn="ctr""#, &marked(RED, "aa  "))], [225, 220, 285, 280]);
    check(r#"anchor="b""#, &[with(r#"algn="r""#, &marked(RED, "aa"))], [350, 340, 410, 400]);
    check(r#"anchorCtr="1""#, &[marked(BLUE, "aaaa"), marked(RED, "a")], [195, 160, 225, 220]);
    let justified = marked(BLUE, "aa ") + &marked(RED, "bb") + &marked(BLUE, " cccccccc");
    check("", &[with(r#"algn="just""#, &justified)], [350, 100, 410, 160]);
}

#[test]
fn paragraphs_have_their_gaps_but_not_above_the_first() {
    let gaps = r#"><a:spcBef><a:spcPct val="50000"/></a:spcBef><a:spcAft><a:spcPts val="1000"/></a:spcAft>"#;
    check(
        "",
        &[with(gaps, &marked(BLUE, "a")), with(gaps, &marked(RED, "b"))],
        [100, 200, 130, 260],
    );
}

#[test]
fn line_spacing_is_in_lines_or_in_points() {
    for (spacing, pitch) in [(r#"spcPct val="150000""#, 90), (r#"spcPts val="7000""#, 70)] {
        let lines = marked(BLUE, "a") + "<a:br/>" + &marked(RED, "a");
        let drawn = draw(text_box(
            BOX,
            "",
            &[with(&format!("><a:lnSpc><a:{spacing}/></a:lnSpc>"), &lines)],
        ));
        assert_near([drawn.extent(RED)[1] - drawn.extent(BLUE)[1]], [pitch], 1);
    }
}

#[test]
fn an_empty_paragraph_is_as_high_as_its_mark() {
    check("", &[r#"<a:endParaRPr sz="10000"/>"#.into(), marked(RED, "a")], [100, 220, 130, 280]);
}

#[test]
fn text_is_shrunk_as_it_was_saved() {
    check(r#"><a:normAutofit fontScale="50000"/>"#, &[marked(RED, "aaaa")], [100, 100, 160, 130]);
}

#[test]
fn tabs_go_to_their_stops() {
    let stop =
        |align| format!(r#"><a:tabLst><a:tab pos="{}" algn="{align}"/></a:tabLst>"#, emu(200));
    let tabbed = run("", "", "a\t") + &marked(RED, "b.cc");
    for (align, left) in [("ctr", 240), ("r", 180), ("dec", 270)] {
        check("", &[with(&stop(align), &tabbed)], [left, 100, left + 120, 160]);
    }
    check("", &[tabbed], [172, 100, 292, 160]);
}

#[test]
fn a_bullet_hangs_in_the_margin() {
    let list = format!(
        r#"marL="{}" indent="-{}"><a:buClr>{}</a:buClr><a:buChar char="█"/>"#,
        emu(100),
        emu(60),
        colour(BLUE)
    );
    let drawn = draw(text_box(BOX, "", &[with(&list, &marked(RED, "aaaaa bbb"))]));
    assert_near(drawn.extent(RED), [200, 100, 350, 220], 1);
    assert_near([drawn.extent(BLUE)[0]], [140], 1);
}

#[test]
fn a_wide_number_pushes_its_text_along() {
    let numbered =
        |text: String| with(r#"><a:buAutoNum type="romanUcPeriod" startAt="2"/>"#, &text);
    let drawn = draw(text_box(
        BOX,
        "",
        &[numbered(run("", "", "a")), numbered(run("", "", "a") + &marked(RED, "b"))],
    ));
    assert_near(drawn.extent(RED), [250, 160, 280, 220], 1);
}

#[test]
fn symbol_bullets_have_glyphs() {
    for (font, code) in
        [("Wingdings", '§'), ("Wingdings 2", '\u{F097}'), ("Wingdings 3", '}'), ("Symbol", '·')]
    {
        let list = format!(
            r#"><a:buClr>{}</a:buClr><a:buFont typeface="{font}"/><a:buChar char="{code}"/>"#,
            colour(RED)
        );
        let drawn = draw(text_box(BOX, "", &[with(&list, &run("", "", "a"))]));
        let [left, top, right, bottom] = drawn.extent(RED);
        // Each of these is a solid mark, where the letter with the same code is not.
        drawn.has(RED, &[((left + right) / 2 - 1, (top + bottom) / 2)]);
        assert!(drawn.warnings.is_empty());
    }
}

#[test]
fn a_full_column_runs_into_the_next() {
    let mut lines = vec![marked(BLUE, "a"); 5];
    lines.push(marked(RED, "a"));
    check(&format!(r#"numCol="2" spcCol="{}""#, emu(10)), &lines, [260, 100, 290, 160]);
}

#[test]
fn text_is_turned() {
    check(r#"vert="vert""#, &[marked(RED, "aaa")], [350, 100, 410, 190]);
    check(r#"vert="vert270""#, &[marked(RED, "aaa")], [100, 310, 160, 400]);
    check(r#"rot="10800000""#, &[marked(RED, "aaa")], [320, 340, 410, 400]);
}

#[test]
fn text_is_not_mirrored_with_its_shape() {
    let flipped =
        text_box(BOX, "", &[marked(RED, "aaa")]).replace("<a:xfrm>", r#"<a:xfrm flipH="1">"#);
    assert_near(draw(flipped).extent(RED), [100, 100, 190, 160], 1);
}

#[test]
fn letters_are_spaced_raised_and_made_capitals() {
    let after = |attributes| red("", &[run(attributes, "", "aaa") + &marked(RED, "b")])[0];
    assert_near(
        [after(r#"spc="1000""#), after(r#"baseline="30000""#), after(r#"cap="small""#)],
        [220, 160, 172],
        1,
    );
    assert_eq!(draw(text_box(BOX, "", &[run(r#"cap="all""#, "", "Abc")])).words, "ABC");
}

#[test]
fn underlines_and_strikes_span_their_run() {
    let rule = |attributes| red("", &[run(attributes, &solid(RED), "\u{A0}\u{A0}\u{A0}")]);
    let (under, through) = (rule(r#"u="sng""#), rule(r#"strike="sngStrike""#));
    assert_near([under[0], under[2], through[0], through[2]], [100, 190, 100, 190], 1);
    assert!(through[1] > 120 && under[1] > through[3] + 10);
}

#[test]
fn a_link_takes_the_colour_of_the_theme() {
    let link = run(
        "",
        &(solid(RED) + r#"<a:hlinkClick action="ppaction://hlinkshowjump?jump=firstslide"/>"#),
        "aa",
    );
    let [left, _, right, _] = draw(text_box(BOX, "", &[link])).extent(BLUE);
    assert_near([left, right], [100, 160], 1);
}

#[test]
fn warped_text_fills_its_box_or_follows_its_arch() {
    let warped = |name| {
        red(
            &format!(r#"><a:prstTxWarp prst="{name}"/>"#),
            &[with(r#"algn="ctr""#, &run("", &solid(RED), "HHHHHHHH"))],
        )
    };
    assert_near(warped("textPlain"), [100, 100, 410, 400], 2);
    let [_, top, _, bottom] = warped("textArchUp");
    assert!(top < 75 && bottom > 125);
}

#[test]
fn the_title_is_read_first_and_columns_one_by_one() {
    let at = |x, y, word| text_box([x, y, 200, 60], "", &[run("", "", word)]);
    let title = at(0, 450, "one").replace("<p:nvPr>", r#"<p:nvPr><p:ph type="title"/>"#);
    let shapes = [
        at(400, 80, "five"),
        at(0, 80, "three"),
        at(400, 0, "four"),
        title,
        at(0, 0, "two"),
        at(800, 0, "off"),
    ];
    assert_eq!(draw(shapes.concat()).words, "one two three four five");
}
