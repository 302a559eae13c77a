//! `--memory-report`: the memory panel's report, for one run of the command line.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use deckle_engine::memory::Monitor;
use deckle_engine::{Engine, Source};
use deckle_protocol::{Error, Result};

pub struct MemoryReport<'a> {
    monitor: Monitor,
    path: &'a Path,
    replace: bool,
}

impl<'a> MemoryReport<'a> {
    /// Refuses now, and not after the work, if the report would replace what it must not.
    pub fn begin(
        engine: &Engine,
        path: &'a Path,
        replace: bool,
        sources: &[Source],
    ) -> Result<Self> {
        if let Ok(existing) = path.canonicalize() {
            let path = path.display().to_string();
            if sources
                .iter()
                .any(|source| source.path.canonicalize().is_ok_and(|it| it == existing))
            {
                return Err(Error::WouldReplaceSource { path });
            } else if !replace {
                return Err(Error::Exists { path });
            }
        }
        Ok(Self { monitor: Monitor::start(engine), path, replace })
    }

    /// Waits for the teardown, which is what the report is about.
    pub async fn write(self, engine: &Engine) -> Result<()> {
        engine.shutdown().await;
        let json = self.monitor.report().await.to_json();
        let file = if self.replace { File::create(self.path) } else { File::create_new(self.path) };
        let written = file.and_then(|mut file| file.write_all(json.as_bytes()));
        written.map_err(|error| Error::writing(self.path, error))
    }
}
