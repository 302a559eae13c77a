//! Independent programs that check what Deckle wrote: qpdf, mutool and libtiff's tools.

use crate::support::{Place, Run};

impl Place {
    /// Runs `line`, split at its spaces, and returns what it prints. It must find nothing wrong.
    #[track_caller]
    pub fn other(&self, line: &str) -> String {
        let mut words = line.split(' ');
        let output = self.program(words.next().unwrap()).args(words).output();
        let run = Run::from(output.unwrap_or_else(|error| panic!("{line}: {error}"))).succeeds();
        let said = run.stderr.to_lowercase();
        let is_about_colour = said.contains("icc");
        assert!(
            !said.contains("error") && (!said.contains("warning") || is_about_colour),
            "{run:#?}"
        );
        run.stdout
    }
}
