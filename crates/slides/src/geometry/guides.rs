//! [`Values`]: the results of a shape's guides at one size.

use deckle_pptx::{Geometry, Operand, Operator, UNITS_PER_DEGREE};
use kurbo::Size;

pub struct Values {
    size: Size,
    results: Vec<f64>,
}

fn radians(units: f64) -> f64 {
    (units / UNITS_PER_DEGREE).to_radians()
}

impl Values {
    pub fn of(geometry: &Geometry, size: Size) -> Self {
        let guides = &geometry.definition.guides;
        let mut values = Self { size, results: Vec::with_capacity(guides.len()) };
        for (index, guide) in guides.iter().enumerate() {
            let adjusted = geometry.adjustments.iter().find(|(adjusted, _)| *adjusted == index);
            let computed = || apply(guide.operator, guide.operands.map(|it| values.get(it)));
            let result = adjusted.map_or_else(computed, |(_, value)| *value);
            // Shapes of no width or height divide by zero as a matter of course.
            values.results.push(if result.abs() < 1e30 { result } else { 0.0 });
        }
        values
    }

    pub fn get(&self, operand: Operand) -> f64 {
        match operand {
            Operand::Number(number) => number,
            Operand::Guide(index) => self.results[index],
            Operand::Width(share) => self.size.width * share,
            Operand::Height(share) => self.size.height * share,
            Operand::Shorter(share) => self.size.min_side() * share,
            Operand::Longer(share) => self.size.max_side() * share,
        }
    }

    pub fn angle(&self, operand: Operand) -> f64 {
        radians(self.get(operand))
    }
}

fn apply(operator: Operator, [x, y, z]: [f64; 3]) -> f64 {
    match operator {
        Operator::Value => x,
        Operator::MultiplyDivide => x * y / z,
        Operator::AddSubtract => x + y - z,
        Operator::AddDivide => (x + y) / z,
        Operator::IfPositive if x > 0.0 => y,
        Operator::IfPositive => z,
        Operator::Absolute => x.abs(),
        Operator::Min => x.min(y),
        Operator::Max => x.max(y),
        Operator::Clamp if y < x => x,
        Operator::Clamp => y.min(z),
        Operator::Length => x.hypot(y).hypot(z),
        Operator::SquareRoot => x.abs().sqrt(),
        Operator::Sin => x * radians(y).sin(),
        Operator::Cos => x * radians(y).cos(),
        Operator::Tan => x * radians(y).tan(),
        Operator::ArcTan => y.atan2(x).to_degrees() * UNITS_PER_DEGREE,
        Operator::SinOfArcTan => x * z.atan2(y).sin(),
        Operator::CosOfArcTan => x * z.atan2(y).cos(),
    }
}
