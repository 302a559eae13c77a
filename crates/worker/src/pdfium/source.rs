//! [`Source`]: the file as PDFium reads it, by position, with a count of what it took.

use std::cell::{Cell, RefCell};
use std::ffi::{c_int, c_ulong, c_void};
use std::fs::File;
use std::io;
use std::rc::Rc;
use std::slice;

use deckle_protocol::{Error, Result};
use memchr::memmem;
use pdfium_render::prelude::FPDF_FILEACCESS;

use crate::platform::read_at;

/// PDFium's parser asks for 512 bytes at a time, which would be a system call each.
const READ_AHEAD: usize = 8 << 10;

pub struct Source {
    file: Rc<File>,
    length: u64,
    /// The last block read ahead, with its position.
    block: RefCell<(u64, Vec<u8>)>,
    taken: Cell<u64>,
    may_have_user_unit: Cell<bool>,
    failure: RefCell<Option<Error>>,
}

impl Source {
    pub fn new(file: Rc<File>) -> Result<Rc<Self>> {
        let length = file.metadata().map_err(Error::reading)?.len();
        let (block, taken, may_have_user_unit, failure) = Default::default();
        Ok(Rc::new(Self { file, length, block, taken, may_have_user_unit, failure }))
    }

    /// The callback for PDFium, which must not outlive `self`.
    pub fn access(self: &Rc<Self>) -> Result<FPDF_FILEACCESS> {
        let too_long = |_| Error::Unreadable { reason: "PDFium reads 4 GiB at most here".into() };
        Ok(FPDF_FILEACCESS {
            m_FileLen: c_ulong::try_from(self.length).map_err(too_long)?,
            m_GetBlock: Some(get_block),
            m_Param: Rc::as_ptr(self).cast_mut().cast(),
        })
    }

    /// Bytes handed to PDFium so far.
    pub fn taken(&self) -> u64 {
        self.taken.get()
    }

    /// `false` if `/UserUnit` is in none of the dictionaries read so far.
    pub fn may_have_user_unit(&self) -> bool {
        self.may_have_user_unit.get()
    }

    /// Fails if any read has. PDFium itself would carry on and leave things out.
    pub fn check(&self) -> Result<()> {
        self.failure.borrow().clone().map_or(Ok(()), Err)
    }

    fn read(&self, position: u64, wanted: &mut [u8]) -> io::Result<()> {
        self.taken.set(self.taken.get() + wanted.len() as u64);
        if wanted.len() >= READ_AHEAD {
            return read_at(&self.file, wanted, position);
        }
        let (start, block) = &mut *self.block.borrow_mut();
        if position < *start || position + wanted.len() as u64 > *start + block.len() as u64 {
            let ahead = self.length.saturating_sub(position).min(READ_AHEAD as u64) as usize;
            block.resize(ahead.max(wanted.len()), 0);
            *start = position;
            read_at(&self.file, block, position)?;
        }
        wanted.copy_from_slice(&block[(position - *start) as usize..][..wanted.len()]);
        // Wherever a read cuts the name, one half stays whole. An object stream would hide it.
        let has = |sign: &str| memmem::find(wanted, sign.as_bytes()).is_some();
        self.may_have_user_unit.update(|seen| seen || has("User") || has("Unit") || has("ObjStm"));
        Ok(())
    }
}

#[allow(clippy::useless_conversion, reason = "c_ulong has 32 bits on Windows")]
unsafe extern "C" fn get_block(
    source: *mut c_void,
    position: c_ulong,
    buffer: *mut u8,
    size: c_ulong,
) -> c_int {
    if size == 0 {
        return 1;
    }
    // SAFETY: `source` is the pointer from `access`, and PDFium gives `size` writable bytes.
    let (source, buffer) =
        unsafe { (&*source.cast::<Source>(), slice::from_raw_parts_mut(buffer, size as usize)) };
    let Err(error) = source.read(position.into(), buffer) else { return 1 };
    source.failure.replace(Some(match error.kind() {
        io::ErrorKind::UnexpectedEof => Error::SourceChanged,
        _ => Error::reading(error),
    }));
    0
}
