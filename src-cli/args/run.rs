//! [`RunArgs`]: the inputs, the output and how the work is run.

use std::path::PathBuf;

use clap::ValueHint;
use deckle_engine::ExportOptions;

use super::{PasswordArgs, RendererArgs};
use crate::streams;

/// What `convert` and `pictures` share.
#[derive(clap::Args)]
pub struct RunArgs {
    /// PDFs, slide decks, or folders of them; - reads standard input
    #[arg(required = true, value_name = "FILE|FOLDER|-")]
    pub inputs: Vec<PathBuf>,
    /// The folder to write into; - writes one file to standard output
    #[arg(short, long, value_name = "DIR", default_value = ".", value_hint = ValueHint::DirPath)]
    pub output: PathBuf,
    /// Pages such as 1,3-5,8- (hidden slides count, as in PowerPoint)
    #[arg(long, value_name = "RANGES", allow_hyphen_values = true)]
    pages: Option<String>,
    /// Export hidden slides too
    #[arg(long)]
    include_hidden: bool,
    #[command(flatten)]
    pub renderer: RendererArgs,
    #[command(flatten)]
    pub password: PasswordArgs,

    /// One archive for each document, in place of its folder
    #[arg(long, help_heading = "Files")]
    zip: bool,
    /// Replace existing files
    #[arg(long, help_heading = "Files")]
    force: bool,
    /// Keep the files that exist, and write the rest
    #[arg(long, help_heading = "Files")]
    skip_existing: bool,

    /// Pages to render at once [default: one for each core]
    #[arg(short, long, value_name = "N", help_heading = "Running")]
    jobs: Option<usize>,
    /// Time limit for each page and each conversion of a deck [default: 120]
    #[arg(long, value_name = "SECONDS", help_heading = "Running")]
    timeout: Option<f64>,
    /// Print the result as JSON on standard output
    #[arg(long, help_heading = "Running")]
    pub json: bool,
    /// Write where the memory went, as JSON without file names
    #[arg(long, value_name = "FILE", help_heading = "Running")]
    pub memory_report: Option<PathBuf>,
}

impl RunArgs {
    pub fn options_for_pictures(&self) -> ExportOptions {
        ExportOptions { pictures: true, ..self.options() }
    }

    pub(super) fn options(&self) -> ExportOptions {
        ExportOptions {
            pages: self.pages.clone(),
            include_hidden: self.include_hidden,
            zip: self.zip,
            force: self.force,
            skip_existing: self.skip_existing,
            single_file: streams::is_standard(&self.output),
            jobs: self.jobs,
            timeout: self.timeout,
            ..ExportOptions::default()
        }
    }
}
