//! [`Holdings`]: the parts of the engine that keep memory between jobs.

use std::sync::Arc;

use crate::Status;
use crate::image_cache::ImageCache;
use crate::keeper::Keeper;
use crate::lease::ManagerStatus;

#[derive(Clone)]
pub(crate) struct Holdings {
    pub keeper: Arc<Keeper>,
    pub images: Arc<ImageCache>,
}

impl Holdings {
    pub fn status(&self) -> Status {
        let ManagerStatus { state, generation, leases } = self.keeper.status();
        Status {
            state,
            generation,
            leases,
            workers: self.keeper.workers(),
            caches: vec![self.images.status()],
            hold: self.keeper.is_holding(),
            keep_warm_seconds: self.keeper.keep_warm_time().as_secs_f64(),
            last_teardown: self.keeper.last_teardown(),
        }
    }

    /// Gives back all that no running job needs.
    pub async fn free(&self) {
        self.images.clear();
        self.keeper.release_idle().await;
        deckle_memory::trim();
    }
}
