//! The pictures of a deck, each of which is a whole file inside it.

use std::collections::HashSet;

use deckle_protocol::{ORIGINAL_EXTENSIONS, Original, Pixels, Place};
use deckle_slides::Deck;
use imagesize::ImageType;
use xxhash_rust::xxh3::xxh3_128;

pub fn list(deck: &Deck, pages: &[u32]) -> Vec<Original> {
    let (mut parts, mut fingerprints) = (HashSet::new(), HashSet::new());
    let used = pages
        .iter()
        .flat_map(|&page| deck.picture_parts(page).into_iter().map(move |it| (page, it)));
    let describe = |(page, part): (u32, String)| {
        // One that cannot be read is listed, so that saving it fails and says why.
        let bytes = deck.part(&part).unwrap_or_else(|_| part.clone().into_bytes());
        let size = imagesize::blob_size(&bytes).ok();
        let pixels = size.map(|it| Pixels { width: it.width as u32, height: it.height as u32 });
        let extension = extension(&part, &bytes).into();
        let original = Original { page, extension, pixels, place: Place::Part(part) };
        fingerprints.insert(xxh3_128(&bytes)).then_some(original)
    };
    used.filter(|(_, part)| parts.insert(part.clone())).filter_map(describe).collect()
}

/// By its content where that tells, because parts are often misnamed.
fn extension(part: &str, bytes: &[u8]) -> &'static str {
    match imagesize::image_type(bytes) {
        Ok(ImageType::Png) => "png",
        Ok(ImageType::Jpeg) => "jpg",
        Ok(ImageType::Gif) => "gif",
        Ok(ImageType::Bmp) => "bmp",
        Ok(ImageType::Tiff) => "tif",
        Ok(ImageType::Webp) => "webp",
        _ => {
            let named = part.rsplit('.').next().unwrap_or_default();
            ORIGINAL_EXTENSIONS
                .into_iter()
                .find(|it| it.eq_ignore_ascii_case(named))
                .unwrap_or("bin")
        }
    }
}
