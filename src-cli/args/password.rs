//! [`PasswordArgs`]: a password from the command line, from a file or from the terminal.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::{PathBufValueParser, TypedValueParser};
use deckle_engine::Unlock;
use deckle_protocol::Password;

use crate::terminal;

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct PasswordArgs {
    /// The password; other users can see it in the process list
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    password: Option<Password>,
    /// A file whose first line is the password
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(read_password))]
    password_file: Option<Password>,
}

impl PasswordArgs {
    pub fn given(&self) -> Option<Password> {
        self.password.clone().or(self.password_file.clone())
    }

    /// Asks only where a person is there to answer.
    pub fn unlock(&self, bar: indicatif::ProgressBar) -> Unlock {
        match self.given() {
            Some(password) => Unlock::With(password),
            None if std::io::stdin().is_terminal() && std::io::stderr().is_terminal() => {
                Unlock::Ask(Arc::new(move |path, error| terminal::ask_password(path, error, &bar)))
            }
            None => Unlock::Never,
        }
    }
}

/// Only the line ending is dropped: spaces can be part of a password.
fn read_password(path: PathBuf) -> std::io::Result<Password> {
    let bytes = std::fs::read(path)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.split(['\r', '\n']).next().unwrap_or_default().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_is_the_first_line_with_its_spaces_however_the_file_was_saved() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for ending in ["", "\n", "\r\nmore", "\rmore"] {
            let text = format!("\u{feff} 비밀 {ending}");
            let utf_16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            for bytes in [text.into_bytes(), utf_16] {
                std::fs::write(&file, bytes).unwrap();
                assert_eq!(read_password(file.path().into()).unwrap().expose(), " 비밀 ");
            }
        }
    }
}
