//! The pictures of a PDF.
//!
//! A JPEG or a JPEG 2000 file is in there whole. Any other picture is only samples with a colour
//! space and perhaps a mask, so it is put on a page of its own for PDFium to draw at its own size.

use std::collections::HashSet;
use std::io::{self, Write};

use deckle_protocol::{Original, Pixels, Place};
use hayro_syntax::Filter;
use hayro_syntax::content::UntypedIter;
use hayro_syntax::object::{Array, Dict, Name, Object, ObjectIdentifier, Stream};
use hayro_syntax::page::Resources;
use memchr::memmem;
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use crate::assemble::{Copier, Copies, Writer};
use crate::objects::{DEEPEST_FORM, Objects, form_resources, has_name, page_content, used_names};

/// What says where and whether a picture is shown, and not what it looks like.
const PLACEMENT: [&str; 4] = ["Name", "OC", "Alternates", "OPI"];
const JPEG_2000_SIGNATURE: &[u8] = b"\0\0\0\x0CjP  ";

/// A picture, with the resources of the content that it is written out in, if it is.
pub struct Picture<'a> {
    pub stream: Stream<'a>,
    around: Option<Resources<'a>>,
}

pub fn list(source: &Objects, pages: &[u32]) -> Vec<Original> {
    let (mut originals, mut fingerprints) = (Vec::new(), HashSet::new());
    let mut walk = Walk::default();
    for &page in pages {
        walk.page(source, page, &mut |place, picture| {
            let Some(pixels) = picture.pixels() else { return };
            if fingerprints.insert(picture.fingerprint(source)) {
                let extension = picture.extension().into();
                originals.push(Original { page, extension, pixels: Some(pixels), place });
            }
        });
        source.release_memory();
    }
    originals
}

/// Lends `use_it` the picture that `original` names, if it is there.
pub fn find<T>(
    source: &Objects,
    original: &Original,
    use_it: impl FnOnce(&Picture) -> T,
) -> Option<T> {
    if let Place::Object(number, generation) = original.place {
        let stream = source.object(ObjectIdentifier::new(number, generation))?.into_stream()?;
        return Some(use_it(&Picture { stream, around: None }));
    }
    let (mut use_it, mut result) = (Some(use_it), None);
    Walk::default().page(source, original.page, &mut |place, picture| {
        result = result
            .take()
            .or_else(|| use_it.take_if(|_| place == original.place).map(|it| it(picture)));
    });
    result
}

type Visit<'v> = &'v mut dyn FnMut(Place, &Picture);

#[derive(Default)]
struct Walk {
    /// The pictures on all pages so far.
    pictures: HashSet<ObjectIdentifier>,
    /// The forms and patterns on this page, and its inline pictures.
    forms: HashSet<ObjectIdentifier>,
    inline: usize,
}

impl Walk {
    fn page(&mut self, source: &Objects, number: u32, visit: Visit) {
        let Some(page) = source.page(number) else { return };
        (self.forms, self.inline) = Default::default();
        self.content(&page_content(page).unwrap_or_default(), page.resources(), 0, visit);
        for annotation in source.annotations(number).into_iter().flatten() {
            if let Some(form) = annotation.get::<Dict>("AP").and_then(|it| it.get("N")) {
                self.form(&form, page.resources(), 0, visit);
            }
        }
    }

    fn content(&mut self, content: &[u8], resources: &Resources, depth: u32, visit: Visit) {
        for name in used_names(content, resources) {
            let named = resources.x_objects.get(&name).or_else(|| resources.patterns.get(&name));
            let Some(stream): Option<Stream> = named else { continue };
            let id = stream.obj_id();
            if !has_name(stream.dict(), "Subtype", "Image") {
                self.form(&stream, resources, depth, visit);
            } else if self.pictures.insert(id) {
                visit(
                    Place::Object(id.obj_number, id.gen_number),
                    &Picture { stream, around: None },
                );
            }
        }
        // Parsing is slow, and inline pictures are rare.
        let is_word = |at: usize| {
            content.get(at + 2).is_some_and(|it| it.is_ascii_whitespace() || *it == b'/')
        };
        if !memmem::find_iter(content, b"BI").any(is_word) {
            return;
        }
        let mut instructions = UntypedIter::new(content);
        while let Some(instruction) = instructions.next() {
            if let (b"BI", Some(Object::Stream(stream))) =
                (&**instruction.operator, instruction.operands().last())
            {
                visit(
                    Place::Inline(self.inline),
                    &Picture { stream: stream.clone(), around: Some(resources.clone()) },
                );
                self.inline += 1;
            }
        }
    }

    fn form(&mut self, form: &Stream, around: &Resources, depth: u32, visit: Visit) {
        if depth < DEEPEST_FORM && self.forms.insert(form.obj_id()) {
            let content = form.decoded().unwrap_or_default();
            self.content(&content, &form_resources(form, around), depth + 1, visit);
        }
    }
}

impl<'a> Picture<'a> {
    pub fn pixels(&self) -> Option<Pixels> {
        let side = |keys| self.entry(keys)?.into_i32().filter(|&it| it > 0).map(|it| it as u32);
        Some(Pixels { width: side(["Width", "W"])?, height: side(["Height", "H"])? })
    }

    pub fn extension(&self) -> &'static str {
        match self.stream.filters()[..] {
            [.., Filter::DctDecode] => "jpg",
            [Filter::JpxDecode]
                if !self.has_mask() && self.stream.raw_data().starts_with(JPEG_2000_SIGNATURE) =>
            {
                "jp2"
            }
            _ => "png",
        }
    }

    pub fn has_mask(&self) -> bool {
        let entries = self.stream.dict();
        ["SMask", "Mask"].iter().any(|key| entries.get::<Object>(key).is_some())
            || entries.get::<u8>("SMaskInData").is_some_and(|it| it > 0)
    }

    pub fn is_black_and_white(&self) -> bool {
        let is_grey = |space: Name| matches!(&*space, b"DeviceGray" | b"G");
        let bits = self.entry(["BitsPerComponent", "BPC"]).and_then(Object::into_u8);
        let space = self.entry(["ColorSpace", "CS"]).and_then(Object::into_name);
        self.entry(["ImageMask", "IM"]) == Some(Object::Boolean(true))
            || (bits == Some(1) && space.is_some_and(is_grey) && !self.has_mask())
    }

    /// Its ICC profile, if a PNG can carry that, and whether it is for grey. The samples are then
    /// drawn as they are, and not converted.
    pub fn profile(&self) -> Option<(Stream<'a>, bool)> {
        let space = self.stream.dict().get::<Array>("ColorSpace")?;
        let mut parts = space.flex_iter();
        let profile = parts
            .next::<Name>()
            .filter(|it| &**it == b"ICCBased")
            .and_then(|_| parts.next::<Stream>())?;
        let channels = profile.dict().get::<u8>("N").filter(|it| matches!(it, 1 | 3))?;
        Some((profile, channels == 1))
    }

    /// Writes a PDF whose one page is this picture, at a point to a pixel.
    pub fn write_page(&self, source: &'a Objects, output: &mut dyn Write) -> io::Result<()> {
        let Pixels { width, height } = self.pixels().ok_or(io::ErrorKind::InvalidData)?;
        let (mut writer, data) = (Writer::new(output), self.stream.raw_data());
        let (resources, painting) =
            Copier::run(source, &mut writer, &mut Copies::default(), |copier| {
                let entries = match self.profile() {
                    Some((_, is_grey)) => {
                        let others = copier.stream_entries(
                            &self.stream,
                            &[&PLACEMENT[..], &["ColorSpace"]].concat(),
                        );
                        others
                            + if is_grey {
                                "/ColorSpace/DeviceGray"
                            } else {
                                "/ColorSpace/DeviceRGB"
                            }
                    }
                    None => copier.stream_entries(&self.stream, &PLACEMENT),
                };
                match &self.around {
                    Some(around) => (
                        copier.resources(around, || Some(entries.clone().into_bytes().into())),
                        [format!("BI {entries} ID ").as_bytes(), &data, b"\nEI"].concat(),
                    ),
                    None => {
                        let picture = copier.writer.add_stream(&entries, &data);
                        (format!("/Resources<</XObject<</I {picture}>>>>"), b"/I Do".to_vec())
                    }
                }
            });
        let content = [format!("{width} 0 0 {height} 0 0 cm ").into_bytes(), painting].concat();
        let (content, pages) = (writer.add_stream("", &content), writer.reserve());
        let page =
            format!("/Parent {pages}/MediaBox[0 0 {width} {height}]/Contents {content}{resources}");
        let page = writer.add(&format!("<</Type/Page{page}>>"));
        writer.put(pages, &format!("<</Type/Pages/Count 1/Kids[{page}]>>"));
        let catalog = writer.add(&format!("<</Type/Catalog/Pages {pages}>>"));
        writer.finish(catalog, "")
    }

    /// Equal for pictures that would be saved as equal files, however often they are stored.
    fn fingerprint(&self, source: &'a Objects) -> u128 {
        if self.extension() != "png" {
            return xxh3_128(&self.stream.raw_data());
        }
        let mut hasher = Xxh3::new();
        // One that cannot be written fails again when it is saved, and is reported then.
        let _ = self.write_page(source, &mut hasher);
        hasher.digest128()
    }

    /// An inline picture may use the second, shorter key.
    fn entry(&self, keys: [&str; 2]) -> Option<Object<'a>> {
        keys.iter().find_map(|key| self.stream.dict().get(key))
    }
}
