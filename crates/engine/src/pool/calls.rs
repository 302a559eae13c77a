//! What can be asked of a [`Pool`], one typed method for each request.

use std::slice;
use std::sync::Arc;
use std::time::Duration;

use deckle_protocol::{
    Assembled, Assembly, Checksum, DocumentInfo, Drawn, Error, Format, Found, Original, PageText,
    Picture, Region, Reply, Request, Result, Slice, Survey, TextOptions, Warning,
};

use super::{Call, Pool, SharedFile, Sink};
use crate::queue::Priority;

/// How a call is scheduled.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    pub priority: Priority,
    /// Counts from when a worker takes the call, not from when it is queued.
    pub limit: Duration,
}

impl Pool {
    pub async fn describe(&self, shared: &Arc<SharedFile>, terms: Terms) -> Result<DocumentInfo> {
        match self.ask(shared, Request::Describe { document: shared.id }, terms).await? {
            Reply::Described(info) => Ok(info),
            other => already_checked(&other),
        }
    }

    pub async fn survey(&self, deck: &Arc<SharedFile>, terms: Terms) -> Result<Survey> {
        match self.ask(deck, Request::Survey { document: deck.id }, terms).await? {
            Reply::Surveyed(survey) => Ok(survey),
            other => already_checked(&other),
        }
    }

    /// Writes the copy that LibreOffice may have, and returns whether that took a password.
    pub async fn stage(
        &self,
        deck: &Arc<SharedFile>,
        terms: Terms,
        sink: &mut impl Sink,
    ) -> Result<bool> {
        let (request, files) = (Request::Stage { document: deck.id }, std::slice::from_ref(deck));
        match self.call(Call { request, files, terms }, sink).await? {
            Reply::Staged { needed_password } => Ok(needed_password),
            other => already_checked(&other),
        }
    }

    /// Returns each warning with the index of its cell. `files` are those that the cells name.
    pub async fn draw(
        &self,
        files: &[Arc<SharedFile>],
        picture: Picture,
        terms: Terms,
        sink: &mut impl Sink,
    ) -> Result<Vec<(usize, Warning)>> {
        match self.call(Call { request: Request::Draw(picture), files, terms }, sink).await? {
            Reply::Drawn(drawn) => Ok(drawn.warnings),
            other => already_checked(&other),
        }
    }

    pub(super) async fn draw_slice(
        &self,
        files: &[Arc<SharedFile>],
        picture: &Picture,
        slice: Slice,
        terms: Terms,
    ) -> Result<(Drawn, Vec<u8>)> {
        let (request, mut bytes) = (Request::DrawSlice(picture.clone(), slice), Vec::new());
        match self.call(Call { request, files, terms }, &mut bytes).await? {
            Reply::Drawn(drawn) => Ok((drawn, bytes)),
            other => already_checked(&other),
        }
    }

    /// Returns the bytes that follow the last slice.
    pub(super) async fn end_slices(
        &self,
        format: Format,
        checksums: Vec<Checksum>,
        terms: Terms,
    ) -> Result<Vec<u8>> {
        let (request, mut bytes) = (Request::EndSlices { format, checksums }, Vec::new());
        self.call(Call { request, files: &[], terms }, &mut bytes).await?;
        Ok(bytes)
    }

    /// One page of a TIFF file.
    pub async fn draw_strips(
        &self,
        shared: &Arc<SharedFile>,
        picture: Picture,
        terms: Terms,
    ) -> Result<(Drawn, Vec<u8>)> {
        let (drawn, bytes) = self
            .draw_slice(slice::from_ref(shared), &picture, Slice::whole(picture.pixels), terms)
            .await?;
        let length: u64 = drawn.strips.lengths.iter().copied().map(u64::from).sum();
        let mismatch = || Error::WorkerCrashed { reason: "its strips do not add up".into() };
        (length == bytes.len() as u64).then_some((drawn, bytes)).ok_or_else(mismatch)
    }

    /// What is left of a picture without its plain margins, unless it is all plain.
    pub async fn measure(
        &self,
        shared: &Arc<SharedFile>,
        picture: Picture,
        terms: Terms,
    ) -> Result<Option<Region>> {
        match self.ask(shared, Request::Measure(picture), terms).await? {
            Reply::Measured(region) => Ok(region),
            other => already_checked(&other),
        }
    }

    pub async fn assemble(
        &self,
        shared: &Arc<SharedFile>,
        assembly: Assembly,
        terms: Terms,
        sink: &mut impl Sink,
    ) -> Result<Assembled> {
        let call =
            Call { request: Request::Assemble(assembly), files: slice::from_ref(shared), terms };
        match self.call(call, sink).await? {
            Reply::Assembled(report) => Ok(report),
            other => already_checked(&other),
        }
    }

    pub async fn originals(
        &self,
        shared: &Arc<SharedFile>,
        pages: Vec<u32>,
        terms: Terms,
    ) -> Result<Vec<Original>> {
        match self.ask(shared, Request::ListOriginals { document: shared.id, pages }, terms).await?
        {
            Reply::Originals(originals) => Ok(originals),
            other => already_checked(&other),
        }
    }

    pub async fn original(
        &self,
        shared: &Arc<SharedFile>,
        original: Original,
        terms: Terms,
        sink: &mut impl Sink,
    ) -> Result<()> {
        let request = Request::SaveOriginal { document: shared.id, original };
        self.call(Call { request, files: slice::from_ref(shared), terms }, sink).await.map(drop)
    }

    pub async fn text(
        &self,
        shared: &Arc<SharedFile>,
        page: u32,
        options: TextOptions,
        terms: Terms,
    ) -> Result<PageText> {
        match self.ask(shared, Request::Text { document: shared.id, page, options }, terms).await? {
            Reply::Text(text) => Ok(text),
            other => already_checked(&other),
        }
    }

    pub async fn find(
        &self,
        shared: &Arc<SharedFile>,
        (first, last): (u32, u32),
        query: &str,
        terms: Terms,
    ) -> Result<Found> {
        let request = Request::Find { document: shared.id, first, last, query: query.into() };
        match self.ask(shared, request, terms).await? {
            Reply::Found(found) => Ok(found),
            other => already_checked(&other),
        }
    }

    async fn ask(&self, shared: &Arc<SharedFile>, request: Request, terms: Terms) -> Result<Reply> {
        self.call(Call { request, files: slice::from_ref(shared), terms }, &mut Vec::new()).await
    }
}

fn already_checked(reply: &Reply) -> ! {
    unreachable!(
        "a worker whose reply does not fit is treated as crashed, yet this passed: {reply:?}"
    )
}
