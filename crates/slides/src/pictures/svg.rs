//! SVG. Paths, gradients and clips become scene items. A picture with more is painted by resvg.

use std::sync::atomic::{AtomicBool, Ordering};

use deckle_pixels::{Failure, Raster};
use deckle_pptx::Color;
use kurbo::{Affine, BezPath, Cap, Join, PathEl, Point, Rect, Size, Stroke, Vec2};
use resvg::tiny_skia::{PathSegment, Pixmap, Transform};
use resvg::usvg::{
    self, BlendMode, FillRule, LineCap, LineJoin, Node, Paint, PaintOrder, SpreadMethod, Tree,
};

use super::grid::Cut;
use super::svg_fonts::SvgFonts;
use super::{Content, POINTS_TO_A_PIXEL, Source, not_drawn};
use crate::scene::{Area, Gradient, GradientForm, Group, Item, Words, covering};

pub fn read(bytes: &[u8]) -> Result<Source, Failure> {
    let (fonts, has_link) = (SvgFonts::default(), AtomicBool::new(false));
    let mut resolvers = usvg::Resolvers { font: &fonts, ..usvg::Resolvers::default() };
    // The library's own would open any file that the picture names.
    resolvers.image_href.resolve_string = Box::new(|_, _, _| {
        has_link.store(true, Ordering::Relaxed);
        None
    });
    let tree = Tree::from_data(bytes, &usvg::Options::default(), &resolvers).map_err(|_| {
        let is_svg = bytes.windows(4).any(|it| it == b"<svg");
        if is_svg { Failure::Damaged } else { Failure::UnknownFormat }
    })?;
    let linked =
        has_link.load(Ordering::Relaxed).then(|| not_drawn("a picture that an SVG links to"));
    let size = size(&tree);
    let content = match group(tree.root()) {
        Some(item) => {
            Content::Items(vec![Item::transformed(vec![item], covering(size.to_rect()).inverse())])
        }
        None => Content::Svg(Box::new(tree)),
    };
    Ok(Source { size: size * POINTS_TO_A_PIXEL, content, warnings: Vec::from_iter(linked) })
}

pub fn paint(tree: &Tree, cut: Cut) -> Option<Raster> {
    let [width, height] = cut.pixels;
    let to_pixels = covering(Size::new(width.into(), height.into()).to_rect())
        * (covering(size(tree).to_rect()) * covering(cut.region)).inverse();
    let [a, b, c, d, e, f] = to_pixels.as_coeffs().map(|it| it as f32);
    let mut pixmap = Pixmap::new(width, height)?;
    resvg::render(tree, Transform::from_row(a, b, c, d, e, f), &mut pixmap.as_mut());
    Some(Raster { width, height, channels: 4, bytes: pixmap.take_demultiplied() })
}

fn size(tree: &Tree) -> Size {
    Size::new(tree.size().width().into(), tree.size().height().into())
}

/// `None`, here and below, means that a scene cannot hold it.
fn group(group: &usvg::Group) -> Option<Item> {
    if group.mask().is_some()
        || !group.filters().is_empty()
        || group.blend_mode() != BlendMode::Normal
    {
        return None;
    }
    let mut items = Vec::new();
    for node in group.children() {
        match node {
            Node::Group(inner) => items.push(self::group(inner)?),
            Node::Text(text) => items.extend([self::group(text.flattened())?, words(text)]),
            Node::Path(path) if path.is_visible() => {
                items.extend(painted(path)?.into_iter().flatten())
            }
            Node::Path(_) => {}
            Node::Image(_) => return None,
        }
    }
    let clip = match group.clip_path() {
        Some(path) => Some(clip(path)?),
        None => None,
    };
    let (transform, opacity) = (affine(group.transform()), group.opacity().get().into());
    Some(Group { transform, clip, opacity, ..Group::of(items) }.into())
}

/// The characters share the box of the whole text evenly.
fn words(text: &usvg::Text) -> Item {
    let (whole, chunks) = (text.bounding_box(), text.chunks());
    let whole =
        Rect::from_points(point(whole.left(), whole.top()), point(whole.right(), whole.bottom()));
    let lines = chunks.iter().enumerate().map(|(row, chunk)| {
        let count = chunk.text().chars().count();
        let cell = Size::new(whole.width() / count as f64, whole.height() / chunks.len() as f64);
        let at = |column: usize| {
            whole.origin() + Vec2::new(column as f64 * cell.width, row as f64 * cell.height)
        };
        chunk
            .text()
            .chars()
            .enumerate()
            .map(|(column, it)| (it, Rect::from_origin_size(at(column), cell)))
            .collect()
    });
    Item::Words(Words { lines: lines.collect(), ..Words::default() })
}

fn clip(clip: &usvg::ClipPath) -> Option<Area> {
    let (mut group, mut transform) = (clip.root(), affine(clip.transform()));
    while clip.clip_path().is_none() && group.clip_path().is_none() {
        transform *= affine(group.transform());
        match group.children() {
            [Node::Group(inner)] => group = inner,
            [Node::Path(path)] => return Some(area(transform * outline(path), path.fill()?)),
            _ => break,
        }
    }
    None
}

fn painted(path: &usvg::Path) -> Option<[Option<Item>; 2]> {
    let mut items = [None, None];
    if let Some(fill) = path.fill() {
        items[0] = Some(filled(area(outline(path), fill), fill.paint(), fill.opacity())?);
    }
    if let Some(line) = path.stroke() {
        let Paint::Color(own) = line.paint() else { return None };
        items[1] =
            Some(Item::Stroke(outline(path), Box::new(stroke(line)), color(*own, line.opacity())));
    }
    if path.paint_order() == PaintOrder::StrokeAndFill {
        items.reverse();
    }
    Some(items)
}

fn filled(area: Area, paint: &Paint, opacity: usvg::Opacity) -> Option<Item> {
    let (base, form): (&usvg::BaseGradient, _) = match paint {
        Paint::Color(own) => return Some(Item::Fill(area, color(*own, opacity))),
        Paint::LinearGradient(it) => (
            it,
            GradientForm::Linear { from: point(it.x1(), it.y1()), to: point(it.x2(), it.y2()) },
        ),
        Paint::RadialGradient(it) if it.fr().get() == 0.0 => {
            let (focus, centre) = (point(it.fx(), it.fy()), point(it.cx(), it.cy()));
            (it, GradientForm::Radial { focus, centre, radius: it.r().get().into() })
        }
        Paint::RadialGradient(_) | Paint::Pattern(_) => return None,
    };
    let stop = |stop: &usvg::Stop| {
        (stop.offset().get().into(), color(stop.color(), stop.opacity() * opacity))
    };
    let gradient = Gradient {
        stops: base.stops().iter().map(stop).collect(),
        form,
        transform: affine(base.transform()),
    };
    let is_plain = base.spread_method() == SpreadMethod::Pad && !gradient.stops.is_empty();
    is_plain.then(|| Item::Gradient(area, Box::new(gradient)))
}

fn stroke(line: &usvg::Stroke) -> Stroke {
    let cap = match line.linecap() {
        LineCap::Butt => Cap::Butt,
        LineCap::Round => Cap::Round,
        LineCap::Square => Cap::Square,
    };
    let join = match line.linejoin() {
        LineJoin::Miter | LineJoin::MiterClip => Join::Miter,
        LineJoin::Round => Join::Round,
        LineJoin::Bevel => Join::Bevel,
    };
    let dashes = line.dasharray().unwrap_or_default().iter().map(|length| f64::from(*length));
    Stroke::new(line.width().get().into())
        .with_caps(cap)
        .with_join(join)
        .with_miter_limit(line.miterlimit().get().into())
        .with_dashes(line.dashoffset().into(), dashes)
}

fn area(path: BezPath, fill: &usvg::Fill) -> Area {
    Area { path, even_odd: fill.rule() == FillRule::EvenOdd }
}

fn outline(path: &usvg::Path) -> BezPath {
    let at = |it: resvg::tiny_skia::Point| point(it.x, it.y);
    let element = |segment| match segment {
        PathSegment::MoveTo(a) => PathEl::MoveTo(at(a)),
        PathSegment::LineTo(a) => PathEl::LineTo(at(a)),
        PathSegment::QuadTo(a, b) => PathEl::QuadTo(at(a), at(b)),
        PathSegment::CubicTo(a, b, c) => PathEl::CurveTo(at(a), at(b), at(c)),
        PathSegment::Close => PathEl::ClosePath,
    };
    path.data().segments().map(element).collect()
}

fn color(color: usvg::Color, opacity: usvg::Opacity) -> Color {
    Color { rgb: [color.red, color.green, color.blue], alpha: opacity.to_u8() }
}

fn point(x: f32, y: f32) -> Point {
    Point::new(x.into(), y.into())
}

fn affine(it: Transform) -> Affine {
    Affine::new([it.sx, it.ky, it.kx, it.sy, it.tx, it.ty].map(f64::from))
}
