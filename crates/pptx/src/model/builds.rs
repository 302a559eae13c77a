//! [`Builds`]: what a slide's entrance and exit animations show after each click.

use std::collections::{HashMap, HashSet};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Builds {
    /// What happens by itself when the slide appears, and then at each click that changes anything.
    pub steps: Vec<Vec<Change>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Change {
    pub shape: u32,
    pub piece: Piece,
    pub appears: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Piece {
    Whole,
    /// The shape without its text.
    Body,
    /// Counted from 0.
    Paragraph(usize),
}

impl Builds {
    pub fn clicks(&self) -> u32 {
        self.steps.len().saturating_sub(1) as u32
    }

    /// The pieces of shapes that are out of sight after that many clicks.
    pub fn hidden_after(&self, clicks: u32) -> HashSet<(u32, Piece)> {
        let mut shows = HashMap::new();
        for (click, step) in (0..).zip(&self.steps) {
            for change in step {
                // A piece starts out of sight if the first thing that it does is to appear.
                let shown = shows.entry((change.shape, change.piece)).or_insert(!change.appears);
                if click <= clicks {
                    *shown = change.appears;
                }
            }
        }
        shows.into_iter().filter(|(_, shown)| !shown).map(|(piece, _)| piece).collect()
    }
}
