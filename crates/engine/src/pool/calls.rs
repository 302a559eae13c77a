//! What can be asked of a [`Pool`], one typed method for each request.

use std::sync::Arc;
use std::time::Duration;

use deckle_protocol::{
    Checksum, DocumentInfo, Drawn, Format, Found, PageText, Picture, Reply, Request, Result, Slice,
    TextOptions, Warning,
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
        self.call(Call { request, files: std::slice::from_ref(shared), terms }, &mut Vec::new())
            .await
    }
}

fn already_checked(reply: &Reply) -> ! {
    unreachable!(
        "a worker whose reply does not fit is treated as crashed, yet this passed: {reply:?}"
    )
}
