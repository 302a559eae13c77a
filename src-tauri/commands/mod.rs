//! Everything that the page can ask of the shell. It has no other permission.
//!
//! A command that only changes state is not `async`, so those run in the order they were sent.

mod documents;
pub mod export;
mod frame;
pub mod memory;
pub mod pages;
pub mod settings;

use tauri::ipc::Invoke;

pub fn handler() -> impl Fn(Invoke) -> bool + Send + Sync {
    tauri::generate_handler![
        documents::cancel_document,
        documents::close_documents,
        documents::describe_document,
        documents::open_recent,
        documents::open_sample,
        documents::pick_files,
        documents::pick_folder,
        documents::reopen_document,
        documents::set_renderer,
        documents::show_document,
        export::agree_to_replace,
        export::cancel_export,
        export::choose_destination,
        export::export_destination,
        export::forget_destination,
        export::preview_export,
        export::reveal_export,
        export::start_export,
        frame::connect,
        frame::set_fullscreen,
        frame::set_menu,
        frame::show_context_menu,
        memory::memory_export_report,
        memory::memory_free_now,
        memory::memory_measure_trade_off,
        memory::memory_set_baseline,
        memory::memory_set_hold,
        memory::memory_set_keep_warm,
        memory::memory_stir,
        memory::memory_view,
        memory::memory_watch,
        pages::abandon_drag,
        pages::abandon_images,
        pages::copy_page,
        pages::drag_pages,
        pages::search_pages,
        pages::stop_search,
        settings::clear_recent,
        settings::save_preferences,
    ]
}
