//! [`Fingerprint`]: tells whether two pages begin by painting the same things.
//!
//! Programs give each page its own names for resources, and often its own copies of them. So a
//! fingerprint is of what the names stand for.

use std::hash::{DefaultHasher, Hash, Hasher};

use hayro_syntax::content::{Instruction, UntypedIter};
use hayro_syntax::object::{Dict, Name, Object, Stream};
use hayro_syntax::page::Resources;

use super::{DEEPEST_FORM, Objects, form_resources, has_name, is_form, page_content};

/// Operands and dictionary entries for one page. What comes after so many is no mere background.
const MOST_VALUES: u32 = 20_000;
/// A longer stream is not read, so only that very object counts as the same.
const LONGEST_COMPARED: usize = 32 << 10;
/// These say nothing about the picture. Resources count where they are used.
const IGNORED_KEYS: [&str; 5] = ["Resources", "Length", "Name", "StructParent", "StructParents"];

/// That of a graphic, which is any of a page's objects but text, and of all that comes before it.
#[derive(Clone, Copy)]
pub struct Fingerprint {
    pub value: u64,
    /// The graphic is a path in plain colours, which is quick to paint.
    pub is_plain: bool,
}

impl Objects {
    /// For each graphic before the page's first text, unless all of those are plain. The page must
    /// have `graphics` in all: PDFium drops damaged ones, and then its objects are not these.
    pub fn fingerprints(&self, number: u32, graphics: usize) -> Option<Vec<Fingerprint>> {
        let page = self.page(number)?;
        let (content, resources) = (page_content(page)?, page.resources());
        let mut digest = Digest {
            objects: self,
            hasher: DefaultHasher::new(),
            page: resources,
            left: MOST_VALUES,
        };
        digest.add_value(page.raw().get("Group"), resources, 0)?;

        let (mut fingerprints, mut count) = (Vec::new(), 0);
        let mut has_pattern = false;
        let mut instructions = UntypedIter::new(&content);
        while let Some(instruction) = instructions.next() {
            let operator = &**instruction.operator;
            count += usize::from(paints_graphic(operator));
            if shows_text(operator) || digest.add_instruction(&instruction, resources, 0).is_none()
            {
                break;
            }
            has_pattern |= instruction.operands().any(|it| pattern_name(operator, it));
            if paints_graphic(operator) {
                let is_plain =
                    !std::mem::take(&mut has_pattern) && !matches!(operator, b"Do" | b"sh");
                fingerprints.push(Fingerprint { value: digest.hasher.finish(), is_plain });
            }
        }
        if fingerprints.iter().all(|it| it.is_plain) {
            return None;
        }
        while let Some(instruction) = instructions.next() {
            count += usize::from(paints_graphic(instruction.operator));
        }
        (count == graphics).then_some(fingerprints)
    }
}

fn paints_graphic(operator: &[u8]) -> bool {
    let paints_path =
        matches!(operator, [b'f' | b'F' | b'S' | b's' | b'B' | b'b'] | [b'f' | b'B' | b'b', b'*']);
    paints_path || matches!(operator, b"Do" | b"sh" | b"BI")
}

fn shows_text(operator: &[u8]) -> bool {
    matches!(operator, b"Tj" | b"TJ" | b"'" | b"\"")
}

fn pattern_name(operator: &[u8], operand: &Object) -> bool {
    matches!((operator, operand), (b"scn" | b"SCN", Object::Name(_)))
}

/// The resource that an operator's operand names.
fn named<'a>(operator: &[u8], name: &Name, resources: &Resources<'a>) -> Option<Object<'a>> {
    let list = match operator {
        b"gs" => &resources.ext_g_states,
        b"cs" | b"CS" => &resources.color_spaces,
        b"scn" | b"SCN" => &resources.patterns,
        b"sh" => &resources.shadings,
        b"Do" => &resources.x_objects,
        b"Tf" => &resources.fonts,
        _ => return None,
    };
    list.get(name)
}

/// Each method gives `None` for what is too long, too deep, unreadable or perhaps hidden.
struct Digest<'a, 'b> {
    objects: &'b Objects,
    hasher: DefaultHasher,
    /// PDFium looks here for what a form's own resources lack.
    page: &'b Resources<'a>,
    left: u32,
}

impl<'a> Digest<'a, '_> {
    fn add_instruction(
        &mut self,
        instruction: &Instruction,
        resources: &Resources<'a>,
        depth: u32,
    ) -> Option<()> {
        let operator = &**instruction.operator;
        match operator {
            b"BMC" | b"BDC" | b"EMC" | b"MP" | b"DP" => return Some(()),
            b"BI" => return None,
            _ => operator.hash(&mut self.hasher),
        }
        instruction.operands().try_for_each(|operand| {
            let resource = operand.clone().into_name().and_then(|name| {
                named(operator, &name, resources).or_else(|| named(operator, &name, self.page))
            });
            match resource {
                Some(_) => self.add_value(resource, resources, depth + 1),
                None => self.add_operand(operand),
            }
        })
    }

    /// For a value that refers to no other object.
    fn add_operand(&mut self, operand: &Object) -> Option<()> {
        self.left = self.left.checked_sub(1)?;
        std::mem::discriminant(operand).hash(&mut self.hasher);
        match operand {
            Object::Null(_) => {}
            Object::Boolean(it) => it.hash(&mut self.hasher),
            Object::Number(it) => it.as_f64().to_bits().hash(&mut self.hasher),
            Object::String(it) => it.hash(&mut self.hasher),
            Object::Name(it) => it.hash(&mut self.hasher),
            Object::Array(it) => it.data().hash(&mut self.hasher),
            Object::Dict(_) | Object::Stream(_) => return None,
        }
        Some(())
    }

    fn add_value(
        &mut self,
        value: Option<Object<'a>>,
        resources: &Resources<'a>,
        depth: u32,
    ) -> Option<()> {
        self.left = self.left.checked_sub(1).filter(|_| depth < DEEPEST_FORM)?;
        value.as_ref().map(std::mem::discriminant).hash(&mut self.hasher);
        match value {
            None => {}
            Some(Object::Array(items)) => {
                items.iter().try_for_each(|it| self.add_value(Some(it), resources, depth + 1))?;
            }
            Some(Object::Dict(font)) if has_name(&font, "Type", "Font") => {
                (font.obj_id()?, font.data()).hash(&mut self.hasher);
            }
            Some(Object::Dict(entries)) => self.add_entries(&entries, resources, depth)?,
            Some(Object::Stream(stream)) => self.add_stream(&stream, resources, depth)?,
            Some(other) => self.add_operand(&other)?,
        }
        // Marks where a list ends.
        depth.hash(&mut self.hasher);
        Some(())
    }

    fn add_entries(
        &mut self,
        entries: &Dict<'a>,
        resources: &Resources<'a>,
        depth: u32,
    ) -> Option<()> {
        let keys = entries.entries().map(|(key, _)| key);
        keys.filter(|key| !IGNORED_KEYS.contains(&key.as_str())).try_for_each(|key| {
            key.hash(&mut self.hasher);
            self.add_value(entries.get(key), resources, depth + 1)
        })
    }

    fn add_stream(
        &mut self,
        stream: &Stream<'a>,
        around: &Resources<'a>,
        depth: u32,
    ) -> Option<()> {
        if self.objects.is_off(stream.dict()) {
            return None;
        }
        let is_short = stream.dict().get("Length").is_some_and(|it: usize| it <= LONGEST_COMPARED);
        self.add_entries(stream.dict(), around, depth)?;
        if is_form(stream) || stream.dict().contains_key("PatternType") {
            let content = is_short.then(|| stream.decoded().ok())??;
            let resources = form_resources(stream, around);
            if self.objects.may_hide(&resources) {
                return None;
            }
            let mut instructions = UntypedIter::new(&content);
            while let Some(instruction) = instructions.next() {
                self.add_instruction(&instruction, &resources, depth + 1)?;
            }
        } else if is_short {
            stream.raw_data().hash(&mut self.hasher);
        } else {
            stream.obj_id().hash(&mut self.hasher);
        }
        Some(())
    }
}
