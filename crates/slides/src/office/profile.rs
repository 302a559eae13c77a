//! The private LibreOffice profile for one conversion. With it, the user's own LibreOffice can stay
//! open, and none of their settings or extensions apply.

use std::path::Path;
use std::{fs, io};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use super::locate::Program;
use crate::fonts::FontPlan;
use crate::xml::Element;

const FOLDER: &str = "profile";

/// What depends on the deck. It is decided for the whole deck, so that a slide looks the same
/// whichever others it is converted with.
#[derive(Default)]
pub struct Settings {
    pub east_asian: Option<&'static str>,
    pub fonts: FontPlan,
}

/// Path under `org.openoffice`, property and value.
const FIXED: &[(&str, &str, &str)] = &[
    // Nothing is fetched or run.
    ("Office.Common/Security/Scripting", "BlockUntrustedRefererLinks", "true"),
    ("Office.Common/Security/Scripting", "DisableMacrosExecution", "true"),
    ("Office.Common/Security/Scripting", "MacroSecurityLevel", "3"),
    // A profile that looks used skips the first-start work and a graphics self-test.
    ("Setup/Product", "ooSetupLastVersion", "99.9"),
    ("Setup/Office", "ooSetupInstCompleted", "true"),
    ("Office.Common/Misc", "UseOpenCL", "false"),
    ("Office.Common/Misc", "UseLocking", "false"),
    ("Office.Common/Font/Substitution", "Replacement", "true"),
];

/// The profile in `folder`, as the well-formed file URL that LibreOffice requires.
pub fn url(folder: &Path) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_');
    let path = folder.join(FOLDER);
    #[cfg(windows)]
    let path = std::path::PathBuf::from(
        format!("/{}", path.display()).replace(r"\\?\", "").replace('\\', "/"),
    );
    format!("file://{}", percent_encode(path.as_os_str().as_encoded_bytes(), ESCAPED))
}

pub fn create(folder: &Path, settings: &Settings, program: &Program) -> io::Result<()> {
    let user = folder.join(FOLDER).join("user");
    fs::create_dir_all(user.join("extensions"))?;
    if let Some(build) = &program.build {
        // Without it LibreOffice takes the profile for another build's, and restarts.
        fs::write(user.join("extensions/buildid"), build)?;
    }
    fs::write(user.join("registrymodifications.xcu"), registry(settings).to_document())
}

fn registry(settings: &Settings) -> Element {
    let mut items =
        Element::new("oor:items").with("xmlns:oor", "http://openoffice.org/2001/registry");
    let mut values = FIXED.to_vec();
    if let Some(language) = settings.east_asian {
        // Only under a Korean or Japanese locale does Impress add no gap between Asian and Latin
        // text, like PowerPoint. The other two keep that locale from changing anything else.
        values.push(("Setup/L10N", "ooSetupSystemLocale", "ko-KR"));
        values.push(("Office.Linguistic/General", "DefaultLocale", "en-US"));
        values.push(("Office.Linguistic/General", "DefaultLocale_CJK", language));
    }
    for (path, name, value) in values {
        items.push(item(path).with_child(property(name, value)));
    }
    for (index, pair) in settings.fonts.substitutions.iter().enumerate() {
        let node = Element::new("node")
            .with("oor:name", format!("_{index}"))
            .with("oor:op", "replace")
            .with_child(property("ReplaceFont", &pair.wanted))
            .with_child(property("SubstituteFont", &pair.used))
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
    let mut value = Element::new("value");
    value.set_text(text);
    Element::new("prop").with("oor:name", name).with("oor:op", "fuse").with_child(value)
}
