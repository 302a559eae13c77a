//! Frames between the engine and a worker: any bytes are refused, or give a message that can be
//! sent on and shown. A description that passes the engine's check is safe to compute with.

#![no_main]

use deckle_protocol::frame::{self, HEADER_BYTES, Lengths};
use deckle_protocol::limits::{MESSAGE_BYTES, PAYLOAD_BYTES};
use deckle_protocol::{Answer, DocumentId, Format, Reply, Request, Size};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    if let Some(lengths) = bytes.first_chunk().and_then(|header| Lengths::parse(*header).ok()) {
        assert!(lengths.message <= MESSAGE_BYTES && lengths.payload <= PAYLOAD_BYTES);
    }
    if let Ok(request) = frame::decode::<Request>(bytes) {
        check_header(&frame::encode(&request, 0).expect("a request can be sent on"));
    }
    if let Ok(answer) = frame::decode::<Answer>(bytes) {
        check_header(&frame::encode(&answer, 0).expect("an answer can be sent on"));
        let describes = answer.reply.answers(&Request::Describe { document: DocumentId(1) });
        match answer.reply {
            Reply::Described(info) if describes => {
                for page in &info.pages {
                    for size in [Size::Dpi(150.0), Size::Width(1920), Size::Height(1)] {
                        let pixels = size.pixels(page.size);
                        assert!(pixels.count() > 0);
                        drop(pixels.check(Format::Png));
                    }
                }
            }
            Reply::Failed(error) => drop(error.to_string()),
            Reply::Drawn(drawn) => drawn.warnings.iter().for_each(|(_, w)| drop(w.to_string())),
            _ => {}
        }
    }
});

fn check_header(frame: &[u8]) {
    let (header, message) = frame.split_first_chunk::<HEADER_BYTES>().expect("a header");
    let lengths = Lengths::parse(*header).expect("our own header is valid");
    assert_eq!(lengths, Lengths { message: message.len(), payload: 0 });
}
