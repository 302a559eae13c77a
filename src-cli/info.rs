//! `deckle info`: what documents are, without drawing them.

use std::process::ExitCode;

use deckle_engine::{Discovered, Engine};
use deckle_protocol::{DocumentInfo, Kind, PageSize};
use serde::Serialize;

use crate::args::InfoArgs;
use crate::convert::report_skipped;
use crate::problem::Problem;
use crate::streams::{self, Streams};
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
#[serde(untagged)]
enum Answer {
    Described(Described),
    Refused { error: Problem },
}

#[derive(Serialize)]
struct Named {
    source: String,
    #[serde(flatten)]
    answer: Answer,
}

/// What `--json` prints for a folder or for several files.
#[derive(Serialize)]
struct Listing {
    documents: Vec<Named>,
    skipped: Vec<String>,
}

pub fn run(args: &InfoArgs) -> ExitCode {
    if let Some(misuse) = streams::misuse(&args.inputs, None) {
        return terminal::wrong_call("info", misuse);
    }
    crate::with_engine(
        |config| config.renderer = args.renderer.chosen(),
        async |engine| list(engine, args).await,
    )
}

async fn list(engine: &Engine, args: &InfoArgs) -> bool {
    let mut streams = Streams::default();
    let Discovered { sources, skipped } = match streams.discover(engine, &args.inputs) {
        Ok(found) => found,
        Err(error) => {
            terminal::say_error("-", &error);
            return false;
        }
    };
    let is_one_file = matches!(&args.inputs[..], [only] if !only.is_dir());
    let (mut documents, mut succeeded) = (Vec::new(), true);
    for (index, source) in sources.into_iter().enumerate() {
        let name = streams.as_given(&source.path).display().to_string();
        let answer = match engine.open(source, args.password.given()).await {
            Ok(document) => {
                if !args.json {
                    if index > 0 {
                        show("");
                    }
                    print((!is_one_file).then_some(&name), document.info());
                }
                Answer::Described(described(document.info().clone()))
            }
            Err(error) => {
                terminal::say_error(&name, &error);
                succeeded = false;
                Answer::Refused { error: Problem::from(&error) }
            }
        };
        documents.extend(args.json.then_some(Named { source: name, answer }));
    }
    report_skipped(&skipped);
    let skipped = skipped.iter().map(|path| path.display().to_string()).collect();
    let shown = match &documents[..] {
        [] => true,
        [only] if is_one_file => terminal::show_json(&only.answer),
        _ => terminal::show_json(&Listing { documents, skipped }),
    };
    shown && succeeded
}

/// Speaker notes leave a deck only with `convert --notes`.
fn described(mut info: DocumentInfo) -> Described {
    info.pages.iter_mut().for_each(|page| page.notes = None);
    Described { page_count: info.pages.len(), info }
}

fn print(source: Option<&str>, info: &DocumentInfo) {
    let row = |name: &str, value: &dyn std::fmt::Display| show(format_args!("{name:<12}{value}"));
    let (kind, noun) = match info.kind {
        Kind::Pdf => ("PDF", "page"),
        Kind::Pptx => ("PowerPoint deck", "slide"),
        Kind::Ppt => ("PowerPoint 97-2003 deck", "slide"),
        Kind::Odp => ("OpenDocument deck", "slide"),
    };
    let pages = || (1u32..).zip(&info.pages);

    if let Some(source) = source {
        row("File", &source);
    }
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
