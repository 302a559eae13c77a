//! [`Pdf`]: documents written out object by object. Every page is 200 by 100 points.

use std::io::Write;

const FIRST_FREE_ID: usize = 3;

#[derive(Default)]
pub struct Pdf {
    objects: Vec<Vec<u8>>,
    pages: Vec<String>,
}

/// A document of one page.
pub fn page(entries: &str, content: &str) -> Vec<u8> {
    let mut pdf = Pdf::default();
    pdf.page(entries, content);
    pdf.finish("")
}

/// A page that is one picture, with one of its pixels to each of the picture's.
pub fn photograph(pdf: &mut Pdf, width: u32, height: u32, rgb: &[u8]) {
    let layout = "/Subtype /Image /ColorSpace /DeviceRGB /BitsPerComponent 8";
    let image = pdf.stream(&format!("{layout} /Width {width} /Height {height}"), rgb);
    pdf.page(&format!("/Resources << /XObject << /I {image} >> >>"), "200 0 0 100 0 0 cm /I Do");
}

impl Pdf {
    /// Like the others here, it returns a reference to what it added.
    pub fn add(&mut self, object: impl Into<Vec<u8>>) -> String {
        let reference = self.next();
        self.objects.push(object.into());
        reference
    }

    /// The reference that the next object will have.
    pub fn next(&self) -> String {
        format!("{} 0 R", FIRST_FREE_ID + self.objects.len())
    }

    pub fn stream(&mut self, entries: &str, data: &[u8]) -> String {
        let head = format!("<< {entries} /Length {} >>\nstream\n", data.len());
        self.add([head.as_bytes(), data, b"\nendstream"].concat())
    }

    /// Unless `entries` has resources, `/F` is Helvetica.
    pub fn page(&mut self, entries: &str, content: &str) -> String {
        let content = self.stream("", content.as_bytes());
        let page =
            self.add(format!("<< /Type /Page /Parent 2 0 R /Contents {content} {entries} >>"));
        self.pages.push(page.clone());
        page
    }

    pub fn finish(self, catalog_entries: &str) -> Vec<u8> {
        let catalog = format!("<< /Type /Catalog /Pages 2 0 R {catalog_entries} >>");
        let tree = format!(
            "<< /Type /Pages /Kids [{}] /Count {} /MediaBox [0 0 200 100] \
             /Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >>",
            self.pages.join(" "),
            self.pages.len()
        );
        let objects = [catalog.into_bytes(), tree.into_bytes()].into_iter().chain(self.objects);
        let (mut file, mut table, mut count) = (b"%PDF-1.7\n".to_vec(), String::new(), 1);
        for object in objects {
            table += &format!("{:010} 00000 n \n", file.len());
            writeln!(file, "{count} 0 obj").unwrap();
            file.extend(object);
            file.extend(b"\nendobj\n");
            count += 1;
        }
        let start = file.len();
        write!(file, "xref\n0 {count}\n0000000000 65535 f \n{table}").unwrap();
        write!(file, "trailer << /Size {count} /Root 1 0 R >>\nstartxref\n{start}\n%%EOF").unwrap();
        file
    }
}

/// A page that says 한국어 in a font that it does not carry.
pub fn korean(font_name: &str) -> Vec<u8> {
    let font = format!(
        "<< /Type /Font /Subtype /Type0 /BaseFont /{font_name} /Encoding /UniKS-UCS2-H \
         /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0 /BaseFont /{font_name} \
         /FontDescriptor << /Flags 4 >> \
         /CIDSystemInfo << /Registry (Adobe) /Ordering (Korea1) /Supplement 1 >> >>] >>"
    );
    page(
        &format!("/Resources << /Font << /K {font} >> >>"),
        "BT /K 40 Tf 10 30 Td <D55CAD6DC5B4> Tj ET",
    )
}
