//! The `code` of each error and warning is stable.

use deckle_protocol::{Error, Warning};
use serde_json::json;

use crate::place_with;

const ERRORS: &str = "not-found unreadable no-documents source-changed empty-file web-page \
    text-document spreadsheet unsupported damaged no-pages no-slides dynamic-xfa portfolio \
    over-limit password-needed password-wrong unsupported-encryption page-past-end only-hidden \
    too-many-pixels too-large-for-format exists would-replace-source disk-full write-failed \
    pdfium-unavailable worker-crashed render-failed render-timeout office-missing office-too-old \
    office-failed office-timeout cancelled";

const WARNINGS: &str = "missing-font smart-art-without-drawing linked-picture-blocked \
    object-not-drawn annotation-not-drawn";

#[test]
fn every_code_still_exists() {
    // Every field that a code had. Each takes those that it needs.
    let with_fields = |code: &str| {
        json!({
            "code": code, "reason": "", "found": null, "scheme": "", "files": [], "limit": "pages",
            "pixels": { "width": 1, "height": 1 }, "format": "png", "most": 1, "page": 1,
            "count": 1, "path": "", "seconds": 1.0, "version": "", "script": "", "kind": ""
        })
    };
    for code in ERRORS.split(' ') {
        let error: Error = serde_json::from_value(with_fields(code)).expect(code);
        assert_eq!(json!(error)["code"], code);
    }
    for code in WARNINGS.split(' ') {
        let warning: Warning = serde_json::from_value(with_fields(code)).expect(code);
        assert_eq!(json!(warning)["code"], code);
    }
}

#[test]
fn common_faults_have_the_codes_that_they_had() {
    let place = place_with(&[
        "zero-bytes.pdf",
        "saved-login.pdf",
        "letter.pptx",
        "half.pptx",
        "nothing.pptx",
        "locked.pdf",
        "hidden.pptx",
    ]);
    place.write("bare/notes.txt", "Not a document");
    place.write("taken/a/a-001.png", "");
    for (call, code) in [
        ("missing.pdf", "not-found"),
        ("bare", "no-documents"),
        ("zero-bytes.pdf", "empty-file"),
        ("saved-login.pdf", "web-page"),
        ("letter.pptx", "text-document"),
        ("bare/notes.txt", "unsupported"),
        ("half.pptx", "damaged"),
        ("nothing.pptx", "no-slides"),
        ("locked.pdf", "password-needed"),
        ("locked.pdf --password x", "password-wrong"),
        ("a.pdf --pages 4", "page-past-end"),
        ("hidden.pptx --pages 2", "only-hidden"),
        ("a.pdf --pages 1 --width 100000", "too-many-pixels"),
        ("a.pdf --pages 1 --width 20000 --format webp", "too-large-for-format"),
        ("a.pdf -o taken", "exists"),
        ("a.pdf -o a.pdf", "write-failed"),
    ] {
        let run = place.deckle(&format!("convert {call} --json")).fails().json();
        let document = &run["documents"][0];
        let problem = document["failures"].get(0).unwrap_or(&document["error"]);
        assert_eq!(problem["code"], code, "{call}");
    }
}
