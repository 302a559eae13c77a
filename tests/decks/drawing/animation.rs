//! Builds: a slide as it stands after each click.

use super::{block, marked, solid, text_box};
use crate::build::{BLUE, GREEN, Pptx, RED};
use crate::support::Place;

fn click(class: &str, shape: u32, piece: &str) -> String {
    format!(
        r#"<p:par><p:cTn><p:childTnLst><p:par><p:cTn presetClass="{class}" nodeType="clickEffect"><p:childTnLst>
        <p:set><p:cBhvr><p:tgtEl><p:spTgt spid="{shape}">{piece}</p:spTgt></p:tgtEl></p:cBhvr></p:set>
        </p:childTnLst></p:cTn></p:par></p:childTnLst></p:cTn></p:par>"#
    )
}

#[test]
fn each_click_that_changes_the_slide_is_an_image() {
    let square = block([0, 0, 50, 50], &solid(RED)).replace(r#"id="2""#, r#"id="5""#);
    let list = text_box([100, 0, 200, 200], "", &[marked(BLUE, "a"), marked(GREEN, "b")]);
    let second = r#"<p:txEl><p:pRg st="1" end="1"/></p:txEl>"#;
    let clicks = [
        click("entr", 5, ""),
        click("emph", 5, ""),
        click("entr", 2, second),
        click("exit", 5, ""),
    ];
    let deck = Pptx {
        slide_end: format!(
            r#"<p:timing><p:seq><p:cTn nodeType="mainSeq"><p:childTnLst>{}</p:childTnLst></p:cTn></p:seq></p:timing>"#,
            clicks.concat()
        ),
        ..Pptx::of([square + &list])
    };
    let place = Place::new();
    let shown = |out: &str, options| -> Vec<_> {
        crate::convert(&place, &deck.bytes(), out, options).succeeds();
        let images = place.files(out).into_iter().filter(|name| name.ends_with(".png"));
        let images = images.map(|name| place.image(format!("{out}/{name}")));
        images
            .map(|image| [(25, 25), (115, 30), (115, 90)].map(|(x, y)| image[(x, y)].0 != [255; 4]))
            .collect()
    };
    assert_eq!(shown("whole", ""), [[true; 3]]);
    let steps = [[false, true, false], [true, true, false], [true; 3], [false, true, true]];
    assert_eq!(shown("steps", "--builds"), steps);
}
