//! Reads the shapes that were drawn on a chart, and which move and stretch with it.

use std::f64::consts::FRAC_1_SQRT_2;

use deckle_package::Node;
use kurbo::{Point, Rect, Size};

use super::ChartReader;
use super::settings::number;
use crate::read::{Parent, Space, Units, frame, with_fallbacks};
use crate::{Frame, Shape};

impl ChartReader<'_> {
    pub fn user_shapes(&self, chart: Frame) -> Vec<Shape> {
        let reference = self.root.child("userShapes").present();
        let part = reference.and_then(|it| self.slide.follow(it.relation("id"), "chart drawing"));
        let Some(part) = part else { return Vec::new() };
        let anchors = with_fallbacks(part.root());
        anchors.filter_map(|(anchor, _)| self.anchored(anchor, chart.rect)).collect()
    }

    fn anchored(&self, anchor: Node, chart: Rect) -> Option<Shape> {
        let corner = |name| {
            let share = |axis| number(&anchor.child(name).child(axis).text());
            let (x, y) = (share("x")?.clamp(0.0, 1.0), share("y")?.clamp(0.0, 1.0));
            Some(Point::new(chart.x0 + x * chart.width(), chart.y0 + y * chart.height()))
        };
        let from = corner("from")?;
        let to = corner("to").or_else(|| {
            let extent = anchor.child("ext");
            Some(from + Size::new(extent.length("cx")?, extent.length("cy")?).to_vec2())
        })?;
        let (shape, _) =
            with_fallbacks(anchor).find(|(it, _)| !matches!(it.name(), "from" | "to" | "ext"))?;
        // A chart could otherwise hold itself.
        if shape.name() == "graphicFrame" || shape.find("graphicFrame").exists() {
            self.slide.warn_not_drawn("an object inside a chart");
            return None;
        }
        // The anchor says where it is. Its own frame may date from before the chart was resized.
        let own = frame(shape.child_among(&["spPr", "grpSpPr"]).child("xfrm"));
        let lies_on_its_side = own.rotation.sin().abs() >= FRAC_1_SQRT_2;
        let turned = Size::new(own.rect.height(), own.rect.width());
        let size = if lies_on_its_side { turned } else { own.rect.size() };
        let members = Rect::from_center_size(own.rect.center(), size);
        let rect = Rect::from_points(from, to);
        let space = Space { frame: Frame { rect, ..Frame::default() }, members };
        let mut shape = self.slide.shape(shape, &Parent { space: Some(space), ..Parent::SLIDE })?;
        if own.rect.size() == Size::ZERO {
            shape.frame.rect = rect;
        }
        Some(shape)
    }
}
