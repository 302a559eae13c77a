//! `deckle completions` and `deckle manpage`, from which the packages are made.

use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::args::Args;
use crate::terminal;

pub fn completions(shell: Shell) -> ExitCode {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut public_grammar(), "deckle", &mut script);
    print(&script)
}

/// One page for the whole program, with each subcommand's options in a section of its own.
pub fn manpage() -> ExitCode {
    let mut grammar = public_grammar().disable_help_subcommand(true);
    grammar.build();
    let mut page = Vec::new();
    let mut write = || -> std::io::Result<()> {
        let program = Man::new(grammar.clone());
        program.render_title(&mut page)?;
        program.render_name_section(&mut page)?;
        for subcommand in grammar.get_subcommands() {
            let (mut section, man) = (Vec::new(), Man::new(subcommand.clone()));
            man.render_synopsis_section(&mut section)?;
            man.render_description_section(&mut section)?;
            man.render_options_section(&mut section)?;
            let section = String::from_utf8_lossy(&section).replace(".SH ", ".SS ");
            page.extend(format!(".SH {}\n{section}", subcommand.get_name().to_uppercase()).bytes());
        }
        Ok(())
    };
    write().expect("writing to memory does not fail");
    print(&page)
}

/// Completion scripts would otherwise offer the hidden subcommands too.
fn public_grammar() -> clap::Command {
    let all = Args::command();
    let public = all.get_subcommands().filter(|it| !it.is_hide_set()).cloned();
    let about = all.get_about().cloned().unwrap_or_default();
    clap::Command::new("deckle").about(about).version(env!("CARGO_PKG_VERSION")).subcommands(public)
}

fn print(bytes: &[u8]) -> ExitCode {
    if terminal::show_bytes(bytes) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
