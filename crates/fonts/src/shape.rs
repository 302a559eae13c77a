//! Turns text into glyphs: splits it by face and script, and hands each piece to HarfRust.

use harfrust::{Buffer, Direction, Feature, ShapeOptions, ShapePlan, ShaperFont, Tag};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use crate::choice::{Choice, Context, Pick};
use crate::face::plain_advance;
use crate::{Face, Fonts};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Shaping {
    pub right_to_left: bool,
    pub kerning: bool,
    /// Picks the forms that brackets and small kana have in vertical text. Advances stay
    /// horizontal.
    pub upright: bool,
}

/// Glyphs of one face, in the order of the text. Right-to-left ones are drawn from last to first.
#[derive(Debug, Clone)]
pub struct Run {
    pub face: Face,
    /// The face has no bold, so its outlines are to be thickened.
    pub false_bold: bool,
    /// The face has no italic, so its outlines are to be slanted.
    pub false_italic: bool,
    pub glyphs: Vec<Glyph>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Glyph {
    /// 0 if no font has the character.
    pub id: u16,
    /// Where its cluster starts in the text, in bytes.
    pub cluster: u32,
    /// The named font's, with kerning.
    pub advance: f32,
    pub x_offset: f32,
    /// Upwards.
    pub y_offset: f32,
}

pub(crate) type PlanKey = (Script, Shaping);

/// Text in one face and script: each character as it is looked up, and where it starts.
struct Piece {
    pick: Pick,
    script: Script,
    characters: Vec<(char, u32)>,
}

pub(crate) fn shape(fonts: &Fonts, choice: &Choice, text: &str, shaping: Shaping) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for piece in pieces(fonts, choice, text) {
        let pairs = choice.measures.as_ref().and_then(|measures| measures.kerning.as_ref());
        let pairs = pairs.filter(|_| shaping.kerning && piece.pick == choice.first);
        let kerning = shaping.kerning && pairs.is_none_or(|pairs| !pairs.is_empty());
        let mut glyphs =
            glyphs(&piece, Shaping { kerning, ..shaping }, &mut fonts.buffer.borrow_mut());
        if let Some(pairs) = pairs {
            for glyph in &mut glyphs {
                let mut rest = text[glyph.cluster as usize..].chars();
                let pair = rest.next().zip(rest.next());
                if let Some(gap) = pair.and_then(|(a, b)| pairs.get(&[a, b])) {
                    glyph.advance = piece.pick.face.advance(glyph.id) + gap;
                }
            }
        }
        let Pick { face, false_bold, false_italic } = piece.pick;
        match runs.last_mut().filter(|run| run.face == face) {
            Some(run) => run.glyphs.append(&mut glyphs),
            None => runs.push(Run { face, false_bold, false_italic, glyphs }),
        }
    }
    runs
}

fn pieces(fonts: &Fonts, choice: &Choice, text: &str) -> Vec<Piece> {
    let placed = |(at, character): (usize, char)| (printable(character), at as u32);
    let charmap = choice.first.face.0.font.charmap();
    let is_plain = |it: char| it.is_ascii() && charmap.map_unicode(printable(it)).is_some();
    if choice.symbols.is_none() && !text.is_empty() && text.chars().all(is_plain) {
        let characters = text.char_indices().map(placed).collect();
        return vec![Piece { pick: choice.first.clone(), script: Script::Latin, characters }];
    }
    let (mut pieces, context) = (Vec::<Piece>::new(), Context::of(text));
    for (start, cluster) in text.grapheme_indices(true) {
        let is_blank = cluster.chars().all(is_invisible);
        let (pick, first) = choice.pick(fonts, if is_blank { " " } else { cluster }, &context);
        let mut characters: Vec<_> =
            cluster.char_indices().map(|(at, it)| placed((start + at, it))).collect();
        if !is_blank {
            characters[0].0 = first;
        }
        let script = first.script();
        let is_shared = |script| matches!(script, Script::Common | Script::Inherited);
        match pieces.last_mut().filter(|piece| {
            piece.pick == pick
                && (piece.script == script || is_shared(script) || is_shared(piece.script))
        }) {
            Some(piece) => {
                piece.characters.append(&mut characters);
                piece.script = if is_shared(script) { piece.script } else { script };
            }
            None => pieces.push(Piece { pick, script, characters }),
        }
    }
    pieces
}

/// The shaper draws these in any font, as a gap or as nothing.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || character.is_whitespace() && character != '\u{3000}'
        || matches!(character, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}')
        || matches!(character, '\u{2060}'..='\u{206F}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}')
}

/// A control character would be drawn as a missing glyph.
fn printable(character: char) -> char {
    match character {
        '\t' => ' ',
        '\u{2028}' | '\u{2029}' => '\u{200B}',
        _ if character.is_control() => '\u{200B}',
        _ => character,
    }
}

fn glyphs(piece: &Piece, shaping: Shaping, buffer: &mut Buffer) -> Vec<Glyph> {
    let face = &piece.pick.face;
    let font = &face.0.font;
    let direction =
        if shaping.right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
    let script = harfrust::Script::from_iso15924_tag(Tag::from_u32(piece.script.as_iso15924_tag()));
    buffer.clear();
    for &(character, cluster) in &piece.characters {
        buffer.push(character.into(), cluster);
    }
    buffer.set_direction(direction);
    buffer.set_script(script);

    let features = features(piece.script, shaping);
    let mut plans = face.0.plans.borrow_mut();
    let plan = plans
        .entry((piece.script, shaping))
        .or_insert_with(|| ShapePlan::new(font, direction, script, None, &features));
    let options = ShapeOptions::new().plan(Some(plan)).features(&features);
    if harfrust::shape(&ShaperFont::new(font), buffer, options).is_err() {
        let missing = |&(_, cluster): &(char, u32)| Glyph {
            id: 0,
            cluster,
            advance: face.advance(0),
            x_offset: 0.0,
            y_offset: 0.0,
        };
        return piece.characters.iter().map(missing).collect();
    }

    let ems = |units: i32| units as f32 / f32::from(font.units_per_em());
    let [across, up] = face.scale();
    let shaped = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
    let mut glyphs: Vec<_> = shaped
        .map(|(info, position)| {
            let id = info.glyph_id as u16;
            let kerning = (ems(position.x_advance) - plain_advance(font, id)) * across;
            Glyph {
                id,
                cluster: info.cluster,
                advance: if position.x_advance == 0 { 0.0 } else { face.advance(id) + kerning },
                x_offset: ems(position.x_offset) * across,
                y_offset: ems(position.y_offset) * up,
            }
        })
        .collect();
    if shaping.right_to_left {
        glyphs.reverse();
    }
    glyphs
}

/// PowerPoint joins no letters in the alphabets that do not need it.
fn features(script: Script, shaping: Shaping) -> Vec<Feature> {
    let is_simple =
        matches!(script, Script::Latin | Script::Greek | Script::Cyrillic | Script::Common);
    let switches = [
        (b"kern", shaping.kerning),
        (b"vert", shaping.upright),
        (b"liga", !is_simple),
        (b"clig", !is_simple),
        (b"calt", !is_simple),
    ];
    switches.into_iter().map(|(tag, is_on)| Feature::new(Tag::new(tag), is_on.into(), ..)).collect()
}
