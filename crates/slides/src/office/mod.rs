//! [`Office`]: finds LibreOffice and runs it, once for each conversion, with a profile of its own.

mod locate;
mod output;
mod profile;

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use deckle_protocol::{Error, Result};
use serde::Serialize;

pub use profile::Settings;

use self::locate::Program;
use crate::Workshop;
use crate::process::{self, Order, Supervised};

/// The first version that takes export options as JSON.
const OLDEST_VERSION: (u32, u32) = (7, 4);
const INSPECT_LIMIT: Duration = Duration::from_secs(30);

pub struct Office {
    helper: PathBuf,
    cache: PathBuf,
    /// The last program that had to be asked for its version, and its answer.
    asked: Mutex<Option<(PathBuf, String)>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Installation {
    pub program: PathBuf,
    pub version: String,
    /// What is in force while it runs, one line each.
    pub confinement: Vec<String>,
}

/// What LibreOffice is to make.
#[derive(Clone, Copy)]
pub(crate) enum Target<'a> {
    /// A PDF of these pages.
    Pdf(&'a [u32]),
    Odp,
}

impl Office {
    /// `helper` is the `deckle` binary, and `cache` the user's Deckle cache folder. LibreOffice is
    /// looked for at each use, so installing it later needs no restart.
    pub fn new(helper: PathBuf, cache: PathBuf) -> Self {
        Self { helper, cache, asked: Mutex::default() }
    }

    /// What `deckle doctor` reports. `folder` is a fresh private one.
    pub async fn inspect(&self, folder: &Path) -> Result<Installation> {
        let workshop = Workshop { office: self, folder, limit: INSPECT_LIMIT, cache: None };
        let program = locate::locate()?;
        let version = self.checked_version(&program, workshop).await?;
        Ok(Installation { program: program.path, version, confinement: process::confinement() })
    }

    pub(crate) async fn version(&self, workshop: Workshop<'_>) -> Result<String> {
        self.checked_version(&locate::locate()?, workshop).await
    }

    /// Converts `input`, which is in the workshop's folder.
    pub(crate) async fn convert(
        &self,
        input: &Path,
        target: Target<'_>,
        settings: &Settings,
        workshop: Workshop<'_>,
    ) -> Result<File> {
        let program = locate::locate()?;
        self.checked_version(&program, workshop).await?;
        let folder = workshop.folder;
        profile::create(folder, settings, &program)
            .map_err(|error| Error::writing(folder, error))?;
        let result = input.with_extension(target.extension());
        let arguments = [
            "--convert-to".into(),
            target.filter().into(),
            "--outdir".into(),
            folder.into(),
            input.into(),
        ];
        let mut office = self.start(&program, arguments, folder)?;
        let finished = async {
            tokio::select! {
                // Once the file is whole, LibreOffice's tidy shutdown is not worth waiting for.
                () = output::completed(&result, target) => None,
                ending = office.ended() => Some(ending),
            }
        };
        let ending = within(workshop.limit, finished).await?;
        drop(office);
        output::open(&result, target).map_err(|fault| Error::OfficeFailed {
            reason: ending.and_then(|ending| ending.complaint()).unwrap_or(fault),
        })
    }

    async fn checked_version(&self, program: &Program, workshop: Workshop<'_>) -> Result<String> {
        let version = match &program.version {
            Some(version) => version.clone(),
            None => self.ask_version(program, workshop).await?,
        };
        let mut numbers = version.split(['.', ' ']).map(str::parse::<u32>);
        match (numbers.next(), numbers.next()) {
            (Some(Ok(major)), Some(Ok(minor))) if (major, minor) < OLDEST_VERSION => {
                Err(Error::OfficeTooOld { version })
            }
            _ => Ok(version),
        }
    }

    /// A program that gives no version may still convert, so that alone is no error.
    async fn ask_version(&self, program: &Program, workshop: Workshop<'_>) -> Result<String> {
        let asked = || self.asked.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, version)) = asked().as_ref().filter(|(path, _)| *path == program.path) {
            return Ok(version.clone());
        }
        let mut office = self.start(program, ["--version".into()], workshop.folder)?;
        let said = within(workshop.limit, office.ended()).await?.said;
        let line = said.lines().find(|line| line.contains("Office"));
        let is_version =
            |word: &&str| word.starts_with(|c: char| c.is_ascii_digit()) && word.contains('.');
        let Some(version) = line.and_then(|line| line.split_whitespace().find(is_version)) else {
            return Ok("unknown".to_owned());
        };
        *asked() = Some((program.path.clone(), version.to_owned()));
        Ok(version.to_owned())
    }

    fn start(
        &self,
        program: &Program,
        task: impl IntoIterator<Item = OsString>,
        folder: &Path,
    ) -> Result<Supervised> {
        let scratch = folder.join("tmp");
        fs::create_dir_all(&scratch).map_err(|error| Error::writing(&scratch, error))?;
        let mut arguments = program.leading_arguments(folder);
        arguments.push(format!("-env:UserInstallation={}", profile::url(folder)).into());
        let quiet = ["--headless", "--norestore", "--nologo", "--nolockcheck", "--nodefault"];
        arguments.extend(quiet.map(OsString::from).into_iter().chain(task));
        let mut environment: Vec<(&str, OsString)> = vec![("SAL_USE_VCLPLUGIN", "svp".into())];
        environment.extend(["TMPDIR", "TMP", "TEMP"].map(|name| (name, scratch.clone().into())));
        let _ = &self.cache;
        let order = Order {
            folder,
            readable: &program.folders,
            program: &program.executable,
            arguments,
            environment,
        };
        Supervised::start(&self.helper, order).map_err(|error| Error::OfficeFailed {
            reason: format!("{} could not be started: {error}", self.helper.display()),
        })
    }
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
