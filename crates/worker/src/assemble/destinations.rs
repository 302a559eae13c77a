//! Where a link in the source leads: [`Jump`].

use std::cell::OnceCell;
use std::collections::HashMap;

use hayro_syntax::object::{self, Array, Dict, MaybeRef, Object, ObjectIdentifier};

use crate::objects::{Objects, has_name};

/// A name tree is shallow, but a damaged one can hold itself.
const MOST_NODES: usize = 100_000;

/// For each name, the leaf of the name tree that has it, and its place there.
type Names = HashMap<Vec<u8>, (Option<ObjectIdentifier>, usize)>;

pub enum Jump<'a> {
    /// To a position in the source, with the destination that says which part of it to show.
    ToPosition(u32, Array<'a>),
    /// From a slide to the slide with this number.
    ToNumber(u32),
    /// To a page that does not exist.
    Nowhere,
    /// To a web page or to another file, or no jump at all.
    Outside,
}

#[derive(Default)]
pub struct Destinations {
    positions: HashMap<ObjectIdentifier, u32>,
    named: OnceCell<Names>,
}

impl Destinations {
    pub fn new(source: &Objects) -> Self {
        let positions = source.page_ids().zip(1..).filter_map(|(id, at)| Some((id?, at)));
        Self { positions: positions.collect(), named: OnceCell::new() }
    }

    pub fn of<'a>(&self, link: &Dict<'a>, source: &'a Objects) -> Jump<'a> {
        let action = link.get::<Dict>("A").unwrap_or_default();
        let address = action.get::<object::String>("URI");
        let slide = address.and_then(|it| {
            str::from_utf8(it.as_bytes()).ok()?.strip_prefix("#page=")?.parse().ok()
        });
        let target =
            link.get("Dest").or_else(|| action.get("D").filter(|_| has_name(&action, "S", "GoTo")));
        match (target, slide) {
            (Some(target), _) => self.explicit(target, source).unwrap_or(Jump::Nowhere),
            (None, Some(number)) => Jump::ToNumber(number),
            (None, None) => Jump::Outside,
        }
    }

    fn explicit<'a>(&self, target: Object<'a>, source: &'a Objects) -> Option<Jump<'a>> {
        let target = match target {
            Object::Name(name) => self.look_up(&name, source)?,
            Object::String(name) => self.look_up(name.as_bytes(), source)?,
            other => other,
        };
        let view: Array = match target {
            Object::Dict(wrapper) => wrapper.get("D")?,
            other => other.into_array()?,
        };
        let position = match view.raw_iter().next()? {
            MaybeRef::Ref(page) => *self.positions.get(&page.into())?,
            MaybeRef::NotRef(index) => u32::try_from(index.into_i32()?).ok()? + 1,
        };
        Some(Jump::ToPosition(position, view))
    }

    fn look_up<'a>(&self, name: &[u8], source: &'a Objects) -> Option<Object<'a>> {
        let catalog = source.catalog();
        let root = || catalog.get::<Dict>("Names")?.get::<Dict>("Dests");
        let in_tree = || {
            let &(leaf, index) = self.named.get_or_init(|| index(root(), source)).get(name)?;
            let leaf = leaf.map_or_else(root, |id| source.object(id)?.into_dict())?;
            match leaf.get::<Array>("Names")?.raw_iter().nth(index)? {
                MaybeRef::Ref(id) => source.object(id.into()),
                MaybeRef::NotRef(target) => Some(target),
            }
        };
        in_tree().or_else(|| catalog.get::<Dict>("Dests")?.get(name))
    }
}

fn index<'a>(root: Option<Dict<'a>>, source: &'a Objects) -> Names {
    let mut named = HashMap::new();
    let mut pending = Vec::from_iter(root.map(|root| (None, root)));
    for _ in 0..MOST_NODES {
        let Some((id, node)) = pending.pop() else { break };
        for kid in node.get::<Array>("Kids").iter().flat_map(Array::raw_iter) {
            let id = kid.as_obj_ref().map(ObjectIdentifier::from);
            pending.extend(id.and_then(|it| Some((id, source.object(it)?.into_dict()?))));
        }
        let pairs = node.get::<Array>("Names");
        for (index, name) in pairs.iter().flat_map(Array::raw_iter).enumerate().step_by(2) {
            let name = match name {
                MaybeRef::Ref(id) => source.object(id.into()),
                MaybeRef::NotRef(name) => Some(name),
            };
            let name = name.and_then(Object::into_string);
            named.extend(name.map(|it| (it.as_bytes().to_vec(), (id, index + 1))));
        }
    }
    named
}
