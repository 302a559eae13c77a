//! Writes bookmarks as the tree of linked entries that a PDF keeps them in.

use std::collections::HashMap;

use super::writer::{self, Id, Writer};

pub struct Entry<'a> {
    /// `None` if it is left out. Its children then move up.
    pub title: Option<&'a str>,
    pub depth: u32,
    /// `None` for a heading that leads nowhere.
    pub destination: Option<String>,
}

/// Returns the root. `entries` are in reading order.
pub fn write(writer: &mut Writer, entries: &[Entry]) -> Id {
    let root = entries.len();
    let kept = (0..=root).filter(|&it| entries.get(it).is_none_or(|it| it.title.is_some()));
    let ids: HashMap<usize, Id> = kept.map(|index| (index, writer.reserve())).collect();
    let mut children = vec![Vec::new(); root + 1];
    let mut ancestors: Vec<usize> = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        while ancestors.pop_if(|&mut it| entries[it].depth >= entry.depth).is_some() {}
        let parent = ancestors.iter().copied().rfind(|&it| entries[it].title.is_some());
        children[parent.unwrap_or(root)].extend(entry.title.map(|_| index));
        ancestors.push(index);
    }
    // Only the top level is unfolded.
    let family = |parent: usize| match (children[parent].first(), children[parent].last()) {
        (Some(&first), Some(&last)) => {
            let (sign, count) = (if parent == root { "" } else { "-" }, children[parent].len());
            format!("/First {}/Last {}/Count {sign}{count}", ids[&first], ids[&last])
        }
        _ => String::new(),
    };
    for (parent, siblings) in children.iter().enumerate() {
        for (place, &index) in siblings.iter().enumerate() {
            let Entry { title, destination, .. } = &entries[index];
            let mut written = format!(
                "<</Title {}/Parent {}",
                writer::text(title.unwrap_or_default()),
                ids[&parent]
            );
            written.extend(
                siblings.get(place.wrapping_sub(1)).map(|&it| format!("/Prev {}", ids[&it])),
            );
            written.extend(siblings.get(place + 1).map(|&it| format!("/Next {}", ids[&it])));
            written.extend(destination.as_ref().map(|it| format!("/Dest {it}")));
            writer.put(ids[&index], &format!("{written}{}>>", family(index)));
        }
    }
    writer.put(ids[&root], &format!("<</Type/Outlines{}>>", family(root)))
}
