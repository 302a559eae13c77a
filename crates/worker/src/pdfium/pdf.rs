//! [`Pdf`]: a document that PDFium has open.

use std::cell::OnceCell;
use std::ffi::{c_int, c_ulong};
use std::rc::Rc;

use deckle_protocol::{Error, PageSize, Result};
use pdfium_render::prelude::{FPDF_DOCUMENT, FPDF_FORMFILLINFO, FPDF_FORMHANDLE, FS_SIZEF};

use super::source::{RareKey, Source};
use super::{Library, api, read_string};
use crate::bytes::Bytes;

const ERROR_PASSWORD: c_ulong = 4;
const ERROR_SECURITY: c_ulong = 5;
const FORM_TYPE_DYNAMIC_XFA: c_int = 2;

pub struct Pdf {
    pub(super) handle: FPDF_DOCUMENT,
    /// Made for the first page that has fields. PDFium keeps a pointer to the callbacks.
    form: OnceCell<(FPDF_FORMHANDLE, Box<FPDF_FORMFILLINFO>)>,
    source: Rc<Source>,
    library: Rc<Library>,
}

impl Pdf {
    pub fn load(library: &Rc<Library>, bytes: &Bytes, password: &str) -> Result<Rc<Self>> {
        if password.contains('\0') {
            return Err(Error::PasswordWrong);
        }
        let source = Source::new(bytes.clone())?;
        // SAFETY: PDFium copies the access structure, and the document keeps its source alive.
        let (handle, error) = unsafe {
            let handle = api().FPDF_LoadCustomDocument(&mut source.access()?, Some(password));
            (handle, api().FPDF_GetLastError())
        };
        if !handle.is_null() {
            let library = Rc::clone(library);
            return Ok(Rc::new(Self { handle, form: OnceCell::new(), source, library }));
        }
        source.check()?;
        Err(match error {
            ERROR_PASSWORD => Error::PasswordWrong,
            ERROR_SECURITY => {
                Error::UnsupportedEncryption { scheme: "a certificate or rights management".into() }
            }
            _ => Error::damaged("its table of objects or its list of pages cannot be read"),
        })
    }

    /// A document with no pages yet, to copy this one's into.
    pub(super) fn blank(&self) -> Option<Rc<Self>> {
        let (source, library) = (Rc::clone(&self.source), Rc::clone(&self.library));
        // SAFETY: the library is initialised.
        let handle = unsafe { api().FPDF_CreateNewDocument() };
        (!handle.is_null())
            .then(|| Rc::new(Self { handle, form: OnceCell::new(), source, library }))
    }

    /// Bytes read so far. PDFium keeps every stream among them until the document closes.
    pub fn bytes_read(&self) -> u64 {
        self.source.taken()
    }

    /// `false` if `key` is not in the catalog, nor in a page whose size has been asked for.
    pub fn may_have(&self, key: RareKey) -> bool {
        self.source.may_have(key)
    }

    /// Fails if PDFium was ever denied bytes that it asked for.
    pub fn check_reads(&self) -> Result<()> {
        self.source.check()
    }

    pub fn page_count(&self) -> u32 {
        // SAFETY: the document is open.
        unsafe { api().FPDF_GetPageCount(self.handle) }.max(0) as u32
    }

    /// The size before `/UserUnit`, without loading the page. `None` if it is broken or empty.
    pub fn page_size(&self, page: u32) -> Option<PageSize> {
        let mut size = FS_SIZEF { width: 0.0, height: 0.0 };
        // SAFETY: the document is open, and PDFium checks the index.
        unsafe { api().FPDF_GetPageSizeByIndexF(self.handle, index(page), &mut size) };
        (size.width > 0.0 && size.height > 0.0)
            .then(|| PageSize { width: size.width.into(), height: size.height.into() })
    }

    pub fn page_label(&self, page: u32) -> Option<String> {
        // SAFETY: the document is open, and `read_string` gives a buffer of that length.
        read_string(|buffer, length| unsafe {
            api().FPDF_GetPageLabel(self.handle, index(page), buffer, length)
        })
    }

    pub fn title(&self) -> Option<String> {
        // SAFETY: the document is open, and `read_string` gives a buffer of that length.
        read_string(|buffer, length| unsafe {
            api().FPDF_GetMetaText(self.handle, "Title", buffer, length)
        })
    }

    pub fn attachment_names(&self) -> Vec<String> {
        // SAFETY: the document is open.
        let count = unsafe { api().FPDFDoc_GetAttachmentCount(self.handle) };
        let name = |index| {
            // SAFETY: the document owns the attachment, and PDFium accepts a null one.
            read_string(|buffer, length| unsafe {
                let attachment = api().FPDFDoc_GetAttachment(self.handle, index);
                api().FPDFAttachment_GetName(attachment, buffer.cast(), length)
            })
        };
        (0..count).filter_map(name).collect()
    }

    pub fn is_encrypted(&self) -> bool {
        // SAFETY: the document is open.
        unsafe { api().FPDF_GetSecurityHandlerRevision(self.handle) != -1 }
    }

    pub fn is_dynamic_xfa(&self) -> bool {
        // SAFETY: the document is open.
        unsafe { api().FPDF_GetFormType(self.handle) == FORM_TYPE_DYNAMIC_XFA }
    }

    /// The form environment, which builds the appearances that fields were saved without.
    pub(super) fn form(&self) -> FPDF_FORMHANDLE {
        let start = || {
            // SAFETY: all zeros is a valid structure with no callbacks, and its box never moves.
            unsafe {
                let mut callbacks =
                    Box::new(FPDF_FORMFILLINFO { version: 2, ..std::mem::zeroed() });
                (api().FPDFDOC_InitFormFillEnvironment(self.handle, &mut *callbacks), callbacks)
            }
        };
        self.form.get_or_init(start).0
    }
}

impl Drop for Pdf {
    fn drop(&mut self) {
        // SAFETY: every page holds the document, so none is left.
        unsafe {
            if let Some((form, _)) = self.form.get() {
                api().FPDFDOC_ExitFormFillEnvironment(*form);
            }
            api().FPDF_CloseDocument(self.handle);
        }
    }
}

/// PDFium counts pages from 0, and refuses a negative index.
pub(super) fn index(page: u32) -> c_int {
    c_int::try_from(page).map_or(-1, |page| page - 1)
}
