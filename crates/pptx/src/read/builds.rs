//! Reads which shapes and paragraphs enter and leave at each click.

use std::collections::HashMap;

use deckle_package::Node;

use crate::{Builds, Change, Piece};

/// Bounds what a damaged range of paragraphs can ask for. No real text box has as many.
const MOST_PARAGRAPHS: usize = 1000;

pub fn read(timing: Node) -> Builds {
    let sequence = timing.descendants().find(|node| node.get("nodeType") == Some("mainSeq"));
    let mut steps = vec![Vec::new()];
    let mut is_shown = HashMap::new();
    for group in sequence.unwrap_or_default().child("childTnLst").children() {
        let effects = group.descendants().filter(|node| node.get("presetClass").is_some());
        let trigger = effects.clone().next().and_then(|it| it.get("nodeType"));
        let changes_visibility =
            |it: &Change| is_shown.insert((it.shape, it.piece), it.appears) != Some(it.appears);
        let changes: Vec<_> = effects.flat_map(changes).filter(changes_visibility).collect();
        match steps.last_mut() {
            Some(step) if trigger != Some("clickEffect") => step.extend(changes),
            _ if changes.is_empty() => {}
            _ => steps.push(changes),
        }
    }
    Builds { steps }
}

fn changes(effect: Node) -> Vec<Change> {
    let target = effect.find("spTgt");
    let appears = match effect.get("presetClass") {
        Some("entr") => true,
        // A chart or a diagram is drawn whole, so it comes with its first piece and stays.
        Some("exit") if !target.child("graphicEl").exists() => false,
        _ => return Vec::new(),
    };
    let Some(shape) = target.parse("spid") else { return Vec::new() };
    let range = target.at("txEl/pRg");
    let pieces = match (range.parse::<usize>("st"), range.parse::<usize>("end")) {
        (Some(first), Some(last)) => {
            (first..=last).take(MOST_PARAGRAPHS).map(Piece::Paragraph).collect()
        }
        _ if target.child("bg").exists() => vec![Piece::Body],
        _ => vec![Piece::Whole],
    };
    pieces.into_iter().map(|piece| Change { shape, piece, appears }).collect()
}
