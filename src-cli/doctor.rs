//! `deckle doctor`: what this machine can convert, found by starting the real programs.

use std::process::ExitCode;

use deckle_engine::Engine;
use deckle_protocol::Error;

use crate::terminal::show;

/// Fails only without PDFium: PDFs need neither LibreOffice nor any particular font.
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
        // Its remedy is to run this.
        (Err(error), _) => show(format_args!("PDFium: {error}")),
        (Ok(_), Ok(path)) if !path.is_empty() => show(format_args!("PDFium: works, from {path}")),
        (Ok(_), _) => show(format_args!("PDFium: works, build {}", deckle_pdfium::BUILD)),
    }
    confinement.map(|lines| list_confinement(&lines)).is_ok()
}

async fn check_office(engine: &Engine) {
    show("");
    match engine.inspect_office().await {
        Ok(office) => {
            show(format_args!("LibreOffice: {}, at {}", office.version, office.program.display()));
            list_confinement(&office.confinement);
        }
        Err(error) => report_fault("LibreOffice", &error),
    }
}

fn list_fonts() {
    show("");
    show("Fonts:");
    for font in deckle_office::font_report() {
        let status = match font.used {
            None => "missing, with nothing close installed".into(),
            Some(used) if used == font.wanted => "installed".into(),
            Some(used) => format!("drawn with {used}"),
        };
        show(format_args!("  {:<24}{status}", font.wanted));
    }
}

fn list_confinement(lines: &[String]) {
    show(if lines.is_empty() { "  Confinement: none on this system" } else { "  Confinement:" });
    lines.iter().for_each(|line| show(format_args!("    {line}")));
}

fn report_fault(part: &str, error: &Error) {
    show(format_args!("{part}: {error}"));
    if let Some(remedy) = error.remedy() {
        show(format_args!("  {remedy}"));
    }
}
