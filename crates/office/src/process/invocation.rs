//! [`Invocation`]: what the supervisor is to run, and how that travels on its command line.

use std::ffi::OsString;
use std::path::PathBuf;

#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct Invocation {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    /// Set for the supervisor, from which the program inherits it.
    pub environment: Vec<(&'static str, OsString)>,
    /// Where the program runs, and the only folder that it may write.
    pub folder: PathBuf,
    /// What it may read and run, besides the system's folders.
    pub runnable: Vec<PathBuf>,
    /// What else it may read.
    pub readable: Vec<PathBuf>,
    /// Where it may make sockets outside the folder. The supervisor removes them as they appear.
    pub sockets: Vec<PathBuf>,
    /// False for a program that brings its own sandbox, which cannot start inside ours.
    pub confined: bool,
}

impl Invocation {
    /// Pairs of a word and a path, and last the program with its arguments.
    pub(super) fn to_arguments(&self) -> Vec<OsString> {
        let lists = [
            (if self.confined { "confined-to" } else { "in" }, std::slice::from_ref(&self.folder)),
            ("may-run", &self.runnable),
            ("may-read", &self.readable),
            ("remove", &self.sockets),
            ("run", std::slice::from_ref(&self.program)),
        ];
        let pairs = lists.into_iter().flat_map(|(word, paths)| {
            paths.iter().flat_map(move |path| [word.into(), path.into()])
        });
        pairs.chain(self.arguments.iter().cloned()).collect()
    }

    pub(super) fn from_arguments(arguments: Vec<OsString>) -> Option<Self> {
        let mut invocation = Self::default();
        let mut arguments = arguments.into_iter();
        loop {
            let (word, path) = (arguments.next()?, PathBuf::from(arguments.next()?));
            match word.to_str()? {
                "in" => invocation.folder = path,
                "confined-to" => (invocation.folder, invocation.confined) = (path, true),
                "may-run" => invocation.runnable.push(path),
                "may-read" => invocation.readable.push(path),
                "remove" => invocation.sockets.push(path),
                "run" => {
                    return Some(Self {
                        program: path,
                        arguments: arguments.collect(),
                        ..invocation
                    });
                }
                _ => return None,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invocation_survives_the_command_line_even_when_it_holds_the_keywords() {
        let invocation = Invocation {
            program: "run".into(),
            arguments: vec!["may-run".into(), "/".into()],
            folder: "in".into(),
            runnable: vec!["/a b".into(), "run".into()],
            readable: vec!["remove".into()],
            sockets: vec!["/socket".into()],
            confined: true,
            ..Invocation::default()
        };
        assert_eq!(Invocation::from_arguments(invocation.to_arguments()), Some(invocation));
    }
}
