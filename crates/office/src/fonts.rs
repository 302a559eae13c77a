//! What LibreOffice will do with a deck's text, given the fonts that it can see.

use std::ops::RangeInclusive;

use deckle_fonts::Catalog;
use deckle_protocol::{DocumentInfo, Substitution, Survey, Warning};

use crate::locate::Program;

/// Earlier versions leave colour emoji out of a PDF.
const FIRST_WITH_COLOUR_EMOJI: (u32, u32) = (7, 5);
/// The blocks that hold nothing but emoji.
const EMOJI: [RangeInclusive<char>; 2] = ['\u{1F1E6}'..='\u{1F1FF}', '\u{1F300}'..='\u{1FAFF}'];

pub fn describe(survey: Survey, program: Option<&Program>) -> DocumentInfo {
    let Survey { mut info, families, characters } = survey;
    let mut folders = deckle_fonts::folders();
    folders.extend(program.and_then(|program| program.fonts.clone()));
    let fonts = Catalog::scan(&folders);

    let substitution =
        |wanted: String| Some(Substitution { used: fonts.stand_in(&wanted)?, wanted });
    info.substitutions = families.into_iter().filter_map(substitution).collect();

    let version = program.and_then(|program| program.release.as_ref()?.numbers());
    let loses_emoji = version.is_some_and(|version| version < FIRST_WITH_COLOUR_EMOJI);
    let undrawn = fonts.undrawn_scripts(&characters.concat());
    for (page, characters) in info.pages.iter_mut().zip(&characters) {
        let scripts: Vec<_> = characters.chars().filter_map(deckle_fonts::script_name).collect();
        let missing = undrawn.iter().filter(|script| scripts.contains(script));
        page.warnings.extend(missing.map(|script| Warning::MissingFont { script: script.clone() }));
        if loses_emoji && characters.chars().any(|it| EMOJI.iter().any(|block| block.contains(&it)))
        {
            let what = "colour emoji, which need LibreOffice 7.5 or later".into();
            page.warnings.push(Warning::NotDrawn { what });
        }
    }
    info
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::fs;

    use deckle_protocol::{Kind, PageInfo, PageSize};

    use super::*;
    use crate::locate::tests::install;

    #[test]
    fn a_font_that_comes_with_libreoffice_is_not_replaced() {
        let root = tempfile::tempdir().unwrap();
        let program = Program::at(install(root.path(), "25.2")).unwrap();
        // A face that Deckle bundles and that no distribution installs unasked.
        let face = Catalog::bundled().family("Delius").next().unwrap();
        let replaced = || {
            let info = DocumentInfo {
                kind: Kind::Odp,
                title: None,
                protected: false,
                pages: vec![PageInfo::new(PageSize { width: 1.0, height: 1.0 })],
                outline: Vec::new(),
                substitutions: Vec::new(),
            };
            let survey =
                Survey { info, families: ["Delius".into()].into(), characters: Vec::new() };
            describe(survey, Some(&program)).substitutions.len()
        };
        assert_eq!(replaced(), 1);
        let folder = program.fonts.as_ref().unwrap().join("truetype");
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("own.ttf"), face.bytes().unwrap()).unwrap();
        assert_eq!(replaced(), 0);
    }
}
