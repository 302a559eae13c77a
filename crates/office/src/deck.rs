//! [`Deck`]: an open slide deck, and the way from its file to a PDF.

use std::fs::File;
use std::io::{self, BufReader, BufWriter};
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use deckle_identify::Reader;
use deckle_protocol::{DocumentInfo, Error, Kind, Password, Result};

use crate::cache::{DeckCache, Key};
use crate::fonts::{self, Fonts, Installed};
use crate::format::{Format, Request, Staged};
use crate::office::{Office, Settings, Target};
use crate::package::Package;
use crate::pdf_update::Update;
use crate::unlock::unlock;
use crate::{blocking, emoji, pictures};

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
    /// The user's file, whose content keys the cache.
    original: Arc<File>,
    format: Format,
    fonts: Fonts,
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
        let original = file;
        let (locked, password) = (Arc::clone(&original), password.cloned());
        let unlocked = blocking(move || unlock(&locked, kind, password.as_ref())).await?;
        let protected = unlocked.as_ref().is_some_and(|unlocked| unlocked.needed_password);
        let mut file = unlocked.map_or(Arc::clone(&original), |unlocked| Arc::new(unlocked.file));
        if kind == Kind::Ppt {
            file = Arc::new(ppt_to_odp(file, workshop).await?);
        }
        let mut deck = blocking(move || Self::read(original, file, kind)).await?;
        deck.info.protected = protected;
        Ok(deck)
    }

    fn read(original: Arc<File>, file: Arc<File>, kind: Kind) -> Result<Self> {
        let mut package = Package::open(Reader::new(&*file))?;
        let format = Format::of(Reader::new(&*file))?;
        let (survey, fonts) = format.read(&mut package)?;
        let dated = survey.dated;
        let info = survey.into_info(kind, &fonts);
        let source = Source { file, original, format, fonts, dated, content_hash: OnceLock::new() };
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
        let mut stand_ins = true;
        loop {
            let (pdf, staged) = self.stage_and_convert(slides, stand_ins, workshop).await?;
            let source = Arc::clone(&self.source);
            if let Some(pdf) = blocking(move || source.complete(pdf, &staged)).await? {
                return Ok(pdf);
            }
            stand_ins = false;
        }
    }

    async fn stage_and_convert(
        &self,
        slides: &[u32],
        stand_ins: bool,
        workshop: Workshop<'_>,
    ) -> Result<(File, Staged)> {
        let input = workshop.folder.join(self.source.format.file_name());
        // Created here, so that work left over from a dropped future adds nothing to the folder.
        let copy = File::create(&input).map_err(|error| Error::writing(&input, error))?;
        let (source, slides) = (Arc::clone(&self.source), slides.to_vec());
        let (staged, font_files) = blocking(move || {
            let mut package = source.package()?;
            let request = Request { slides: &slides, fonts: &source.fonts, stand_ins };
            let staged = source.format.stage(&mut package, &request, BufWriter::new(copy))?;
            let parts = source.fonts.embedded.iter().flat_map(|font| &font.parts);
            Ok((staged, parts.filter_map(|part| fonts::unpack(part, &mut package)).collect()))
        })
        .await?;
        let settings = Settings {
            fonts: &self.source.fonts,
            font_files,
            substitutions: &self.info.substitutions,
        };
        let pdf = workshop
            .office
            .convert(&input, Target::Pdf(&staged.pages), &settings, workshop)
            .await?;
        Ok((pdf, staged))
    }

    async fn cache_key(&self, slides: &[u32], workshop: Workshop<'_>) -> Result<Key> {
        let converter = workshop.office.version(workshop).await?;
        let (source, slides) = (Arc::clone(&self.source), slides.to_vec());
        blocking(move || {
            let content = source.content_hash()?;
            Ok(Key::new(
                content,
                &converter,
                source.fonts.installed().fingerprint(),
                &slides,
                source.dated,
            ))
        })
        .await
    }
}

impl Source {
    fn package(&self) -> Result<Package<BufReader<Reader<&File>>>> {
        Package::open(Reader::new(&*self.file))
    }

    /// Adds what LibreOffice left out of `pdf`. `None` if stand-ins are left in it, so that the
    /// slides have to be converted again without any.
    fn complete(&self, pdf: File, staged: &Staged) -> Result<Option<File>> {
        let mut package = self.package()?;
        let length = pdf.metadata().map_err(Error::reading)?.len();
        let updated = Update::begin(&pdf).and_then(|mut update| {
            pictures::restore(&mut update, &staged.stood_in_for, &mut package)?;
            emoji::restore(&mut update, self.fonts.installed())?;
            update.finish()
        });
        if let Err(error) = updated {
            tracing::debug!(%error, "LibreOffice's PDF could not be completed");
            if !staged.stood_in_for.is_empty() {
                return Ok(None);
            }
            pdf.set_len(length).map_err(Error::reading)?;
        }
        Ok(Some(pdf))
    }

    fn content_hash(&self) -> Result<blake3::Hash> {
        if let Some(&hash) = self.content_hash.get() {
            return Ok(hash);
        }
        let mut hasher = blake3::Hasher::new();
        hasher.update_reader(Reader::new(&*self.original)).map_err(Error::reading)?;
        Ok(*self.content_hash.get_or_init(|| hasher.finalize()))
    }
}

/// LibreOffice reads every version of the binary format, and what it saves tells which slides are
/// hidden, and their titles and notes.
async fn ppt_to_odp(file: Arc<File>, workshop: Workshop<'_>) -> Result<File> {
    let input = workshop.folder.join("deck.ppt");
    let mut staged = File::create(&input).map_err(|error| Error::writing(&input, error))?;
    let path = input.clone();
    let fonts = blocking(move || {
        io::copy(&mut Reader::new(&*file), &mut staged)
            .map_err(|error| Error::writing(&path, error))?;
        Ok(Fonts::new(None, Installed::current()))
    })
    .await?;
    let settings = Settings { fonts: &fonts, font_files: Vec::new(), substitutions: &[] };
    workshop.office.convert(&input, Target::Odp, &settings, workshop).await
}
