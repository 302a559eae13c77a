//! Turning users' text into one path component that stays inside its folder on any file system.

use std::ffi::{OsStr, OsString};

/// File systems allow 255 bytes. The rest is kept for a page number and an extension.
pub(super) const MOST_BYTES: usize = 230;

/// Text from inside a document, with whatever some file system forbids made harmless.
pub(super) fn harmless(text: &str) -> String {
    let one_line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    one_line.replace(is_forbidden, "_")
}

pub(super) fn is_forbidden(c: char) -> bool {
    c.is_control() || r#"/\:*?"<>|"#.contains(c)
}

/// At most `bytes` of `name`, cut between characters.
pub(super) fn shortened(name: &OsStr, bytes: usize) -> OsString {
    if name.len() <= bytes {
        return name.to_owned();
    }
    let text = name.to_string_lossy();
    text[..text.floor_char_boundary(bytes)].into()
}

/// `name`, changed only if it would be hidden, lead elsewhere or, on Windows, not be a plain file.
pub(super) fn usable(name: OsString) -> OsString {
    let text = name.to_string_lossy();
    if text.is_empty() || text.starts_with('.') || (cfg!(windows) && is_windows_device(&text)) {
        usable([OsStr::new("_"), &name].into_iter().collect())
    } else if cfg!(windows) && text.ends_with(['.', ' ']) {
        [&name, OsStr::new("_")].into_iter().collect()
    } else {
        name
    }
}

/// Windows reserves these names, with any extension and in any case.
fn is_windows_device(name: &str) -> bool {
    let base = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    let port = base.strip_prefix("COM").or(base.strip_prefix("LPT"));
    ["CON", "PRN", "AUX", "NUL"].contains(&base.as_str())
        || port.is_some_and(|it| it.chars().count() == 1 && "123456789¹²³".contains(it))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_device_names_are_known() {
        assert!(["con", "NUL.png", "Com1", "LPT² .x"].into_iter().all(is_windows_device));
        assert!(!["console", "com", "com10", "con-001.png"].into_iter().any(is_windows_device));
    }

    #[test]
    fn dots_cannot_lead_out_of_a_folder() {
        assert!(usable("..".into()).to_string_lossy().starts_with("_.."));
        assert_eq!(usable("a.b".into()), "a.b");
    }
}
