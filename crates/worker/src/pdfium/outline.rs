//! A document's bookmarks, flattened into reading order.

use std::collections::HashSet;
use std::ptr;

use deckle_protocol::Bookmark;

use super::{Pdf, TopOf, api, read_string};

impl Pdf {
    pub fn outline(&self, top_of: TopOf) -> Vec<Bookmark> {
        let mut outline = Vec::new();
        // A damaged outline can lead back to an earlier entry.
        let mut seen = HashSet::new();
        // SAFETY: the document is open, and null names the outline's root.
        let first = unsafe { api().FPDFBookmark_GetFirstChild(self.handle, ptr::null_mut()) };
        let mut pending = vec![(first, 0)];
        while let Some((bookmark, depth)) = pending.pop() {
            if bookmark.is_null() || !seen.insert(bookmark) {
                continue;
            }
            // SAFETY: the open document owns the bookmark, and the buffer has that length.
            let title = read_string(|buffer, length| unsafe {
                api().FPDFBookmark_GetTitle(bookmark, buffer, length)
            });
            // SAFETY: the open document owns the bookmark.
            let target =
                self.destination(unsafe { api().FPDFBookmark_GetDest(self.handle, bookmark) });
            outline.extend(title.map(|title| Bookmark {
                title,
                page: target.map(|it| it.page),
                top: target.and_then(top_of),
                depth,
            }));
            // SAFETY: the open document owns the bookmark.
            pending.extend(unsafe {
                [
                    (api().FPDFBookmark_GetNextSibling(self.handle, bookmark), depth),
                    (api().FPDFBookmark_GetFirstChild(self.handle, bookmark), depth + 1),
                ]
            });
        }
        outline
    }
}
