//! Converts colours to sRGB. A profile that cannot be used is ignored.

use std::sync::Arc;

use moxcms::{ColorProfile, DataColorSpace, Layout, Transform8BitExecutor, TransformOptions};

use crate::Raster;

type Transform = Arc<Transform8BitExecutor>;

fn transform(profile: &[u8], space: DataColorSpace, from: Layout, to: Layout) -> Option<Transform> {
    let profile =
        ColorProfile::new_from_slice(profile).ok().filter(|it| it.color_space == space)?;
    profile
        .create_transform_8bit(from, &ColorProfile::new_srgb(), to, TransformOptions::default())
        .ok()
}

pub fn to_srgb(mut raster: Raster, profile: Option<&[u8]>) -> Raster {
    let is_srgb = |profile: &[u8]| profile.windows(4).any(|word| word == b"sRGB");
    let layout = if raster.has_alpha() { Layout::Rgba } else { Layout::Rgb };
    let profile = profile.filter(|profile| raster.channels >= 3 && !is_srgb(profile));
    if let Some(transform) =
        profile.and_then(|it| transform(it, DataColorSpace::Rgb, layout, layout))
    {
        let mut converted = vec![0; raster.width as usize * raster.channels];
        for row in raster.bytes.chunks_exact_mut(converted.len()) {
            if transform.transform(row, &mut converted).is_ok() {
                row.copy_from_slice(&converted);
            }
        }
    }
    raster
}

/// The colours that a CMYK picture prints in.
pub struct Inks(Option<Transform>);

impl Inks {
    pub fn new(profile: &[u8]) -> Self {
        Self(transform(profile, DataColorSpace::Cmyk, Layout::Rgba, Layout::Rgb))
    }

    /// `row` is as JPEG stores it, where 255 is no ink. It is used up.
    pub fn to_srgb(&self, row: &mut [u8]) -> Vec<u8> {
        let plain = |&[cyan, magenta, yellow, black]: &[u8; 4]| {
            [cyan, magenta, yellow].map(|ink| (u16::from(ink) * u16::from(black) / 255) as u8)
        };
        let mut colors: Vec<u8> = row.as_chunks().0.iter().flat_map(plain).collect();
        if let Some(transform) = &self.0 {
            row.iter_mut().for_each(|ink| *ink = !*ink);
            // The plain colours stay if this fails.
            transform.transform(row, &mut colors).ok();
        }
        colors
    }
}
