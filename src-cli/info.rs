//! `deckle info`: what a document is, without drawing it.

use std::process::ExitCode;

use deckle_protocol::{DocumentInfo, Kind, PageSize, Problem};
use serde::Serialize;

use crate::args::InfoArgs;
use crate::terminal::{self, numbered, show};

/// Listing more sizes than this helps nobody. `--json` has them all.
const MOST_SIZES: usize = 6;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Described {
    page_count: usize,
    #[serde(flatten)]
    info: DocumentInfo,
}

#[derive(Serialize)]
struct Refused {
    error: Problem,
}

pub fn run(args: &InfoArgs) -> ExitCode {
    crate::with_engine(
        |config| config.renderer = args.renderer.chosen(),
        async |engine| match engine.open(args.file.clone().into(), args.password.given()).await {
            Ok(document) if args.json => terminal::show_json(&described(document.info().clone())),
            Ok(document) => {
                print(document.info());
                true
            }
            Err(error) => {
                let error = Problem::from(error);
                terminal::complain(args.file.display(), &error);
                if args.json {
                    terminal::show_json(&Refused { error });
                }
                false
            }
        },
    )
}

/// Speaker notes leave a deck only with `convert --notes`.
fn described(mut info: DocumentInfo) -> Described {
    info.pages.iter_mut().for_each(|page| page.notes = None);
    Described { page_count: info.pages.len(), info }
}

fn print(info: &DocumentInfo) {
    let row = |name: &str, value: &dyn std::fmt::Display| show(format_args!("{name:<12}{value}"));
    let (kind, noun) = match info.kind {
        Kind::Pdf => ("PDF", "page"),
        Kind::Pptx => ("PowerPoint deck", "slide"),
        Kind::Ppt => ("PowerPoint 97-2003 deck", "slide"),
        Kind::Odp => ("OpenDocument deck", "slide"),
    };
    let pages = || (1u32..).zip(&info.pages);

    row("Kind", &kind);
    if let Some(title) = &info.title {
        row("Title", title);
    }
    row("Pages", &info.pages.len());
    let sizes = sizes(info);
    for (size, numbers) in sizes.iter().take(MOST_SIZES) {
        let which =
            if sizes.len() > 1 { format!(", {}", numbered(noun, numbers)) } else { String::new() };
        row("Size", &format_args!("{size}{which}"));
    }
    if sizes.len() > MOST_SIZES {
        row("Size", &format_args!("and {} more", sizes.len() - MOST_SIZES));
    }
    let hidden: Vec<u32> =
        pages().filter(|(_, page)| page.hidden).map(|(number, _)| number).collect();
    if !hidden.is_empty() {
        row("Hidden", &numbered(noun, &hidden));
    }
    if info.protected {
        row("Protected", &"by a password");
    }
    for font in &info.substitutions {
        row("Font", &format_args!("{} is drawn with {}", font.wanted, font.used));
    }
    for (number, page) in pages() {
        for warning in &page.warnings {
            row("Warning", &format_args!("{noun} {number}: {warning}"));
        }
    }
}

/// Each size with its pages, the commonest first.
fn sizes(info: &DocumentInfo) -> Vec<(String, Vec<u32>)> {
    let mut sizes = std::collections::BTreeMap::<String, Vec<u32>>::new();
    for (number, page) in (1..).zip(&info.pages) {
        let PageSize { width, height } = page.size;
        let millimetres = |points: f64| points * 25.4 / 72.0;
        let size = format!(
            "{width:.0} x {height:.0} pt ({:.0} x {:.0} mm)",
            millimetres(width),
            millimetres(height)
        );
        sizes.entry(size).or_default().push(number);
    }
    let mut sizes: Vec<_> = sizes.into_iter().collect();
    sizes.sort_by_key(|(_, numbers)| std::cmp::Reverse(numbers.len()));
    sizes
}
