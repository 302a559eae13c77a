//! PowerPoint's recolourings, for pixels and for the items of a vector picture.

use std::rc::Rc;

use deckle_pptx::{Color, Recoloring};

use crate::scene::{Bitmap, Item};

/// How far a channel may be from the colour to replace, since JPEG and scaling leave none exact.
const NEAR: u8 = 8;

pub fn pixel([red, green, blue, alpha]: [u8; 4], recolorings: &[Recoloring]) -> [u8; 4] {
    let Color { rgb: [red, green, blue], alpha } =
        recolorings.iter().fold(Color { rgb: [red, green, blue], alpha }, changed);
    [red, green, blue, alpha]
}

pub fn items(items: &[Item], recolorings: &[Recoloring]) -> Vec<Item> {
    let mut items = items.to_vec();
    if !recolorings.is_empty() {
        change_all(&mut items, recolorings);
    }
    items
}

fn change_all(items: &mut [Item], recolorings: &[Recoloring]) {
    let change = |color: &mut Color| *color = recolorings.iter().fold(*color, changed);
    for item in items {
        match item {
            Item::Fill(_, color) | Item::Stroke(_, _, color) => change(color),
            Item::Gradient(_, gradient) => {
                gradient.stops.iter_mut().for_each(|it| change(&mut it.1))
            }
            Item::Tiles(_, tiles) => change_all(&mut tiles.items, recolorings),
            Item::Glyphs(glyphs) => change(&mut glyphs.color),
            Item::Group(group) => change_all(&mut group.items, recolorings),
            Item::Bitmap(bitmap, _) => {
                let colors = bitmap.colors.chunks_exact(if bitmap.is_grey() { 1 } else { 3 });
                let pixels = colors.enumerate().map(|(index, color)| {
                    let alpha = bitmap.alpha.as_ref().map_or(255, |alpha| alpha[index]);
                    pixel(
                        [color[0], color[color.len() / 2], color[color.len() - 1], alpha],
                        recolorings,
                    )
                });
                *bitmap = Rc::new(Bitmap::from_pixels(bitmap.width, bitmap.height, pixels));
            }
            Item::Words(_) | Item::Link(..) => {}
        }
    }
}

fn changed(color: Color, recoloring: &Recoloring) -> Color {
    let [red, green, blue] = color.rgb.map(f64::from);
    let luminance = (0.299 * red + 0.587 * green + 0.114 * blue) / 255.0;
    let becoming = |new: Color| Color {
        alpha: (u16::from(color.alpha) * u16::from(new.alpha) / 255) as u8,
        ..new
    };
    match *recoloring {
        Recoloring::Grey => becoming(Color::BLACK.mixed(Color::WHITE, luminance)),
        Recoloring::Threshold(level) => {
            becoming(if luminance < level { Color::BLACK } else { Color::WHITE })
        }
        Recoloring::Duotone(dark, light) => becoming(dark.mixed(light, luminance)),
        Recoloring::Replace { from, to } => {
            let is_near =
                color.rgb.iter().zip(from.rgb).all(|(own, from)| own.abs_diff(from) <= NEAR);
            if is_near { becoming(to) } else { color }
        }
        Recoloring::Flood(new) => becoming(new),
        Recoloring::Light { brightness, contrast } => {
            // Half of the brightness is added before the contrast, and half after.
            let slope =
                if contrast > 0.0 { 1.0 / (1.0 - contrast).max(0.005) } else { 1.0 + contrast };
            let half = 255.0 * brightness / 2.0;
            let lit =
                |channel: f64| ((channel + half - 127.5) * slope + 127.5 + half).round() as u8;
            Color { rgb: [red, green, blue].map(lit), ..color }
        }
        Recoloring::Shift { hue, saturation, lightness } => {
            color.shifted(hue, saturation, lightness)
        }
    }
}
