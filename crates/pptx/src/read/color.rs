//! Reads colours: the six ways to name one, and the transforms that follow.

use deckle_package::Node;
use oxml_core::units::{Angle, Percent1000};
use oxml_drawing::color::{ColorTransform, RgbColor, apply_color_transforms, linear_to_srgb};

use super::{Reader, Units};
use crate::Color;

const COLORS: &[&str] = &["schemeClr", "srgbClr", "sysClr", "prstClr", "scrgbClr", "hslClr"];

impl Reader<'_> {
    /// The colour among the children of `holder`. In the theme's styles, `phClr` stands for
    /// `style_color`, which comes from the reference to the style.
    pub fn color_in(&self, holder: Node, style_color: Option<Color>) -> Option<Color> {
        self.color(holder.child_among(COLORS), style_color)
    }

    pub fn color(&self, node: Node, style_color: Option<Color>) -> Option<Color> {
        let base = match (node.name(), node.get("val")) {
            ("schemeClr", Some("phClr")) => style_color?,
            ("schemeClr", name) => self.scheme_color(name?),
            _ => Color::opaque(literal(node)?),
        };
        if !node.first_child().exists() {
            return Some(base);
        }
        let alpha = ColorTransform::Alpha(percent(f64::from(base.alpha) / 255.0));
        let transforms = node.children().filter_map(transform);
        Some(transformed(base.rgb, &[alpha].into_iter().chain(transforms).collect::<Vec<_>>()))
    }

    /// A colour of the theme, such as `accent1` or `tx1`.
    pub fn scheme_color(&self, name: &str) -> Color {
        let name = self.color_map.get(name).unwrap_or(match name {
            "bg1" => "lt1",
            "tx1" => "dk1",
            "bg2" => "lt2",
            "tx2" => "dk2",
            other => other,
        });
        let without_theme = if name.starts_with("lt") { Color::WHITE } else { Color::BLACK };
        literal(self.theme.colors.child(name).first_child()).map_or(without_theme, Color::opaque)
    }
}

impl Color {
    /// With an angle added to its hue, and fractions to its saturation and lightness.
    pub fn shifted(self, hue: f64, saturation: f64, lightness: f64) -> Self {
        let shifts = [
            ColorTransform::HueOffset(Angle::from_degrees(hue.to_degrees())),
            ColorTransform::SaturationOffset(percent(saturation)),
            ColorTransform::LuminanceOffset(percent(lightness)),
        ];
        Self { rgb: transformed(self.rgb, &shifts).rgb, ..self }
    }

    /// That share of the way to white, or if it is negative to black, as a theme's tints are made.
    pub(crate) fn tinted(self, share: f64) -> Self {
        let change = if share < 0.0 { ColorTransform::Shade } else { ColorTransform::Tint };
        Self { rgb: transformed(self.rgb, &[change(percent(1.0 - share.abs()))]).rgb, ..self }
    }
}

fn transformed([red, green, blue]: [u8; 3], transforms: &[ColorTransform]) -> Color {
    let color = apply_color_transforms(RgbColor::new(red, green, blue), transforms);
    Color { rgb: [color.red, color.green, color.blue], alpha: color.alpha }
}

fn literal(node: Node) -> Option<[u8; 3]> {
    let hex = |name| {
        let [_, rgb @ ..] = u32::from_str_radix(node.get(name)?, 16).ok()?.to_be_bytes();
        Some(rgb)
    };
    let fraction = |name| node.fraction(name).unwrap_or(0.0);
    match node.name() {
        "srgbClr" => hex("val"),
        "sysClr" => hex("lastClr").or(Some(match node.get("val")? {
            "window" | "highlightText" | "btnHighlight" => [255; 3],
            "btnFace" | "menu" => [240; 3],
            _ => [0; 3],
        })),
        "prstClr" => named(node.get("val")?),
        "scrgbClr" => {
            Some(["r", "g", "b"].map(|name| (linear_to_srgb(fraction(name)) * 255.0).round() as u8))
        }
        "hslClr" => {
            let hue = ColorTransform::Hue(Angle(node.parse("hue")?));
            let saturation = ColorTransform::Saturation(percent(fraction("sat")));
            let lightness = ColorTransform::Luminance(percent(fraction("lum")));
            Some(transformed([255, 0, 0], &[hue, saturation, lightness]).rgb)
        }
        _ => None,
    }
}

/// The names are those of CSS, some with their first word shortened.
fn named(name: &str) -> Option<[u8; 3]> {
    let in_full = |(short, long): (&str, &str)| {
        let rest = name.strip_prefix(short).filter(|rest| rest.starts_with(char::is_uppercase))?;
        Some(format!("{long}{rest}"))
    };
    let full = [("dk", "dark"), ("lt", "light"), ("med", "medium")].into_iter().find_map(in_full);
    let color: svgtypes::Color = full.as_deref().unwrap_or(name).parse().ok()?;
    Some([color.red, color.green, color.blue])
}

fn percent(fraction: f64) -> Percent1000 {
    Percent1000((fraction * 100_000.0).round() as i32)
}

fn transform(node: Node) -> Option<ColorTransform> {
    use ColorTransform::*;
    let by_share = match node.name() {
        "comp" => return Some(Complement),
        "inv" => return Some(Inverse),
        "gray" => return Some(Gray),
        "gamma" => return Some(Gamma),
        "invGamma" => return Some(InverseGamma),
        "hue" => return Some(Hue(Angle(node.parse("val")?))),
        "hueOff" => return Some(HueOffset(Angle(node.parse("val")?))),
        "hueMod" => HueModulation,
        "tint" => Tint,
        "shade" => Shade,
        "alpha" => Alpha,
        "alphaOff" => AlphaOffset,
        "alphaMod" => AlphaModulation,
        "sat" => Saturation,
        "satOff" => SaturationOffset,
        "satMod" => SaturationModulation,
        "lum" => Luminance,
        "lumOff" => LuminanceOffset,
        "lumMod" => LuminanceModulation,
        "red" => Red,
        "redOff" => RedOffset,
        "redMod" => RedModulation,
        "green" => Green,
        "greenOff" => GreenOffset,
        "greenMod" => GreenModulation,
        "blue" => Blue,
        "blueOff" => BlueOffset,
        "blueMod" => BlueModulation,
        _ => return None,
    };
    Some(by_share(percent(node.fraction("val")?)))
}
