//! [`Deck`]: an open slide deck, and the way from its file to a PDF.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use deckle_protocol::{DocumentInfo, Error, Kind, Password, Result};

use crate::cache::{DeckCache, Key};
use crate::fonts::{FontPlan, Installed};
use crate::identify::identify_package;
use crate::office::{Office, Settings, Target};
use crate::package::{Package, StagedCopy};
use crate::reader::Reader;
use crate::survey::Survey;
use crate::unlock::unlock;
use crate::{blocking, odp, pptx};

/// Where and how one call may run LibreOffice.
#[derive(Clone, Copy)]
pub struct Workshop<'a> {
    pub office: &'a Office,
    /// A fresh private folder, made for this one call and removed after it.
    pub folder: &'a Path,
    /// How long LibreOffice may take.
    pub limit: Duration,
    pub cache: Option<&'a DeckCache>,
}

pub struct Deck {
    info: DocumentInfo,
    source: Arc<Source>,
}

/// What staging needs, on a blocking thread.
struct Source {
    /// The user's file, or a nameless copy if that is encrypted or a PPT.
    file: Arc<File>,
    format: Format,
    settings: Settings,
    dated: bool,
    content_hash: OnceLock<blake3::Hash>,
}

impl Deck {
    /// Reads what is known without drawing. Only a binary PPT needs LibreOffice for that.
    pub async fn open(
        file: Arc<File>,
        kind: Kind,
        password: Option<&Password>,
        workshop: Workshop<'_>,
    ) -> Result<Self> {
        let (locked, password) = (Arc::clone(&file), password.cloned());
        let unlocked = blocking(move || unlock(&locked, kind, password.as_ref())).await?;
        let protected = unlocked.as_ref().is_some_and(|unlocked| unlocked.needed_password);
        let mut file = unlocked.map_or(file, |unlocked| Arc::new(unlocked.file));
        if kind == Kind::Ppt {
            file = Arc::new(ppt_to_odp(file, workshop).await?);
        }
        let mut deck = blocking(move || Self::read(file, kind)).await?;
        deck.info.protected = protected;
        Ok(deck)
    }

    fn read(file: Arc<File>, kind: Kind) -> Result<Self> {
        let mut package = Package::open(Reader::new(&file))?;
        let format = Format::of(identify_package(&mut package)?);
        let survey = format.read(&mut package)?;
        let installed = Installed::current();
        let east_asian = survey.east_asian_language();
        let fonts = FontPlan::new(&survey, east_asian, &installed);
        let dated = survey.dated;
        let info = survey.into_info(kind, &fonts, &installed);
        let settings = Settings { east_asian, fonts };
        let source = Source { file, format, settings, dated, content_hash: OnceLock::new() };
        Ok(Self { info, source: Arc::new(source) })
    }

    pub fn info(&self) -> &DocumentInfo {
        &self.info
    }

    /// A PDF of exactly these slides, which count from 1 and ascend. The open file outlives the
    /// workshop's folder. Dropping the future ends LibreOffice before the drop returns.
    pub async fn convert(&self, slides: &[u32], workshop: Workshop<'_>) -> Result<File> {
        let count = self.info.pages.len() as u32;
        if let Some(&page) = slides.iter().find(|slide| !(1..=count).contains(slide)) {
            return Err(Error::PagePastEnd { page, count });
        }
        let Some(cache) = workshop.cache.filter(|_| !self.info.protected) else {
            return self.convert_afresh(slides, workshop).await;
        };
        let key = self.cache_key(slides, workshop).await?;
        if let Some(pdf) = cache.get(key).await {
            return Ok(pdf);
        }
        cache.put(key, self.convert_afresh(slides, workshop).await?).await
    }

    async fn convert_afresh(&self, slides: &[u32], workshop: Workshop<'_>) -> Result<File> {
        let input = workshop.folder.join(self.source.format.file_name());
        // Created here, so that work left over from a dropped future adds nothing to the folder.
        let staged = File::create(&input).map_err(|error| Error::writing(&input, error))?;
        let (source, slides) = (Arc::clone(&self.source), slides.to_vec());
        let pages = blocking(move || {
            let mut package = Package::open(Reader::new(&source.file))?;
            source.format.stage(&mut package, &slides, StagedCopy::new(BufWriter::new(staged)))
        })
        .await?;
        workshop.office.convert(&input, Target::Pdf(&pages), &self.source.settings, workshop).await
    }

    async fn cache_key(&self, slides: &[u32], workshop: Workshop<'_>) -> Result<Key> {
        let converter = workshop.office.version(workshop).await?;
        let (source, slides) = (Arc::clone(&self.source), slides.to_vec());
        blocking(move || {
            let content = source.content_hash()?;
            Ok(Key::new(
                content,
                &converter,
                Installed::current().fingerprint(),
                &slides,
                source.dated,
            ))
        })
        .await
    }
}

impl Source {
    fn content_hash(&self) -> Result<blake3::Hash> {
        if let Some(&hash) = self.content_hash.get() {
            return Ok(hash);
        }
        let mut hasher = blake3::Hasher::new();
        hasher.update_reader(Reader::new(&self.file)).map_err(Error::reading)?;
        Ok(*self.content_hash.get_or_init(|| hasher.finalize()))
    }
}

/// LibreOffice reads every version of the binary format, and what it saves tells which slides are
/// hidden, and their titles and notes.
async fn ppt_to_odp(file: Arc<File>, workshop: Workshop<'_>) -> Result<File> {
    let input = workshop.folder.join("deck.ppt");
    let mut staged = File::create(&input).map_err(|error| Error::writing(&input, error))?;
    let path = input.clone();
    let copy = move || io::copy(&mut Reader::new(&file), &mut staged);
    blocking(move || {
        let mut copy = copy;
        copy().map_err(|error| Error::writing(&path, error))
    })
    .await?;
    workshop.office.convert(&input, Target::Odp, &Settings::default(), workshop).await
}

/// The two formats that Deckle reads itself.
#[derive(Clone, Copy)]
pub(crate) enum Format {
    Pptx,
    Odp,
}

impl Format {
    pub fn of(kind: Kind) -> Self {
        if kind == Kind::Pptx { Self::Pptx } else { Self::Odp }
    }

    /// The staged copy's name: always ASCII, whatever the user's file is called.
    fn file_name(self) -> &'static str {
        match self {
            Self::Pptx => "deck.pptx",
            Self::Odp => "deck.odp",
        }
    }

    pub fn read(self, package: &mut Package<impl Read + Seek>) -> Result<Survey> {
        let survey = match self {
            Self::Pptx => pptx::read(package)?,
            Self::Odp => odp::read(package)?,
        };
        if survey.slides.is_empty() { Err(Error::NoSlides) } else { Ok(survey) }
    }

    /// Returns the pages of the copy on which the slides stand.
    pub fn stage(
        self,
        package: &mut Package<impl Read + Seek>,
        slides: &[u32],
        mut copy: StagedCopy<impl Write + Seek>,
    ) -> Result<Vec<u32>> {
        let pages = match self {
            Self::Pptx => pptx::stage(package, slides, &mut copy)?,
            Self::Odp => odp::stage(package, slides, &mut copy)?,
        };
        copy.finish()?;
        Ok(pages)
    }
}
