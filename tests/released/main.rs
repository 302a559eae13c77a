//! A script that follows the manual of release 0.1.0 keeps working.
//!
//! Each command, option, variable, JSON field and code of that manual is here as it was written
//! there. A test may change only together with an upgrade step in `CHANGELOG.md`.

#[allow(dead_code, reason = "these tests need only the simplest decks")]
#[path = "../decks/build.rs"]
mod build;
#[path = "../support/mod.rs"]
mod support;

mod codes;
mod commands;
mod json;
mod options;

use support::{Place, case, pdf};

/// A place with `a.pdf`, of three pages that are 300 x 150 pixels by default, and these cases.
fn place_with(cases: &[&str]) -> Place {
    let place = Place::new();
    place.write("a.pdf", pdf::numbered(3));
    for name in cases {
        place.write(name, std::fs::read(case(name)).unwrap());
    }
    place
}
