//! [`Relation`]: how one part of a package refers to another, or to something outside.

use percent_encoding::percent_decode_str;

use crate::{Node, Package};

#[derive(Debug, Clone)]
pub struct Relation {
    pub id: String,
    /// The last word of its type, which Strict and Transitional OOXML share.
    pub kind: String,
    pub target: Target,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target {
    /// The name of a part, which the package may lack.
    Part(String),
    /// An address or a path, as written.
    Outside(String),
}

impl Relation {
    pub fn part(&self) -> Option<&str> {
        match &self.target {
            Target::Part(name) => Some(name),
            Target::Outside(_) => None,
        }
    }
}

/// The name of the part that lists the relations of `owner`.
pub(crate) fn part_for(owner: &str) -> String {
    let (folder, name) = split(owner);
    format!("{folder}_rels/{name}.rels")
}

pub(crate) fn read(list: Node, owner: &str, package: &Package) -> Vec<Relation> {
    let relation = |element: Node| {
        let written = element.get("Target")?;
        let target = if element.get("TargetMode") == Some("External") || written.contains(':') {
            Target::Outside(written.to_owned())
        } else {
            let name = resolve(owner, written);
            Target::Part(match package.contains(&name) {
                true => name,
                false => percent_decode_str(&name).decode_utf8_lossy().into_owned(),
            })
        };
        let kind = element.get("Type")?.rsplit('/').next()?.to_owned();
        Some(Relation { id: element.get("Id")?.to_owned(), kind, target })
    };
    let mut relations: Vec<_> = list.children().filter_map(relation).collect();
    relations.sort_by(|a, b| a.id.cmp(&b.id));
    relations
}

/// A path's folder, with its slash, and its file name.
fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// The part that `target` names when it is written in `owner`. It cannot lead above the root.
fn resolve(owner: &str, target: &str) -> String {
    let base = if target.starts_with('/') { "" } else { split(owner).0 };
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
    fn targets_resolve_against_their_owner() {
        let slide = "ppt/slides/slide1.xml";
        assert_eq!(resolve(slide, "../media/a.png"), "ppt/media/a.png");
        assert_eq!(resolve(slide, "/ppt/media/a.png"), "ppt/media/a.png");
        assert_eq!(resolve(slide, "./slide2.xml"), "ppt/slides/slide2.xml");
        assert_eq!(resolve(slide, "../../../../etc/hosts"), "etc/hosts");
        assert_eq!(resolve("", "ppt/presentation.xml"), "ppt/presentation.xml");
    }
}
