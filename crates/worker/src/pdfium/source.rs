//! [`Source`]: the file as PDFium reads it, by position, with a count of what it took.

use std::cell::{Cell, RefCell};
use std::ffi::{c_int, c_ulong, c_void};
use std::io;
use std::rc::Rc;
use std::slice;

use deckle_protocol::limits::Limit;
use deckle_protocol::{Error, Result};
use memchr::memmem::Finder;
use pdfium_render::prelude::FPDF_FILEACCESS;

use crate::bytes::Bytes;

/// PDFium's parser asks for 512 bytes at a time, which would be a system call each.
const READ_AHEAD: usize = 8 << 10;

/// A key that few files have, and that only the second parser can read.
#[derive(Clone, Copy)]
pub enum RareKey {
    UserUnit,
    Layers,
    OutputIntents,
}

/// Those keys in their order, each in two halves: wherever a read cuts one, a half stays whole.
const RARE_KEYS: [[&str; 2]; 3] = [["User", "Unit"], ["/OCPr", "operties"], ["/Output", "Intents"]];
/// Any key may be hidden in an object stream.
const OBJECT_STREAM: &str = "ObjStm";

pub struct Source {
    bytes: Bytes,
    length: u64,
    /// The last block read ahead, with its position.
    block: RefCell<(u64, Vec<u8>)>,
    taken: Cell<u64>,
    /// For each rare key that has not been seen yet, what finds it.
    unseen: RefCell<[Option<[Finder<'static>; 3]>; 3]>,
    failure: RefCell<Option<Error>>,
}

impl Source {
    pub fn new(bytes: Bytes) -> Result<Rc<Self>> {
        let length = bytes.stamp()?.length;
        let (block, taken, failure) = Default::default();
        let unseen = RARE_KEYS.map(|[a, b]| Some([a, b, OBJECT_STREAM].map(Finder::new))).into();
        Ok(Rc::new(Self { bytes, length, block, taken, unseen, failure }))
    }

    /// The callback for PDFium, which must not outlive `self`.
    pub fn access(self: &Rc<Self>) -> Result<FPDF_FILEACCESS> {
        let too_long = |_| Error::OverLimit { limit: Limit::PdfSize };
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

    /// `false` if `key` is in none of the dictionaries read so far.
    pub fn may_have(&self, key: RareKey) -> bool {
        self.unseen.borrow()[key as usize].is_none()
    }

    /// Fails if any read has. PDFium itself would carry on and leave things out.
    pub fn check(&self) -> Result<()> {
        self.failure.borrow().clone().map_or(Ok(()), Err)
    }

    fn read(&self, position: u64, wanted: &mut [u8]) -> io::Result<()> {
        self.taken.set(self.taken.get() + wanted.len() as u64);
        if wanted.len() >= READ_AHEAD {
            return self.bytes.read_at(wanted, position);
        }
        let (start, block) = &mut *self.block.borrow_mut();
        if position < *start || position + wanted.len() as u64 > *start + block.len() as u64 {
            let ahead = self.length.saturating_sub(position).min(READ_AHEAD as u64) as usize;
            block.resize(ahead.max(wanted.len()), 0);
            *start = position;
            self.bytes.read_at(block, position)?;
        }
        wanted.copy_from_slice(&block[(position - *start) as usize..][..wanted.len()]);
        for signs in self.unseen.borrow_mut().iter_mut() {
            signs.take_if(|signs| signs.iter().any(|sign| sign.find(wanted).is_some()));
        }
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
