//! The Debian and Ubuntu packages that each task needs. `a | b` covers a renamed package.

use xshell::{Shell, cmd};

use super::Purpose;
use crate::project::probe;

const BUILD: &[&str] = &[
    "libdbus-1-dev",
    "libgtk-3-dev",
    "libwebkit2gtk-4.1-dev",
    "make",
    "nasm",
    "pkg-config | pkgconf",
];

const FONTS: &[&str] = &[
    "fonts-crosextra-caladea",
    "fonts-crosextra-carlito",
    "fonts-dejavu-core",
    "fonts-liberation2 | fonts-liberation",
    "fonts-noto-cjk",
    "fonts-noto-color-emoji",
    "fonts-noto-core",
    "fonts-opensymbol",
];

const IMPRESS: &str = "libreoffice-impress";

/// What the harness in tests/window runs.
const WINDOW_TESTS: &[&str] = &[
    "dbus-daemon | dbus",
    "gir1.2-gtk-3.0",
    "openbox",
    "python3-gi",
    "sway",
    "webkit2gtk-driver | webkitgtk-webdriver",
    "wl-clipboard",
    "x11-apps",
    "x11-utils",
    "x11-xserver-utils",
    "xclip",
    "xdotool",
    "xserver-xorg-video-dummy",
    "xvfb",
];

/// Independent programs that check what Deckle writes.
const REFERENCE: &[&str] = &["libtiff-tools", "mupdf-tools", "qpdf"];
const PEERS: &[&str] = &["evince", "mupdf-tools", "poppler-utils", "qpdf"];
/// The cross-compiler, and what makes and enters the root that holds Wine.
const WINDOWS_TESTS: &[&str] = &[
    "bubblewrap",
    "debian-archive-keyring",
    "fakeroot",
    "gcc-mingw-w64-x86-64-win32",
    "mmdebstrap",
    "nasm",
];
const PACKAGING: &[&str] = &["dpkg-dev"];

/// What a user should have beside Deckle for decks to look right.
pub fn recommended() -> Vec<&'static str> {
    FONTS.to_vec()
}

pub fn needed_for(sh: &Shell, purpose: Purpose) -> Vec<&'static str> {
    let mut packages = match purpose {
        Purpose::Build => [BUILD, &recommended()].concat(),
        Purpose::Test => [BUILD, &recommended(), &[IMPRESS], WINDOW_TESTS, REFERENCE].concat(),
        Purpose::TestWindows => [WINDOWS_TESTS, &recommended()].concat(),
        Purpose::Bench => [BUILD, &recommended(), &[IMPRESS], WINDOW_TESTS, PEERS].concat(),
        Purpose::Package => [BUILD, PACKAGING].concat(),
    };
    if sh.var_os("DECKLE_SOFFICE").is_some() {
        packages.retain(|&package| package != IMPRESS);
    }
    if probe(cmd!(sh, "python3 -m pip --version")).is_none() {
        packages.push("python3-pip");
    }
    packages
}
