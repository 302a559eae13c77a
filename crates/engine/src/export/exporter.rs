//! [`Exporter`]: what all exports share, and how many documents and pages each works on at once.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use super::batch::{Batch, Item};
use super::output::{Output, OutputScratch};
use super::{ExportEvent, ExportOptions, Outcome, Summary, targets};
use crate::document::Opener;
use crate::keeper::Keeper;
use crate::queue::Priority;
use crate::scratch::ScratchFolders;
use crate::{Config, Source};

pub(crate) struct Exporter {
    pub(super) keeper: Arc<Keeper>,
    pub(super) opener: Arc<Opener>,
    pub(super) scratch: ScratchFolders,
    workers: usize,
    time_limit: Duration,
    next_rank: AtomicU64,
}

impl Exporter {
    pub fn new(
        config: &Config,
        workers: usize,
        keeper: Arc<Keeper>,
        opener: Arc<Opener>,
        scratch: ScratchFolders,
    ) -> Arc<Self> {
        let (time_limit, next_rank) = (config.timeout, AtomicU64::new(0));
        Arc::new(Self { keeper, opener, scratch, workers, time_limit, next_rank })
    }

    pub async fn run(
        &self,
        items: Vec<impl Into<Item>>,
        folder: &Path,
        options: &ExportOptions,
        mut on_event: impl FnMut(ExportEvent<'_>) + Send,
        cancel: &CancellationToken,
    ) -> Summary {
        let items: Vec<Item> = items.into_iter().map(Into::into).collect();
        let sources: Vec<&Source> = items.iter().map(|item| item.input.source()).collect();
        let targets = targets::assign(&sources, folder, options);
        // With more of each than there are workers, one is always waiting when a worker comes free.
        let (documents_at_once, pages_at_once) = match options.jobs {
            Some(jobs) if jobs < self.workers => (1, jobs.max(1)),
            _ => (self.workers + 1, self.workers * 2),
        };
        let batch = Batch {
            exporter: self,
            options,
            pages_at_once,
            limit: options.time_limit().ok().flatten().unwrap_or(self.time_limit),
            sources: sources.iter().filter_map(|it| it.path.canonicalize().ok()).collect(),
            on_event: Mutex::new(&mut on_event),
            cancel,
        };
        let mut scratches = HashMap::new();
        let exports = items.into_iter().zip(targets).enumerate().map(|(input, (item, target))| {
            let scratch = scratches
                .entry(target.folder().to_owned())
                .or_insert_with_key(|folder| OutputScratch::new(folder.clone()))
                .clone();
            batch.export(item, Output { scratch, target, replace: options.force, input })
        });
        let exports: Vec<_> = exports.collect();
        // This also drops the map, so each scratch folder ends with the last document that uses it.
        self.scratch.sweep_in_background(scratches.into_keys().collect());
        let mut outcomes: Vec<_> =
            stream::iter(exports).buffer_unordered(documents_at_once).collect().await;
        outcomes.sort_by_key(|&(index, _)| index);
        let documents: Vec<_> = outcomes.into_iter().map(|(_, outcome)| outcome).collect();
        Summary { cancelled: documents.iter().any(Outcome::was_cancelled), documents }
    }

    /// For a document that starts now: behind every document that started before it.
    pub(super) fn next_priority(&self) -> Priority {
        Priority::Export { rank: self.next_rank.fetch_add(1, Ordering::Relaxed) }
    }
}
