//! Reads where shapes are, and brings the members of groups into the slide's coordinates.
//!
//! A group stretches the frames of its members. It does not stretch their lines or their text.

use std::f64::consts::FRAC_1_SQRT_2;

use deckle_package::Node;
use kurbo::{Point, Rect, Size, Vec2};

use super::Units;
use crate::Frame;

/// The coordinates of a group's members: `members` is the rectangle that fills `frame`.
#[derive(Clone, Copy)]
pub struct Space {
    pub frame: Frame,
    pub members: Rect,
}

/// From an `xfrm`, in the coordinates of whatever holds the shape.
pub fn frame(transform: Node) -> Frame {
    Frame {
        rect: rect(transform.child("off"), transform.child("ext")),
        rotation: transform.angle("rot").unwrap_or(0.0),
        flip_x: transform.flag("flipH").unwrap_or(false),
        flip_y: transform.flag("flipV").unwrap_or(false),
    }
}

pub fn rect(offset: Node, extent: Node) -> Rect {
    let [x, y] = ["x", "y"].map(|name| offset.length(name).unwrap_or(0.0));
    let [width, height] = ["cx", "cy"].map(|name| extent.length(name).unwrap_or(0.0));
    Rect::from_origin_size((x, y), (width, height))
}

impl Space {
    /// Where a member's frame is on the slide.
    pub fn place(&self, member: Frame) -> Frame {
        let ratio = |outer: f64, inner: f64| if inner > 0.0 { outer / inner } else { 1.0 };
        let outer = self.frame.rect;
        let scale = Vec2::new(
            ratio(outer.width(), self.members.width()),
            ratio(outer.height(), self.members.height()),
        );
        let from_corner = member.rect.center() - self.members.origin();
        let centre = Point::new(from_corner.x * scale.x, from_corner.y * scale.y);
        let lies_on_its_side = member.rotation.sin().abs() >= FRAC_1_SQRT_2;
        let (across, down) = if lies_on_its_side { (scale.y, scale.x) } else { (scale.x, scale.y) };
        let size = Size::new(member.rect.width() * across, member.rect.height() * down);
        let is_mirrored = self.frame.flip_x != self.frame.flip_y;
        Frame {
            rect: Rect::from_center_size(self.frame.to_slide() * centre, size),
            rotation: self.frame.rotation + member.rotation * if is_mirrored { -1.0 } else { 1.0 },
            flip_x: self.frame.flip_x != member.flip_x,
            flip_y: self.frame.flip_y != member.flip_y,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_member_keeps_its_corners_through_any_turn_and_flip() {
        for bits in 0..16 {
            let flag = |bit: u8| bits >> bit & 1 == 1;
            let members = Rect::new(0.0, 0.0, 200.0, 100.0);
            let rect = members + Vec2::new(30.0, 40.0);
            let group = Frame { rect, rotation: 0.7, flip_x: flag(0), flip_y: flag(1) };
            let rect = Rect::new(10.0, 20.0, 50.0, 30.0);
            let member = Frame { rect, rotation: 2.1, flip_x: flag(2), flip_y: flag(3) };
            let placed = Space { frame: group, members }.place(member);
            for corner in [Point::ZERO, Point::new(40.0, 0.0), Point::new(0.0, 10.0)] {
                let expected = group.to_slide() * member.to_slide() * corner;
                assert!(expected.distance(placed.to_slide() * corner) < 1e-9);
            }
        }
    }
}
