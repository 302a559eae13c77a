//! Checks what LibreOffice wrote. Its exit status says nothing: it is 0 with no file, or with a
//! page that it invented.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use memchr::memmem;

use super::Target;
use crate::reader::read_range;

const POLL_INTERVAL: Duration = Duration::from_millis(4);

/// Resolves when the file at `path` is whole. Never resolves for a format whose end is unmarked.
pub async fn completed(path: &Path, target: Target<'_>) {
    if matches!(target, Target::Odp) {
        return std::future::pending().await;
    }
    while !File::open(path).is_ok_and(|pdf| is_whole(&pdf)) {
        tokio::time::sleep(POLL_INTERVAL).await;
    }
}

/// The result, or what is wrong with it.
pub fn open(path: &Path, target: Target) -> Result<File, String> {
    let file = File::open(path).map_err(|_| "it wrote no file")?;
    let Target::Pdf(pages) = target else { return Ok(file) };
    match page_count(&file).filter(|_| is_whole(&file)) {
        Some(count) if count == pages.len() => Ok(file),
        Some(count) => Err(format!("it gave {count} pages for {} slides", pages.len())),
        None => Err("it wrote an incomplete PDF".to_owned()),
    }
}

fn tail(file: &File, count: u64) -> Option<Vec<u8>> {
    read_range(file, file.metadata().ok()?.len().saturating_sub(count), count).ok()
}

fn is_whole(pdf: &File) -> bool {
    tail(pdf, 16).is_some_and(|end| end.trim_ascii_end().ends_with(b"%%EOF"))
}

/// LibreOffice writes one flat page tree, uncompressed, after all the pages' content.
fn page_count(pdf: &File) -> Option<usize> {
    [1 << 16, 1 << 21, 1 << 26].into_iter().find_map(|count| {
        let end = tail(pdf, count)?;
        let spellings = [b"/Type/Pages".as_slice(), b"/Type /Pages"];
        let tree = &end[spellings.into_iter().find_map(|name| memmem::rfind(&end, name))?..];
        let after = tree[memmem::find(tree, b"/Count")? + "/Count".len()..].trim_ascii_start();
        let digits = after.split(|byte| !byte.is_ascii_digit()).next()?;
        str::from_utf8(digits).ok()?.parse().ok()
    })
}
