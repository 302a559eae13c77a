//! [`Element`]: a small XML tree that the repair rules edit in place.
//!
//! Elements and attributes are matched by local name, so Strict and Transitional OOXML, and any
//! choice of prefixes, read alike. Prefixes are kept for writing.

mod syntax;
#[cfg(test)]
mod tests;

use std::str::FromStr;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Element {
    /// With its prefix.
    tag: String,
    attributes: Vec<(String, String)>,
    pub nodes: Vec<Node>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Node {
    Element(Element),
    Text(String),
}

fn local(qualified: &str) -> &str {
    qualified.bytes().position(|byte| byte == b':').map_or(qualified, |at| &qualified[at + 1..])
}

impl Element {
    pub fn new(tag: &str) -> Self {
        Self { tag: tag.to_owned(), ..Self::default() }
    }

    /// A new, empty element in the same namespace as this one.
    pub fn kin(&self, name: &str) -> Self {
        let prefix = &self.tag[..self.tag.len() - self.name().len()];
        Self::new(&format!("{prefix}{name}"))
    }

    pub fn with(mut self, attribute: &str, value: impl ToString) -> Self {
        self.set(attribute, value);
        self
    }

    pub fn with_child(mut self, child: Self) -> Self {
        self.push(child);
        self
    }

    pub fn with_text(mut self, text: impl ToString) -> Self {
        self.set_text(text);
        self
    }

    pub fn name(&self) -> &str {
        local(&self.tag)
    }

    pub fn is(&self, name: &str) -> bool {
        self.name() == name
    }

    /// The attribute of this name that has no prefix.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// The attribute of this local name that has a prefix, such as `r:id` beside `id`.
    pub fn get_prefixed(&self, name: &str) -> Option<&str> {
        let mut prefixed = self.attributes.iter().filter(|(key, _)| key != name);
        prefixed.find(|(key, _)| local(key) == name).map(|(_, value)| value.as_str())
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.trim().parse().ok()
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.get(name).map(|value| matches!(value.trim(), "1" | "true" | "on"))
    }

    pub fn attributes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.attributes.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        match self.attributes.iter_mut().find(|(key, _)| key == name) {
            Some((_, old)) => *old = value.to_string(),
            None => self.attributes.push((name.to_owned(), value.to_string())),
        }
    }

    /// Changes the attribute that [`Self::get_prefixed`] finds.
    pub fn set_prefixed(&mut self, name: &str, value: &str) {
        let found = self.attributes.iter_mut().find(|(key, _)| key != name && local(key) == name);
        if let Some((_, old)) = found {
            value.clone_into(old);
        }
    }

    /// Changes each attribute with a prefix for whose value `edit` gives another.
    pub fn edit_prefixed(&mut self, edit: impl Fn(&str) -> Option<String>) {
        for (_, value) in self.attributes.iter_mut().filter(|(key, _)| key.contains(':')) {
            if let Some(new) = edit(value) {
                *value = new;
            }
        }
    }

    /// Removes the attributes of this local name.
    pub fn unset(&mut self, name: &str) {
        self.attributes.retain(|(key, _)| local(key) != name);
    }

    /// Takes over the namespaces that `parent` declares, in order to stand in its place.
    pub fn inherit_namespaces(&mut self, parent: &Self) {
        for (key, value) in parent.attributes().filter(|(key, _)| key.starts_with("xmlns")) {
            if self.get(key).is_none() {
                self.set(key, value);
            }
        }
    }

    pub fn children(&self) -> impl DoubleEndedIterator<Item = &Self> {
        self.nodes.iter().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Text(_) => None,
        })
    }

    pub fn children_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut Self> {
        self.nodes.iter_mut().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Text(_) => None,
        })
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children().find(|child| child.is(name))
    }

    pub fn child_mut(&mut self, name: &str) -> Option<&mut Self> {
        self.children_mut().find(|child| child.is(name))
    }

    /// The child of this name, which is added in front if there is none.
    pub fn child_or_prepend(&mut self, name: &str) -> &mut Self {
        if self.child(name).is_none() {
            self.prepend(self.kin(name));
        }
        self.child_mut(name).expect("the child is there, or was just added")
    }

    /// Follows a path of child names, such as `spPr/xfrm/off`.
    pub fn at(&self, path: &str) -> Option<&Self> {
        path.split('/').try_fold(self, |element, name| element.child(name))
    }

    pub fn at_mut(&mut self, path: &str) -> Option<&mut Self> {
        path.split('/').try_fold(self, |element, name| element.child_mut(name))
    }

    /// This element and all below it, in document order.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let element = pending.pop()?;
            pending.extend(element.children().rev());
            Some(element)
        })
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.descendants().filter(move |element| element.is(name))
    }

    pub fn find(&self, name: &str) -> Option<&Self> {
        self.descendants().find(|element| element.is(name))
    }

    /// The text directly inside this element.
    pub fn text(&self) -> String {
        let pieces = self.nodes.iter().filter_map(|node| match node {
            Node::Text(text) => Some(text.as_str()),
            Node::Element(_) => None,
        });
        pieces.collect()
    }

    pub fn set_text(&mut self, text: impl ToString) {
        self.nodes = vec![Node::Text(text.to_string())];
    }

    pub fn push(&mut self, child: Self) {
        self.nodes.push(Node::Element(child));
    }

    pub fn prepend(&mut self, child: Self) {
        self.nodes.insert(0, Node::Element(child));
    }

    /// Keeps the child elements for which `keep` is true.
    pub fn retain(&mut self, mut keep: impl FnMut(&Self) -> bool) {
        self.nodes.retain(|node| match node {
            Node::Element(child) => keep(child),
            Node::Text(_) => true,
        });
    }

    /// Removes the unwanted elements at every depth.
    pub fn prune(&mut self, unwanted: impl Fn(&Self) -> bool) {
        self.visit(&mut |element| element.retain(|child| !unwanted(child)));
    }

    /// Calls `edit` on this element and then on all that are below it afterwards.
    pub fn visit(&mut self, edit: &mut impl FnMut(&mut Self)) {
        edit(self);
        for child in self.children_mut() {
            child.visit(edit);
        }
    }

    /// Calls `edit` on every element of this name.
    pub fn edit_all(&mut self, name: &str, mut edit: impl FnMut(&mut Self)) {
        self.visit(&mut |element| {
            if element.is(name) {
                edit(element);
            }
        });
    }

    /// Replaces every element of this name by those that `replace` gives for it, innermost first.
    pub fn replace_all(&mut self, name: &str, replace: &mut impl FnMut(Self) -> Vec<Self>) {
        for child in self.children_mut() {
            child.replace_all(name, replace);
        }
        if self.child(name).is_none() {
            return;
        }
        for node in std::mem::take(&mut self.nodes) {
            match node {
                Node::Element(child) if child.is(name) => {
                    self.nodes.extend(replace(child).into_iter().map(Node::Element));
                }
                other => self.nodes.push(other),
            }
        }
    }
}
