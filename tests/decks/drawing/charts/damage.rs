//! Charts that cannot be drawn, or that make no sense.

use super::*;
use crate::build::{BLUE, RED, picture, rectangle, red_and_blue};
use crate::drawing::block;
use crate::support::Place;

#[test]
fn a_damaged_or_missing_chart_spoils_only_itself() {
    let slide = || Pptx::of([frame() + &block([600, 0, 50, 50], &solid(BLUE))]);
    for deck in [slide(), slide().with("chart.xml", "chart", "<chartSpace><chart>")] {
        assert_eq!(draw_deck(&deck).has(BLUE, &[(625, 25)]).warnings, ["part-damaged"]);
    }
}

#[test]
fn a_surface_is_named_as_not_drawn() {
    let xml = chart_xml(&plot("surfaceChart", "", &[series(0, "1", "")]), "", "");
    assert_eq!(draw_deck(&deck(xml)).warnings, ["not-drawn"]);
}

#[test]
fn a_newer_kind_shows_its_saved_picture() {
    let saved = picture("", r#"r:embed="saved.png""#, "", &rectangle([0, 0, 400, 400]));
    let choices = element("Choice", frame()) + &element("Fallback", saved);
    let deck = Pptx::of([element("AlternateContent", choices)]);
    let drawn = draw_deck(&deck.with("saved.png", "image", red_and_blue()));
    assert_eq!(drawn.has(RED, &[(100, 200)]).warnings, [""; 0]);
}

#[test]
fn a_claim_of_billions_of_cells_is_cut_short() {
    let values = element("val", element("numLit", set("ptCount=4000000000")));
    let xml = chart_xml(&(columns("1", &values) + &axes("", "")), "", "");
    assert_eq!(draw_deck(&deck(xml)).warnings, ["not-drawn"]);
}

/// Every kind, with settings and values taken at random from the sound and the absurd.
#[test]
fn no_setting_fails_a_slide() {
    const KINDS: &str =
        "area area3D bar bar3D line line3D stock scatter bubble radar pie pie3D doughnut ofPie";
    const NUMBERS: &str = "0 0 1 1 2 -1 0.5 7 100 -300 45292 1e-300 1e15 9e99 -9e99 4000000000 NaN";
    const SETTINGS: &str = "gapWidth overlap holeSize bubbleScale firstSliceAng splitPos secondPieSize \
        majorUnit minorUnit crossesAt lblOffset tickLblSkip tickMarkSkip min max logBase x y w h rotX \
        rotY explosion size forward backward intercept period val";
    const CHOICES: &str = "grouping=stacked grouping=percentStacked grouping=standard barDir=bar shape=cone \
        varyColors=1 smooth=1 orientation=maxMin crosses=max crossBetween=midCat delete=1 splitType=pos \
        trendlineType=poly trendlineType=exp trendlineType=movingAvg errValType=stdDev errDir=x legendPos=t";
    let random = &mut fastrand::Rng::with_seed(1);
    let pick = |random: &mut fastrand::Rng, list: &'static str| {
        random.choice(list.split_whitespace().collect::<Vec<_>>()).unwrap()
    };
    let settings = |random: &mut fastrand::Rng| {
        let one = |_| {
            format!(
                "{}={} {} ",
                pick(random, SETTINGS),
                pick(random, NUMBERS),
                pick(random, CHOICES)
            )
        };
        (0..6).map(one).collect::<String>()
    };
    let mut deck = Pptx::default();
    for index in 0..150 {
        let [a, b, c, d, e] = [(); 5].map(|()| settings(random));
        let lists = [(); 3].map(|()| {
            (0..random.usize(..5)).map(|_| pick(random, NUMBERS)).collect::<Vec<_>>().join(",")
        });
        let layout = element("layout", element("manualLayout", set(&e)));
        let own =
            [("trendline", "dispEq=1"), ("errBars", ""), ("dLbls", "showVal=1 showPercent=1")]
                .map(|(name, usual)| element(name, set(usual) + &set(&a)))
                .concat()
                + &["cat", "xVal", "bubbleSize"].map(|name| cells(name, &lists[2])).concat()
                + &set(&a);
        let members = [series(0, &lists[0], &own), series(1, &lists[1], "")];
        let plots: String = (0..random.usize(1..3))
            .map(|_| plot(&format!("{}Chart", pick(random, KINDS)), &b, &members))
            .collect();
        let axes = [(pick(random, "catAx dateAx valAx"), 1, &c), ("valAx", 2, &d)].map(
            |(kind, id, own)| {
                let parts = "<majorGridlines/><minorGridlines/><title/>".to_owned()
                    + &set("tickLblPos=low");
                axis(kind, id, &(set(own) + &element("scaling", set(own)) + &parts))
            },
        );
        let around = element("legend", set(&e) + &layout) + &element("view3D", set(&e));
        let xml = chart_xml(
            &(layout + &plots + &axes.concat() + pick(random, "<dTable/> <b/>")),
            &around,
            "",
        );
        let name = format!("{index}.xml");
        deck.slides.push(frame().replace("chart.xml", &name));
        deck = deck.with(&name, "chart", xml);
    }
    let place = Place::new();
    place.write("deck", deck.bytes());
    place.run("convert deck --width 60 --renderer built-in -o out".split_whitespace()).succeeds();
    assert_eq!(place.files("out").len(), 150);
}
