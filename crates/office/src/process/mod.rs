//! The only place where this crate starts processes.
//!
//! Deckle starts a supervisor (`deckle supervise`), and the supervisor starts LibreOffice. When the
//! supervisor's standard input closes, because [`Supervised`] was dropped or because Deckle died, it
//! kills LibreOffice with all its descendants, reaps them, and exits.

#![allow(clippy::disallowed_methods, reason = "this is the module that starts processes")]

mod invocation;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
mod policy;
mod supervisor;

use std::io;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use tokio::io::AsyncReadExt;

pub use invocation::Invocation;
#[cfg(unix)]
pub use policy::SOCKET_FOLDERS;
pub use policy::confinement;
pub use supervisor::supervise;

/// How much of LibreOffice's output is kept for an error message.
const KEPT_OUTPUT_BYTES: usize = 4096;
/// Starts a line in which the supervisor tells how LibreOffice ended.
const REPORT_PREFIX: &str = "supervisor: ";

/// A running LibreOffice. When the drop returns, none of its processes is left.
pub struct Supervised {
    supervisor: Child,
    output: tokio::process::ChildStdout,
}

/// The end of what LibreOffice and its supervisor printed.
pub struct Printed {
    pub text: String,
}

impl Supervised {
    pub fn start(helper: &Path, invocation: Invocation) -> io::Result<Self> {
        let mut command = Command::new(helper);
        deckle_memory::web_view::withhold_from(&mut command);
        command.arg("supervise").args(invocation.to_arguments()).envs(invocation.environment);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        platform::detach(&mut command);
        let mut supervisor = command.spawn()?;
        let output = supervisor.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self { supervisor, output: tokio::process::ChildStdout::from_std(output)? })
    }

    /// Waits for LibreOffice to end by itself.
    pub async fn ended(&mut self) -> Printed {
        let mut text = Vec::new();
        while self.output.read_buf(&mut text).await.is_ok_and(|count| count > 0) {
            text.drain(..text.len().saturating_sub(KEPT_OUTPUT_BYTES));
        }
        Printed { text: String::from_utf8_lossy(&text).into_owned() }
    }
}

impl Drop for Supervised {
    /// Blocks for the few milliseconds that killing and reaping take, because the caller goes on to
    /// remove the folder that LibreOffice was writing.
    fn drop(&mut self) {
        drop(self.supervisor.stdin.take());
        if let Err(error) = self.supervisor.wait() {
            tracing::warn!(%error, "LibreOffice's supervisor could not be reaped");
        }
    }
}

impl Printed {
    /// Why there is no result: the supervisor's report, or else LibreOffice's last error.
    pub fn failure(&self) -> Option<String> {
        let after = |prefix| self.text.lines().rev().find_map(|line| line.strip_prefix(prefix));
        after(REPORT_PREFIX).or_else(|| after("Error: ")).map(str::to_owned)
    }
}
