//! [`Worker`]: the engine's side of the conversation with one worker process.
//!
//! A worker runs code on strangers' files, so nothing that it says is taken on trust.

use std::fs::File;
use std::io;
use std::sync::{Arc, Weak};
use std::time::Duration;

use bytes::Bytes;
use deckle_protocol::{DocumentId, Error, Reply, Request, Result, frame};
use futures_util::StreamExt;
use tokio_util::codec::FramedRead;

use super::link::{Frames, Reader, Writer};
use super::process::{Process, Spawner};
use super::{Call, SharedFile, Sink};

/// Documents that a worker keeps loaded besides those of the current call.
const SPARE_DOCUMENTS: usize = 2;

/// For loading PDFium and for closing documents, which take milliseconds when all is well.
const HOUSEKEEPING_LIMIT: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, PartialEq)]
enum WorkerState {
    Idle,
    AwaitingReply,
    /// A request was cut short, or the worker died or sent a reply that did not fit. It cannot be used again.
    Broken,
}

pub(super) struct Worker {
    process: Process,
    answers: FramedRead<Reader, Frames>,
    requests: Writer,
    state: WorkerState,
    /// The least recently used first.
    open: Vec<(DocumentId, Weak<SharedFile>)>,
}

impl Worker {
    /// Returns once PDFium is loaded, with the restrictions that the worker is under.
    pub async fn start(spawner: &Spawner) -> Result<(Self, Vec<String>)> {
        let unavailable = |reason: String| Error::PdfiumUnavailable { reason };
        let (process, reader, requests) =
            spawner.spawn().map_err(|e| unavailable(e.to_string()))?;
        let answers = FramedRead::new(reader, Frames);
        let state = WorkerState::AwaitingReply;
        let mut worker = Self { process, answers, requests, state, open: Vec::new() };
        match tokio::time::timeout(HOUSEKEEPING_LIMIT, worker.receive()).await {
            Ok(Ok((Reply::Ready { confinement }, _))) => Ok((worker, confinement)),
            Ok(Err(error)) => Err(error),
            Ok(Ok(_)) | Err(_) => Err(unavailable("a worker did not report ready".into())),
        }
    }

    pub fn pid(&self) -> u32 {
        self.process.pid
    }

    pub fn heap(&self) -> Option<u64> {
        self.process.heap()
    }

    pub fn is_idle(&self) -> bool {
        self.state == WorkerState::Idle
    }

    pub fn is_alive(&mut self) -> bool {
        self.process.is_alive()
    }

    pub fn has_open(&self, document: DocumentId) -> bool {
        self.open.iter().any(|&(id, _)| id == document)
    }

    pub fn has_unused_documents(&self) -> bool {
        self.unused_document().is_some()
    }

    pub async fn serve(&mut self, call: &Call<'_>, sink: &mut impl Sink) -> Result<Reply> {
        for shared in call.files {
            self.load(shared).await?;
        }
        while self.open.len() > call.files.len() + SPARE_DOCUMENTS {
            self.close(0).await?;
        }
        self.send(&call.request, None).await?;
        let mut room = call.request.most_bytes();
        let reply = loop {
            match self.receive().await? {
                (Reply::Bytes, bytes) if bytes.len() as u64 <= room => {
                    room -= bytes.len() as u64;
                    sink.write(bytes).await?;
                }
                (reply, _) if reply.answers(&call.request) => break reply,
                _ => return Err(self.unfitting_reply()),
            }
        };
        self.close_unused_documents().await;
        Ok(reply)
    }

    /// Sends a request whose only good reply is [`Reply::Done`].
    pub async fn tell(&mut self, request: &Request, file: Option<&File>) -> Result<()> {
        self.send(request, file).await?;
        match self.receive().await? {
            (Reply::Done, _) => Ok(()),
            _ => Err(self.unfitting_reply()),
        }
    }

    pub async fn close_unused_documents(&mut self) {
        while let Some(index) = self.unused_document() {
            if !matches!(
                tokio::time::timeout(HOUSEKEEPING_LIMIT, self.close(index)).await,
                Ok(Ok(()))
            ) {
                tracing::warn!(pid = self.pid(), "a worker could not close a document");
                self.state = WorkerState::Broken;
                return;
            }
        }
    }

    /// Reads and discards what is left of a call whose caller has gone.
    pub async fn finish_abandoned_call(&mut self) {
        while self.state == WorkerState::AwaitingReply {
            if self.receive().await.is_err() {
                // If that call was an `Open`, `self.open` is now wrong.
                self.state = WorkerState::Broken;
            }
        }
    }

    fn unused_document(&self) -> Option<usize> {
        self.open.iter().position(|(_, shared)| shared.strong_count() == 0)
    }

    async fn load(&mut self, shared: &Arc<SharedFile>) -> Result<()> {
        let loaded = self.has_open(shared.id);
        self.open.retain(|&(id, _)| id != shared.id);
        self.open.push((shared.id, Arc::downgrade(shared)));
        if loaded {
            return Ok(());
        }
        let opened = match self.requests.share(&shared.file) {
            Ok(handle) => {
                let open = Request::Open {
                    document: shared.id,
                    kind: shared.kind,
                    handle,
                    password: shared.password.clone(),
                };
                self.tell(&open, Some(&shared.file)).await
            }
            Err(error) => Err(self.lost(error).await),
        };
        if opened.is_err() {
            self.open.pop();
        }
        opened
    }

    async fn close(&mut self, index: usize) -> Result<()> {
        let (document, _) = self.open.remove(index);
        self.tell(&Request::Close { document }, None).await
    }

    async fn send(&mut self, request: &Request, file: Option<&File>) -> Result<()> {
        let frame =
            frame::encode(request, 0).map_err(|e| Error::RenderFailed { reason: e.to_string() })?;
        // If this future is dropped with the frame half written, the worker stays marked as broken.
        self.state = WorkerState::Broken;
        if let Err(error) = self.requests.send(&frame, file).await {
            return Err(self.lost(error).await);
        }
        self.state = WorkerState::AwaitingReply;
        Ok(())
    }

    /// Safe to cancel: a frame that is partly read stays in the buffer.
    async fn receive(&mut self) -> Result<(Reply, Bytes)> {
        let next = self.answers.next().await.unwrap_or(Err(io::ErrorKind::UnexpectedEof.into()));
        let (answer, payload) = match next {
            Ok(frame) => frame,
            Err(error) => return Err(self.lost(error).await),
        };
        if let Some(heap) = answer.heap {
            self.process.record_heap(heap);
        }
        if answer.reply != Reply::Bytes {
            self.state = WorkerState::Idle;
        }
        match answer.reply {
            Reply::Failed(error) => Err(error),
            reply => Ok((reply, payload)),
        }
    }

    async fn lost(&mut self, error: io::Error) -> Error {
        self.state = WorkerState::Broken;
        let status = self.process.exit_status().await;
        Error::WorkerCrashed { reason: status.map_or(error.to_string(), |it| it.to_string()) }
    }

    fn unfitting_reply(&mut self) -> Error {
        self.state = WorkerState::Broken;
        Error::WorkerCrashed { reason: "its reply did not fit the request".into() }
    }
}
