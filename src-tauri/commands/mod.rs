//! Everything that the interface can ask of the shell. It has no other permission.
//!
//! A command that only changes state is not `async`, so those run in the order they were sent.
//! The interface's functions for them, comments included, are generated: see `bindings`.

mod documents;
pub mod export;
mod frame;
pub mod memory;
pub mod pages;
pub mod search;
mod settings;
pub mod show;
pub mod text;

use tauri::ipc::Invoke;

pub fn handler() -> impl Fn(Invoke) -> bool + Send + Sync {
    tauri::generate_handler![
        documents::cancel_document,
        documents::close_documents,
        documents::describe_document,
        documents::note_page,
        documents::open_recent,
        documents::open_sample,
        documents::pick_files,
        documents::pick_folder,
        documents::reopen_document,
        documents::set_renderer,
        documents::set_shown_document,
        export::answer_export,
        export::cancel_export,
        export::choose_destination,
        export::export_destination,
        export::forget_destination,
        export::preview_export,
        export::reveal_export,
        export::sample_export,
        export::start_export,
        export::stop_sample,
        frame::connect,
        frame::set_menu,
        frame::show_context_menu,
        memory::memory_export_report,
        memory::memory_free_now,
        memory::memory_measure_trade_off,
        memory::memory_set_baseline,
        memory::memory_set_hold,
        memory::memory_set_keep_warm,
        memory::memory_note_activity,
        memory::memory_view,
        memory::memory_watch,
        pages::abandon_drag,
        pages::copy_page,
        pages::drag_pages,
        pages::order_images,
        pages::turn_pages,
        search::search_pages,
        search::stop_search,
        settings::clear_recent,
        settings::save_preferences,
        show::begin_show,
        show::end_show,
        show::join_show,
        show::share_show,
        text::copy_text,
        text::open_link,
        text::page_text,
    ]
}
