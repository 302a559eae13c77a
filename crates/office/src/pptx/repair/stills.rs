//! A picture of a slide neither plays nor fetches anything.

use super::Context;
use crate::xml::Element;

/// LibreOffice would copy videos into the PDF and draw its own icon for them. Without the
/// reference, a clip is the poster frame that PowerPoint shows. Animations only cost time.
pub fn drop_playback(root: &mut Element, _: &Context) {
    root.prune(|element| {
        matches!(
            element.name(),
            "videoFile"
                | "audioFile"
                | "quickTimeFile"
                | "wavAudioFile"
                | "audioCd"
                | "media"
                | "snd"
                | "timing"
                | "transition"
        )
    });
}

/// Nothing outside the file is ever fetched. A picture that is embedded as well as linked stays.
pub fn drop_links(root: &mut Element, context: &Context) {
    // A chart carries its own values, so the workbook behind it is never needed.
    root.retain(|child| !child.is("externalData"));
    root.edit_all("blip", |blip| {
        let link = blip.get_prefixed("link");
        if link.is_some_and(|id| context.relations.part_by_id(id).is_none()) {
            blip.unset("link");
        }
    });
}
