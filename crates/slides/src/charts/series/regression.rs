//! [`Curve`]: the least-squares fit of a trend line.

use deckle_pptx::chart::Fit;

/// Every kind is a polynomial once logarithms are taken of x, of y or of both.
pub struct Curve {
    fit: Fit,
    /// The polynomial is in `(x - centre) / reach`, which keeps it exact for dates and years.
    centre: f64,
    reach: f64,
    /// From the constant up.
    coefficients: Vec<f64>,
    pub r_squared: f64,
}

fn logs(fit: Fit) -> (bool, bool) {
    (matches!(fit, Fit::Logarithmic | Fit::Power), matches!(fit, Fit::Exponential | Fit::Power))
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Curve {
    /// `None` if the points do not decide one.
    pub fn through(points: &[(f64, f64)], fit: Fit, intercept: Option<f64>) -> Option<Self> {
        let (log_x, log_y) = logs(fit);
        let logged = |is_log, value: f64| if is_log { value.ln() } else { value };
        let intercept = intercept.filter(|_| !log_x).map(|value| logged(log_y, value));
        let (xs, ys): (Vec<_>, Vec<_>) =
            points.iter().map(|&(x, y)| (logged(log_x, x), logged(log_y, y))).unzip();
        let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
        let centre = if intercept.is_some() { 0.0 } else { mean(&xs) };
        let reach = xs.iter().map(|x| (x - centre).abs()).fold(0.0, f64::max);
        let degree = if let Fit::Polynomial(degree) = fit { degree } else { 1 };

        // Gram-Schmidt: each power is made orthogonal to those before, and takes its share of y.
        let mut coefficients = vec![0.0; degree + 1];
        coefficients[0] = intercept.unwrap_or(0.0);
        let mut left: Vec<_> = ys.iter().map(|y| y - coefficients[0]).collect();
        let mut basis: Vec<(Vec<f64>, Vec<f64>)> = Vec::new();
        let take = |from: &mut [f64], other: &[f64], times: f64| {
            from.iter_mut().zip(other).for_each(|(from, other)| *from -= other * times);
        };
        for power in usize::from(intercept.is_some())..=degree {
            let mut values: Vec<_> =
                xs.iter().map(|x| ((x - centre) / reach).powi(power as i32)).collect();
            let mut terms: Vec<_> = (0..=degree).map(|term| f64::from(term == power)).collect();
            for (other_values, other_terms) in &basis {
                let share = dot(&values, other_values) / dot(other_values, other_values);
                take(&mut values, other_values, share);
                take(&mut terms, other_terms, share);
            }
            if dot(&values, &values) < 1e-20 {
                break;
            }
            let share = dot(&left, &values) / dot(&values, &values);
            take(&mut left, &values, share);
            take(&mut coefficients, &terms, -share);
            basis.push((values, terms));
        }
        let middle = mean(&ys);
        let spread: f64 = ys.iter().map(|y| (y - middle).powi(2)).sum();
        let r_squared = if spread > 0.0 { 1.0 - dot(&left, &left) / spread } else { 1.0 };
        let is_sound = reach > 0.0 && coefficients.iter().all(|it| it.is_finite());
        is_sound.then_some(Self { fit, centre, reach, coefficients, r_squared })
    }

    pub fn at(&self, x: f64) -> f64 {
        let (log_x, log_y) = logs(self.fit);
        let x = (if log_x { x.ln() } else { x } - self.centre) / self.reach;
        let y = self.coefficients.iter().rev().fold(0.0, |sum, coefficient| sum * x + coefficient);
        if log_y { y.exp() } else { y }
    }

    /// Its coefficients for plain powers of x, from the constant up.
    fn expanded(&self) -> Vec<f64> {
        let mut sum = vec![0.0; self.coefficients.len()];
        for coefficient in self.coefficients.iter().rev() {
            let raised = [*coefficient * self.reach].into_iter().chain(sum.iter().copied());
            sum = raised
                .zip(&sum)
                .map(|(raised, own)| (raised - own * self.centre) / self.reach)
                .collect();
        }
        sum
    }

    /// In pieces, every second of which is a superscript.
    pub fn equation(&self, write: impl Fn(f64) -> String) -> Vec<String> {
        let terms = self.expanded();
        let added =
            |value: f64| format!(" {} {}", if value < 0.0 { '-' } else { '+' }, write(value.abs()));
        match self.fit {
            Fit::Exponential => {
                vec![format!("y = {}e", write(terms[0].exp())), format!("{}x", write(terms[1]))]
            }
            Fit::Power => vec![format!("y = {}x", write(terms[0].exp())), write(terms[1])],
            Fit::Logarithmic => vec![format!("y = {}ln(x){}", write(terms[1]), added(terms[0]))],
            _ => {
                let (mut pieces, degree) = (Vec::new(), terms.len() - 1);
                let mut text = format!("y = {}x", write(terms[degree]));
                for power in (1..degree).rev() {
                    pieces.extend([text, (power + 1).to_string()]);
                    text = added(terms[power]) + "x";
                }
                pieces.push(if terms[0].abs() < 1e-12 { text } else { text + &added(terms[0]) });
                pieces
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn equation(fit: Fit, intercept: Option<f64>, from: f64, curve: fn(f64) -> f64) -> String {
        let points: Vec<_> = (0..6).map(|x| from + f64::from(x)).map(|x| (x, curve(x))).collect();
        let fitted = Curve::through(&points, fit, intercept).unwrap();
        assert!((fitted.r_squared - 1.0).abs() < 1e-9);
        assert!((fitted.at(from + 9.0) / curve(from + 9.0) - 1.0).abs() < 1e-6);
        fitted.equation(|value| format!("{value:.1}")).join("^")
    }

    #[test]
    fn points_on_a_curve_give_that_curve() {
        let line = Fit::Polynomial(1);
        assert_eq!(equation(line, None, 2020.0, |x| 2.0 * x - 3.0), "y = 2.0x - 3.0");
        assert_eq!(equation(line, Some(0.0), 1.0, |x| 2.0 * x), "y = 2.0x");
        let parabola = equation(Fit::Polynomial(2), None, 1.0, |x| x * x - 4.0 * x + 5.0);
        assert_eq!(parabola, "y = 1.0x^2^ - 4.0x + 5.0");
        assert_eq!(
            equation(Fit::Exponential, None, 1.0, |x| 3.0 * (0.5 * x).exp()),
            "y = 3.0e^0.5x"
        );
        assert_eq!(equation(Fit::Power, None, 1.0, |x| 3.0 * x.powi(2)), "y = 3.0x^2.0");
        assert_eq!(
            equation(Fit::Logarithmic, None, 1.0, |x| 2.0 * x.ln() + 1.0),
            "y = 2.0ln(x) + 1.0"
        );
    }

    #[test]
    fn points_that_decide_no_curve_give_none() {
        assert!(Curve::through(&[], Fit::Polynomial(1), None).is_none());
        assert!(Curve::through(&[(1.0, 1.0), (1.0, 2.0)], Fit::Polynomial(1), None).is_none());
        assert!(Curve::through(&[(1.0, -1.0), (2.0, 2.0)], Fit::Exponential, None).is_none());
    }
}
