//! Where each system keeps its fonts.

use std::collections::BTreeSet;
use std::env;
use std::path::PathBuf;

use walkdir::WalkDir;

/// What a confined process must be able to read: the font folders, and the places that links in
/// the user's own folders lead to.
pub fn readable() -> Vec<PathBuf> {
    let own = of_the_user().into_iter().flat_map(WalkDir::new).flatten();
    let links = own.filter(|entry| entry.path_is_symlink()).map(|entry| entry.into_path());
    folders().into_iter().chain(links).collect()
}

/// The user's folders come first, so that their copy of a font wins.
pub fn folders() -> Vec<PathBuf> {
    [of_the_user(), of_the_system(), of_office()].concat()
}

fn of_the_user() -> Vec<PathBuf> {
    let folders = if cfg!(windows) {
        vec![within("LOCALAPPDATA", r"Microsoft\Windows\Fonts")]
    } else if cfg!(target_os = "macos") {
        vec![within("HOME", "Library/Fonts")]
    } else {
        let data = within("XDG_DATA_HOME", "fonts");
        vec![data.or_else(|| within("HOME", ".local/share/fonts")), within("HOME", ".fonts")]
    };
    folders.into_iter().flatten().collect()
}

fn of_the_system() -> Vec<PathBuf> {
    if cfg!(windows) {
        Vec::from_iter(within("WINDIR", "Fonts"))
    } else if cfg!(target_os = "macos") {
        vec!["/Library/Fonts".into(), "/System/Library/Fonts".into()]
    } else {
        let shared = env::var_os("XDG_DATA_DIRS").unwrap_or_default();
        let mut roots: BTreeSet<_> =
            env::split_paths(&shared).filter(|it| it.is_absolute()).collect();
        roots.extend(["/usr/local/share".into(), "/usr/share".into()]);
        roots.iter().map(|root| root.join("fonts")).collect()
    }
}

/// Microsoft Office keeps its own fonts, Aptos among them, where the system does not look.
fn of_office() -> Vec<PathBuf> {
    const PRIVATE: &str = r"Microsoft Office\root\vfs\Fonts\private";
    let folders = if cfg!(windows) {
        vec![
            within("LOCALAPPDATA", r"Microsoft\FontCache\4\CloudFonts"),
            within("ProgramFiles", PRIVATE),
            within("ProgramFiles(x86)", PRIVATE),
        ]
    } else if cfg!(target_os = "macos") {
        // Its cloud fonts are left out: reading another app's container makes macOS ask the user.
        vec![Some("/Applications/Microsoft PowerPoint.app/Contents/Resources/DFonts".into())]
    } else {
        Vec::new()
    };
    folders.into_iter().flatten().collect()
}

/// `folder` inside the one that an environment variable names.
fn within(variable: &str, folder: &str) -> Option<PathBuf> {
    let root = PathBuf::from(env::var_os(variable)?);
    root.is_absolute().then(|| root.join(folder))
}
