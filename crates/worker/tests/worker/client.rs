//! [`Worker`]: the parent's side of the conversation, one request at a time.

use std::fs::File;
use std::io::{IoSlice, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use deckle_protocol::frame::{self, Lengths};
use deckle_protocol::{
    Answer, Cell, DocumentId, DocumentInfo, Encoding, Format, PageText, Picture, Pixels, Region,
    Reply, Request, Style, TextOptions, Warning,
};
use image::RgbaImage;
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};

pub const DOCUMENT: DocumentId = DocumentId(1);

pub struct Worker {
    pub process: Child,
    pub socket: UnixStream,
}

pub fn library() -> PathBuf {
    deckle_pdfium::unpack(Path::new(env!("CARGO_TARGET_TMPDIR"))).unwrap()
}

/// All of page 1 as a PNG of this size.
pub fn picture(width: u32, height: u32) -> Picture {
    let pixels = Pixels { width, height };
    Picture {
        pixels,
        cells: vec![Cell::showing(DOCUMENT, 1, pixels, Region { x: 0, y: 0, width, height })],
        style: Style::default(),
        encoding: Encoding::new(Format::Png, 90, 150.0),
    }
}

pub fn file(bytes: &[u8]) -> File {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(bytes).unwrap();
    file
}

impl Worker {
    /// Returns its first reply too.
    #[allow(clippy::disallowed_methods, reason = "these tests stand in for the engine")]
    pub fn spawn(library: &Path, environment: &[(&str, &Path)]) -> (Self, Reply) {
        let (socket, theirs) = UnixStream::pair().unwrap();
        let process = Command::new(env!("CARGO_BIN_EXE_deckle-test-worker"))
            .arg(library)
            .envs(environment.iter().copied())
            .stdin(OwnedFd::from(theirs.try_clone().unwrap()))
            .stdout(OwnedFd::from(theirs))
            .spawn()
            .unwrap();
        let mut worker = Self { process, socket };
        let greeting = worker.receive().0.reply;
        (worker, greeting)
    }

    pub fn start() -> Self {
        Self::spawn(&library(), &[]).0
    }

    pub fn with(pdf: &[u8]) -> Self {
        let mut worker = Self::start();
        assert_eq!(worker.open(&file(pdf), None), Reply::Done);
        worker
    }

    pub fn open(&mut self, file: &File, password: Option<&str>) -> Reply {
        let password = password.map(Into::into);
        let bytes = frame::encode(
            &Request::Open {
                document: DOCUMENT,
                kind: deckle_protocol::Kind::Pdf,
                handle: None,
                password,
            },
            0,
        );
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        let descriptors = [file.as_fd()];
        control.push(SendAncillaryMessage::ScmRights(&descriptors));
        let bytes = bytes.unwrap();
        sendmsg(&self.socket, &[IoSlice::new(&bytes)], &mut control, SendFlags::empty()).unwrap();
        self.receive().0.reply
    }

    pub fn send(&mut self, request: &Request) {
        self.socket.write_all(&frame::encode(request, 0).unwrap()).unwrap();
    }

    /// The last answer to a request, and the bytes that came before it.
    pub fn receive(&mut self) -> (Answer, Vec<u8>) {
        let mut bytes = Vec::new();
        loop {
            let mut header = [0; frame::HEADER_BYTES];
            self.socket.read_exact(&mut header).unwrap();
            let lengths = Lengths::parse(header).unwrap();
            let mut body = vec![0; lengths.message + lengths.payload];
            self.socket.read_exact(&mut body).unwrap();
            let answer: Answer = frame::decode(&body[..lengths.message]).unwrap();
            bytes.extend(&body[lengths.message..]);
            if answer.reply != Reply::Bytes {
                return (answer, bytes);
            }
        }
    }

    pub fn ask(&mut self, request: Request) -> Reply {
        self.send(&request);
        self.receive().0.reply
    }

    pub fn describe(&mut self) -> DocumentInfo {
        match self.ask(Request::Describe { document: DOCUMENT }) {
            Reply::Described(info) => info,
            other => panic!("{other:?}"),
        }
    }

    pub fn text(&mut self, page: u32) -> PageText {
        let request = Request::Text { document: DOCUMENT, page, options: TextOptions::default() };
        match self.ask(request.clone()) {
            Reply::Text(text) if Reply::Text(text.clone()).answers(&request) => text,
            other => panic!("{other:?}"),
        }
    }

    pub fn encode(&mut self, picture: &Picture) -> (Vec<u8>, Vec<(usize, Warning)>) {
        self.send(&Request::Draw(picture.clone()));
        match self.receive() {
            (Answer { reply: Reply::Drawn(drawn), .. }, bytes) => (bytes, drawn.warnings),
            (other, _) => panic!("{other:?}"),
        }
    }

    /// Draws a picture that must come with no warning.
    pub fn draw(&mut self, picture: &Picture) -> RgbaImage {
        let (bytes, warnings) = self.encode(picture);
        assert_eq!(warnings, []);
        image::load_from_memory(&bytes).unwrap().into_rgba8()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
