//! EMF, EMF+ and WMF. A library replays the records, and its drawing becomes scene items here.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use deckle_fonts::Fonts;
use deckle_pixels::{Failure, Header, Raster};
use deckle_pptx::Color;
use deckle_protocol::Warning;
use kurbo::{Affine, BezPath, Cap, Join, Line, PathEl, Point, Rect, Shape, Size, Stroke};
use ooxml_metafile::drawing::{
    self, Clip, Hatch, LineCap, LineJoin, Op, Paint, PathCommand, Pixels, Rgba, Spread,
};

use super::{Content, POINTS_TO_A_PIXEL, Source, emf_records, metafile_text, not_drawn};
use crate::scene::{Area, Bitmap, Gradient, GradientForm, Group, Item, TOLERANCE, Tiles, covering};

/// A bitmap inside is reduced if it has far more pixels than this on each side.
const ENOUGH_PIXELS: [f64; 2] = [2000.0; 2];
/// The library lists these with its omissions, but they are drawn nearly as they should be.
const APPROXIMATIONS: [&str; 3] = ["approximated", "estimated widths", "in the picture frame"];
/// The most times that a gradient repeats across a shape.
const MOST_REPEATS: f64 = 64.0;

pub fn read(mut bytes: Vec<u8>, fonts: &Fonts) -> Result<Source, Failure> {
    emf_records::mend_end(&mut bytes);
    let drawing = ooxml_metafile::replay(&bytes).map_err(|_| Failure::Damaged)?;
    let size = Size::new(drawing.width, drawing.height);
    let omitted = drawing.omissions.iter().map(|omission| omission.what);
    let omitted = omitted.filter(|what| !APPROXIMATIONS.iter().any(|word| what.contains(word)));
    let omitted = omitted.map(|what| not_drawn(format!("{what} in a metafile")));
    let mut reader = Reader {
        fonts,
        frame: size.to_rect(),
        bitmaps: HashMap::new(),
        warnings: omitted.collect(),
    };
    let address = |op: &Op| clip_of(op).as_ref().map(Arc::as_ptr);
    let mut items = Vec::new();
    for ops in drawing.ops.chunk_by(|a, b| address(a) == address(b)) {
        let inner = ops.iter().flat_map(|op| reader.op(op)).collect();
        items.extend(reader.clipped(inner, clip_of(&ops[0])));
    }
    let items = vec![Item::transformed(items, covering(reader.frame).inverse())];
    let content = match emf_records::original_pdf(&bytes) {
        Some(pdf) => Content::Pdf(pdf.to_vec(), items),
        None => Content::Items(items),
    };
    Ok(Source { size: size * POINTS_TO_A_PIXEL, content, warnings: reader.warnings })
}

struct Reader<'a> {
    fonts: &'a Fonts,
    frame: Rect,
    bitmaps: HashMap<*const drawing::Bitmap, Option<Rc<Bitmap>>>,
    warnings: Vec<Warning>,
}

impl Reader<'_> {
    fn op(&mut self, op: &Op) -> Vec<Item> {
        match op {
            Op::Shape(shape) => {
                let area = Area { path: path(&shape.path), even_odd: shape.even_odd };
                let fill = shape.fill.as_ref().and_then(|paint| self.filled(area.clone(), paint));
                let line = shape.stroke.as_ref().and_then(|line| self.stroked(area.path, line));
                fill.into_iter().chain(line).collect()
            }
            Op::Text(text) => {
                let plain =
                    if let Paint::Solid(own) = text.fill { color(own) } else { Color::BLACK };
                let items = metafile_text::set(text, plain, self.fonts, &mut self.warnings);
                let painted = |item| match (item, &text.fill) {
                    (Item::Glyphs(glyphs), paint) if !matches!(paint, Paint::Solid(_)) => {
                        self.filled(Area::of(glyphs.outline()), paint)
                    }
                    (item, _) => Some(item),
                };
                items.into_iter().filter_map(painted).collect()
            }
            Op::Image(image) => {
                let pixels = Size::new(image.bitmap.width.into(), image.bitmap.height.into());
                let transform = Affine::new(image.transform) * covering(pixels.to_rect());
                let items = Vec::from_iter(
                    self.bitmap(&image.bitmap).map(|it| Item::Bitmap(it, transform)),
                );
                vec![Group { opacity: image.opacity, ..Group::of(items) }.into()]
            }
        }
    }

    fn clipped(&self, mut items: Vec<Item>, mut clip: &Clip) -> Vec<Item> {
        while let Some(link) = clip {
            let mut area = Area { path: path(&link.region.path), even_odd: link.region.even_odd };
            if link.region.exclude {
                area.path.extend(self.frame.inset(1.0).path_elements(TOLERANCE));
                area.even_odd = true;
            }
            (items, clip) = (vec![Item::clipped(items, area)], &link.parent);
        }
        items
    }

    fn stroked(&mut self, path: BezPath, line: &drawing::Stroke) -> Option<Item> {
        let cap = match line.cap {
            LineCap::Butt => Cap::Butt,
            LineCap::Round => Cap::Round,
            LineCap::Square => Cap::Square,
        };
        let join = match line.join {
            LineJoin::Miter => Join::Miter,
            LineJoin::Round => Join::Round,
            LineJoin::Bevel => Join::Bevel,
        };
        // The library widens the thinnest pen to one pixel of the picture, which may be enlarged.
        let is_hairline = line.width <= 1.0 && matches!(line.paint, Paint::Solid(_));
        let stroke =
            Stroke::new(if is_hairline { 0.0 } else { line.width }).with_caps(cap).with_join(join);
        let stroke =
            stroke.with_miter_limit(line.miter_limit).with_dashes(0.0, line.dash.iter().flatten());
        match &line.paint {
            Paint::Solid(own) => Some(Item::Stroke(path, Box::new(stroke), color(*own))),
            paint => self
                .filled(Area::of(kurbo::stroke(path, &stroke, &Default::default(), 0.05)), paint),
        }
    }

    fn filled(&mut self, area: Area, paint: &Paint) -> Option<Item> {
        let (items, cell) = match paint {
            Paint::Solid(own) => return Some(Item::Fill(area, color(*own))),
            Paint::Linear(linear) => {
                let gradient = gradient(linear, area.path.bounding_box())?;
                return Some(Item::Gradient(area, Box::new(gradient)));
            }
            Paint::Hatch { style, color: ink, background, cell: side } => {
                let cell = Rect::new(0.0, 0.0, *side, *side);
                let back = background.map(|it| Item::Fill(Area::of(cell), color(it)));
                let lines = Item::Stroke(
                    covering(cell) * hatch(*style),
                    Box::new(Stroke::new(side / 8.0)),
                    color(*ink),
                );
                (back.into_iter().chain([lines]).collect(), cell)
            }
            Paint::Pattern { tile, width, height } => {
                let cell = Rect::new(0.0, 0.0, *width, *height);
                (vec![Item::Bitmap(self.bitmap(tile)?, covering(cell))], cell)
            }
        };
        Some(Item::Tiles(area, Box::new(Tiles { items, cell, transform: Affine::IDENTITY })))
    }

    fn bitmap(&mut self, bitmap: &Arc<drawing::Bitmap>) -> Option<Rc<Bitmap>> {
        let decode = || match &bitmap.pixels {
            Pixels::Rgba(bytes) => Some(Raster {
                width: bitmap.width,
                height: bitmap.height,
                channels: 4,
                bytes: bytes.clone(),
            }),
            Pixels::Encoded { bytes, .. } => {
                let header = Header::read(bytes).ok()?;
                Some(header.decode(bytes, header.reduction_for(ENOUGH_PIXELS)).ok()?.raster)
            }
        };
        let known = self.bitmaps.entry(Arc::as_ptr(bitmap));
        let bitmap = known.or_insert_with(|| decode().map(super::bitmap).map(Rc::new)).clone();
        if bitmap.is_none() {
            self.warnings.push(not_drawn("a damaged picture in a metafile"));
        }
        bitmap
    }
}

fn clip_of(op: &Op) -> &Clip {
    match op {
        Op::Shape(shape) => &shape.clip,
        Op::Text(text) => &text.clip,
        Op::Image(image) => &image.clip,
    }
}

/// A scene's gradient does not repeat, so the stops are written out for all of `bounds`.
fn gradient(linear: &drawing::LinearGradient, bounds: Rect) -> Option<Gradient> {
    let (from, to) = (Point::from(linear.start), Point::from(linear.end));
    let (mut first, mut end) = (0.0_f64, 1.0_f64);
    if linear.spread != Spread::Pad && from != to {
        for corner in [
            (bounds.x0, bounds.y0),
            (bounds.x1, bounds.y0),
            (bounds.x0, bounds.y1),
            (bounds.x1, bounds.y1),
        ] {
            let along = (Point::from(corner) - from).dot(to - from) / (to - from).hypot2();
            first = first.min(along.floor().max(-MOST_REPEATS));
            end = end.max(along.ceil().min(MOST_REPEATS));
        }
    }
    let mut stops = Vec::new();
    for repeat in first as i32..end as i32 {
        let mut own = linear.stops.to_vec();
        if linear.spread == Spread::Reflect && repeat % 2 != 0 {
            own = own.into_iter().rev().map(|(place, it)| (1.0 - place, it)).collect();
        }
        let overall = |place: f64| (f64::from(repeat) + place - first) / (end - first);
        stops.extend(own.into_iter().map(|(place, it)| (overall(place), color(it))));
    }
    let form = GradientForm::Linear { from: from.lerp(to, first), to: from.lerp(to, end) };
    (!stops.is_empty()).then_some(Gradient { stops, form, transform: Affine::IDENTITY })
}

/// In the unit square.
fn hatch(style: Hatch) -> BezPath {
    let (across, down) = (Line::new((0.0, 0.5), (1.0, 0.5)), Line::new((0.5, 0.0), (0.5, 1.0)));
    let (falling, rising) = (Line::new((0.0, 0.0), (1.0, 1.0)), Line::new((0.0, 1.0), (1.0, 0.0)));
    let lines: &[Line] = match style {
        Hatch::Horizontal => &[across],
        Hatch::Vertical => &[down],
        Hatch::ForwardDiagonal => &[falling],
        Hatch::BackwardDiagonal => &[rising],
        Hatch::Cross => &[across, down],
        Hatch::DiagonalCross => &[falling, rising],
    };
    lines.iter().flat_map(|line| line.path_elements(TOLERANCE)).collect()
}

fn path(commands: &[PathCommand]) -> BezPath {
    let element = |command: &PathCommand| match *command {
        PathCommand::Move { x, y } => PathEl::MoveTo((x, y).into()),
        PathCommand::Line { x, y } => PathEl::LineTo((x, y).into()),
        PathCommand::Quad { cpx, cpy, x, y } => PathEl::QuadTo((cpx, cpy).into(), (x, y).into()),
        PathCommand::Cubic { cp1x, cp1y, cp2x, cp2y, x, y } => {
            PathEl::CurveTo((cp1x, cp1y).into(), (cp2x, cp2y).into(), (x, y).into())
        }
        PathCommand::Close => PathEl::ClosePath,
    };
    commands.iter().map(element).skip_while(|it| !matches!(it, PathEl::MoveTo(_))).collect()
}

fn color(Rgba { r, g, b, a }: Rgba) -> Color {
    Color { rgb: [r, g, b], alpha: a }
}
