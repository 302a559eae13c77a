//! The `deckle-desktop` program: a thin shell between the engine and the interface, which is
//! the Svelte program in `ui/` that the window's web view runs.
//!
//! The shell owns everything that must outlive a crash of the web view: the open documents, the
//! running export and the settings. The interface names documents by id, and never gives a path.
//!
//! A module uses only those on the lines below its own:
//!
//! ```text
//! commands, window_events
//! images, menu, opening
//! events, window
//! export
//! dialogs, document_list, other_programs
//! drag_out, folders, links, main_thread, platform, settings, tasks, web_memory
//! ```

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

#[cfg(test)]
mod bindings;
mod commands;
mod dialogs;
mod document_list;
mod drag_out;
mod events;
mod export;
mod folders;
mod images;
mod links;
mod main_thread;
mod menu;
mod opening;
mod other_programs;
mod platform;
mod settings;
mod tasks;
#[cfg(test)]
mod test_support;
mod web_memory;
mod window;
mod window_events;

use std::env;
use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;

use deckle_engine::memory::Monitor;
use deckle_engine::{Config, Engine};
use tauri::{AppHandle, Manager, RunEvent};

use crate::document_list::DocumentList;
use crate::drag_out::DragOut;
use crate::events::{Events, ShellEvent};
use crate::export::Exports;
use crate::folders::Folders;
use crate::images::Images;
use crate::settings::Settings;
use crate::tasks::Tasks;

const USAGE: &str = "Usage: deckle-desktop [FILE|FOLDER]...

Opens PDFs and slide decks in Deckle's window. For the command line, see `deckle --help`.";

/// Stopping takes milliseconds. This only keeps a dead disk from holding the program open.
const LONGEST_SHUTDOWN: Duration = Duration::from_secs(3);

fn main() {
    let paths: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    match paths.first().and_then(|first| first.to_str()) {
        Some("-h" | "--help") => println!("{USAGE}"),
        Some("-V" | "--version") => println!("deckle-desktop {}", env!("CARGO_PKG_VERSION")),
        _ => run(paths).unwrap_or_else(|error| give_up(&*error)),
    }
}

fn give_up(error: &dyn Error) -> ! {
    eprintln!(
        "error: Deckle's window could not be opened: {error}\n  `deckle convert` needs no window."
    );
    std::process::exit(1)
}

fn run(paths: Vec<PathBuf>) -> Result<(), Box<dyn Error>> {
    web_memory::prepare();
    let level = env::var("DECKLE_LOG").ok().and_then(|level| level.parse().ok());
    let level = level.unwrap_or(tracing::Level::WARN);
    tracing_subscriber::fmt().with_max_level(level).with_writer(std::io::stderr).init();

    platform::connect_to_display()?;

    // The engine only passes messages. The cores belong to the workers.
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
    tauri::async_runtime::set(runtime.handle().clone());
    // Lets the window's own thread start tasks and close documents.
    let _context = runtime.enter();

    let builder = tauri::Builder::default();
    #[cfg(target_os = "macos")]
    let builder = builder.on_web_content_process_terminate(|view| drop(view.reload()));
    let app = builder
        .register_asynchronous_uri_scheme_protocol(images::SCHEME, images::serve)
        .invoke_handler(commands::handler())
        .on_window_event(window_events::on_event)
        .on_menu_event(menu::on_event)
        // Tauri would answer an error from here with a panic.
        .setup(move |app| start(app.handle(), paths).map_err(|error| give_up(&*error)))
        .build(tauri::generate_context!())?;

    let handle = runtime.handle().clone();
    // When the Finder launches Deckle, its files can come before `start` has run.
    let mut early: Option<Vec<PathBuf>> = Some(Vec::new());
    app.run(move |app, event| match event {
        #[cfg(target_os = "macos")]
        RunEvent::Opened { urls } => {
            let paths = urls.iter().filter_map(|url| url.to_file_path().ok());
            match &mut early {
                Some(early) => early.extend(paths),
                None => opening::arrived(app, paths.collect()),
            }
        }
        RunEvent::Ready => opening::open(app, early.take().unwrap_or_default()),
        RunEvent::Exit => handle.block_on(shut_down(app)),
        _ => {}
    });
    Ok(())
}

fn start(app: &AppHandle, paths: Vec<PathBuf>) -> Result<(), Box<dyn Error>> {
    if platform::hand_to_running_window(app, &paths, opening::arrived) {
        std::process::exit(0);
    }
    let helper = env::current_exe()?.with_file_name(format!("deckle{}", env::consts::EXE_SUFFIX));
    let (engine, events, tasks) =
        (Engine::new(Config::new(helper)), Events::default(), Tasks::default());

    let folders = Folders::new(app, engine.clone());
    let settings = Settings::load(folders.for_settings()?.join("settings.json"));
    let list = DocumentList::new(engine.clone(), tasks.clone(), {
        let events = events.clone();
        move |event| events.send(ShellEvent::Documents { event })
    });
    let exports = Exports::new(engine.clone(), list.clone(), settings.clone(), tasks.clone(), {
        let events = events.clone();
        move |status| events.send(ShellEvent::Export { status })
    });

    app.manage(folders);
    app.manage(settings);
    app.manage(list);
    app.manage(exports);
    app.manage(Images::default());
    app.manage(DragOut::default());
    app.manage(commands::search::Searching::default());
    app.manage(commands::show::SecondWindow::default());
    app.manage(commands::memory::Watching::default());
    app.manage(Monitor::start(&engine));
    app.manage(engine);
    app.manage(events);
    app.manage(tasks);

    // First, so that documents are read while the web view starts.
    opening::open(app, paths);
    window::create(app)?;
    exit_when_asked(app.clone());
    Ok(())
}

/// Ctrl+C in a terminal ends the program as cleanly as closing its window.
fn exit_when_asked(app: AppHandle) {
    tokio::spawn(async move {
        if tokio::signal::ctrl_c().await.is_ok() {
            app.exit(0);
        }
    });
}

async fn shut_down(app: &AppHandle) {
    let stop = async {
        let list = app.state::<DocumentList>();
        app.state::<Settings>().keep_places(list.places(&list.ids()));
        app.state::<Tasks>().stop_all().await;
        app.state::<DragOut>().clear();
        // The workers go first. Closing a document while they live would be new work for them.
        app.state::<Engine>().shutdown().await;
        list.close_all();
        app.state::<Folders>().remove_spare();
    };
    if tokio::time::timeout(LONGEST_SHUTDOWN, stop).await.is_err() {
        tracing::warn!("some work did not stop in time; the next run removes what it left");
    }
}
