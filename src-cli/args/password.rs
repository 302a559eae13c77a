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
    Ok(text.lines().next().unwrap_or_default().into())
}
