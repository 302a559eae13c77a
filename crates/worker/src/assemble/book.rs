//! [`Book`]: the new PDF's pages and catalog, as they are being written.

use std::rc::Rc;

use deckle_fonts::Fonts;
use deckle_protocol::{Assembly, Bookmark, Error, Result, Turn, Warning};
use hayro_syntax::object::{Dict, MaybeRef};
use kurbo::{Affine, Point};

use super::copier::{Copier, Copies};
use super::destinations::Destinations;
use super::links::{self, Targets};
use super::outline;
use super::page::{self, MOST_ANCESTORS, Shown};
use super::sheet::{Layout, Sheet};
use super::writer::{self, Id, Writer};
use crate::document::Document;
use crate::objects::{Objects, has_name};
use crate::pdfium::Library;

/// The source's bytes are let go of whenever this many have been written.
const RELEASE_BYTES: u64 = 4 << 20;

pub struct Book<'a> {
    assembly: &'a Assembly,
    writer: Writer<'a>,
    copies: Copies,
    targets: Targets<'a>,
    tree: Id,
    /// The new PDF's pages so far.
    kids: Vec<Id>,
    /// What the catalog takes over from the source's.
    catalog: String,
    /// For each page so far, from fractions of it as it was shown to its own coordinates.
    places: Vec<Affine>,
    /// For a handout, once its first page is known.
    layout: Option<Layout>,
    sheet: Sheet,
    /// For speaker notes.
    fonts: Fonts,
    released_at: u64,
}

impl<'a> Book<'a> {
    pub fn new(assembly: &'a Assembly, mut writer: Writer<'a>) -> Self {
        let each = assembly.handout.map_or(1, |it| it.pages_to_a_sheet());
        let sheets = assembly.pages.chunks(each).map(|pages| (writer.reserve(), pages.len()));
        let ids = sheets.flat_map(|(id, count)| std::iter::repeat_n(id, count)).collect();
        Self {
            assembly,
            tree: writer.reserve(),
            writer,
            copies: Copies::default(),
            targets: Targets { assembly, ids, destinations: Destinations::default() },
            kids: Vec::new(),
            catalog: String::new(),
            places: Vec::new(),
            layout: None,
            sheet: Sheet::default(),
            fonts: Fonts::new(),
            released_at: 0,
        }
    }

    /// Starts on a source: the one file that has all pages, or else the next slide.
    pub fn begin(&mut self, source: &Objects, is_slide: bool) {
        if is_slide {
            return self.copies.begin_made_here();
        }
        let Assembly { pages, handout, no_annotations, .. } = self.assembly;
        self.targets.destinations = Destinations::new(source);
        self.copies.keeps_unused = pages.len() == source.page_ids().len() && !no_annotations;
        for (old, position) in source.page_ids().zip(1..) {
            let new = self.targets.at_position(position).filter(|_| handout.is_none());
            old.into_iter().for_each(|old| self.copies.redirect(old, new));
        }
        let own_pages = pages.iter().filter(|_| handout.is_none());
        let annotations = own_pages.flat_map(|it| source.annotations(it.position)).flatten();
        for annotation in annotations.filter(|it| is_wanted(it, *no_annotations)) {
            let family = std::iter::successors(Some(annotation), |it| it.get::<Dict>("Parent"));
            self.copies.allowed.extend(family.take(MOST_ANCESTORS).filter_map(|it| it.obj_id()));
        }
        let (catalog, has_fields) = (source.catalog(), !self.copies.allowed.is_empty());
        self.catalog =
            Copier::run(source, &mut self.writer, &mut self.copies, |copier| {
                let mut entries = ["OCProperties", "OutputIntents", "Lang"]
                    .map(|it| copier.entry(&catalog, it))
                    .concat();
                // XFA would hold the values of every page.
                let form = catalog.get::<Dict>("AcroForm").filter(|_| has_fields);
                entries.extend(form.map(|it| {
                    format!("/AcroForm<<{}>>", copier.entries(&it, &["XFA", "SigFlags"]))
                }));
                entries
            });
    }

    /// Copies the assembly's page at `index`, which is the source's page `number`.
    pub fn add(&mut self, index: usize, source: &Objects, number: u32) -> Result<Vec<Warning>> {
        let unreadable = || {
            Error::damaged(format!("page {} cannot be copied", self.assembly.pages[index].number))
        };
        let page = source.page(number).ok_or_else(unreadable)?;
        let shown = Shown::new(page, self.assembly.pages[index].turn);
        let Shown { size, upright, .. } = Shown::new(page, Turn::NONE);
        self.places.push(
            upright.inverse() * Affine::new([size.width, 0.0, 0.0, -size.height, 0.0, size.height]),
        );

        let mut annotations = page::annotations(page);
        annotations.retain(|(_, it)| is_wanted(it, self.assembly.no_annotations));
        let (targets, mut warnings) = (&self.targets, Vec::new());
        if let Some(handout) = self.assembly.handout {
            let layout = self.layout.get_or_insert_with(|| Layout::new(handout, shown.size));
            let frame = layout.frame(index % handout.pages_to_a_sheet(), shown.size);
            let (sheet, onto) = (&mut self.sheet, shown.within(frame));
            Copier::run(source, &mut self.writer, &mut self.copies, |copier| {
                sheet.paint(page::as_form(copier, page)?, onto, frame);
                for (_, annotation) in annotations.iter().filter(|(_, it)| !source.is_off(it)) {
                    if has_name(annotation, "Subtype", "Link") {
                        sheet.links.extend(links::copy(
                            copier,
                            annotation,
                            targets,
                            Some((onto, frame)),
                        ));
                        continue;
                    }
                    match page::appearance(copier, annotation) {
                        Ok(Some((form, place))) => sheet.paint(form, onto * place, frame),
                        Ok(None) => {}
                        Err(warning) => warnings.push(warning),
                    }
                }
                Some(())
            })
            .ok_or_else(unreadable)?;
            sheet.content += &layout.decoration(frame);
        } else {
            let entries = Copier::run(source, &mut self.writer, &mut self.copies, |copier| {
                let annotations = annotations.into_iter().filter_map(|(entry, annotation)| {
                    if has_name(&annotation, "Subtype", "Link") {
                        return links::copy(copier, &annotation, targets, None);
                    }
                    let is_direct = matches!(entry, MaybeRef::NotRef(_));
                    copier
                        .value(entry)
                        .map(|it| if is_direct { copier.writer.add(&it).to_string() } else { it })
                });
                format!("/Annots {}", writer::list(annotations))
                    + &page::entries(copier, page, &shown)
            });
            self.put_page(self.targets.ids[index], &entries);
        }
        if self.writer.length() - self.released_at > RELEASE_BYTES {
            self.released_at = self.writer.length();
            source.release_memory();
        }
        Ok(warnings)
    }

    /// Writes the sheet if the page at `index` was its last, and more if its notes need them.
    pub fn end_page(&mut self, index: usize, library: &Rc<Library>) -> Result<Vec<Warning>> {
        let mut id = self.targets.ids[index];
        let layout = self.layout.filter(|_| self.targets.ids.get(index + 1) != Some(&id));
        let Some(layout) = layout else { return Ok(Vec::new()) };
        let rooms = [layout.below_slide(), layout.body()];
        let set = |notes| deckle_slides::plain_text(notes, rooms.map(|it| it.size()), &self.fonts);
        let (pdfs, warnings) =
            self.assembly.pages[index].notes.as_deref().map(set).unwrap_or_default();
        for (place, pdf) in pdfs.into_iter().enumerate() {
            if place > 0 {
                self.put_sheet(id, layout);
                id = self.writer.reserve();
            }
            let pdf = Document::from_bytes(library, pdf)?;
            let (source, room, mut copies) =
                (super::source(&pdf)?, rooms[place.min(1)], Copies::default());
            copies.begin_made_here();
            let form = Copier::run(source, &mut self.writer, &mut copies, |copier| {
                page::as_form(copier, source.page(1)?)
            });
            form.into_iter().for_each(|it| {
                self.sheet.paint(it, Affine::translate(room.origin().to_vec2()), room)
            });
        }
        self.put_sheet(id, layout);
        Ok(warnings)
    }

    pub fn finish(mut self) -> std::io::Result<()> {
        let Assembly { pages, handout, title, .. } = self.assembly;
        let tree =
            format!("<</Type/Pages/Count {}/Kids {}>>", self.kids.len(), writer::list(&self.kids));
        self.writer.put(self.tree, &tree);
        let bookmarks = self.bookmarks();
        if !bookmarks.is_empty() {
            self.catalog += &format!("/Outlines {}", outline::write(&mut self.writer, &bookmarks));
        }
        if handout.is_none() && pages.iter().any(|page| page.label.is_some()) {
            let labels = pages.iter().enumerate().map(|(index, page)| {
                format!(
                    "{index}<</P {}>>",
                    writer::text(&page.label.clone().unwrap_or(page.number.to_string()))
                )
            });
            self.catalog += &format!("/PageLabels<</Nums {}>>", writer::list(labels));
        }
        let catalog =
            self.writer.add(&format!("<</Type/Catalog/Pages {}{}>>", self.tree, self.catalog));
        let title =
            title.as_deref().map(|it| format!("/Title {}", writer::text(it))).unwrap_or_default();
        let info = self.writer.add(&format!("<</Producer(Deckle){title}>>"));
        self.writer.finish(catalog, &format!("/Info {info}"))
    }

    /// Those that lead to a page which is kept, and the mere headings above them.
    fn bookmarks(&self) -> Vec<outline::Entry<'a>> {
        let mut kept: Vec<outline::Entry> = Vec::new();
        // Going backwards: the least depth down to which a kept bookmark still wants its headings.
        let mut wanted_above = 0;
        for Bookmark { title, page, top, depth } in self.assembly.outline.iter().rev() {
            let index = page.and_then(|number| self.targets.index_of_number(number));
            let is_above_one = *depth < wanted_above;
            if index.is_some() || is_above_one {
                wanted_above = *depth;
            }
            let destination = index.map(|index| match top.filter(|_| self.layout.is_none()) {
                Some(top) => {
                    let Point { x, y } = self.places[index] * Point::new(0.0, top.into());
                    format!(
                        "[{}/XYZ {} null]",
                        self.targets.ids[index],
                        writer::operands([x, y].map(writer::number))
                    )
                }
                None => format!("[{}/Fit]", self.targets.ids[index]),
            });
            let is_kept = index.is_some() || (is_above_one && page.is_none());
            kept.push(outline::Entry {
                title: is_kept.then_some(title),
                depth: *depth,
                destination,
            });
        }
        kept.reverse();
        if kept.iter().all(|it| it.title.is_none()) { Vec::new() } else { kept }
    }

    fn put_sheet(&mut self, id: Id, layout: Layout) {
        let entries = std::mem::take(&mut self.sheet).finish(layout.paper, &mut self.writer);
        self.put_page(id, &entries);
    }

    fn put_page(&mut self, id: Id, entries: &str) {
        self.kids
            .push(self.writer.put(id, &format!("<</Type/Page/Parent {}{entries}>>", self.tree)));
    }
}

/// Links and form fields are content, and stay when annotations do not.
fn is_wanted(annotation: &Dict, no_annotations: bool) -> bool {
    !no_annotations || ["Link", "Widget"].iter().any(|kind| has_name(annotation, "Subtype", kind))
}
