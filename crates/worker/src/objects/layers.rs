//! Optional content: which layers are off, and what is on them.
//!
//! The rules are PDFium's for a page's content, so that annotations and text match its picture.

use hayro_syntax::content::UntypedIter;
use hayro_syntax::object::{Array, Dict, MaybeRef, Name, Object, Stream};
use hayro_syntax::page::Resources;

use super::{DEEPEST_FORM, Objects, form_resources, has_name, is_form, page_content};

/// A run of text or a form, in the order of painting.
pub struct Painted {
    pub is_hidden: bool,
    /// What a form holds. `None` for text.
    pub form: Option<Vec<Painted>>,
}

impl Objects {
    pub fn has_layers(&self) -> bool {
        self.catalog().contains_key("OCProperties")
    }

    /// The places in a page's `/Annots` of those on a layer that is off.
    pub fn hidden_annotations(&self, page: u32) -> Vec<usize> {
        let is_hidden = |entry: &Dict| {
            let appearance = entry.get::<Dict>("AP").and_then(|it| it.get::<Stream>("N"));
            self.is_off(entry) || appearance.is_some_and(|it| self.is_off(it.dict()))
        };
        let entries = self.annotations(page).into_iter().enumerate();
        entries.filter(|(_, it)| it.as_ref().is_some_and(is_hidden)).map(|(at, _)| at).collect()
    }

    pub fn painted(&self, page: u32) -> Vec<Painted> {
        let list = |page| Some(self.list(&page_content(page)?, page.resources(), 0));
        self.page(page).and_then(list).unwrap_or_default()
    }

    fn list(&self, content: &[u8], resources: &Resources, depth: u32) -> Vec<Painted> {
        let mut painted = Vec::new();
        // For each marked stretch that is open, whether it hides what is in it.
        let mut marks = Vec::new();
        let mut instructions = UntypedIter::new(content);
        while let Some(instruction) = instructions.next() {
            let is_hidden = marks.contains(&true);
            let mut operands = instruction.operands();
            match (&**instruction.operator, operands.next(), operands.last()) {
                (b"BDC", Some(Object::Name(tag)), Some(Object::Name(name))) if &**tag == b"OC" => {
                    marks.push(resources.properties.get(name).is_some_and(|it| !self.shows(&it)));
                }
                (b"BDC" | b"BMC", ..) => marks.push(false),
                (b"EMC", ..) => drop(marks.pop()),
                (b"Tj" | b"TJ" | b"'", Some(text), None) | (b"\"", _, Some(text))
                    if has_glyphs(text) =>
                {
                    painted.push(Painted { is_hidden, form: None });
                }
                (b"Do", Some(Object::Name(name)), _) => {
                    let Some(form) = resources.get_x_object(name).filter(is_form) else { continue };
                    let is_hidden = is_hidden || self.is_off(form.dict());
                    let content = (!is_hidden && depth < DEEPEST_FORM).then(|| form.decoded().ok());
                    let resources = form_resources(&form, resources);
                    let inside = content.flatten().map(|it| self.list(&it, &resources, depth + 1));
                    painted.push(Painted { is_hidden, form: Some(inside.unwrap_or_default()) });
                }
                _ => {}
            }
        }
        painted
    }

    /// Whether content with these resources can put something on a layer that is off.
    pub fn may_hide(&self, Resources { properties, .. }: &Resources) -> bool {
        self.has_layers()
            && properties.keys().filter_map(|name| properties.get(name)).any(|it| !self.shows(&it))
    }

    pub fn is_off(&self, owner: &Dict) -> bool {
        owner.get::<Dict>("OC").is_some_and(|condition| !self.shows(&condition))
    }

    /// `condition` is a layer, or a membership dictionary that combines several.
    fn shows(&self, condition: &Dict) -> bool {
        if !has_name(condition, "Type", "OCMD") {
            return self.is_on(condition);
        }
        if let Some(expression) = condition.get::<Array>("VE") {
            return self.holds(Object::Array(expression), 0);
        }
        let states: Vec<bool> = layers(condition, "OCGs").iter().map(|it| self.is_on(it)).collect();
        match condition.get::<Name>("P").as_deref() {
            _ if states.is_empty() => true,
            Some(b"AllOn") => !states.contains(&false),
            Some(b"AnyOff") => states.contains(&false),
            Some(b"AllOff") => !states.contains(&true),
            _ => states.contains(&true),
        }
    }

    fn holds(&self, expression: Object, depth: u32) -> bool {
        match expression {
            Object::Dict(layer) => self.is_on(&layer),
            Object::Array(parts) if depth < DEEPEST_FORM => {
                let mut parts = parts.iter::<Object>();
                let operator = parts.next().and_then(Object::into_name);
                let mut values = parts.map(|part| self.holds(part, depth + 1));
                match operator.as_deref() {
                    Some(b"And") => values.all(|it| it),
                    Some(b"Or") => values.any(|it| it),
                    _ => values.next() == Some(false),
                }
            }
            _ => false,
        }
    }

    fn is_on(&self, layer: &Dict) -> bool {
        let is_for_viewing = |name: Name| matches!(&*name, b"View" | b"All");
        let is_meant_for_viewing = match layer.get::<Object>("Intent") {
            Some(Object::Name(name)) => is_for_viewing(name),
            Some(Object::Array(names)) => names.iter().any(is_for_viewing),
            _ => true,
        };
        let usage = layer.get::<Dict>("Usage").and_then(|it| it.get::<Dict>("View"));
        let properties = self.catalog().get::<Dict>("OCProperties").unwrap_or_default();
        let defaults = properties.get::<Dict>("D").unwrap_or_default();
        let is_in = |owner: &Dict, key| {
            let is_it = |it: MaybeRef<Object>| it.as_obj_ref().map(Into::into) == layer.obj_id();
            owner.get::<Array>(key).is_some_and(|list| list.raw_iter().any(is_it))
        };
        match usage.and_then(|it| it.get::<Name>("ViewState")) {
            _ if !is_meant_for_viewing => true,
            Some(state) => &*state != b"OFF",
            None if !is_in(&properties, "OCGs") => true,
            None if is_in(&defaults, "OFF") => false,
            None => is_in(&defaults, "ON") || !has_name(&defaults, "BaseState", "OFF"),
        }
    }
}

/// An entry that is one layer or a list of them.
fn layers<'a>(owner: &Dict<'a>, key: &str) -> Vec<Dict<'a>> {
    match owner.get::<Array>(key) {
        Some(list) => list.filter_iter().collect(),
        None => owner.get(key).into_iter().collect(),
    }
}

fn has_glyphs(text: &Object) -> bool {
    match text {
        Object::String(text) => !text.as_bytes().is_empty(),
        Object::Array(parts) => parts.iter::<Object>().any(|part| has_glyphs(&part)),
        _ => false,
    }
}
