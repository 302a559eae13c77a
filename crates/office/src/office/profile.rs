//! The private LibreOffice profile for one conversion. With it, the user's own LibreOffice can stay
//! open, and none of their settings or extensions apply.

use std::path::Path;
use std::{fs, io};

use deckle_protocol::Substitution;
use percent_encoding::{AsciiSet, CONTROLS, percent_encode};

use crate::fonts::{Fonts, PICTORIAL};
use crate::xml::Element;

pub const FOLDER: &str = "profile";

/// What depends on the deck.
pub struct Settings<'a> {
    pub fonts: &'a Fonts,
    /// The deck's embedded fonts, unpacked.
    pub font_files: Vec<Vec<u8>>,
    /// For the names that staging does not rewrite, as in an ODP or a metafile.
    pub substitutions: &'a [Substitution],
}

/// Path under `org.openoffice`, property and value.
const FIXED: &[(&str, &str, &str)] = &[
    // Nothing is fetched or run.
    ("Office.Common/Security/Scripting", "BlockUntrustedRefererLinks", "true"),
    ("Office.Common/Security/Scripting", "DisableMacrosExecution", "true"),
    ("Office.Common/Security/Scripting", "MacroSecurityLevel", "3"),
    // The user's language and region change nothing.
    ("Setup/L10N", "ooLocale", "en-US"),
    ("Setup/L10N", "ooSetupSystemLocale", "en-US"),
    ("Office.Linguistic/General", "UILocale", "en-US"),
    ("Office.Linguistic/General", "DefaultLocale", "en-US"),
    // A profile that looks used skips the first-start work and a graphics self-test.
    ("Setup/Product", "ooSetupLastVersion", "99.9"),
    ("Setup/Office", "ooSetupInstCompleted", "true"),
    ("Office.Common/Misc", "FirstRun", "false"),
    ("Office.Common/Misc", "UseOpenCL", "false"),
    ("Office.Common/Misc", "UseLocking", "false"),
    ("Office.Common/Save/Document", "GenerateThumbnail", "false"),
    ("Office.Linguistic/SpellChecking", "IsSpellAuto", "false"),
    ("Office.Common/Font/Substitution", "Replacement", "true"),
];

/// A file URL, in the very form to which LibreOffice normalises one.
pub fn url(path: &Path) -> String {
    const ESCAPED: &AsciiSet = &CONTROLS
        .add(b' ')
        .add(b'"')
        .add(b'#')
        .add(b'%')
        .add(b';')
        .add(b'<')
        .add(b'>')
        .add(b'?')
        .add(b'[')
        .add(b'\\')
        .add(b']')
        .add(b'^')
        .add(b'`')
        .add(b'{')
        .add(b'|')
        .add(b'}');
    #[cfg(windows)]
    let path = std::path::PathBuf::from(
        format!("/{}", path.display()).replace(r"\\?\", "").replace('\\', "/"),
    );
    format!("file://{}", percent_encode(path.as_os_str().as_encoded_bytes(), ESCAPED))
}

/// `build` is the installation's build id.
pub fn create(folder: &Path, settings: &Settings, build: &str) -> io::Result<()> {
    let user = folder.join(FOLDER).join("user");
    // An earlier run in this folder could have left anything there, links included.
    if user.exists() {
        fs::remove_dir_all(folder.join(FOLDER))?;
    }
    fs::create_dir_all(user.join("extensions"))?;
    // Without it LibreOffice takes the profile for another build's, and restarts.
    fs::write(user.join("extensions/buildid"), build)?;
    for (index, font) in settings.font_files.iter().enumerate() {
        fs::create_dir_all(user.join("fonts"))?;
        fs::write(user.join(format!("fonts/{index}.ttf")), font)?;
    }
    fs::write(user.join("registrymodifications.xcu"), registry(settings).to_document())
}

fn registry(settings: &Settings) -> Element {
    let mut items =
        Element::new("oor:items").with("xmlns:oor", "http://openoffice.org/2001/registry");
    let mut values = FIXED.to_vec();
    if let Some(language) = settings.fonts.east_asian {
        // Only under a Korean or Japanese locale does Impress add no gap between Asian and Latin
        // text, like PowerPoint.
        values.push(("Setup/L10N", "ooSetupSystemLocale", "ko-KR"));
        values.push(("Office.Linguistic/General", "DefaultLocale_CJK", language));
    }
    for (path, name, value) in values {
        items.push(item(path).with_child(property(name, value)));
    }
    // Bullets and arrows in these vanish unless LibreOffice's own symbol font draws them.
    let symbols =
        PICTORIAL.iter().filter_map(|&wanted| Some((wanted, settings.fonts.instead_of(wanted)?)));
    let pairs = settings.substitutions.iter().map(|pair| (&*pair.wanted, &*pair.used));
    for (index, (wanted, used)) in pairs.chain(symbols).enumerate() {
        let node = Element::new("node")
            .with("oor:name", format!("_{index}"))
            .with("oor:op", "replace")
            .with_child(property("ReplaceFont", wanted))
            .with_child(property("SubstituteFont", used))
            .with_child(property("Always", "true"))
            .with_child(property("OnScreenOnly", "false"));
        items.push(item("Office.Common/Font/Substitution/FontPairs").with_child(node));
    }
    items
}

fn item(path: &str) -> Element {
    Element::new("item").with("oor:path", format!("/org.openoffice.{path}"))
}

fn property(name: &str, text: &str) -> Element {
    let value = Element::new("value").with_text(text);
    Element::new("prop").with("oor:name", name).with("oor:op", "fuse").with_child(value)
}
