//! [`Lineage`]: a shape, and the placeholders of the layout and the master that it inherits from.

use deckle_package::Node;

use super::Reader;

#[derive(Clone, Copy)]
pub struct Lineage<'a> {
    /// The shape, its placeholder in the layout and the one in the master. Either may be absent.
    pub shapes: [Node<'a>; 3],
    /// `None` if it is not a placeholder.
    pub role: Option<Role>,
}

/// The kinds of placeholder that a master has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Title,
    Body,
    Date,
    Footer,
    Number,
    Header,
}

/// The `nvSpPr`, `nvPicPr` or the like, which each kind of shape names differently.
pub fn non_visual_properties(shape: Node) -> Node {
    shape.children().find(|child| child.name().starts_with("nv")).unwrap_or_default()
}

pub fn placeholder(shape: Node) -> Node {
    non_visual_properties(shape).at("nvPr/ph")
}

fn role(placeholder: Node) -> Option<Role> {
    Some(match placeholder.present()?.get("type") {
        Some("title" | "ctrTitle") => Role::Title,
        Some("dt") => Role::Date,
        Some("ftr") => Role::Footer,
        Some("sldNum") => Role::Number,
        Some("hdr") => Role::Header,
        _ => Role::Body,
    })
}

/// The first placeholder of a layout or a master that passes a test.
fn find<'a>(root: Node<'a>, is_it: impl Fn(Node) -> bool) -> Node<'a> {
    let mut shapes = super::shapes::with_fallbacks(root.at("cSld/spTree")).map(|(shape, _)| shape);
    shapes.find(|shape| placeholder(*shape).present().is_some_and(&is_it)).unwrap_or_default()
}

impl<'a> Reader<'a> {
    pub fn lineage<'n>(&self, shape: Node<'n>) -> Lineage<'n>
    where
        'a: 'n,
    {
        let own = placeholder(shape);
        let Some(own_role) = role(own) else {
            return Lineage { shapes: [shape, Node::ABSENT, Node::ABSENT], role: None };
        };
        let (layout, master) = (self.template.layout.root(), self.template.master.root());
        let index = |placeholder: Node| placeholder.parse::<u32>("idx").unwrap_or(0);
        let same_index = |other: Node| index(other) == index(own);
        let same_role = |other: Node| role(other) == Some(own_role);
        let mut in_layout = find(layout, |other| same_index(other) && same_role(other));
        if own.get("type").is_none() {
            in_layout = in_layout.or(find(layout, same_index));
        }
        // A layout may have many bodies, so one whose index matches none inherits from the master.
        if own_role != Role::Body || own.get("idx").is_none() {
            in_layout = in_layout.or(find(layout, same_role));
        }
        let found_role = role(placeholder(in_layout)).unwrap_or(own_role);
        let in_master = find(master, |other| role(other) == Some(found_role));
        Lineage { shapes: [shape, in_layout, in_master], role: Some(found_role) }
    }
}

impl<'a> Lineage<'a> {
    /// The nearest element at `path`.
    pub fn nearest(&self, path: &str) -> Node<'a> {
        self.shapes.iter().find_map(|shape| shape.at(path).present()).unwrap_or_default()
    }
}
