//! Files that are made for a printing press.

use deckle_protocol::Warning;

use crate::client::{Worker, picture};
use crate::pdf::Pdf;

const PDF_X: &str = "/OutputIntents [<< /S /GTS_PDFX >>]";

#[test]
fn a_page_is_marked_only_where_overprint_would_change_it() {
    for (catalog, content, is_marked) in [
        (PDF_X, "/O gs 0 0 0 0 k BOX f", true),
        (PDF_X, "/O gs 0 0 1 0 K BOX S", true),
        (PDF_X, "/Plain gs /Spot cs 1 scn BOX f", true),
        (PDF_X, "/O gs /Yellow Do", true),
        (PDF_X, "/O gs 0 0 0 1 k BT /F 9 Tf (black) Tj ET", false),
        (PDF_X, "/Plain gs 0 0 1 0 k BOX f", false),
        (PDF_X, "q /O gs Q 0 0 1 0 k BOX f", false),
        (PDF_X, "/O gs 1 1 0 rg BOX f", false),
        ("", "/O gs 0 0 1 0 k BOX f", false),
    ] {
        let mut pdf = Pdf::default();
        let form = pdf.stream("/Subtype /Form /BBox [0 0 9 9]", b"0 0 1 0 k 0 0 9 9 re f");
        let resources = format!(
            "/Resources << /ExtGState << /O << /OP true /OPM 1 >> /Plain << /OP true >> >> \
             /XObject << /Yellow {form} >> /ColorSpace << /Spot [/Separation /Gold /DeviceGray \
             << /FunctionType 2 /Domain [0 1] /N 1 >>] >> >>"
        );
        pdf.page(&resources, &format!("1 0 0 0 k BOX f {content}").replace("BOX", "0 0 50 50 re"));
        let (_, warnings) = Worker::with(&pdf.finish(catalog)).encode(&picture(20, 10));
        let expected = Vec::from_iter(is_marked.then_some((0, Warning::OverprintNotShown)));
        assert_eq!(warnings, expected, "{catalog} {content}");
    }
}
