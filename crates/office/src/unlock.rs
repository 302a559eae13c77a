//! Decrypts a password-protected PPTX or PPT.
//!
//! The decrypted copy is a file with no name, which the system removes with its last handle.

use std::fs::File;
use std::io::{BufWriter, Write};

use deckle_identify::{Reader, read_range};
use deckle_protocol::{Error, Kind, Password, Result};
use msoffice_crypto::{Error as CryptoError, IntegrityPolicy};

/// PowerPoint encrypts with this a deck that needs a password only to be changed.
const READ_ONLY_PASSWORD: &str = "/01Hannes Ruescher/01";

pub struct Unlocked {
    pub file: File,
    pub needed_password: bool,
}

/// A decrypted copy of `file`, or `None` if it is not encrypted.
pub fn unlock(file: &File, kind: Kind, password: Option<&Password>) -> Result<Option<Unlocked>> {
    if !is_encrypted(file, kind)? {
        return Ok(None);
    }
    let typed = password.map(Password::expose);
    for attempt in typed.into_iter().chain([READ_ONLY_PASSWORD]) {
        match decrypt(file, kind, attempt) {
            Err(Error::PasswordWrong) => {}
            decrypted => {
                let needed_password = attempt != READ_ONLY_PASSWORD;
                return Ok(Some(Unlocked { file: decrypted?, needed_password }));
            }
        }
    }
    Err(if typed.is_some() { Error::PasswordWrong } else { Error::PasswordNeeded })
}

fn is_encrypted(file: &File, kind: Kind) -> Result<bool> {
    Ok(match kind {
        Kind::Pptx => msoffice_crypto::is_cfb_office_from(Reader::new(file)),
        Kind::Ppt => {
            let classified = msoffice_crypto::classify(&whole(file)?);
            classified.is_encrypted()
        }
        Kind::Odp | Kind::Pdf => false,
    })
}

fn whole(file: &File) -> Result<Vec<u8>> {
    read_range(file, 0, u64::MAX).map_err(Error::reading)
}

fn decrypt(file: &File, kind: Kind, password: &str) -> Result<File> {
    let failed = |error| Error::writing(&std::env::temp_dir(), error);
    let mut copy = BufWriter::new(tempfile::tempfile().map_err(failed)?);
    if kind == Kind::Ppt {
        let plain = msoffice_crypto::decrypt_binary_office(&whole(file)?, password);
        copy.write_all(&plain.map_err(explain)?).map_err(failed)?;
    } else {
        let policy = IntegrityPolicy::default();
        msoffice_crypto::decrypt_ooxml_to(Reader::new(file), &mut copy, password, policy)
            .map_err(explain)?;
    }
    copy.into_inner().map_err(|error| failed(error.into_error()))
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
