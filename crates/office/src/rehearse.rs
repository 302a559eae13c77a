//! [`rehearse`]: everything that Deckle does to a deck's bytes, short of running LibreOffice.

use std::io::Cursor;

use deckle_protocol::Result;

use crate::format::{Format, Request};
use crate::package::Package;

/// Reads a PPTX or an ODP and returns the repaired copy of all its slides. For tests and fuzzing.
pub fn rehearse(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut package = Package::open(Cursor::new(bytes))?;
    let format = Format::of(Cursor::new(bytes))?;
    let (survey, fonts) = format.read(&mut package)?;
    let slides: Vec<u32> = (1..=survey.slides.len() as u32).collect();
    let mut staged = Cursor::new(Vec::new());
    format.stage(
        &mut package,
        &Request { slides: &slides, fonts: &fonts, stand_ins: true },
        &mut staged,
    )?;
    Ok(staged.into_inner())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::package::StagedCopy;
    use crate::xml::Element;

    const DECK: &[u8] = include_bytes!("../../../tests/cases/equation.pptx");
    const VALUES: &[&str] =
        &["", "0", "-1", "NaN", "1e999", "4294967295", "../..", "/", "rId1", "가"];

    /// The deck with some attributes of its parts changed, and some elements removed.
    fn mutated(changes: &[(Index, Index, Option<&str>)]) -> Vec<u8> {
        let mut package = Package::open(Cursor::new(DECK)).unwrap();
        let names = package.exact_names();
        let mut bytes = Cursor::new(Vec::new());
        let mut copy = StagedCopy::new(&mut bytes);
        for name in &names {
            let Ok(Some(mut root)) = package.xml(name) else { continue };
            for (_, element, value) in changes.iter().filter(|(part, ..)| part.get(&names) == name)
            {
                let mut skipped = 0..element.index(root.descendants().count()) + 1;
                root.visit(&mut |element: &mut Element| {
                    if skipped.next().is_some() && skipped.is_empty() {
                        let last = element.attributes().last().map(|(key, _)| key.to_owned());
                        match last.zip(*value) {
                            Some((key, value)) => element.set(&key, value),
                            None => element.nodes.clear(),
                        }
                    }
                });
            }
            copy.write(name, &root).unwrap();
        }
        copy.finish().unwrap();
        bytes.into_inner()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_deck_that_can_be_staged_gives_a_copy_that_can_be_too(
            changes in prop::collection::vec((any::<Index>(), any::<Index>(), prop::option::of(prop::sample::select(VALUES))), 0..24)
        ) {
            if let Ok(staged) = rehearse(&mutated(&changes)) {
                prop_assert_eq!(rehearse(&staged).err(), None);
            }
        }
    }
}
