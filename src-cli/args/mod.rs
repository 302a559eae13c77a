//! The command line's grammar. The doc comments on arguments are its `--help` and its man page.

mod convert;
mod password;
mod renderer;
mod run;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Parser, Subcommand};

use self::convert::ConvertArgs;
use self::password::PasswordArgs;
use self::renderer::RendererArgs;
pub use self::run::RunArgs;

/// Turn PDFs and slide decks into images
#[derive(Parser)]
#[command(name = "deckle", version)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write each page of each document as an image, to DIR/<stem>/<stem>-007.png
    Convert(Box<ConvertArgs>),
    /// Save each embedded picture once, as it is, to DIR/<stem>/<stem>-007-picture-01.jpg
    Pictures(Box<RunArgs>),
    /// Describe documents: their kind, pages, sizes, hidden slides and substituted fonts
    Info(InfoArgs),
    /// Check PDFium, LibreOffice, the fonts and the confinement
    Doctor,
    #[command(hide = true)]
    Completions { shell: clap_complete::Shell },
    #[command(hide = true)]
    Manpage,
    #[command(hide = true)]
    Worker { library: PathBuf },
    #[command(hide = true, disable_help_flag = true)]
    Supervise {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
}

#[derive(clap::Args)]
pub struct InfoArgs {
    /// PDFs, slide decks, or folders of them; - reads standard input
    #[arg(required = true, value_name = "FILE|FOLDER|-")]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub renderer: RendererArgs,
    #[command(flatten)]
    pub password: PasswordArgs,
    /// Print JSON, with every page and the outline
    #[arg(long)]
    pub json: bool,
}
