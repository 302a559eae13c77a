//! Reads the copies of spreadsheet cells that a chart keeps.

use deckle_package::Node;

use super::ChartReader;
use super::settings::{Settings, number};
use crate::chart::{Categories, Numbers};

/// Far more than can be told apart on a slide. A few bytes of XML can claim any number of cells.
pub const MOST_CELLS: usize = 500_000;
const MOST_LEVELS: usize = 8;

/// The element that lists the cells of a `val`, a `cat` or the like.
fn list(source: Node) -> Node {
    let reference = source.child_among(&["numRef", "strRef", "multiLvlStrRef"]);
    let cache = reference.child_among(&["numCache", "strCache", "multiLvlStrCache"]);
    cache.or(source.child_among(&["numLit", "strLit"]))
}

fn points(list: Node) -> impl Iterator<Item = (usize, Node)> {
    list.each("pt").filter_map(|point| Some((point.parse::<u32>("idx")? as usize, point)))
}

fn text(point: Node) -> String {
    point.child("v").text().replace("_x000a_", "\n").replace("_x000d_", "").replace('\r', "")
}

pub fn are_numbers(source: Node) -> bool {
    list(source).name().starts_with("num")
}

/// The text of a `tx` that is typed, or that refers to cells.
pub fn name(source: Node) -> Option<String> {
    if source.child("v").exists() {
        return Some(text(source));
    }
    let words: Vec<_> = points(list(source).present()?).map(|(_, point)| text(point)).collect();
    Some(words.join(" "))
}

impl ChartReader<'_> {
    /// As many of `wanted` cells as the chart may still have.
    pub fn allow(&self, wanted: usize) -> usize {
        let left = self.cells_left.get();
        if wanted > left {
            self.slide.warn_not_drawn("the rest of a chart that has too many points");
        }
        self.cells_left.set(left.saturating_sub(wanted));
        wanted.min(left)
    }

    /// A cell for each that `list` claims, made from the points of `level`.
    fn cells<T: Clone + Default>(&self, list: Node, level: Node, read: fn(Node) -> T) -> Vec<T> {
        let present = points(level).map(|(index, _)| index + 1).max().unwrap_or(0);
        let mut cells = vec![T::default(); self.allow(list.count("ptCount").unwrap_or(present))];
        for (index, point) in points(level) {
            if let Some(cell) = cells.get_mut(index) {
                *cell = read(point);
            }
        }
        cells
    }

    pub fn numbers(&self, source: Node) -> Numbers {
        let list = list(source);
        let format = |(index, point): (usize, Node)| Some((index, point.get("formatCode")?.into()));
        Numbers {
            cells: self.cells(list, list, |point| number(&point.child("v").text())),
            format: list.child("formatCode").text(),
            formats: points(list).filter_map(format).collect(),
        }
    }

    pub fn texts(&self, list: Node) -> Vec<String> {
        self.cells(list, list.child("lvl").or(list), text)
    }

    pub fn categories(&self, source: Node) -> Categories {
        if are_numbers(source) {
            return Categories { numbers: self.numbers(source), ..Categories::default() };
        }
        let list = list(source);
        let groups = |level| {
            let mut groups: Vec<_> = points(level).map(|(at, point)| (at, text(point))).collect();
            groups.sort_by_key(|(start, _)| *start);
            groups
        };
        Categories {
            names: self.texts(list),
            numbers: Numbers::default(),
            groups: list.each("lvl").take(MOST_LEVELS).skip(1).map(groups).collect(),
        }
    }
}
