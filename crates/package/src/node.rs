//! [`Node`]: an element of a [`Part`], or the lack of one.

use std::iter;
use std::str::FromStr;

use crate::part::Entry;
use crate::{Part, Relation};

/// An absent node has no name, attributes or children, so a lookup through several optional
/// elements needs no test on the way. Prefixes of element names are ignored.
#[derive(Debug, Clone, Copy, Default)]
pub struct Node<'a>(Option<(&'a Part, u32)>);

/// Something that is directly inside an element.
pub enum Content<'a> {
    Element(Node<'a>),
    Text(&'a str),
}

impl<'a> Node<'a> {
    pub const ABSENT: Self = Self(None);

    pub(crate) fn new(part: &'a Part, index: u32) -> Self {
        Self(Some((part, index)))
    }

    pub fn exists(self) -> bool {
        self.0.is_some()
    }

    pub fn present(self) -> Option<Self> {
        self.exists().then_some(self)
    }

    /// This node if it exists, and otherwise `other`.
    pub fn or(self, other: Self) -> Self {
        if self.exists() { self } else { other }
    }

    pub fn name(self) -> &'a str {
        self.entry().map_or("", |(part, entry)| part.string(entry.string))
    }

    /// The part that holds it.
    pub fn part(self) -> Option<&'a Part> {
        Some(self.0?.0)
    }

    /// Names, as written, and values.
    pub fn attributes(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.entry().into_iter().flat_map(|(part, entry)| {
            let pairs = part.attributes[entry.attributes.range()].iter();
            pairs.map(|&(name, value)| (part.string(name), part.string(value)))
        })
    }

    /// The attribute of that name with no prefix.
    pub fn get(self, name: &str) -> Option<&'a str> {
        self.attributes().find(|(found, _)| *found == name).map(|(_, value)| value)
    }

    /// The attribute of that name with any prefix, such as `r:id` for `id`.
    pub fn get_prefixed(self, name: &str) -> Option<&'a str> {
        let is_it = |found: &str| found.strip_suffix(name).is_some_and(|rest| rest.ends_with(':'));
        self.attributes().find(|(found, _)| is_it(found)).map(|(_, value)| value)
    }

    pub fn parse<T: FromStr>(self, name: &str) -> Option<T> {
        self.get(name)?.trim().parse().ok()
    }

    pub fn flag(self, name: &str) -> Option<bool> {
        match self.get(name)? {
            "1" | "true" | "on" => Some(true),
            "0" | "false" | "off" => Some(false),
            _ => None,
        }
    }

    /// The relation whose id is in a prefixed attribute, such as `r:embed` for `embed`.
    pub fn relation(self, attribute: &str) -> Option<&'a Relation> {
        self.part()?.relation(self.get_prefixed(attribute)?)
    }

    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        self.walk(|_, entry| entry.end)
    }

    /// Its children, and the text between them.
    pub fn contents(self) -> impl Iterator<Item = Content<'a>> {
        self.0.into_iter().flat_map(|(part, index)| {
            let entry = |index: u32| &part.entries[index as usize];
            let inside = move |next: u32| (next < entry(index).end).then_some(next);
            let indices = iter::successors(inside(index + 1), move |&it| inside(entry(it).end));
            indices.map(move |index| match entry(index) {
                text if text.is_text => Content::Text(part.string(text.string)),
                _ => Content::Element(Self::new(part, index)),
            })
        })
    }

    /// Everything inside it, in document order.
    pub fn descendants(self) -> impl Iterator<Item = Self> + Clone {
        self.walk(|index, _| index + 1)
    }

    pub fn child(self, name: &str) -> Self {
        self.children().find(|child| child.name() == name).unwrap_or_default()
    }

    /// The children of that name.
    pub fn each(self, name: &str) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(move |child| child.name() == name)
    }

    pub fn first_child(self) -> Self {
        self.children().next().unwrap_or_default()
    }

    /// The first child with any of these names.
    pub fn child_among(self, names: &[&str]) -> Self {
        self.children().find(|child| names.contains(&child.name())).unwrap_or_default()
    }

    /// Follows a path of children, such as `nvSpPr/nvPr/ph`.
    pub fn at(self, path: &str) -> Self {
        path.split('/').fold(self, Self::child)
    }

    /// The first descendant of that name.
    pub fn find(self, name: &str) -> Self {
        self.descendants().find(|node| node.name() == name).unwrap_or_default()
    }

    /// All the text inside it.
    pub fn text(self) -> String {
        let Some((part, index)) = self.0 else { return String::new() };
        let inside = &part.entries[index as usize..part.entries[index as usize].end as usize];
        inside.iter().filter(|entry| entry.is_text).map(|entry| part.string(entry.string)).collect()
    }

    fn entry(self) -> Option<(&'a Part, &'a Entry)> {
        self.0.map(|(part, index)| (part, &part.entries[index as usize]))
    }

    /// The elements inside it that are reached by going from each entry to the `next`.
    fn walk(self, next: fn(u32, &Entry) -> u32) -> impl Iterator<Item = Self> + Clone {
        let mut index = self.0.map_or(0, |(_, index)| index + 1);
        let bounds = self.entry().map(|(part, entry)| (part, entry.end));
        iter::from_fn(move || {
            let (part, end) = bounds?;
            while index < end {
                let (found, entry) = (index, &part.entries[index as usize]);
                index = next(index, entry);
                if !entry.is_text {
                    return Some(Self::new(part, found));
                }
            }
            None
        })
    }
}
