//! [`Unlocked`]: a deck's bytes, decrypted if they need it. A decrypted copy is only ever in memory.

use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::rc::Rc;

use deckle_identify::Reader;
use deckle_protocol::{Error, Kind, Password, Result};
use msoffice_crypto::{Error as CryptoError, IntegrityPolicy};

/// PowerPoint encrypts with this a deck that needs a password only to be changed.
const READ_ONLY_PASSWORD: &str = "/01Hannes Ruescher/01";

pub struct Unlocked {
    content: Content,
    pub kind: Kind,
    pub needed_password: bool,
}

enum Content {
    File(Rc<File>),
    Decrypted(Rc<[u8]>),
}

pub trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

impl Unlocked {
    pub fn open(file: File, kind: Kind, password: Option<&Password>) -> Result<Self> {
        let file = Self { content: Content::File(Rc::new(file)), kind, needed_password: false };
        if !file.is_encrypted()? {
            return Ok(file);
        }
        let typed = password.map(Password::expose);
        for attempt in typed.into_iter().chain([READ_ONLY_PASSWORD]) {
            let content = match file.decrypt(attempt) {
                Err(Error::PasswordWrong) => continue,
                decrypted => Content::Decrypted(decrypted?.into()),
            };
            let unlocked = Self { content, kind, needed_password: attempt != READ_ONLY_PASSWORD };
            if kind == Kind::Pptx {
                // Only now can a locked spreadsheet or letter be told from a deck.
                deckle_identify::identify_package(unlocked.reader())?;
            }
            return Ok(unlocked);
        }
        Err(if typed.is_some() { Error::PasswordWrong } else { Error::PasswordNeeded })
    }

    pub fn reader(&self) -> Box<dyn Source> {
        match &self.content {
            Content::File(file) => Box::new(Reader::new(Rc::clone(file))),
            Content::Decrypted(bytes) => Box::new(Cursor::new(Rc::clone(bytes))),
        }
    }

    fn whole(&self) -> Result<Vec<u8>> {
        let mut whole = Vec::new();
        self.reader().read_to_end(&mut whole).map_err(Error::reading)?;
        Ok(whole)
    }

    fn is_encrypted(&self) -> Result<bool> {
        Ok(match self.kind {
            Kind::Pptx => msoffice_crypto::is_cfb_office_from(self.reader()),
            Kind::Ppt => msoffice_crypto::classify(&self.whole()?).is_encrypted(),
            Kind::Odp | Kind::Pdf => false,
        })
    }

    fn decrypt(&self, password: &str) -> Result<Vec<u8>> {
        if self.kind == Kind::Ppt {
            return msoffice_crypto::decrypt_binary_office(&self.whole()?, password)
                .map_err(explain);
        }
        let mut plain = Vec::new();
        let policy = IntegrityPolicy::default();
        msoffice_crypto::decrypt_ooxml_to(self.reader(), &mut plain, password, policy)
            .map_err(explain)?;
        Ok(plain)
    }
}

fn explain(error: CryptoError) -> Error {
    match error {
        CryptoError::WrongPassword => Error::PasswordWrong,
        CryptoError::UnsupportedEncryptionVersion(..)
        | CryptoError::UnsupportedAlgorithm { .. }
        | CryptoError::UnsupportedEncryptedContent(_) => {
            Error::UnsupportedEncryption { scheme: error.to_string() }
        }
        other => Error::damaged(other),
    }
}
