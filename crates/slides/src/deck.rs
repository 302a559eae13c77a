//! [`Deck`]: an open PPTX, which lays a slide out when it is asked for it.

use std::cell::RefCell;
use std::io::{Read, Seek};
use std::rc::Rc;

use deckle_fonts::{Embedded, Fonts};
use deckle_pptx::{Presentation, Shape};
use deckle_protocol::{DocumentInfo, PageText, Pixels, Result, Warning};
use kurbo::Vec2;

use crate::context::{Context, Output, Rasterizer};
use crate::pictures::Pictures;
use crate::scene::Item;
use crate::shapes::Hidden;
use crate::{describe, paint, pdf, reading, shapes};

pub struct Deck {
    presentation: Presentation,
    fonts: Fonts,
    pictures: Pictures,
    /// The template of the slide last laid out, most of which the next is likely to share.
    template: RefCell<Vec<LaidOut>>,
}

pub struct SlidePdf {
    /// A PDF of one page.
    pub bytes: Vec<u8>,
    pub warnings: Vec<Warning>,
}

/// A shape of a master or a layout, as it was laid out for one scale and background.
struct LaidOut {
    shape: Rc<Shape>,
    scale: Option<Vec2>,
    background: deckle_pptx::Fill,
    items: Vec<Item>,
    warnings: Vec<Warning>,
}

impl Deck {
    /// `source` must not be encrypted.
    pub fn open(source: impl Read + Seek + 'static, fonts: &Fonts) -> Result<Self> {
        let presentation = Presentation::open(source)?;
        // A font that cannot be read gets a stand-in, like one that was never embedded.
        let embedded = presentation.embedded_fonts().into_iter().filter_map(|font| {
            let bytes = presentation.bytes(&font.part).ok()?;
            Some(Embedded { family: font.family, bold: font.bold, italic: font.italic, bytes })
        });
        let fonts = fonts.for_document(embedded.collect());
        Ok(Self {
            presentation,
            fonts,
            pictures: Pictures::default(),
            template: RefCell::default(),
        })
    }

    /// Reads every slide, and lays none out.
    pub fn describe(&self) -> DocumentInfo {
        describe::describe(&self.presentation, &self.fonts)
    }

    /// How many clicks change what the slide shows.
    pub fn clicks(&self, position: u32) -> Result<u32> {
        Ok(self.presentation.slide(position)?.builds.clicks())
    }

    /// The slide as it stands after that many clicks, or with no `clicks` as PowerPoint exports it.
    /// Pictures and effects get the resolution that the whole slide has at `pixels`.
    pub fn pdf(
        &self,
        position: u32,
        clicks: Option<u32>,
        pixels: Pixels,
        rasterizer: Rasterizer,
    ) -> Result<SlidePdf> {
        let size = self.presentation.slide_size();
        let scale =
            Vec2::new(f64::from(pixels.width) / size.width, f64::from(pixels.height) / size.height);
        let (items, warnings) =
            self.lay_out(position, clicks, Some(Output { scale, rasterizer }))?;
        Ok(SlidePdf { bytes: pdf::write(&items, size.to_rect()), warnings })
    }

    /// The slide's words in reading order, and its links.
    pub fn text(&self, position: u32, clicks: Option<u32>) -> Result<PageText> {
        let (items, _) = self.lay_out(position, clicks, None)?;
        Ok(reading::page_text(&items, self.presentation.slide_size()))
    }

    /// The parts that hold the pictures of a slide and of its template.
    pub fn picture_parts(&self, position: u32) -> Vec<String> {
        self.presentation.picture_parts(position)
    }

    pub fn part(&self, name: &str) -> Result<Vec<u8>> {
        self.presentation.bytes(name)
    }

    fn lay_out(
        &self,
        position: u32,
        clicks: Option<u32>,
        output: Option<Output>,
    ) -> Result<(Vec<Item>, Vec<Warning>)> {
        let slide = self.presentation.slide(position)?;
        self.pictures.start_slide(&self.presentation, position);
        let cx = Context {
            presentation: Some(&self.presentation),
            fonts: &self.fonts,
            pictures: &self.pictures,
            output,
            background: &slide.background,
            warnings: RefCell::default(),
        };
        let mut template = self.template.borrow_mut();
        let scale = output.map(|output| output.scale);
        template.retain(|kept| kept.scale == scale && kept.background == slide.background);
        let lay_out_shape = |shape: &Rc<Shape>| match template
            .iter()
            .position(|kept| Rc::ptr_eq(&kept.shape, shape))
        {
            Some(index) => template.swap_remove(index),
            None => LaidOut {
                shape: Rc::clone(shape),
                scale,
                background: slide.background.clone(),
                items: shapes::draw(shape, &Hidden::new(), &cx),
                warnings: cx.warnings.take(),
            },
        };
        *template = slide.template_shapes.iter().map(lay_out_shape).collect();

        let known = slide.warnings.iter().chain(template.iter().flat_map(|it| &it.warnings));
        known.cloned().for_each(|warning| cx.warn(warning));
        let hidden = clicks.map(|clicks| slide.builds.hidden_after(clicks)).unwrap_or_default();
        let mut items = paint::background(&cx);
        items.extend(template.iter().flat_map(|shape| shape.items.iter().cloned()));
        items.extend(slide.shapes.iter().flat_map(|shape| shapes::draw(shape, &hidden, &cx)));
        Ok((items, cx.warnings.take()))
    }
}
