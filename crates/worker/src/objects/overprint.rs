//! Finds the pages of a print-ready PDF on which inks are meant to print over one another.
//!
//! Viewers show that only for such files, and PDFium never does: the upper ink hides the lower.

use hayro_syntax::content::UntypedIter;
use hayro_syntax::object::{Array, Dict, Name, Object, Stream};
use hayro_syntax::page::Resources;

use super::states::any_state;
use super::{DEEPEST_FORM, Objects, form_resources, has_name, is_form, page_content};

impl Objects {
    /// Whether it is PDF/X, or otherwise names the press that it was made for.
    pub fn is_print_ready(&self) -> bool {
        let is_for_a_press = |intent: Dict| {
            let inks = intent.get::<Stream>("DestOutputProfile").and_then(|it| it.dict().get("N"));
            has_name(&intent, "S", "GTS_PDFX") || inks == Some(4_u8)
        };
        let intents = self.catalog().get::<Array>("OutputIntents");
        intents.is_some_and(|it| it.filter_iter().any(is_for_a_press))
    }

    /// Whether anything but black is overprinted on what was painted before it.
    pub fn relies_on_overprint(&self, page: u32) -> bool {
        let Some(page) = self.page(page) else { return false };
        let overprints = |state: &Dict| ["OP", "op"].iter().any(|key| state.get(key) == Some(true));
        // The first test spares most pages a second parsing of their content.
        any_state(page.resources(), &overprints)
            && page_content(page).is_some_and(|content| {
                Press::default().run(&content, page.resources(), State::default(), 0)
            })
    }
}

/// What a colour leaves of the inks beneath it, when it is overprinted.
#[derive(Clone, Copy, Default, PartialEq)]
enum Ink {
    /// It replaces them, or is too dark for them to show.
    #[default]
    Covers,
    /// A process colour that leaves a plate empty, which spares that plate in overprint mode 1.
    SomePlates,
    /// A spot colour, or named plates.
    OwnPlates,
}

#[derive(Clone, Copy, Default)]
enum Space {
    #[default]
    Other,
    Cmyk,
    Black,
    Named,
}

#[derive(Clone, Copy, Default)]
struct Pen {
    overprints: bool,
    space: Space,
    ink: Ink,
}

#[derive(Clone, Copy, Default)]
struct State {
    fill: Pen,
    stroke: Pen,
    spares_empty_plates: bool,
}

#[derive(Default)]
struct Press {
    has_painted: bool,
}

impl Press {
    /// Returns whether `content` overprints.
    fn run(&mut self, content: &[u8], resources: &Resources, mut state: State, depth: u32) -> bool {
        let mut saved = Vec::new();
        let mut instructions = UntypedIter::new(content);
        while let Some(instruction) = instructions.next() {
            let name = || instruction.operands().next()?.clone().into_name();
            let tints = || {
                instruction.operands().filter_map(|it| it.clone().into_f32()).collect::<Vec<_>>()
            };
            let operator = &**instruction.operator;
            let is_stroke = operator.first().is_some_and(u8::is_ascii_uppercase);
            let pen = if is_stroke { &mut state.stroke } else { &mut state.fill };
            let mut overprints = false;
            match operator {
                b"q" => saved.push(state),
                b"Q" => state = saved.pop().unwrap_or(state),
                b"gs" => state.apply(name().and_then(|it| resources.get_ext_g_state(&it))),
                b"g" | b"G" | b"rg" | b"RG" => pen.choose(Space::Other, &[]),
                b"k" | b"K" => pen.choose(Space::Cmyk, &tints()),
                b"cs" | b"CS" => pen.choose(space(name().map(Object::Name), resources), &[1.0]),
                b"sc" | b"SC" | b"scn" | b"SCN" => pen.choose(pen.space, &tints()),
                b"f" | b"F" | b"f*" | b"Tj" | b"TJ" | b"'" | b"\"" => {
                    overprints = self.paint(state, &[state.fill]);
                }
                b"S" | b"s" => overprints = self.paint(state, &[state.stroke]),
                b"B" | b"B*" | b"b" | b"b*" => {
                    overprints = self.paint(state, &[state.fill, state.stroke]);
                }
                b"sh" => {
                    let shading = name().and_then(|it| resources.shadings.get::<Dict>(it));
                    overprints = self.paint_samples(&shading.unwrap_or_default(), resources, state);
                }
                b"BI" => self.has_painted = true,
                b"Do" => {
                    let Some(it) = name().and_then(|it| resources.get_x_object(&it)) else {
                        continue;
                    };
                    overprints = if !is_form(&it) {
                        self.paint_samples(it.dict(), resources, state)
                    } else if let Some(content) = it.decoded().ok().filter(|_| depth < DEEPEST_FORM)
                    {
                        self.run(&content, &form_resources(&it, resources), state, depth + 1)
                    } else {
                        false
                    };
                }
                _ => {}
            }
            if overprints {
                return true;
            }
        }
        false
    }

    fn paint(&mut self, state: State, pens: &[Pen]) -> bool {
        let shows_through = |pen: &Pen| {
            pen.overprints
                && (pen.ink == Ink::OwnPlates
                    || (pen.ink == Ink::SomePlates && state.spares_empty_plates))
        };
        std::mem::replace(&mut self.has_painted, true) && pens.iter().any(shows_through)
    }

    /// A picture or a gradient, to which overprint mode 1 does not apply.
    fn paint_samples(&mut self, samples: &Dict, resources: &Resources, state: State) -> bool {
        let ink = match space(samples.get("ColorSpace"), resources) {
            _ if samples.get("ImageMask") == Some(true) => state.fill.ink,
            Space::Named | Space::Black => Ink::OwnPlates,
            Space::Cmyk | Space::Other => Ink::Covers,
        };
        self.paint(state, &[Pen { ink, ..state.fill }])
    }
}

impl State {
    fn apply(&mut self, changes: Option<Dict>) {
        let changes = changes.unwrap_or_default();
        self.stroke.overprints = changes.get("OP").unwrap_or(self.stroke.overprints);
        self.fill.overprints =
            changes.get("op").or(changes.get("OP")).unwrap_or(self.fill.overprints);
        self.spares_empty_plates =
            changes.get::<u8>("OPM").map_or(self.spares_empty_plates, |it| it == 1);
    }
}

impl Pen {
    fn choose(&mut self, space: Space, tints: &[f32]) {
        const SOLID: f32 = 0.95;
        self.space = space;
        self.ink = match (space, tints) {
            (Space::Cmyk, &[.., black]) | (Space::Black, &[black]) if black >= SOLID => Ink::Covers,
            (Space::Cmyk, _) if tints.contains(&0.0) => Ink::SomePlates,
            (Space::Named | Space::Black, _) => Ink::OwnPlates,
            (Space::Cmyk | Space::Other, _) => Ink::Covers,
        };
    }
}

fn space(space: Option<Object>, resources: &Resources) -> Space {
    let space = match space {
        Some(Object::Name(name)) => resources.get_color_space(&name).or(Some(Object::Name(name))),
        other => other,
    };
    let names: Vec<Name> = match space {
        Some(Object::Name(name)) => vec![name],
        Some(Object::Array(parts)) => parts.iter().take(2).collect(),
        _ => Vec::new(),
    };
    match names.iter().map(Name::as_str).collect::<Vec<_>>()[..] {
        ["DeviceCMYK"] => Space::Cmyk,
        ["Separation", "All" | "None"] => Space::Other,
        ["Separation", "Black"] => Space::Black,
        ["Separation" | "DeviceN", ..] => Space::Named,
        _ => Space::Other,
    }
}
