//! What a slide takes from its theme, master and layout.

use super::{assert_near, block, draw, draw_bytes, draw_deck, solid};
use crate::build::{BLACK, BLUE, GREEN, Pptx, RED, WHITE, archive, rectangle, shape};

fn themed(name: &str, transforms: &str) -> String {
    format!(r#"<a:solidFill><a:schemeClr val="{name}">{transforms}</a:schemeClr></a:solidFill>"#)
}

#[test]
fn colours_come_from_the_theme_and_are_transformed() {
    let fills = [
        (themed("accent2", ""), BLUE),
        (themed("accent1", r#"<a:lumMod val="50000"/>"#), [128, 0, 0]),
        (themed("tx1", r#"<a:lumMod val="50000"/><a:lumOff val="50000"/>"#), [128; 3]),
        (themed("bg1", r#"<a:shade val="50000"/>"#), [188; 3]),
        (themed("accent1", r#"<a:alpha val="50000"/>"#), [255, 127, 127]),
        (r#"<a:solidFill><a:prstClr val="dkBlue"/></a:solidFill>"#.into(), [0, 0, 139]),
        (
            r#"<a:solidFill><a:hslClr hue="7200000" sat="100000" lum="50000"/></a:solidFill>"#
                .into(),
            GREEN,
        ),
    ];
    let places = (0..).step_by(50);
    let drawn = draw(
        places.clone().zip(&fills).map(|(x, it)| block([x, 0, 50, 50], &it.0)).collect::<String>(),
    );
    for (x, (_, expected)) in places.zip(&fills) {
        drawn.has(*expected, &[(x + 25, 25)]);
    }
}

#[test]
fn a_slide_can_remap_the_colours_of_its_master() {
    let deck = Pptx {
        master: block([0, 0, 50, 50], &themed("tx1", "")),
        background: format!("<p:bgPr>{}</p:bgPr>", themed("bg1", "")),
        slide_end: r#"<p:clrMapOvr><a:overrideClrMapping bg1="dk1" tx1="accent3"/></p:clrMapOvr>"#
            .into(),
        ..Pptx::of([String::new()])
    };
    draw_deck(&deck).has(GREEN, &[(25, 25)]).has(BLACK, &[(300, 300)]);
}

#[test]
fn style_references_choose_from_the_theme() {
    let reference = |kind, accent| {
        format!(r#"<a:{kind} idx="1"><a:schemeClr val="accent{accent}"/></a:{kind}>"#)
    };
    let style =
        [reference("lnRef", 2), reference("fillRef", 1), reference("effectRef", 3)].concat();
    let deck = Pptx {
        background: r#"<p:bgRef idx="1001"><a:schemeClr val="tx1"/></p:bgRef>"#.into(),
        ..Pptx::of([block([100, 100, 100, 100], "")
            .replace("</p:spPr>", &format!("</p:spPr><p:style>{style}</p:style>"))])
    };
    draw_deck(&deck)
        .has(RED, &[(150, 150)])
        .has(BLUE, &[(97, 150)])
        .has(GREEN, &[(215, 150)])
        .has(BLACK, &[(9, 9)]);
}

#[test]
fn a_placeholder_takes_its_place_from_the_layout_and_its_text_from_the_master() {
    let body = r#"<p:ph type="body" idx="4"/>"#;
    let words = |text| format!("<a:r><a:t>{text}</a:t></a:r>");
    let deck = Pptx {
        master: shape(
            r#"<p:ph type="body"/>"#,
            &(rectangle([0, 0, 50, 50]) + &solid(GREEN)),
            &words("Prompt"),
        ),
        layout: shape(body, &rectangle([200, 100, 300, 200]), &words("Prompt")),
        text_styles: format!(
            r#"<p:bodyStyle><a:lvl2pPr><a:defRPr sz="10000">{}</a:defRPr></a:lvl2pPr></p:bodyStyle>"#,
            solid(RED)
        ),
        ..Pptx::of([shape(body, "", &format!(r#"<a:pPr lvl="1"/>{}"#, words("H")))])
    };
    let drawn = draw_deck(&deck);
    assert_eq!((drawn.extent(GREEN), &*drawn.words), ([200, 100, 500, 300], "H"));
    let [_, top, _, bottom] = drawn.extent(RED);
    assert_near([bottom - top], [70], 3);
}

#[test]
fn empty_placeholders_and_hidden_shapes_are_not_drawn() {
    let empty = shape(r#"<p:ph idx="1"/>"#, &(rectangle([0, 0, 50, 50]) + &solid(RED)), "");
    let hidden = block([50, 0, 50, 50], &solid(RED)).replace(r#"name="""#, r#"name="" hidden="1""#);
    draw(empty + &hidden).has(WHITE, &[(25, 25), (75, 25)]);
}

#[test]
fn the_master_is_behind_the_layout_and_can_be_switched_off() {
    let deck = Pptx {
        master: block([0, 0, 100, 50], &solid(RED)),
        layout: block([50, 0, 100, 50], &solid(BLUE)),
        ..Pptx::of([block([125, 0, 50, 50], &solid(GREEN))])
    };
    draw_deck(&deck).has(RED, &[(25, 25)]).has(BLUE, &[(75, 25)]).has(GREEN, &[(140, 25)]);
    let without =
        edited(&deck, |xml| xml.replace("<p:sldLayout ", r#"<p:sldLayout showMasterSp="0" "#));
    draw_bytes(&without).has(WHITE, &[(25, 25)]).has(BLUE, &[(75, 25)]);
}

#[test]
fn a_number_on_the_master_is_that_of_each_slide() {
    let field = r#"<a:fld type="slidenum"><a:t>#</a:t></a:fld>"#;
    let deck = Pptx {
        master: shape("", &rectangle([0, 0, 100, 50]), field),
        attributes: r#"firstSlideNum="7""#.into(),
        ..Pptx::of(vec![String::new(); 6])
    };
    let place = crate::support::Place::new();
    crate::convert(&place, &deck.bytes(), "out", "").succeeds();
    let numbers: Vec<_> = (1..=6).map(|slide| crate::words(&place, "out", slide)).collect();
    assert_eq!(numbers, ["7", "8", "9", "10", "11", "12"]);
}

#[test]
fn a_strict_deck_is_drawn_like_a_transitional_one() {
    let deck =
        Pptx::of([block([72, 72, 72, 72], &themed("accent1", r#"<a:lumMod val="50000"/>"#))]);
    let strict = edited(&deck, |xml| {
        xml.replace(
            "schemas.openxmlformats.org/officeDocument/2006",
            "purl.oclc.org/ooxml/officeDocument",
        )
        .replace("schemas.openxmlformats.org/drawingml/2006", "purl.oclc.org/ooxml/drawingml")
        .replace(
            "schemas.openxmlformats.org/presentationml/2006",
            "purl.oclc.org/ooxml/presentationml",
        )
        .replace(r#""50000""#, r#""50%""#)
        .replace(r#""914400""#, r#""1in""#)
    });
    assert_eq!(draw_bytes(&strict).extent([128, 0, 0]), [72, 72, 144, 144]);
}

fn edited(deck: &Pptx, edit: impl Fn(&str) -> String) -> Vec<u8> {
    let files = deck.files().into_iter();
    archive(files.map(|(name, bytes)| (name, edit(str::from_utf8(&bytes).unwrap()).into_bytes())))
}
