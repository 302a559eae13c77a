//! Copies one page: as a page of its own, or as a drawing to be placed on a sheet.

use deckle_protocol::{Turn, Warning};
use hayro_syntax::object::{Array, Dict, MaybeRef, Name, Object, Stream};
use hayro_syntax::page::{A4, Page, Rotation};
use kurbo::{Affine, Rect, Size};

use super::copier::Copier;
use super::writer::{self, Id};
use crate::objects::{content_streams, has_name, page_content};

/// What a page keeps besides its content, boxes and annotations.
const KEPT: [&str; 8] =
    ["Contents", "Group", "UserUnit", "TrimBox", "BleedBox", "ArtBox", "Trans", "Dur"];
/// What PDFium takes a page with no size for.
const US_LETTER: Rect = Rect::new(0.0, 0.0, 612.0, 792.0);
/// A page or a form field has few ancestors, but in a damaged file it can be its own.
pub const MOST_ANCESTORS: usize = 32;
const FLAGS_NOT_SHOWN: u32 = 1 << 1 | 1 << 5;

/// A page as it is shown after a further turn.
#[derive(Clone, Copy)]
pub struct Shown {
    pub size: Size,
    /// From the page's coordinates to those with the lower left corner, as shown, at the origin.
    pub upright: Affine,
    quarters: u32,
}

impl Shown {
    pub fn new(page: &Page, turn: Turn) -> Self {
        let own = match page.rotation() {
            Rotation::None => 0,
            Rotation::Horizontal => 1,
            Rotation::Flipped => 2,
            Rotation::FlippedHorizontal => 3,
        };
        let quarters = (own + turn.quarters()) % 4;
        let clockwise = Affine::new([0.0, -1.0, 1.0, 0.0, 0.0, 0.0]);
        let turned = (0..quarters).fold(Affine::IDENTITY, |turned, _| clockwise * turned);
        let bounds = turned.transform_rect_bbox(crop_box(page));
        Self {
            size: bounds.size(),
            upright: turned.then_translate(-bounds.origin().to_vec2()),
            quarters,
        }
    }

    /// From the page's coordinates to a sheet's, where it covers `frame`.
    pub fn within(&self, frame: Rect) -> Affine {
        stretch(self.size.to_rect(), frame) * self.upright
    }
}

fn stretch(from: Rect, to: Rect) -> Affine {
    Affine::translate(-from.origin().to_vec2())
        .then_scale_non_uniform(to.width() / from.width(), to.height() / from.height())
        .then_translate(to.origin().to_vec2())
}

fn rect(it: hayro_syntax::object::Rect) -> Rect {
    Rect::new(it.x0, it.y0, it.x1, it.y1).abs()
}

pub fn bounds(annotation: &Dict) -> Option<Rect> {
    annotation.get("Rect").map(rect)
}

/// Where it is missing the parser gives its own exact A4, and PDFium draws US Letter.
fn media_box(page: &Page) -> Rect {
    let media = rect(page.media_box());
    let is_given = || {
        let family = std::iter::successors(Some(page.raw().clone()), |it| it.get::<Dict>("Parent"));
        family.take(MOST_ANCESTORS).any(|it| it.contains_key("MediaBox"))
    };
    // Reading a parent takes as long as it has pages, so that is left for last.
    if media.area() > 0.0 && (media != rect(A4) || is_given()) { media } else { US_LETTER }
}

/// As when it is drawn, a CropBox that misses the MediaBox counts for nothing.
fn crop_box(page: &Page) -> Rect {
    let (media, crop) = (media_box(page), rect(page.crop_box()));
    let is_its_own = crop != rect(page.media_box());
    Some(crop.intersect(media)).filter(|it| is_its_own && it.area() > 0.0).unwrap_or(media)
}

/// The entries of the page's dictionary, all but its parent and its annotations.
pub fn entries<'a>(copier: &mut Copier<'a, '_>, page: &Page<'a>, shown: &Shown) -> String {
    let (media, crop) = (writer::rect(media_box(page)), writer::rect(crop_box(page)));
    let mut entries = format!("/MediaBox {media}/CropBox {crop}/Rotate {}", 90 * shown.quarters);
    entries.extend(KEPT.map(|key| copier.entry(page.raw(), key)));
    entries + &copier.resources(page.resources(), || page_content(page))
}

/// The page's content as a form. `None` if it cannot be read.
pub fn as_form<'a>(copier: &mut Copier<'a, '_>, page: &Page<'a>) -> Option<Id> {
    let mut entries = format!("/Type/XObject/Subtype/Form/BBox {}", writer::rect(crop_box(page)));
    entries += &copier.entry(page.raw(), "Group");
    entries += &copier.resources(page.resources(), || page_content(page));
    let data = match &content_streams(page)[..] {
        [only] if only.dict().contains_key("Filter") => {
            entries.extend(["Filter", "DecodeParms"].map(|key| copier.entry(only.dict(), key)));
            only.raw_data()
        }
        _ => {
            entries += "/Filter/FlateDecode";
            crate::encode::zlib(&page_content(page)?).into()
        }
    };
    Some(copier.writer.add_stream(&entries, &data))
}

/// The form that shows an annotation, and the transform to its place on the page.
pub fn appearance<'a>(
    copier: &mut Copier<'a, '_>,
    annotation: &Dict<'a>,
) -> Result<Option<(Id, Affine)>, Warning> {
    let is = |kind| has_name(annotation, "Subtype", kind);
    if is("Popup") || annotation.get::<u32>("F").is_some_and(|flags| flags & FLAGS_NOT_SHOWN != 0) {
        return Ok(None);
    }
    let Some(appearances) = annotation.get::<Dict>("AP") else {
        let parent = annotation.get::<Dict>("Parent").unwrap_or_default();
        if is("Widget") && !annotation.contains_key("V") && !parent.contains_key("V") {
            return Ok(None);
        }
        let kind = annotation.get::<Name>("Subtype").map(|it| it.as_str().to_lowercase());
        return Err(Warning::AnnotationNotDrawn { kind: kind.unwrap_or_default() });
    };
    let mut placed = || {
        let (owner, key) = match appearances.get::<Object>("N")? {
            Object::Dict(states) => (states, annotation.get::<Name>("AS")?),
            _ => (appearances.clone(), Name::new_unescaped(b"N")),
        };
        let form = owner.get::<Stream>(&key)?;
        let matrix = form
            .dict()
            .get::<Array>("Matrix")
            .and_then(|it| Vec::from_iter(it.iter()).try_into().ok());
        let own = matrix
            .map_or(Affine::IDENTITY, Affine::new)
            .transform_rect_bbox(form.dict().get("BBox").map(rect)?);
        let placement = stretch(own, bounds(annotation)?);
        // An appearance need not say that it is a form, but what is drawn by name must.
        let entries = copier.stream_entries(&form, &["Subtype"]) + "/Subtype/Form";
        Some((copier.writer.add_stream(&entries, &form.raw_data()), placement))
    };
    Ok(placed())
}

/// Each annotation with its entry in `/Annots`.
pub fn annotations<'a>(page: &Page<'a>) -> Vec<(MaybeRef<Object<'a>>, Dict<'a>)> {
    let list = page.raw().get::<Array>("Annots");
    let Some(list) = list else { return Vec::new() };
    let resolve = |entry: &MaybeRef<Object<'a>>| match entry {
        MaybeRef::Ref(id) => page.xref().get((*id).into()),
        MaybeRef::NotRef(it) => it.clone().into_dict(),
    };
    list.raw_iter().filter_map(|entry| resolve(&entry).map(|it| (entry, it))).collect()
}
