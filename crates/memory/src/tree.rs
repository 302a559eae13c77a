//! Finds Deckle's [`processes`] and gives each its [`Role`].

use std::path::Path;

use serde::Serialize;
use ts_rs::TS;

use crate::platform::{self, ProcessList};

/// How the names of each platform's web view programs begin. WebKitGTK may start its own
/// through `bwrap`.
const WEB_VIEW_PROGRAMS: [&str; 4] = ["WebKit", "bwrap", "com.apple.WebKit", "msedgewebview2"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    /// The process that runs the engine.
    App,
    WebView,
    /// `deckle worker`, which runs PDFium.
    Worker,
    /// `deckle supervise` and the LibreOffice processes under it.
    Office,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Process {
    pub pid: u32,
    pub role: Role,
    /// The program's file name. Its folder and arguments could name the user's files.
    pub program: String,
    #[ts(type = "number")]
    pub footprint: u64,
}

/// The process `root` and the helpers that it runs now, by role and then by pid.
///
/// Other children, such as a file manager opened for the user, are not Deckle's memory.
pub fn processes(root: u32) -> Vec<Process> {
    let list = ProcessList::now();
    let mut found = Vec::new();
    let mut waiting = vec![(root, None)];
    while let Some((pid, parent)) = waiting.pop() {
        let command = list.command(pid);
        let Some(role) = role(parent, &command) else { continue };
        let Some(footprint) = platform::footprint(pid) else { continue };
        found.push(Process { pid, role, program: program(&command).to_owned(), footprint });
        // Workers may not start programs, so they are not worth the search.
        if role != Role::Worker {
            waiting.extend(list.children(pid).into_iter().map(|child| (child, Some(role))));
        }
    }
    found.sort_by_key(|process| (process.role, process.pid));
    found
}

/// Between `fork` and `exec`, a child still shows the app's command and the app's memory.
/// It gets no role, so that nothing is counted twice.
fn role(parent: Option<Role>, command: &[String]) -> Option<Role> {
    let is_web_view = || WEB_VIEW_PROGRAMS.iter().any(|name| program(command).starts_with(name));
    match (parent, command.get(1).map(String::as_str)) {
        (None, _) => Some(Role::App),
        (Some(Role::App), Some("worker")) => Some(Role::Worker),
        (Some(Role::App), Some("supervise")) => Some(Role::Office),
        (Some(Role::App), _) => is_web_view().then_some(Role::WebView),
        (Some(helper), _) => Some(helper),
    }
}

fn program(command: &[String]) -> &str {
    let name = command.first().and_then(|path| Path::new(path).file_name()?.to_str());
    name.unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_role_follows_from_the_parent_and_the_command() {
        let app = Some(Role::App);
        let cases = [
            (None, "deckle convert a.pdf", app),
            (app, "/usr/bin/deckle worker", Some(Role::Worker)),
            (app, "/usr/bin/deckle supervise soffice", Some(Role::Office)),
            (Some(Role::Office), "soffice.bin --headless", Some(Role::Office)),
            (app, "/usr/lib/webkit2gtk-4.1/WebKitWebProcess 4 21", Some(Role::WebView)),
            (app, "msedgewebview2.exe --embedded-browser-webview=1", Some(Role::WebView)),
            (app, "xdg-open /home/me/WebKit", None),
            (app, "deckle convert a.pdf", None),
            (app, "", None),
        ];
        for (parent, line, expected) in cases {
            let command: Vec<_> = line.split_whitespace().map(String::from).collect();
            assert_eq!(role(parent, &command), expected, "{line}");
        }
    }
}
