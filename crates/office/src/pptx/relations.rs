//! [`Relations`]: how one part of a package refers to the others.

use std::io::{Read, Seek};

use deckle_protocol::Result;
use percent_encoding::percent_decode_str;

use crate::package::Package;
use crate::xml::Element;

const NAMESPACE: &str = "http://schemas.openxmlformats.org/package/2006/relationships";

#[derive(Debug, Clone)]
pub struct Relation {
    pub id: String,
    type_uri: String,
    /// As written.
    target: String,
    /// The part that it leads to, or `None` if it leads outside the package.
    pub part: Option<String>,
}

impl Relation {
    /// The last word of its type, which Strict and Transitional OOXML share.
    pub fn kind(&self) -> &str {
        self.type_uri.rsplit('/').next().unwrap_or_default()
    }

    /// This relation under another id, written so that it holds in any part.
    pub fn for_any_part(&self, id: String) -> Self {
        let target = self.part.as_ref().map_or(self.target.clone(), |part| format!("/{part}"));
        Self { id, target, ..self.clone() }
    }

    /// A relation of the same kind to another part in the same folder.
    pub fn redirected(&self, id: String, file_name: &str) -> Self {
        let part = self.part.as_deref().map(|part| beside(part, file_name));
        Self { id, type_uri: self.type_uri.clone(), target: beside(&self.target, file_name), part }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Relations(pub Vec<Relation>);

impl Relations {
    /// The relations of `part`. The package's own are those of the part with an empty name.
    pub fn read(package: &mut Package<impl Read + Seek>, part: &str) -> Result<Self> {
        let root = package.xml(&Self::part_for(part))?.unwrap_or_default();
        let relations = root.children().filter_map(|element| {
            let target = element.get("Target")?;
            let inside = element.get("TargetMode") != Some("External") && !target.contains(':');
            let resolved = inside.then(|| resolve(part, target));
            Some(Relation {
                id: element.get("Id")?.to_owned(),
                type_uri: element.get("Type")?.to_owned(),
                target: target.to_owned(),
                part: resolved.map(|name| match package.contains(&name) {
                    true => name,
                    false => percent_decode_str(&name).decode_utf8_lossy().into_owned(),
                }),
            })
        });
        Ok(Self(relations.collect()))
    }

    /// The name of the part that holds the relations of `part`.
    pub fn part_for(part: &str) -> String {
        let (folder, name) = split(part);
        format!("{folder}_rels/{name}.rels")
    }

    pub fn by_id(&self, id: &str) -> Option<&Relation> {
        self.0.iter().find(|relation| relation.id == id)
    }

    pub fn part_by_id(&self, id: &str) -> Option<&str> {
        self.by_id(id)?.part.as_deref()
    }

    pub fn part_of_kind(&self, kind: &str) -> Option<&str> {
        self.0.iter().find(|relation| relation.kind() == kind)?.part.as_deref()
    }

    pub fn to_xml(&self) -> Element {
        let mut root = Element::new("Relationships").with("xmlns", NAMESPACE);
        for relation in &self.0 {
            let mut element = Element::new("Relationship")
                .with("Id", &relation.id)
                .with("Type", &relation.type_uri)
                .with("Target", &relation.target);
            if relation.part.is_none() {
                element.set("TargetMode", "External");
            }
            root.push(element);
        }
        root
    }
}

/// A path's folder, with its slash, and its file name.
pub fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// The path of `file_name` in the same folder as `path`.
pub fn beside(path: &str, file_name: &str) -> String {
    format!("{}{file_name}", split(path).0)
}

/// The part that `target` names when it is written in `source`. It cannot lead above the root.
fn resolve(source: &str, target: &str) -> String {
    let base = if target.starts_with('/') { "" } else { split(source).0 };
    let mut steps = Vec::new();
    for step in base.split('/').chain(target.split(['/', '\\'])) {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            name => steps.push(name),
        }
    }
    steps.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn targets_resolve_against_their_source() {
        let slide = "ppt/slides/slide1.xml";
        assert_eq!(resolve(slide, "../media/a.png"), "ppt/media/a.png");
        assert_eq!(resolve(slide, "/ppt/media/a.png"), "ppt/media/a.png");
        assert_eq!(resolve(slide, "./slide2.xml"), "ppt/slides/slide2.xml");
        assert_eq!(resolve(slide, "../../../../etc/hosts"), "etc/hosts");
        assert_eq!(resolve("", "ppt/presentation.xml"), "ppt/presentation.xml");
    }
}
