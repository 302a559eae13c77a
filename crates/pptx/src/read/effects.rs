//! Reads shadows, glow, soft edges, reflections and the 3D settings.

use deckle_package::Node;
use kurbo::Vec2;

use super::paint::Styled;
use super::{Reader, Units};
use crate::{Bevel, Blend, Camera, Cast, Color, Effects, Glow, Reflection, Shadow};

impl<'a> Reader<'a> {
    /// The entry that an `effectRef` chooses from the theme.
    pub fn theme_effects(&self, reference: Node) -> Styled<'a> {
        self.theme_style("effectStyleLst", reference.parse("idx").unwrap_or(0), reference)
    }

    /// `layers` are the elements that may hold effects, the nearest first.
    pub fn effects(&self, layers: &[Styled]) -> Effects {
        let nearest = |names: &[&str]| {
            let mut found = layers.iter().map(|(layer, color)| (layer.child_among(names), *color));
            found.find(|(node, _)| node.exists()).unwrap_or_default()
        };
        let (solid, side_color) = nearest(&["sp3d"]);
        let side_color = self.color_in(solid.child("extrusionClr"), side_color);
        let mut effects = Effects {
            camera: camera(nearest(&["scene3d"]).0.child("camera"), solid, side_color),
            bevel: bevel(solid.child("bevelT")),
            ..Effects::default()
        };
        let (list, style_color) = nearest(&["effectLst", "effectDag"]);
        for effect in list.children() {
            let color = self.color_in(effect, style_color).unwrap_or(Color::BLACK);
            let length = |name| effect.length(name).unwrap_or(0.0).max(0.0);
            let shadow =
                || Some(Box::new(Shadow { color, blur: length("blurRad"), cast: cast(effect) }));
            match effect.name() {
                "outerShdw" | "prstShdw" => effects.shadow = shadow(),
                "innerShdw" => effects.inner_shadow = shadow(),
                "glow" => {
                    effects.glow =
                        Some(Glow { color, radius: length("rad") }).filter(|it| it.radius > 0.0);
                }
                "softEdge" => {
                    effects.soft_edge = Some(length("rad")).filter(|radius| *radius > 0.0)
                }
                "reflection" => {
                    let fraction = |name, default| effect.fraction(name).unwrap_or(default);
                    effects.reflection = Some(Box::new(Reflection {
                        blur: length("blurRad"),
                        cast: cast(effect),
                        start: (fraction("stPos", 0.0), fraction("stA", 1.0)),
                        end: (fraction("endPos", 1.0), fraction("endA", 0.0)),
                    }));
                }
                "fillOverlay" => {
                    effects.overlay =
                        self.fill_in(effect, style_color).map(|fill| (fill, blend(effect)));
                }
                other => self.warn_not_drawn(&format!("effect {other}")),
            }
        }
        effects
    }
}

fn cast(effect: Node) -> Cast {
    let [sx, sy] = ["sx", "sy"].map(|name| effect.fraction(name).unwrap_or(1.0));
    let [kx, ky, direction] = ["kx", "ky", "dir"].map(|name| effect.angle(name).unwrap_or(0.0));
    Cast {
        scale: Vec2::new(sx, sy),
        skew: Vec2::new(kx.tan(), ky.tan()),
        anchor: effect.anchor("algn").unwrap_or(Vec2::new(0.5, 1.0)),
        offset: Vec2::from_angle(direction) * effect.length("dist").unwrap_or(0.0),
        turns_with_shape: effect.flag("rotWithShape").unwrap_or(true),
    }
}

fn blend(effect: Node) -> Blend {
    match effect.get("blend") {
        Some("mult") => Blend::Multiply,
        Some("screen") => Blend::Screen,
        Some("darken") => Blend::Darken,
        Some("lighten") => Blend::Lighten,
        _ => Blend::Normal,
    }
}

fn bevel(node: Node) -> Option<Bevel> {
    let [width, height] = ["w", "h"].map(|name| node.length(name).unwrap_or(6.0));
    (node.exists() && width > 0.0 && height > 0.0).then_some(Bevel { width, height })
}

/// `None` if the shape faces the viewer.
fn camera(node: Node, solid: Node, side_color: Option<Color>) -> Option<Box<Camera>> {
    let preset = node.get("prst")?;
    let [latitude, longitude, revolution] = match node.child("rot").present() {
        Some(rotation) => ["lat", "lon", "rev"].map(|name| rotation.angle(name).unwrap_or(0.0)),
        None => preset_rotation(preset).map(f64::to_radians),
    };
    let field_of_view = match preset.starts_with("perspective") {
        true => node.angle("fov").unwrap_or_else(|| preset_field_of_view(preset).to_radians()),
        false => 0.0,
    };
    let depth = solid.length("extrusionH").unwrap_or(0.0);
    let camera = Camera { latitude, longitude, revolution, field_of_view, depth, side_color };
    ([latitude, longitude, revolution] != [0.0; 3]).then(|| Box::new(camera))
}

fn preset_field_of_view(preset: &str) -> f64 {
    match preset {
        _ if preset.contains("Extreme") => 80.0,
        _ if preset.contains("Heroic") => 65.0,
        _ => 45.0,
    }
}

/// Latitude, longitude and revolution in degrees. The oblique and legacy views face the viewer.
fn preset_rotation(preset: &str) -> [f64; 3] {
    match preset {
        "isometricTopUp" => [324.6, 314.7, 60.2],
        "isometricTopDown" => [324.6, 45.3, 299.8],
        "isometricBottomUp" => [35.4, 45.3, 60.2],
        "isometricBottomDown" => [35.4, 314.7, 299.8],
        "isometricLeftUp" => [325.0, 45.0, 0.0],
        "isometricLeftDown" => [35.0, 45.0, 0.0],
        "isometricRightUp" => [35.0, 315.0, 0.0],
        "isometricRightDown" => [325.0, 315.0, 0.0],
        "isometricOffAxis1Left" => [18.0, 64.0, 0.0],
        "isometricOffAxis1Right" => [18.0, 334.0, 0.0],
        "isometricOffAxis1Top" => [301.3, 306.5, 57.6],
        "isometricOffAxis2Left" => [18.0, 26.0, 0.0],
        "isometricOffAxis2Right" => [18.0, 296.0, 0.0],
        "isometricOffAxis2Top" => [301.3, 53.5, 302.4],
        "isometricOffAxis3Left" => [342.0, 64.0, 0.0],
        "isometricOffAxis3Right" => [342.0, 334.0, 0.0],
        "isometricOffAxis3Bottom" => [58.7, 306.5, 302.4],
        "isometricOffAxis4Left" => [342.0, 26.0, 0.0],
        "isometricOffAxis4Right" => [342.0, 296.0, 0.0],
        "isometricOffAxis4Bottom" => [58.7, 53.5, 57.6],
        "perspectiveLeft" => [0.0, 20.0, 0.0],
        "perspectiveRight" => [0.0, 340.0, 0.0],
        "perspectiveAbove" => [340.0, 0.0, 0.0],
        "perspectiveBelow" => [20.0, 0.0, 0.0],
        "perspectiveAboveLeftFacing" => [39.3, 14.3, 341.1],
        "perspectiveAboveRightFacing" => [39.3, 345.7, 18.9],
        "perspectiveContrastingLeftFacing" => [10.4, 43.9, 356.4],
        "perspectiveContrastingRightFacing" => [10.4, 316.1, 3.6],
        "perspectiveHeroicLeftFacing" => [349.0, 14.3, 2.6],
        "perspectiveHeroicRightFacing" => [349.0, 345.7, 357.4],
        "perspectiveHeroicExtremeLeftFacing" => [8.1, 34.5, 357.1],
        "perspectiveHeroicExtremeRightFacing" => [8.1, 325.5, 2.9],
        "perspectiveRelaxed" => [309.6, 0.0, 0.0],
        "perspectiveRelaxedModerately" => [324.8, 0.0, 0.0],
        _ => [0.0; 3],
    }
}
