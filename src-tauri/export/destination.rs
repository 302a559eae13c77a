//! Where an export goes: the folder that the user last chose, or else beside the document.

use std::path::PathBuf;

use serde::Serialize;
use tauri::{AppHandle, Manager};
use ts_rs::TS;

use crate::document_list::{DocumentList, Id};
use crate::folders::Folders;
use crate::settings::{Settings, for_display};

#[derive(Serialize, TS)]
pub struct Destination {
    #[serde(skip)]
    pub folder: PathBuf,
    /// For display only.
    path: String,
    chosen: bool,
}

impl Destination {
    pub fn of(app: &AppHandle, ids: &[Id]) -> Self {
        // A chosen folder may be on a disk that has since been unplugged.
        let chosen = app.state::<Settings>().export_folder().filter(|folder| folder.is_dir());
        let folder = chosen.clone().or_else(|| beside(app, ids)).unwrap_or_else(|| pictures(app));
        Self { path: for_display(&folder), folder, chosen: chosen.is_some() }
    }
}

/// The engine recreates a document's subfolder, so this is the folder that was dropped.
fn beside(app: &AppHandle, ids: &[Id]) -> Option<PathBuf> {
    let list = app.state::<DocumentList>();
    let mut folders = ids.iter().filter_map(|&id| {
        let source = list.source(id)?;
        Some(source.path.ancestors().nth(1 + source.subfolder.iter().count())?.to_owned())
    });
    folders.find(|folder| !app.state::<Folders>().holds_sample(folder))
}

fn pictures(app: &AppHandle) -> PathBuf {
    app.path().picture_dir().or_else(|_| app.path().home_dir()).unwrap_or_default()
}
