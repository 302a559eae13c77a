//! A deck reaches nothing outside itself, and neither does the LibreOffice that converts it.

use std::io::ErrorKind;
use std::net::TcpListener;

use crate::build::{Pptx, frame, odp, picture, rectangle, red_and_blue};
use crate::faults::{run, with_fake};
use crate::support::Place;
use crate::{LIBREOFFICE, convert, image};

/// A server of this test's own, on loopback, that answers nobody.
struct Server(TcpListener);

impl Server {
    fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        Self(listener)
    }

    fn port(&self) -> u16 {
        self.0.local_addr().unwrap().port()
    }

    #[track_caller]
    fn assert_never_called(&self) {
        assert_eq!(self.0.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    }
}

#[test]
fn linked_pictures_are_neither_shown_nor_requested() {
    let (place, server) = (Place::new(), Server::start());
    let local = format!("file://{}", place.write("private.png", red_and_blue()).display());
    let remote = format!("http://127.0.0.1:{}/a.png", server.port());
    let linked = |source| picture("", source, "", &rectangle([0, 0, 700, 500]));
    let pptx = Pptx::of([linked(r#"r:link="local""#)
        + &linked(r#"r:embed="local""#)
        + &linked(r#"r:link="remote""#)])
    .linking("local", "image", &local)
    .linking("remote", "image", &remote);
    let frames = [&local, &remote]
        .map(|address| frame("", &format!(r#"<draw:image xlink:href="{address}"/>"#)));
    for (out, deck, options) in [
        ("pptx", pptx.bytes(), ""),
        ("office", pptx.bytes(), LIBREOFFICE),
        ("odp", odp(&[frames.concat()]), ""),
    ] {
        convert(&place, &deck, out, options).succeeds().saying("links to a picture");
        assert!(image(&place, out, 1).pixels().all(|pixel| pixel.0[0].abs_diff(pixel.0[2]) < 200));
    }
    server.assert_never_called();
}

#[test]
fn libreoffice_has_its_own_folder_and_no_more() {
    let (place, server) = (Place::new(), Server::start());
    let private = place.write("private.txt", "private");
    let attempts = [
        ("own", "echo > own.txt".to_owned()),
        ("read", format!("cat {}", private.display())),
        ("write", format!("echo > {}", place.path("new.txt").display())),
        ("install", format!("echo > {}", place.path("office/new.txt").display())),
        ("network", format!("bash -c 'echo > /dev/tcp/127.0.0.1/{}'", server.port())),
    ];
    let tries =
        attempts.map(|(name, attempt)| format!("({attempt}) >/dev/null 2>&1 && printf ' {name}'"));
    let script = format!("printf 'Error: allowed:'\n{}\necho .", tries.join("\n"));
    let said = run(&mut with_fake(&place, "7.4.7", &script)).fails();
    if place.deckle("doctor").stdout.contains("files are not confined") {
        // This kernel has no Landlock, and `doctor` says so.
        said.saying("allowed: own read write install.");
    } else {
        said.saying("allowed: own.");
    }
    server.assert_never_called();
}

#[test]
fn a_link_in_place_of_the_result_is_not_followed() {
    let place = Place::new();
    let private = place.write("private.pdf", crate::support::pdf::numbered(2));
    let script = format!("ln -s {} deck.pdf", private.display());
    run(&mut with_fake(&place, "7.4.7", &script)).fails().saying("no complete file");
}
