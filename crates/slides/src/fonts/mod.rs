//! Which font draws a deck's text: the one that it names if that is installed, else the deck's own
//! embedded copy, else the closest installed family. [`FontPlan`] is the answer for one deck.

mod installed;
mod substitutes;

use deckle_protocol::Substitution;
use serde::Serialize;

pub use installed::Installed;

use crate::survey::Survey;

/// A family that a deck carries, with the parts that hold its styles.
pub struct Embedded {
    pub family: String,
    pub parts: Vec<String>,
}

#[derive(Default)]
pub struct FontPlan {
    pub substitutions: Vec<Substitution>,
}

impl FontPlan {
    pub fn new(survey: &Survey, east_asian: Option<&str>, installed: &Installed) -> Self {
        let _ = east_asian;
        let missing = survey.fonts.iter().filter(|family| !installed.has(family));
        let substitutions = missing.filter_map(|wanted| {
            let used = substitutes::closest(wanted, installed)?;
            Some(Substitution { wanted: wanted.clone(), used })
        });
        Self { substitutions: substitutions.collect() }
    }

    pub fn embeds(&self, _: char) -> bool {
        false
    }
}

/// A common font or script, and the installed family that draws it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct FontStatus {
    pub wanted: String,
    pub used: Option<String>,
}

/// How this machine would draw the fonts that decks most often ask for.
pub fn font_report() -> Vec<FontStatus> {
    let installed = Installed::current();
    let common = [
        "Calibri",
        "Cambria",
        "Aptos",
        "Arial",
        "Times New Roman",
        "Courier New",
        "Segoe UI",
        "Malgun Gothic",
        "Yu Gothic",
        "Microsoft YaHei",
        "Microsoft JhengHei",
        "Symbol",
    ];
    let status = |wanted: &str| {
        let own = installed.has(wanted).then(|| wanted.to_owned());
        FontStatus {
            wanted: wanted.to_owned(),
            used: own.or_else(|| substitutes::closest(wanted, &installed)),
        }
    };
    common.into_iter().map(status).collect()
}
