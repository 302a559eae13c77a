//! `deckle doctor`: what this machine can convert, found by starting the real programs.

use std::process::ExitCode;

use deckle_engine::Engine;
use deckle_fonts::{Catalog, Fonts, Wanted};
use deckle_protocol::Error;

use crate::problem::remedy;
use crate::terminal::show;

/// What documents most often ask for.
const FAMILIES: [&str; 11] = [
    "Calibri",
    "Cambria",
    "Aptos",
    "Arial",
    "Times New Roman",
    "Courier New",
    "Segoe UI",
    "Malgun Gothic",
    "Yu Gothic",
    "Microsoft YaHei",
    "Microsoft JhengHei",
];
const SCRIPTS: [(&str, char); 8] = [
    ("Korean", '한'),
    ("Japanese", 'あ'),
    ("Chinese", '中'),
    ("Arabic", 'ب'),
    ("Hebrew", 'א'),
    ("Devanagari", 'क'),
    ("Thai", 'ก'),
    ("Emoji", '🚀'),
];

/// Fails only without PDFium: a PDF or a PPTX needs neither LibreOffice nor any particular font.
pub fn run() -> ExitCode {
    crate::with_engine(
        |_| {},
        async |engine| {
            show(format_args!("Deckle {}", env!("CARGO_PKG_VERSION")));
            let has_pdfium = check_pdfium(engine).await;
            check_office(engine).await;
            list_fonts();
            has_pdfium
        },
    )
}

async fn check_pdfium(engine: &Engine) -> bool {
    show("");
    let confinement = engine.inspect_pdfium().await;
    match (&confinement, std::env::var("DECKLE_PDFIUM")) {
        // The remedy is left out: it says to run `deckle doctor`.
        (Err(error), _) => show(format_args!("PDFium: {error}")),
        (Ok(_), Ok(path)) if !path.is_empty() => show(format_args!("PDFium: works, from {path}")),
        (Ok(_), _) => show(format_args!("PDFium: works, build {}", deckle_pdfium::BUILD)),
    }
    confinement.map(|lines| list_confinement(&lines)).is_ok()
}

async fn check_office(engine: &Engine) {
    show("");
    let office = engine.inspect_office().await;
    match &office {
        Ok(office) => {
            show(format_args!("LibreOffice: {}, at {}", office.version, office.program.display()));
            list_confinement(&office.confinement);
        }
        Err(Error::OfficeMissing) => show("LibreOffice: not found"),
        Err(error) => show(format_args!("LibreOffice: {error}")),
    }
    show("  It is needed only for PPT, ODP and --renderer libreoffice.");
    if let Some(remedy) = office.err().as_ref().and_then(remedy) {
        show(format_args!("  {remedy}"));
    }
}

fn list_fonts() {
    show("");
    show("Fonts:");
    let row = |name: &str, status: &str| show(format_args!("  {name:<24}{status}"));
    let fonts = Fonts::new();
    for family in FAMILIES {
        match fonts.substitute(&Wanted { family: family.into(), ..Wanted::default() }) {
            Some(used) => row(family, &format!("drawn with {used}")),
            None if Catalog::installed().family(family).next().is_some() => {
                row(family, "installed")
            }
            None => row(family, "missing, with nothing close installed"),
        }
    }
    for (script, letter) in SCRIPTS {
        let mut faces = Catalog::installed().entries().iter().chain(Catalog::bundled().entries());
        row(
            script,
            if faces.any(|face| face.draws(letter)) { "has a font" } else { "has no font" },
        );
    }
}

fn list_confinement(lines: &[String]) {
    show(if lines.is_empty() { "  Confinement: none on this system" } else { "  Confinement:" });
    lines.iter().for_each(|line| show(format_args!("    {line}")));
}
