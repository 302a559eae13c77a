//! [`Process`]: a worker as the operating system sees it. Dropping one kills and reaps it.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::process::{Child, Command};
use tokio::runtime::Handle;
use tokio_util::task::TaskTracker;

use super::link::{self, Reader, Writer};
use crate::WorkerStatus;
use crate::events::{Event, Events};

/// The workers that exist now, in every generation, with each one's heap in use.
#[derive(Clone)]
pub(super) struct Roster {
    heaps: Arc<Mutex<BTreeMap<u32, Option<u64>>>>,
    events: Events,
}

impl Roster {
    pub fn new(events: Events) -> Self {
        Self { heaps: Arc::default(), events }
    }

    pub fn list(&self) -> Vec<WorkerStatus> {
        self.heaps.lock().iter().map(|(&pid, &heap)| WorkerStatus { pid, heap }).collect()
    }
}

/// Starts one generation's processes, and knows when those that were dropped are gone.
#[derive(Clone)]
pub(super) struct Spawner {
    helper: PathBuf,
    library: PathBuf,
    roster: Roster,
    background: TaskTracker,
    runtime: Handle,
}

impl Spawner {
    pub fn new(helper: PathBuf, library: PathBuf, roster: Roster) -> Self {
        let background = crate::task_tracker();
        Self { helper, library, roster, background, runtime: Handle::current() }
    }

    #[allow(clippy::disallowed_methods, reason = "this is the engine's one place for it")]
    pub fn spawn(&self) -> io::Result<(Process, Reader, Writer)> {
        let mut command = Command::new(&self.helper);
        deckle_memory::web_view::withhold_from(command.as_std_mut());
        command.arg("worker").arg(&self.library).stderr(Stdio::null()).kill_on_drop(true);
        let (child, reader, writer) = link::spawn(command).map_err(|error| {
            io::Error::new(error.kind(), format!("{}: {error}", self.helper.display()))
        })?;
        let pid = child.id().expect("a child that has not been waited for has an id");
        self.roster.heaps.lock().insert(pid, None);
        self.roster.events.emit(Event::WorkerStarted { pid });
        Ok((Process { child: Some(child), pid, spawner: self.clone() }, reader, writer))
    }

    pub fn in_background(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.background.spawn_on(task, &self.runtime);
    }

    pub async fn settled(&self) {
        self.background.wait().await;
    }
}

pub(super) struct Process {
    /// Taken only by `drop`.
    child: Option<Child>,
    pub pid: u32,
    spawner: Spawner,
}

impl Process {
    pub fn is_alive(&mut self) -> bool {
        self.child.as_mut().is_some_and(|child| matches!(child.try_wait(), Ok(None)))
    }

    /// How the process ended, if it does so soon. Its link closes a moment before that is known.
    pub async fn exit_status(&mut self) -> Option<std::process::ExitStatus> {
        let exit = self.child.as_mut()?.wait();
        tokio::time::timeout(Duration::from_millis(200), exit).await.ok()?.ok()
    }

    pub fn heap(&self) -> Option<u64> {
        *self.spawner.roster.heaps.lock().get(&self.pid)?
    }

    pub fn record_heap(&self, heap: u64) {
        self.spawner.roster.heaps.lock().insert(self.pid, Some(heap));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let Some(mut child) = self.child.take() else { return };
        let (pid, roster) = (self.pid, self.spawner.roster.clone());
        // This fails only if the process has already ended.
        let _ = child.start_kill();
        self.spawner.in_background(async move {
            if let Err(error) = child.wait().await {
                tracing::warn!(pid, %error, "a worker could not be reaped");
            }
            roster.heaps.lock().remove(&pid);
            roster.events.emit(Event::WorkerEnded { pid });
        });
    }
}
