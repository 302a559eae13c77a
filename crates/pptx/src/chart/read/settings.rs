//! [`Settings`]: a chart keeps each setting in the `val` of a child element.

use deckle_package::Node;

/// Each is `None` if the child is not there.
pub trait Settings<'a>: Copy {
    fn word(self, name: &str) -> Option<&'a str>;
    fn switch(self, name: &str) -> Option<bool>;
    fn number(self, name: &str) -> Option<f64>;
    fn count(self, name: &str) -> Option<usize>;
    /// A fraction, from `150` or `150%`.
    fn share(self, name: &str) -> Option<f64>;
}

/// A number, bounded so that sums and squares of it stay finite.
pub fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|value: &f64| value.abs() < 1e100)
}

impl<'a> Settings<'a> for Node<'a> {
    fn word(self, name: &str) -> Option<&'a str> {
        self.child(name).get("val")
    }

    fn switch(self, name: &str) -> Option<bool> {
        Some(self.child(name).present()?.flag("val").unwrap_or(true))
    }

    fn number(self, name: &str) -> Option<f64> {
        number(self.word(name)?)
    }

    fn count(self, name: &str) -> Option<usize> {
        self.child(name).parse::<u32>("val").map(|count| count as usize)
    }

    fn share(self, name: &str) -> Option<f64> {
        Some(number(self.word(name)?.trim_end_matches('%'))? / 100.0)
    }
}
