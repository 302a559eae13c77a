//! The fonts on this machine, for text whose font a document does not carry.

mod choose;
mod face;
mod families;
mod undrawn;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::env;
use std::path::PathBuf;
use std::sync::OnceLock;

use walkdir::WalkDir;

pub use choose::{Fonts, Wanted, is_standard};
pub use face::Face;
pub use undrawn::undrawn_scripts;

/// A font's name as text. East Asian writers store it in their own script's legacy encoding.
pub fn decode_name(name: &[u8], script: Option<Script>) -> String {
    let encoding = match script.filter(|_| str::from_utf8(name).is_err()) {
        None => encoding_rs::UTF_8,
        Some(Script::Japanese) => encoding_rs::SHIFT_JIS,
        Some(Script::Korean) => encoding_rs::EUC_KR,
        Some(Script::SimplifiedChinese) => encoding_rs::GBK,
        Some(Script::TraditionalChinese) => encoding_rs::BIG5,
    };
    encoding.decode_without_bom_handling(name).0.into_owned()
}

/// The writing systems for which PDFium has no font of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Script {
    Japanese,
    Korean,
    SimplifiedChinese,
    TraditionalChinese,
}

impl Script {
    pub fn name(self) -> &'static str {
        match self {
            Self::Japanese => "Japanese",
            Self::Korean => "Korean",
            Self::SimplifiedChinese | Self::TraditionalChinese => "Chinese",
        }
    }

    /// Whether text in this script could hold `character`, beyond what a Latin font has.
    pub fn includes(self, character: char) -> bool {
        match character {
            '\u{3040}'..='\u{30FF}' | '\u{FF66}'..='\u{FF9F}' => self == Self::Japanese,
            '\u{1100}'..='\u{11FF}' | '\u{3130}'..='\u{318F}' | '\u{AC00}'..='\u{D7AF}' => {
                self == Self::Korean
            }
            '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{3FFFF}' => true,
            _ => false,
        }
    }
}

thread_local! {
    static MISSING: RefCell<BTreeSet<Script>> = const { RefCell::new(BTreeSet::new()) };
}

pub fn note_missing(script: Script) {
    MISSING.with_borrow_mut(|missing| missing.insert(script));
}

/// The scripts for which some document has needed a font that is not installed.
fn missing() -> BTreeSet<Script> {
    MISSING.with_borrow(Clone::clone)
}

static INSTALLED: OnceLock<Fonts> = OnceLock::new();

/// Whether any document has asked for a font that it does not carry.
fn were_needed() -> bool {
    INSTALLED.get().is_some()
}

/// Read on first use, which for most documents is never.
pub fn installed() -> &'static Fonts {
    INSTALLED.get_or_init(|| {
        let walk = |folder| WalkDir::new(folder).follow_links(true).sort_by_file_name();
        let entries = folders().into_iter().flat_map(walk).flatten();
        let files = entries.filter(|entry| entry.file_type().is_file());
        Fonts::new(files.flat_map(|file| Face::all_in(file.path())).collect())
    })
}

/// What a confined worker must be able to read: the font folders, and the places that links in
/// the user's own folders lead to.
pub fn readable() -> Vec<PathBuf> {
    let own = user_folders().into_iter().flat_map(WalkDir::new).flatten();
    let links = own.filter(|entry| entry.path_is_symlink()).map(|entry| entry.into_path());
    folders().into_iter().chain(links).collect()
}

/// The user's folders come first, so that their copy of a font wins.
fn folders() -> Vec<PathBuf> {
    let system = if cfg!(windows) {
        Vec::from_iter(variable("WINDIR").map(|windows| windows.join("Fonts")))
    } else if cfg!(target_os = "macos") {
        vec!["/Library/Fonts".into(), "/System/Library/Fonts".into()]
    } else {
        let shared = env::var_os("XDG_DATA_DIRS").unwrap_or_default();
        let mut roots: BTreeSet<_> =
            env::split_paths(&shared).filter(|it| it.is_absolute()).collect();
        roots.extend(["/usr/local/share".into(), "/usr/share".into()]);
        roots.iter().map(|root| root.join("fonts")).collect()
    };
    [user_folders(), system].concat()
}

fn user_folders() -> Vec<PathBuf> {
    let home = |folder: &str| variable("HOME").map(|home| home.join(folder));
    let folders = if cfg!(windows) {
        vec![variable("LOCALAPPDATA").map(|data| data.join(r"Microsoft\Windows\Fonts"))]
    } else if cfg!(target_os = "macos") {
        vec![home("Library/Fonts")]
    } else {
        let data = variable("XDG_DATA_HOME").or_else(|| home(".local/share"));
        vec![data.map(|data| data.join("fonts")), home(".fonts")]
    };
    folders.into_iter().flatten().collect()
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute())
}
