//! Refuses options that make no sense together, by the names that the command line gives them.

use deckle_protocol::{Error, Format, Result, Size};

use super::ExportOptions;

/// An option's name, and whether it is in use.
type Flag = (&'static str, bool);

pub(super) fn check(it: &ExportOptions) -> Result<()> {
    let size = match it.size {
        Some(Size::Dpi(_)) => ("--dpi", true),
        Some(Size::Width(_)) => ("--width", true),
        Some(Size::Height(_)) => ("--height", true),
        other => ("--fit", other.is_some()),
    };
    let fit = ("--fit", matches!(it.size, Some(Size::Fit(_))));
    let [pdf, tiff, jpeg, webp] = [
        ("--format pdf", it.format == Format::Pdf),
        ("--format tiff", it.format == Format::Tiff),
        ("--format jpeg", it.format == Format::Jpeg),
        ("--format webp", it.format == Format::Webp),
    ];
    let (crop, trim, pad) = (("--crop", it.crop.is_some()), ("--trim", it.trim), ("--pad", it.pad));
    let (gray, mono) = (("--gray", it.gray), ("--mono", it.mono));
    let (transparent, sheet) = (("--transparent", it.transparent), ("--sheet", it.sheet.is_some()));
    let (text, notes) = (("--text", it.text), ("--notes", it.notes));
    let (zip, name) = (("--zip", it.zip), ("--name", it.name.is_some()));
    let (force, skip) = (("--force", it.force), ("--skip-existing", it.skip_existing));
    let loose_file = ("-o -", it.single_file && !it.zip);

    needs(("--handout", it.handout.is_some()), pdf)?;
    exclude(&[crop, trim], &[pdf], "in a PDF that would only hide the rest, and still pass it on")?;
    exclude(
        &[size, pad, gray, mono, transparent],
        &[pdf],
        "a PDF keeps its pages as they are, and has no pixels",
    )?;
    needs(pad, fit)?;
    exclude(&[sheet], &[pdf], "use --handout to put several pages on a sheet")?;
    exclude(&[notes], &[pdf], "use --handout notes for pages with the speaker notes")?;
    exclude(&[text, notes, zip, name], &[pdf, tiff], "that writes one file for each document")?;
    exclude(&[mono], &[jpeg, webp], "only PNG and TIFF have one bit to a pixel")?;
    exclude(&[mono], &[gray, transparent], "each pixel is either black or white")?;
    exclude(&[skip], &[force], "one keeps existing files and the other replaces them")?;
    exclude(&[text, notes], &[loose_file], "that makes several files, unless you add --zip")
}

fn needs((option, is_used): Flag, (other, is_there): Flag) -> Result<()> {
    let missing = || Error::OptionNeeds { option: option.into(), other: other.into() };
    if is_used && !is_there { Err(missing()) } else { Ok(()) }
}

fn exclude(options: &[Flag], others: &[Flag], reason: &str) -> Result<()> {
    let used =
        |flags: &[Flag]| flags.iter().find(|(_, is_used)| *is_used).map(|&(name, _)| name.into());
    match used(options).zip(used(others)) {
        Some((option, other)) => Err(Error::OptionsClash { option, other, reason: reason.into() }),
        None => Ok(()),
    }
}
