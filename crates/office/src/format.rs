//! [`Format`]: the two kinds of deck that Deckle reads itself, behind one pair of operations.

use std::io::{Read, Seek, Write};

use deckle_protocol::{Error, Kind, Result};

use crate::fonts::{Embedded, Fonts, Installed};
use crate::package::{Package, StagedCopy};
use crate::survey::Survey;
use crate::{odp, pptx};

#[derive(Clone, Copy)]
pub enum Format {
    Pptx,
    Odp,
}

/// What to stage.
pub struct Request<'a> {
    /// Ascending, from 1.
    pub slides: &'a [u32],
    pub fonts: &'a Fonts,
    /// Whether pictures may be replaced by [stand-ins](crate::pictures).
    pub stand_ins: bool,
}

#[derive(Default)]
pub struct Staged {
    /// The pages of the copy on which the slides stand.
    pub pages: Vec<u32>,
    /// The picture that each stand-in stands for.
    pub stood_in_for: Vec<String>,
}

impl Format {
    pub fn of(file: impl Read + Seek) -> Result<Self> {
        Ok(if deckle_identify::identify_package(file)? == Kind::Pptx {
            Self::Pptx
        } else {
            Self::Odp
        })
    }

    /// The staged copy's name: always ASCII, whatever the user's file is called.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Pptx => "deck.pptx",
            Self::Odp => "deck.odp",
        }
    }

    pub fn read(self, package: &mut Package<impl Read + Seek>) -> Result<(Survey, Fonts)> {
        let survey = match self {
            Self::Pptx => pptx::read(package)?,
            Self::Odp => odp::read(package)?,
        };
        if survey.slides.is_empty() {
            return Err(Error::NoSlides);
        }
        let mut fonts = Fonts::new(survey.east_asian_language(), Installed::current());
        let samples = survey.samples();
        for (family, parts) in &survey.embedded {
            if survey.uses_font(family) && !fonts.installed().has(family) {
                fonts.embedded.extend(Embedded::read(
                    family.clone(),
                    parts.clone(),
                    &samples,
                    package,
                ));
            }
        }
        Ok((survey, fonts))
    }

    pub fn stage(
        self,
        package: &mut Package<impl Read + Seek>,
        request: &Request,
        output: impl Write + Seek,
    ) -> Result<Staged> {
        let mut copy = StagedCopy::new(output);
        let staged = match self {
            Self::Pptx => pptx::stage(package, request, &mut copy)?,
            Self::Odp => odp::stage(package, request.slides, &mut copy)?,
        };
        copy.finish()?;
        Ok(staged)
    }
}
