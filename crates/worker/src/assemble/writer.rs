//! [`Writer`]: a PDF file, sent on one object at a time so that none has to be kept.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};

use kurbo::{Affine, Rect};

/// A reference to an object of the new file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Id(usize);

impl Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} 0 R", self.0 + 1)
    }
}

pub struct Writer<'a> {
    output: &'a mut dyn Write,
    length: u64,
    /// Where each object starts, once it is written.
    offsets: Vec<Option<u64>>,
    /// The first failure, after which nothing more is written.
    outcome: io::Result<()>,
}

impl<'a> Writer<'a> {
    pub fn new(output: &'a mut dyn Write) -> Self {
        let mut writer = Self { output, length: 0, offsets: Vec::new(), outcome: Ok(()) };
        writer.write(b"%PDF-1.7\n%\xE2\xE3\xCF\xD3\n");
        writer
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    pub fn reserve(&mut self) -> Id {
        self.offsets.push(None);
        Id(self.offsets.len() - 1)
    }

    pub fn put(&mut self, id: Id, object: &str) -> Id {
        self.offsets[id.0] = Some(self.length);
        self.write(format!("{} 0 obj\n{object}\nendobj\n", id.0 + 1).as_bytes());
        id
    }

    pub fn put_stream(&mut self, id: Id, entries: &str, data: &[u8]) -> Id {
        self.offsets[id.0] = Some(self.length);
        let head = format!("{} 0 obj\n<<{entries}/Length {}>>\nstream\n", id.0 + 1, data.len());
        [head.as_bytes(), data, b"\nendstream\nendobj\n"].into_iter().for_each(|it| self.write(it));
        id
    }

    pub fn add(&mut self, object: &str) -> Id {
        let id = self.reserve();
        self.put(id, object)
    }

    pub fn add_stream(&mut self, entries: &str, data: &[u8]) -> Id {
        let id = self.reserve();
        self.put_stream(id, entries, data)
    }

    /// `entries` go into the trailer.
    pub fn finish(mut self, catalog: Id, entries: &str) -> io::Result<()> {
        for unused in
            (0..self.offsets.len()).filter(|&it| self.offsets[it].is_none()).collect::<Vec<_>>()
        {
            self.put(Id(unused), "null");
        }
        let (start, count) = (self.length, self.offsets.len() + 1);
        let mut end = format!("xref\n0 {count}\n0000000000 65535 f \n");
        end.extend(self.offsets.iter().flatten().map(|offset| format!("{offset:010} 00000 n \n")));
        end += &format!(
            "trailer\n<</Size {count}/Root {catalog}{entries}>>\nstartxref\n{start}\n%%EOF\n"
        );
        self.write(end.as_bytes());
        self.outcome
    }

    fn write(&mut self, bytes: &[u8]) {
        self.length += bytes.len() as u64;
        if self.outcome.is_ok() {
            self.outcome = self.output.write_all(bytes);
        }
    }
}

pub fn name(name: &[u8]) -> String {
    let mut written = String::from("/");
    for &byte in name {
        match byte {
            b'!'..=b'~' if !b"#/%()<>[]{}".contains(&byte) => written.push(byte.into()),
            _ => drop(write!(written, "#{byte:02X}")),
        }
    }
    written
}

pub fn string(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(plain) if bytes.iter().all(|it| matches!(it, b' '..=b'~') && !b"()\\".contains(it)) => {
            format!("({plain})")
        }
        _ => format!("<{}>", String::from_iter(bytes.iter().map(|byte| format!("{byte:02X}")))),
    }
}

pub fn text(text: &str) -> String {
    let units = [0xFEFF].into_iter().chain(text.encode_utf16());
    string(&Vec::from_iter(units.flat_map(u16::to_be_bytes)))
}

pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", operands(items))
}

pub fn operands(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

/// PDF has no words for what is infinite or not a number.
pub fn number(value: f64) -> f32 {
    Some(value as f32).filter(|it| it.is_finite()).unwrap_or(0.0)
}

pub fn rect(it: Rect) -> String {
    list([it.x0, it.y0, it.x1, it.y1].map(number))
}

/// The operator that applies `matrix` to what follows.
pub fn transform(matrix: Affine) -> String {
    format!("{} cm", operands(matrix.as_coeffs().map(number)))
}
