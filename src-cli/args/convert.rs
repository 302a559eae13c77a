//! [`ConvertArgs`]: what `convert` makes of each page.

use clap::ValueEnum;
use deckle_engine::{Crop, ExportOptions};
use deckle_protocol::{Format, Handout, Pixels, Size, Turn};

use super::RunArgs;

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
