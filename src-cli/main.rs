//! The `deckle` program: the command line, and the helper processes of both Deckle programs.

mod args;
mod convert;
mod doctor;
mod info;
mod problem;
mod reference;
mod streams;
mod terminal;

use std::process::ExitCode;

use clap::Parser;
use deckle_engine::{Config, Engine};

use crate::args::{Args, Command};

fn main() -> ExitCode {
    match Args::parse().command {
        Command::Convert(args) => convert::run("convert", &args.run, &args.options()),
        Command::Pictures(args) => convert::run("pictures", &args, &args.options_for_pictures()),
        Command::Info(args) => info::run(&args),
        Command::Doctor => doctor::run(),
        Command::Completions { shell } => reference::completions(shell),
        Command::Manpage => reference::manpage(),
        Command::Worker { library } => deckle_worker::serve(&library),
        Command::Supervise { args } => deckle_office::supervise(args),
    }
}

/// Runs a subcommand that says whether it succeeded, and returns once no child process is left.
fn with_engine(
    configure: impl FnOnce(&mut Config),
    work: impl AsyncFnOnce(&Engine) -> bool,
) -> ExitCode {
    terminal::start_logging();
    let mut config = Config::new(std::env::current_exe().unwrap_or_else(|_| "deckle".into()));
    configure(&mut config);
    // The engine only passes messages. The cores belong to the workers.
    let runtime = match tokio::runtime::Builder::new_current_thread().enable_all().build() {
        Ok(runtime) => runtime,
        Err(error) => {
            terminal::say(format_args!("error: Deckle could not start: {error}"));
            return ExitCode::FAILURE;
        }
    };
    let succeeded = runtime.block_on(async {
        let engine = Engine::new(config);
        let succeeded = work(&engine).await;
        engine.shutdown().await;
        succeeded
    });
    // A cancelled password prompt would otherwise keep the program waiting for its line.
    runtime.shutdown_background();
    if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
