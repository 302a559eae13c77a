//! Each rule alone. Prefixes are left out, as the rules match by local name.

use std::rc::Rc;

use super::*;
use crate::pptx::presentation::Part;

const LAYOUT: &str = r#"<sldLayout><cSld><spTree>
    <sp><nvSpPr><nvPr><ph type="pic" idx="1"/></nvPr></nvSpPr><spPr><xfrm/><prstGeom prst="ellipse"/></spPr></sp>
    <sp><nvSpPr><nvPr><ph idx="2"/></nvPr></nvSpPr><txBody><lstStyle><lvl1pPr latinLnBrk="1">
        <lnSpc><spcPct val="90000"/></lnSpc><defRPr sz="3200"><latin typeface="Calibri"/></defRPr>
    </lvl1pPr></lstStyle></txBody></sp>
</spTree></cSld></sldLayout>"#;
const BODY: &str = r#"<nvSpPr><nvPr><ph idx="2"/></nvPr></nvSpPr>"#;

fn parse(xml: &str) -> Element {
    Element::parse(xml.as_bytes()).unwrap()
}

/// What `rule` makes of `xml`, as slide 7 of a Korean deck.
fn applied(rule: Rule, xml: &str) -> String {
    let layout = Rc::new(Part { root: parse(LAYOUT), ..Part::default() });
    let context = Context {
        template: &Template { layout, ..Template::default() },
        relations: &Relations::default(),
        number: Some(7),
        fonts: &Fonts::on_debian(Some("ko-KR")),
        highlighters: &["yellow".to_owned()],
    };
    let mut root = parse(xml);
    rule(&mut root, &context);
    root.to_string()
}

fn on_slide(rule: Rule, shapes: &str) -> String {
    applied(rule, &format!("<sld>{shapes}</sld>"))
}

#[track_caller]
fn gives(rule: Rule, shapes: &str, expected: &str) {
    let repaired = on_slide(rule, shapes);
    assert!(repaired.contains(expected), "no {expected} in {repaired}");
}

#[track_caller]
fn leaves(rule: Rule, shapes: &str) {
    assert_eq!(on_slide(rule, shapes), format!("<sld>{shapes}</sld>"));
}

fn alternatives(choice: &str, fallback: &str) -> String {
    format!(
        "<AlternateContent><Choice>{choice}</Choice><Fallback>{fallback}</Fallback></AlternateContent>"
    )
}

fn text_in(family: &str, text: &str) -> String {
    let fonts = format!(r#"<latin typeface="{family}"/><ea typeface="{family}"/>"#);
    format!(r#"<txBody><p><r><rPr sz="2000">{fonts}</rPr><t>{text}</t></r></p></txBody>"#)
}

#[test]
fn what_libreoffice_cannot_draw_gives_way_to_its_saved_picture() {
    let model = r#"<graphicData uri="http://schemas.microsoft.com/office/drawing/2017/model3d"/>"#;
    for choice in ["<sp><oMath/></sp>", r#"<contentPart r:id="pen"/>"#, model] {
        gives(
            fallback::use_saved_pictures,
            &alternatives(choice, "<pic><blip/></pic>"),
            "<sld><pic><blip/></pic></sld>",
        );
    }
    leaves(fallback::use_saved_pictures, &alternatives("<transition/>", "<transition/>"));
}

#[test]
fn highlighter_ink_lets_the_text_through() {
    let ink = alternatives(r#"<contentPart r:id="yellow"/>"#, "<pic><blip/></pic>");
    gives(fallback::use_saved_pictures, &ink, "<blip><alphaModFix");
}

#[test]
fn an_equation_that_overflows_its_box_is_shown_whole() {
    let saved = r#"<sp><cNvPr/><spPr><xfrm><off x="100" y="100"/><ext cx="200" cy="200"/></xfrm>
        <blipFill><blip/><stretch><fillRect l="-10000" b="-50000"/></stretch></blipFill></spPr></sp>"#;
    gives(
        fallback::use_saved_pictures,
        &alternatives("<oMath/>", saved),
        r#"<off x="80" y="100"/><ext cx="220" cy="300"/>"#,
    );
}

#[test]
fn an_embedded_object_is_its_picture_in_the_frames_place() {
    let frame = r#"<graphicFrame><cNvPr id="4"/><xfrm><off x="5"/></xfrm><oleObj><pic><nvPicPr><cNvPr id="0"/></nvPicPr><blipFill><blip r:embed="a"/></blipFill><spPr><xfrm/></spPr></pic></oleObj></graphicFrame>"#;
    gives(objects::use_saved_pictures, frame, r#"<sld><pic><nvPicPr><cNvPr id="4"/>"#);
    gives(objects::use_saved_pictures, frame, r#"<spPr><xfrm><off x="5"/></xfrm></spPr>"#);
    leaves(objects::use_saved_pictures, "<graphicFrame><oleObj/></graphicFrame>");
}

#[test]
fn a_clip_becomes_its_poster_frame() {
    let clip = r#"<pic><nvPr><videoFile r:link="v"/><ext><media r:embed="m"/></ext></nvPr><blip r:embed="p"/></pic><timing/>"#;
    gives(
        stills::drop_playback,
        clip,
        r#"<sld><pic><nvPr><ext/></nvPr><blip r:embed="p"/></pic></sld>"#,
    );
}

#[test]
fn a_picture_loses_its_link_and_keeps_its_copy() {
    gives(stills::drop_links, r#"<blip r:embed="a" r:link="b"/>"#, r#"<blip r:embed="a"/>"#);
}

#[test]
fn linked_text_keeps_only_its_look() {
    let themed = r#"<rPr u="sng"><solidFill><schemeClr val="hlink"/></solidFill></rPr>"#;
    gives(hyperlinks::keep_only_the_look, "<rPr><solidFill/><hlinkClick/></rPr>", themed);
    let own = r#"<rPr><gradFill/><hlinkClick><hlinkClr val="tx"/></hlinkClick></rPr>"#;
    gives(hyperlinks::keep_only_the_look, own, r#"<rPr u="sng"><gradFill/></rPr>"#);
}

#[test]
fn only_a_slides_unfilled_placeholders_go() {
    let empty = format!("<sp>{BODY}<txBody><p/></txBody></sp>");
    gives(placeholders::drop_empty, &empty, "<sld/>");
    assert!(
        applied(placeholders::drop_empty, &format!("<sldLayout>{empty}</sldLayout>"))
            .contains("<sp>")
    );
    leaves(placeholders::drop_empty, &format!("<sp>{BODY}{}</sp>", text_in("Arial", "a")));
    leaves(placeholders::drop_empty, "<sp><txBody><p/></txBody></sp>");
}

#[test]
fn a_picture_takes_its_placeholders_outline() {
    let picture = |own| format!(r#"<pic><nvPicPr><nvPr><ph idx="1"/></nvPr></nvPicPr>{own}</pic>"#);
    gives(
        placeholders::inherit_outline,
        &picture("<spPr/>"),
        r#"<spPr><xfrm/><prstGeom prst="ellipse"/></spPr>"#,
    );
    leaves(placeholders::inherit_outline, &picture(r#"<spPr><prstGeom prst="rect"/></spPr>"#));
}

#[test]
fn markers_without_a_line_take_the_accents_in_turn() {
    let chart = r#"<chartSpace><scatterChart><ser><idx val="7"/><spPr><ln><noFill/></ln></spPr></ser></scatterChart></chartSpace>"#;
    assert!(
        applied(charts::colour_bare_markers, chart)
            .contains(r#"<marker><spPr><solidFill><schemeClr val="accent2"/>"#)
    );
}

#[test]
fn smart_art_leaves_nested_groups_in_its_place_and_order() {
    let doubled = r#"<grpSpPr><xfrm><off x="10" y="0"/><ext cx="2" cy="2"/><chOff x="1" y="0"/><chExt cx="1" cy="1"/></xfrm></grpSpPr>"#;
    let diagram = |place| {
        format!(
            "<graphicFrame><xfrm>{place}</xfrm><graphic><graphicData><relIds/></graphicData></graphic></graphicFrame>"
        )
    };
    let inner =
        format!("<grpSp>{doubled}{}</grpSp>", diagram(r#"<off x="3" y="1"/><ext cx="5" cy="6"/>"#));
    let lifted = diagram(r#"<off x="36" y="4"/><ext cx="20" cy="24"/>"#);
    let expected =
        format!("<sld><grpSp>{doubled}<sp/></grpSp>{lifted}<grpSp>{doubled}<pic/></grpSp></sld>");
    gives(
        smart_art::lift_out_of_groups,
        &format!("<grpSp>{doubled}<sp/>{inner}<pic/></grpSp>"),
        &expected,
    );
}

#[test]
fn a_slide_number_becomes_text_and_a_date_stays_a_field() {
    gives(
        slide_number::write_as_text,
        r#"<fld type="slidenum"><rPr b="1"/><t>#</t></fld>"#,
        r#"<r><rPr b="1"/><t>7</t></r>"#,
    );
    leaves(slide_number::write_as_text, r#"<fld type="datetime1"/>"#);
}

#[test]
fn the_saved_scale_applies_to_inherited_sizes_and_spacing() {
    let shape = |fit, run| {
        format!("<sp>{BODY}<txBody><bodyPr>{fit}</bodyPr><p><r>{run}<t>a</t></r></p></txBody></sp>")
    };
    let fit = r#"<normAutofit fontScale="77500" lnSpcReduction="20%"/>"#;
    let expected = r#"<noAutofit/></bodyPr><p><pPr><lnSpc><spcPct val="70000"/></lnSpc></pPr><r><rPr sz="2500"/>"#;
    gives(autofit::apply_saved_scale, &shape(fit, ""), expected);
    gives(
        autofit::apply_saved_scale,
        &shape(fit, r#"<rPr><latin typeface="Rare"/></rPr>"#),
        "<normAutofit/>",
    );
    leaves(autofit::apply_saved_scale, &shape("<normAutofit/>", ""));
}

#[test]
fn a_gap_between_paragraphs_is_a_share_of_a_line() {
    gives(
        spacing::measure_gaps_in_lines,
        r#"<spcBef><spcPct val="20000"/></spcBef>"#,
        r#"val="24000""#,
    );
    leaves(
        spacing::measure_gaps_in_lines,
        r#"<spcAft><spcPts val="600"/></spcAft><lnSpc><spcPct val="90000"/></lnSpc>"#,
    );
}

#[test]
fn an_empty_paragraph_loses_its_bullet_but_not_its_number() {
    let shape = |paragraph| format!("<sp><txBody><p>{paragraph}</p></txBody></sp>");
    gives(
        spacing::unbullet_empty_paragraphs,
        &shape("<pPr><buChar/></pPr>"),
        "<pPr><buNone/></pPr>",
    );
    leaves(spacing::unbullet_empty_paragraphs, &shape("<pPr><buAutoNum/></pPr>"));
    leaves(spacing::unbullet_empty_paragraphs, &shape("<pPr><buChar/></pPr><r/>"));
}

#[test]
fn symbol_fonts_get_different_pitches() {
    let fonts = r#"<sym typeface="Symbol"/><sym typeface="Wingdings"/>"#;
    gives(
        typefaces::keep_symbol_fonts_apart,
        fonts,
        r#"pitchFamily="1"/><sym typeface="Wingdings" pitchFamily="2""#,
    );
}

#[test]
fn substitutes_are_spaced_to_the_width_of_the_real_font() {
    let shape = |family, text| format!("<sp>{}</sp>", text_in(family, text));
    gives(metrics::restore_width, &shape("맑은 고딕", "한글"), r#"spc="160""#);
    gives(metrics::restore_width, &shape("맑은 고딕", "한a"), r#"spc="80""#);
    gives(metrics::restore_width, &shape("Consolas", "code"), r#"spc="-100""#);
    leaves(metrics::restore_width, &shape("Noto Sans CJK KR", "한글"));
    leaves(metrics::restore_width, &shape("Avenir Next Medium", "한글"));
    leaves(metrics::restore_width, &shape("Calibri", "text"));
}

#[test]
fn a_heavy_family_stays_heavy() {
    gives(
        metrics::restore_weight,
        &format!("<sp>{}</sp>", text_in("Segoe UI Semibold", "a")),
        r#"b="1""#,
    );
    leaves(metrics::restore_weight, &format!("<sp>{}</sp>", text_in("Segoe UI", "a")));
}

#[test]
fn table_rows_do_not_grow_with_a_tall_substitute() {
    gives(
        metrics::restore_row_height,
        &format!("<tc>{}</tc>", text_in("Arial", "한")),
        r#"<spcPct val="82873"/>"#,
    );
    leaves(metrics::restore_row_height, &format!("<tc>{}</tc>", text_in("Arial", "a")));
}

#[test]
fn korean_words_break_only_where_powerpoint_breaks_them() {
    let shape = |names, language| {
        format!(
            r#"<sp>{names}<txBody><p><r><rPr lang="{language}"/><t>한글 a가</t></r></p></txBody></sp>"#
        )
    };
    gives(hangul::allow_breaks_in_words, &shape(BODY, "ko-KR"), "<t>한\u{200B}글 a가</t>");
    gives(hangul::allow_breaks_in_words, &shape("", "en-US"), "<t>한\u{200B}글 a가</t>");
    leaves(hangul::allow_breaks_in_words, &shape("", "ko-KR"));
}

#[test]
fn typefaces_name_what_is_installed() {
    gives(typefaces::substitute, r#"<latin typeface="Aptos"/>"#, r#"<latin typeface="Carlito"/>"#);
    let theme = r#"<minorFont><ea typeface=""/><font script="Hang" typeface="바탕"/></minorFont>"#;
    gives(typefaces::substitute, theme, r#"<ea typeface="Noto Serif CJK KR"/>"#);
    leaves(
        typefaces::substitute,
        r#"<latin typeface="+mn-lt"/><buFont typeface="Symbol"/><buFont typeface="Wingdings"/>"#,
    );
}
