//! The command line's grammar. The doc comments here are its `--help` and its man page.

use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Parser, Subcommand, ValueEnum, ValueHint};
use deckle_engine::{Crop, ExportOptions, Unlock};
use deckle_protocol::{Format, Handout, Password, Pixels, Renderer, Size, Turn};

use crate::{streams, terminal};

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

#[derive(clap::Args)]
pub struct ConvertArgs {
    /// An image for each click of an animated slide, as in talk-007-01.png
    #[arg(long)]
    builds: bool,

    /// Dots per inch [default: 150]
    #[arg(long, value_name = "N", group = "size", help_heading = "Size")]
    dpi: Option<f64>,
    /// Width in pixels
    #[arg(long, value_name = "PX", group = "size", help_heading = "Size")]
    width: Option<u32>,
    /// Height in pixels
    #[arg(long, value_name = "PX", group = "size", help_heading = "Size")]
    height: Option<u32>,
    /// The largest size that fits a box, such as 1920x1080
    #[arg(long, value_name = "WxH", group = "size", help_heading = "Size", value_parser = parse_box)]
    fit: Option<Pixels>,

    /// Only this part of each page, in points from its top left corner
    #[arg(long, value_name = "X,Y,W,H", help_heading = "Framing", value_parser = parse_crop, allow_hyphen_values = true)]
    crop: Option<Crop>,
    /// Cut off plain margins
    #[arg(long, help_heading = "Framing")]
    trim: bool,
    /// Turn clockwise, after cropping and trimming
    #[arg(long, value_name = "90|180|270", help_heading = "Framing", value_parser = parse_turn, allow_hyphen_values = true)]
    rotate: Option<Turn>,
    /// Fill the box of --fit with paper
    #[arg(long, help_heading = "Framing")]
    pad: bool,

    /// The kind of file; pdf and tiff write one for each document, as DIR/<stem>.pdf
    #[arg(long, default_value = "png", ignore_case = true, help_heading = "Picture")]
    format: FormatName,
    /// With --format pdf: that many pages to an A4 sheet, or each slide with its notes
    #[arg(long, value_name = "LAYOUT", ignore_case = true, help_heading = "Picture")]
    handout: Option<HandoutName>,
    /// Quality of JPEG and WebP, from 1 to 100
    #[arg(long, value_name = "N", default_value_t = ExportOptions::default().quality, help_heading = "Picture")]
    quality: u8,
    /// Shades of grey only
    #[arg(long, alias = "grey", help_heading = "Picture")]
    gray: bool,
    /// Black and white, with one bit to a pixel (PNG, and TIFF as Group 4)
    #[arg(long, help_heading = "Picture")]
    mono: bool,
    /// Leave unpainted paper clear (PNG, WebP and TIFF)
    #[arg(long, help_heading = "Picture")]
    transparent: bool,
    /// Leave out comments and markup; form values stay
    #[arg(long, help_heading = "Picture")]
    no_annotations: bool,

    /// File names, from {stem}, {page}, {title} and {label} [default: {stem}-{page}]
    #[arg(long, value_name = "TEMPLATE", help_heading = "Files")]
    name: Option<String>,
    /// One contact sheet for each document; 1 column makes one long image
    #[arg(long, value_name = "COLUMNS", help_heading = "Files")]
    sheet: Option<u32>,
    /// Also write each page's text, and manifest.json
    #[arg(long, help_heading = "Files")]
    text: bool,
    /// Also write manifest.json, with the speaker notes in it
    #[arg(long, help_heading = "Files")]
    notes: bool,

    #[command(flatten, next_help_heading = None)]
    pub run: RunArgs,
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

#[derive(clap::Args)]
pub struct RendererArgs {
    /// What draws a PPTX; PPT and ODP always use LibreOffice
    #[arg(long, default_value = "built-in", ignore_case = true)]
    renderer: RendererName,
}

#[derive(Clone, Copy, ValueEnum)]
enum RendererName {
    BuiltIn,
    Libreoffice,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    Png,
    #[value(alias = "jpg")]
    Jpeg,
    Webp,
    #[value(alias = "tif")]
    Tiff,
    Pdf,
}

#[derive(Clone, Copy, ValueEnum)]
enum HandoutName {
    #[value(name = "1")]
    One,
    #[value(name = "2")]
    Two,
    #[value(name = "3")]
    Three,
    #[value(name = "4")]
    Four,
    #[value(name = "6")]
    Six,
    #[value(name = "9")]
    Nine,
    Notes,
}

impl RunArgs {
    pub fn options_for_pictures(&self) -> ExportOptions {
        ExportOptions { pictures: true, ..self.options() }
    }

    fn options(&self) -> ExportOptions {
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

impl ConvertArgs {
    pub fn options(&self) -> ExportOptions {
        let sizes = [
            self.dpi.map(Size::Dpi),
            self.width.map(Size::Width),
            self.height.map(Size::Height),
            self.fit.map(Size::Fit),
        ];
        ExportOptions {
            size: sizes.into_iter().flatten().next(),
            format: match self.format {
                FormatName::Png => Format::Png,
                FormatName::Jpeg => Format::Jpeg,
                FormatName::Webp => Format::Webp,
                FormatName::Tiff => Format::Tiff,
                FormatName::Pdf => Format::Pdf,
            },
            handout: self.handout.map(|it| match it {
                HandoutName::One => Handout::One,
                HandoutName::Two => Handout::Two,
                HandoutName::Three => Handout::Three,
                HandoutName::Four => Handout::Four,
                HandoutName::Six => Handout::Six,
                HandoutName::Nine => Handout::Nine,
                HandoutName::Notes => Handout::Notes,
            }),
            crop: self.crop,
            trim: self.trim,
            rotate: self.rotate.unwrap_or_default(),
            pad: self.pad,
            mono: self.mono,
            quality: self.quality,
            gray: self.gray,
            transparent: self.transparent,
            no_annotations: self.no_annotations,
            builds: self.builds,
            name: self.name.clone(),
            sheet: self.sheet,
            text: self.text,
            notes: self.notes,
            ..self.run.options()
        }
    }
}

impl RendererArgs {
    pub fn chosen(&self) -> Renderer {
        match self.renderer {
            RendererName::BuiltIn => Renderer::BuiltIn,
            RendererName::Libreoffice => Renderer::LibreOffice,
        }
    }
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

fn parse_box(text: &str) -> Result<Pixels, &'static str> {
    let side = |side: &str| side.trim().parse().ok();
    let sides = text.split_once(['x', 'X', '×', '*']);
    let pixels = sides.and_then(|(w, h)| Some(Pixels { width: side(w)?, height: side(h)? }));
    pixels.ok_or("write a width and a height in pixels, like 1920x1080")
}

fn parse_crop(text: &str) -> Result<Crop, &'static str> {
    let numbers: Option<Vec<f64>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[x, y, width, height]) => Ok(Crop { x, y, width, height }),
        _ => Err("write the left, the top, the width and the height in points, like 72,72,200,100"),
    }
}

fn parse_turn(text: &str) -> Result<Turn, &'static str> {
    let turn = text.parse::<u32>().ok().and_then(|degrees| degrees.try_into().ok());
    turn.ok_or("write 90, 180 or 270, in degrees clockwise")
}

/// Only the line ending is dropped: spaces can be part of a password.
fn read_password(path: PathBuf) -> std::io::Result<Password> {
    let bytes = std::fs::read(path)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.lines().next().unwrap_or_default().into())
}
