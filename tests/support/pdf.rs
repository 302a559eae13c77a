//! PDFs whose right images are known by construction.

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

/// Each page is this many points, which is 300 x 150 pixels at 150 DPI.
pub const SIZE: (f32, f32) = (144.0, 72.0);

#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    /// Its left half is its [`colour`], and its right half says `Page N` on bare paper.
    Numbered,
    Blank,
    /// Takes PDFium hours, and little memory.
    Endless,
}

/// The colour that tells page `number` from the others.
pub fn colour(number: u32) -> [u8; 4] {
    [(number * 40 % 256) as u8, (number / 256 % 256) as u8, (255 - number % 256) as u8, 255]
}

pub fn numbered(pages: usize) -> Vec<u8> {
    of(&vec![Page::Numbered; pages], "")
}

pub fn of(pages: &[Page], title: &str) -> Vec<u8> {
    let [catalog, tree, font, info, shading, function] = [1, 2, 3, 4, 5, 6].map(Ref::new);
    let page_id = |number: u32| Ref::new(5 + 2 * number as i32);
    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids((1..=pages.len() as u32).map(page_id)).count(pages.len() as i32);
    pdf.type1_font(font).base_font(Name(b"Helvetica"));
    pdf.document_info(info).title(TextStr(title));

    if pages.contains(&Page::Endless) {
        // A long program that runs once for every pixel of every fill.
        let program = format!("{{ {} pop }}", "exch sin exch cos ".repeat(50_000));
        pdf.post_script_function(function, program.as_bytes())
            .domain([0.0, 1.0, 0.0, 1.0])
            .range([0.0, 1.0]);
        let mut dictionary = pdf.indirect(shading).dict();
        dictionary.pair(Name(b"ShadingType"), 1).pair(Name(b"ColorSpace"), Name(b"DeviceGray"));
        dictionary.pair(Name(b"Function"), function);
        dictionary.insert(Name(b"Matrix")).array().items([SIZE.0, 0.0, 0.0, SIZE.1, 0.0, 0.0]);
    }

    for (number, &kind) in (1..).zip(pages) {
        let content_id = Ref::new(page_id(number).get() + 1);
        let mut page = pdf.page(page_id(number));
        page.parent(tree).media_box(Rect::new(0.0, 0.0, SIZE.0, SIZE.1)).contents(content_id);
        let mut resources = page.resources();
        resources.fonts().pair(Name(b"F"), font);
        if kind == Page::Endless {
            resources.shadings().pair(Name(b"S"), shading);
        }
        resources.finish();
        page.finish();
        pdf.stream(content_id, &content(number, kind));
    }
    pdf.finish()
}

fn content(number: u32, kind: Page) -> Vec<u8> {
    let mut content = Content::new();
    match kind {
        Page::Numbered => {
            content.begin_text().set_font(Name(b"F"), 12.0).next_line(80.0, 50.0);
            content.show(Str(format!("Page {number}").as_bytes())).end_text();
            let [red, green, blue, _] = colour(number).map(|value| f32::from(value) / 255.0);
            content
                .set_fill_rgb(red, green, blue)
                .rect(0.0, 0.0, SIZE.0 / 2.0, SIZE.1)
                .fill_nonzero();
        }
        Page::Blank => {}
        Page::Endless => {
            for _ in 0..1000 {
                content.shading(Name(b"S"));
            }
        }
    }
    content.finish().to_vec()
}
