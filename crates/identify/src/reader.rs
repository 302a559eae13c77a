//! [`Reader`]: reads a file that others are reading too.

use std::borrow::Borrow;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

/// Keeps its own position, because a file's offset is shared by everyone who holds the file.
pub struct Reader<F> {
    file: F,
    position: u64,
}

impl<F: Borrow<File>> Reader<F> {
    pub fn new(file: F) -> BufReader<Self> {
        BufReader::new(Self { file, position: 0 })
    }
}

impl<F: Borrow<File>> Read for Reader<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let file = self.file.borrow();
        #[cfg(unix)]
        let count = std::os::unix::fs::FileExt::read_at(file, buffer, self.position)?;
        #[cfg(windows)]
        let count = {
            // `seek_read` moves the file's own cursor, which a writer of the same file relies on.
            let mut file = file;
            let cursor = file.stream_position()?;
            let count = std::os::windows::fs::FileExt::seek_read(file, buffer, self.position);
            file.seek(SeekFrom::Start(cursor))?;
            count?
        };
        self.position += count as u64;
        Ok(count)
    }
}

impl<F: Borrow<File>> Seek for Reader<F> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => {
                self.file.borrow().metadata()?.len().checked_add_signed(offset)
            }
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
