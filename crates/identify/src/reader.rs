//! [`Reader`]: reads a file that others are reading too.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

/// Keeps its own position, because a file's offset is shared by everyone who holds the file.
pub struct Reader<'a> {
    file: &'a File,
    position: u64,
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a File) -> BufReader<Self> {
        BufReader::new(Self { file, position: 0 })
    }
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let count = std::os::unix::fs::FileExt::read_at(self.file, buffer, self.position)?;
        #[cfg(windows)]
        let count = {
            // `seek_read` moves the file's own cursor, which a writer of the same file relies on.
            let cursor = self.file.stream_position()?;
            let count = std::os::windows::fs::FileExt::seek_read(self.file, buffer, self.position);
            self.file.seek(SeekFrom::Start(cursor))?;
            count?
        };
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Reader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.file.metadata()?.len().checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// Up to `count` bytes of `file`, from `start`.
pub fn read_range(file: &File, start: u64, count: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    Reader { file, position: start }.take(count).read_to_end(&mut bytes)?;
    Ok(bytes)
}
