//! [`Copier`]: copies objects into a new PDF with all that they refer to, and nothing more.
//!
//! Almost any object can lead to the whole document, through a link, a form field or a shared list
//! of resources. So references to pages and annotations are followed only where they were allowed.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use hayro_syntax::object::{self, Array, Dict, MaybeRef, Name, Object, ObjectIdentifier, Stream};
use hayro_syntax::page::Resources;
use xxhash_rust::xxh3::xxh3_128;

use super::compress::compress;
use super::writer::{self, Id, Writer};
use crate::objects::{Objects, glyph_content, has_name, used_names};

/// Keys that lead to the tags of the whole document, to article threads, or to private data in
/// which an editor may keep all of the original.
const LEFT_OUT: [&str; 7] =
    ["StructParent", "StructParents", "SE", "SD", "PieceInfo", "Metadata", "AF"];
/// A picture's mask and its colour profile are this far below it at most.
const DEEPEST_SHARED: u32 = 3;

/// What has been copied from the sources so far.
#[derive(Default)]
pub struct Copies {
    /// For the current source.
    ids: HashMap<ObjectIdentifier, Option<Id>>,
    /// Streams by their content, where each page is a source of its own that repeats the others'.
    shared: Option<HashMap<(String, u128), Id>>,
    /// The annotations and form fields that may be copied.
    pub allowed: HashSet<ObjectIdentifier>,
    /// Whether resources that no content names may stay, which saves decoding it.
    pub keeps_unused: bool,
}

impl Copies {
    /// Starts on a source that this process wrote. Its streams need compressing, and are likely to
    /// equal earlier ones.
    pub fn begin_made_here(&mut self) {
        (self.ids, self.allowed) = Default::default();
        self.shared.get_or_insert_default();
    }

    /// References to `page` will lead to `new`, or nowhere.
    pub fn redirect(&mut self, page: ObjectIdentifier, new: Option<Id>) {
        self.ids.insert(page, new);
    }
}

pub struct Copier<'a, 'w> {
    pub source: &'a Objects,
    pub writer: &'a mut Writer<'w>,
    copies: &'a mut Copies,
    /// Objects that have a number and are not yet written.
    pending: Vec<(Id, Object<'a>)>,
    depth: u32,
}

impl<'a, 'w> Copier<'a, 'w> {
    /// Whatever `work` refers to has been written when this returns.
    pub fn run<T>(
        source: &'a Objects,
        writer: &'a mut Writer<'w>,
        copies: &'a mut Copies,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut copier = Self { source, writer, copies, pending: Vec::new(), depth: 0 };
        let result = work(&mut copier);
        while let Some((id, object)) = copier.pending.pop() {
            match object {
                Object::Stream(stream) => {
                    let entries = copier.stream_entries(&stream, &[]);
                    copier.put_stream(id, entries, &stream)
                }
                other => {
                    let written = copier.value(MaybeRef::NotRef(other));
                    copier.writer.put(id, written.as_deref().unwrap_or("null"))
                }
            };
        }
        result
    }

    /// `None` for what is not to be copied.
    pub fn value(&mut self, value: MaybeRef<Object<'a>>) -> Option<String> {
        Some(match value {
            MaybeRef::Ref(old) => self.reference(old.into())?.to_string(),
            MaybeRef::NotRef(Object::Null(_) | Object::Stream(_)) => return None,
            MaybeRef::NotRef(Object::Boolean(it)) => it.to_string(),
            MaybeRef::NotRef(Object::Number(it)) => it.as_f64().to_string(),
            MaybeRef::NotRef(Object::String(it)) => writer::string(it.as_bytes()),
            MaybeRef::NotRef(Object::Name(it)) => writer::name(&it),
            MaybeRef::NotRef(Object::Array(items)) => {
                writer::list(items.raw_iter().map(|it| self.value(it).unwrap_or("null".into())))
            }
            MaybeRef::NotRef(Object::Dict(it)) => {
                format!("<<{}>>", self.entries_with(&it, &[], || glyph_content(&it)))
            }
        })
    }

    /// A key with its value, or nothing if it has none that may be copied.
    pub fn entry(&mut self, owner: &Dict<'a>, key: impl AsRef<[u8]>) -> String {
        let key = key.as_ref();
        let value = match owner.get::<Array>(key) {
            // These lists of fields lose their members on other pages, with no gaps left.
            Some(list) if matches!(key, b"Kids" | b"Fields" | b"CO") => {
                Some(writer::list(list.raw_iter().filter_map(|it| self.value(it))))
            }
            _ => owner.get_raw(key).and_then(|it| self.value(it)),
        };
        value.map(|value| format!("{} {value}", writer::name(key))).unwrap_or_default()
    }

    pub fn entries(&mut self, owner: &Dict<'a>, except: &[&str]) -> String {
        self.entries_with(owner, except, || None)
    }

    pub fn stream_entries(&mut self, stream: &Stream<'a>, except: &[&str]) -> String {
        self.entries_with(stream.dict(), &[except, &["Length"]].concat(), || stream.decoded().ok())
    }

    /// Those of `resources` that `content` names, or all if it cannot be read.
    pub fn resources(
        &mut self,
        resources: &Resources<'a>,
        content: impl FnOnce() -> Option<Cow<'a, [u8]>>,
    ) -> String {
        let content = if self.copies.keeps_unused { None } else { content() };
        let used = content.map(|it| used_names(&it, resources));
        let mut written =
            format!("/Resources<</ColorSpace<<{}>>", self.entries(&resources.color_spaces, &[]));
        for (kind, list) in [
            ("ExtGState", &resources.ext_g_states),
            ("Font", &resources.fonts),
            ("Pattern", &resources.patterns),
            ("Properties", &resources.properties),
            ("Shading", &resources.shadings),
            ("XObject", &resources.x_objects),
        ] {
            let entries: String = match &used {
                Some(used) => used.iter().map(|name| self.entry(list, name)).collect(),
                None => list.keys().map(|name| self.entry(list, name)).collect(),
            };
            written.extend((!entries.is_empty()).then(|| format!("/{kind}<<{entries}>>")));
        }
        written + ">>"
    }

    fn entries_with(
        &mut self,
        owner: &Dict<'a>,
        except: &[&str],
        content: impl FnOnce() -> Option<Cow<'a, [u8]>>,
    ) -> String {
        // In a list of resources or of a check box's states, these words are only names.
        let is_described =
            ["Type", "Subtype", "S"].iter().any(|key| owner.get::<Name>(key).is_some());
        let is_wanted = |key: &Name| {
            !(except.contains(&key.as_str()) || (is_described && LEFT_OUT.contains(&key.as_str())))
        };
        let mut keys: Vec<Name> = owner.keys().filter(is_wanted).collect();
        keys.sort_by(|a, b| a[..].cmp(b));
        keys.dedup();
        let resources =
            keys.iter().position(|key| key.as_str() == "Resources").map(|at| keys.remove(at));
        let resources = resources.and_then(|key| owner.get(key)).map(Resources::new);
        let entries: String = keys.iter().map(|key| self.entry(owner, key)).collect();
        entries + &resources.map(|it| self.resources(&it, content)).unwrap_or_default()
    }

    fn reference(&mut self, old: ObjectIdentifier) -> Option<Id> {
        if let Some(&new) = self.copies.ids.get(&old) {
            return new;
        }
        let new = match self.source.object(old) {
            None => None,
            Some(Object::Dict(it)) if is_barred(&it) && !self.copies.allowed.contains(&old) => None,
            Some(Object::Stream(it))
                if self.copies.shared.is_some() && self.depth < DEEPEST_SHARED =>
            {
                Some(self.shared(&it))
            }
            Some(object) => {
                let id = self.writer.reserve();
                self.pending.push((id, object));
                Some(id)
            }
        };
        self.copies.ids.insert(old, new);
        new
    }

    fn shared(&mut self, stream: &Stream<'a>) -> Id {
        self.depth += 1;
        let entries = self.stream_entries(stream, &[]);
        self.depth -= 1;
        let key = (entries, xxh3_128(&stream.raw_data()));
        if let Some(&id) = self.copies.shared.get_or_insert_default().get(&key) {
            return id;
        }
        let id = self.writer.reserve();
        self.put_stream(id, key.0.clone(), stream);
        *self.copies.shared.get_or_insert_default().entry(key).or_insert(id)
    }

    fn put_stream(&mut self, id: Id, entries: String, stream: &Stream) -> Id {
        if self.copies.shared.is_none() || stream.dict().contains_key("Filter") {
            return self.writer.put_stream(id, &entries, &stream.raw_data());
        }
        let (filter, data) = compress(stream.dict(), &stream.raw_data());
        self.writer.put_stream(id, &(entries + filter), &data)
    }
}

/// Whether it belongs to a page or to the whole document. A signature would no longer be valid.
fn is_barred(it: &Dict) -> bool {
    let has = |key: &str| it.contains_key(key);
    ["Catalog", "Pages", "Page", "Annot", "StructElem", "StructTreeRoot", "Thread", "Bead"]
        .iter()
        .any(|kind| has_name(it, "Type", kind))
        || (has("Subtype") && has("Rect"))
        || (it.get::<object::String>("T").is_some() || it.get::<Name>("FT").is_some())
        || has("Kids")
        || has("ByteRange")
}
