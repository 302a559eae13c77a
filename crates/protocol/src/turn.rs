//! [`Turn`]: a rotation by quarter turns, and what it does to sizes and regions.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Error, Pixels, Region};

/// Degrees clockwise: 0, 90, 180 or 270.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(try_from = "u32")]
pub struct Turn(u32);

impl TryFrom<u32> for Turn {
    type Error = Error;

    fn try_from(degrees: u32) -> Result<Self, Error> {
        let option = "rotation (90, 180 or 270)".into();
        let wrong = Error::BadOption { option, value: degrees.to_string() };
        (degrees.is_multiple_of(90) && degrees < 360).then_some(Self(degrees)).ok_or(wrong)
    }
}

impl Turn {
    pub const NONE: Self = Self(0);

    pub fn quarters(self) -> u32 {
        self.0 / 90
    }

    pub fn then(self, other: Self) -> Self {
        Self((self.0 + other.0) % 360)
    }

    pub fn is_sideways(self) -> bool {
        self.quarters() % 2 == 1
    }

    pub fn size(self, Pixels { width, height }: Pixels) -> Pixels {
        if self.is_sideways() {
            Pixels { width: height, height: width }
        } else {
            Pixels { width, height }
        }
    }

    /// Where a region that lies within an image of size `whole` is once that image is turned.
    pub fn region(self, region: Region, whole: Pixels) -> Region {
        let Region { x, y, width, height } = region;
        let (right, below) = (whole.width - x - width, whole.height - y - height);
        match self.quarters() {
            0 => region,
            1 => Region { x: below, y: x, width: height, height: width },
            2 => Region { x: right, y: below, width, height },
            _ => Region { x: y, y: right, width: height, height: width },
        }
    }
}
