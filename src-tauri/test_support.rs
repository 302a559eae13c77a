//! [`Fixture`]: a document list on a real engine and real files, with no window.

use std::path::{Path, PathBuf};
use std::{env, fs};

use deckle_engine::{Config, Engine, discover};
use pdf_writer::{Pdf, Rect, Ref};
use tempfile::TempDir;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use crate::document_list::{DocumentList, Id, ListEvent};
use crate::tasks::Tasks;

pub struct Fixture {
    pub engine: Engine,
    pub tasks: Tasks,
    pub list: DocumentList,
    pub events: UnboundedReceiver<ListEvent>,
    folder: TempDir,
}

impl Fixture {
    pub fn new() -> Self {
        // Cargo puts the programs in target/PROFILE, and the tests somewhere below that.
        let (test, name) =
            (env::current_exe().unwrap(), format!("deckle{}", env::consts::EXE_SUFFIX));
        let helper = test.ancestors().map(|folder| folder.join(&name)).find(|it| it.is_file());
        let helper = helper.expect("the workers' program is missing: run `cargo build` first");

        let (engine, tasks) = (Engine::new(Config::new(helper)), Tasks::default());
        let (sender, events) = unbounded_channel();
        let list =
            DocumentList::new(engine.clone(), tasks.clone(), move |it| drop(sender.send(it)));
        Self { engine, tasks, list, events, folder: TempDir::new().unwrap() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Saves a PDF of small blank pages as programs do: a new file takes the old one's place.
    pub fn write_pdf(&self, name: &str, pages: i32) -> PathBuf {
        let (catalog, tree) = (Ref::new(1), Ref::new(2));
        let ids = (0..pages).map(|index| Ref::new(3 + index));
        let mut pdf = Pdf::new();
        pdf.catalog(catalog).pages(tree);
        pdf.pages(tree).kids(ids.clone()).count(pages);
        for id in ids {
            pdf.page(id).parent(tree).media_box(Rect::new(0.0, 0.0, 20.0, 20.0));
        }
        fs::write(self.path("saving"), pdf.finish()).unwrap();
        fs::rename(self.path("saving"), self.path(name)).unwrap();
        self.path(name)
    }

    /// Adds a file, and waits until it has been read or has failed.
    pub async fn open(&self, path: &Path) -> Id {
        self.list.add(discover([path]));
        let is_it = |&id: &Id| self.list.source(id).is_some_and(|source| source.path == path);
        let id = self.list.ids().into_iter().find(is_it).unwrap();
        let _ = self.list.fresh_document(id).await;
        id
    }
}
