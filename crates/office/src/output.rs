//! Checks what LibreOffice wrote. Its exit status says nothing: it is 0 with no file, or with a
//! page that it invented.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use deckle_identify::read_range;
use memchr::memmem;

use super::Target;

const POLL_INTERVAL: Duration = Duration::from_millis(4);

/// Resolves when the file at `path` is whole.
pub async fn completed(path: &Path, target: Target<'_>) {
    while !(path.is_file() && File::open(path).is_ok_and(|file| is_whole(&file, target))) {
        tokio::time::sleep(POLL_INTERVAL).await;
    }
}

/// The result, or what is wrong with it.
pub fn open(path: &Path, target: Target) -> Result<File, String> {
    // A link could lead out of the folder that LibreOffice is confined to.
    let is_file = path.symlink_metadata().is_ok_and(|found| found.is_file());
    let file = is_file.then(|| File::options().read(true).write(true).open(path).ok()).flatten();
    let file = file.filter(|file| is_whole(file, target)).ok_or("it wrote no complete file")?;
    let Target::Pdf(pages) = target else { return Ok(file) };
    match page_count(&file) {
        Some(count) if count == pages.len() => Ok(file),
        Some(count) => Err(format!("it gave {count} pages for {} slides", pages.len())),
        None => Err("it wrote a PDF without pages".to_owned()),
    }
}

fn tail(file: &File, count: u64) -> Option<Vec<u8>> {
    read_range(file, file.metadata().ok()?.len().saturating_sub(count), count).ok()
}

fn is_whole(file: &File, target: Target) -> bool {
    const END_OF_ARCHIVE_BYTES: u64 = 22;
    tail(file, END_OF_ARCHIVE_BYTES).is_some_and(|end| match target {
        Target::Pdf(_) => end.trim_ascii_end().ends_with(b"%%EOF"),
        Target::Odp => end.starts_with(b"PK\x05\x06"),
    })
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
