//! [`Office`]: finds LibreOffice and runs it, confined, once for each conversion and with a profile
//! of its own.
//!
//! It gets only the copy of a deck that a worker has staged. This crate never looks inside one.

mod font_cache;
mod fonts;
mod launch;
mod locate;
mod output;
mod process;
mod profile;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use deckle_protocol::{DocumentInfo, Error, Result, Substitution, Survey};
use serde::Serialize;
use tempfile::{NamedTempFile, TempDir};

use crate::locate::{Packaging, Program, Release};
use crate::process::Supervised;
pub use crate::process::supervise;

const INSPECT_LIMIT: Duration = Duration::from_secs(30);

pub struct Office {
    helper: PathBuf,
    font_cache: Option<PathBuf>,
    /// The last program that had to be asked for its version, and its answer.
    last_release: Mutex<Option<(PathBuf, Release)>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Installation {
    pub program: PathBuf,
    pub version: String,
    /// What is in force while it runs, one line each.
    pub confinement: Vec<String>,
}

/// Where and for how long LibreOffice may run.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    /// A fresh private folder, made for this one run and removed after it.
    pub folder: &'a Path,
    pub limit: Duration,
}

/// What LibreOffice is to make.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    /// A PDF of these pages.
    Pdf(&'a [u32]),
    Odp,
}

impl Office {
    /// `helper` is the `deckle` binary, and `cache` the user's Deckle cache folder. LibreOffice is
    /// looked for at each use, so installing it later needs no restart.
    pub fn new(helper: PathBuf, cache: Option<PathBuf>) -> Self {
        Self {
            helper,
            font_cache: cache.map(|cache| cache.join("fontconfig")),
            last_release: Mutex::default(),
        }
    }

    /// What `deckle doctor` reports. `folder` is a fresh private one.
    pub async fn inspect(&self, folder: &Path) -> Result<Installation> {
        let run = Run { folder, limit: INSPECT_LIMIT };
        let program = locate::locate()?;
        let version = self.release(&program, run).await?.version;
        let mut confinement = match program.packaging {
            Packaging::Plain => process::confinement(),
            Packaging::Flatpak => vec!["has no network and no home folder (Flatpak)".to_owned()],
            Packaging::Snap => vec!["confined only as its Snap package is".to_owned()],
        };
        confinement.push("has a private profile, with links and macros blocked".to_owned());
        Ok(Installation { program: program.path, version, confinement })
    }

    /// Converts `input`, which is in the run's folder. The open file outlives that folder. Dropping
    /// the future ends LibreOffice before the drop returns.
    pub async fn convert(
        &self,
        input: &Path,
        target: Target<'_>,
        substitutions: &[Substitution],
        run: Run<'_>,
    ) -> Result<File> {
        let program = locate::locate()?;
        let release = self.release(&program, run).await?;
        let unwritable = |error| Error::writing(run.folder, error);
        let fallback = program
            .fallback_folder(run.folder)
            .map(|parent| copy_into_new_folder(input, &parent))
            .transpose()
            .map_err(unwritable)?;
        let folder = fallback.as_ref().map_or(run.folder, TempDir::path);
        let input = folder.join(input.file_name().unwrap_or_default());
        let result = input.with_extension(target.extension());
        profile::create(folder, substitutions, &release.build).map_err(unwritable)?;
        let task = vec![
            "--convert-to".into(),
            target.filter().into(),
            "--outdir".into(),
            folder.into(),
            input.into(),
        ];
        let mut office = self.start(&program, task, folder, deckle_fonts::readable())?;
        let finished = async {
            tokio::select! {
                // Once the file is whole, LibreOffice's tidy shutdown is not worth waiting for.
                () = output::completed(&result, target) => None,
                printed = office.ended() => Some(printed),
            }
        };
        let printed = within(run.limit, finished).await?;
        drop(office);
        if let Some(kept_cache) = &self.font_cache
            && let Err(error) = font_cache::keep(folder, kept_cache)
        {
            tracing::info!(%error, "the font cache could not be kept");
        }
        output::open(&result, target).map_err(|fault| Error::OfficeFailed {
            reason: printed.and_then(|printed| printed.failure()).unwrap_or(fault),
        })
    }

    async fn release(&self, program: &Program, run: Run<'_>) -> Result<Release> {
        let release = match &program.release {
            Some(release) => release.clone(),
            None => self.ask_for_release(program, run).await?,
        };
        if release.is_too_old() {
            Err(Error::OfficeTooOld { version: release.version })
        } else {
            Ok(release)
        }
    }

    /// A program that gives no version may still convert, so that alone is no error.
    async fn ask_for_release(&self, program: &Program, run: Run<'_>) -> Result<Release> {
        let last_release = || self.last_release.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, release)) =
            last_release().as_ref().filter(|(path, _)| *path == program.path)
        {
            return Ok(release.clone());
        }
        let mut office = self.start(program, vec!["--version".into()], run.folder, Vec::new())?;
        let release = Release::from_output(&within(run.limit, office.ended()).await?.text);
        // One that is too old is asked again, in the hope of an upgrade.
        *last_release() =
            release.clone().filter(|r| !r.is_too_old()).map(|r| (program.path.clone(), r));
        Ok(release.unwrap_or(Release { version: "unknown".into(), build: String::new() }))
    }

    fn start(
        &self,
        program: &Program,
        task: Vec<OsString>,
        folder: &Path,
        fonts: Vec<PathBuf>,
    ) -> Result<Supervised> {
        let invocation =
            launch::invocation(program, task, folder, fonts, self.font_cache.as_deref())
                .map_err(|error| Error::writing(folder, error))?;
        Supervised::start(&self.helper, invocation).map_err(|error| Error::OfficeFailed {
            reason: format!("{} could not be started: {error}", self.helper.display()),
        })
    }
}

/// Completes a worker's survey of a deck with what this machine's LibreOffice will make of its
/// text. It reads the installed fonts, so call it where blocking is allowed.
pub fn describe(survey: Survey) -> DocumentInfo {
    fonts::describe(survey, locate::locate().ok().as_ref())
}

/// Writes `xml` under a name that no earlier run in `folder` can have taken.
fn new_file(folder: &Path, xml: &[u8]) -> io::Result<PathBuf> {
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(xml)?;
    Ok(file.keep()?.1)
}

fn copy_into_new_folder(file: &Path, parent: &Path) -> io::Result<TempDir> {
    fs::create_dir_all(parent)?;
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let folder = builder.prefix("deckle-").tempdir_in(parent)?;
    fs::copy(file, folder.path().join(file.file_name().unwrap_or_default()))?;
    Ok(folder)
}

async fn within<T>(limit: Duration, work: impl Future<Output = T>) -> Result<T> {
    let late = Error::OfficeTimeout { seconds: limit.as_secs_f64() };
    tokio::time::timeout(limit, work).await.map_err(|_| late)
}

impl Target<'_> {
    fn extension(self) -> &'static str {
        match self {
            Self::Pdf(_) => "pdf",
            Self::Odp => "odp",
        }
    }

    /// The argument of `--convert-to`.
    fn filter(self) -> String {
        let Self::Pdf(pages) = self else { return "odp:impress8".to_owned() };
        let runs = pages.chunk_by(|page, next| page + 1 == *next);
        let range: Vec<_> = runs.map(|run| format!("{}-{}", run[0], run[run.len() - 1])).collect();
        let switches = [
            ("ExportHiddenSlides", true),
            ("UseLosslessCompression", true),
            ("ReduceImageResolution", false),
            ("ExportNotes", false),
            ("ExportBookmarks", false),
            ("ExportFormFields", false),
            ("UseTaggedPDF", false),
            ("UseTransitionEffects", false),
        ];
        let mut options =
            serde_json::json!({ "PageRange": { "type": "string", "value": range.join(",") } });
        for (name, value) in switches {
            options[name] = serde_json::json!({ "type": "boolean", "value": value.to_string() });
        }
        format!("pdf:impress_pdf_Export:{options}")
    }
}
