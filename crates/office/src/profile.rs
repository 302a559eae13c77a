//! The private LibreOffice profile for one conversion. With it, the user's own LibreOffice can stay
//! open, and none of their settings or extensions apply.

use std::path::Path;
use std::{fs, io};

use deckle_protocol::Substitution;
use percent_encoding::{AsciiSet, CONTROLS, percent_encode};
use quick_xml::escape::escape;

pub const FOLDER: &str = "profile";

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
pub fn create(folder: &Path, substitutions: &[Substitution], build: &str) -> io::Result<()> {
    let user = folder.join(FOLDER).join("user");
    // Asking for its version may have run LibreOffice here, which could have left links behind.
    if user.exists() {
        fs::remove_dir_all(folder.join(FOLDER))?;
    }
    fs::create_dir_all(user.join("extensions"))?;
    // Without it LibreOffice takes the profile for another build's, and restarts.
    fs::write(user.join("extensions/buildid"), build)?;
    fs::write(user.join("registrymodifications.xcu"), registry(substitutions))
}

fn registry(substitutions: &[Substitution]) -> String {
    let fixed = FIXED.iter().map(|(path, name, value)| item(path, &property(name, value)));
    let fonts = substitutions.iter().enumerate().map(|(index, Substitution { wanted, used })| {
        let properties = [
            ("ReplaceFont", &**wanted),
            ("SubstituteFont", used),
            ("Always", "true"),
            ("OnScreenOnly", "false"),
        ];
        let properties = properties.map(|(name, value)| property(name, value)).concat();
        let node = format!(r#"<node oor:name="_{index}" oor:op="replace">{properties}</node>"#);
        item("Office.Common/Font/Substitution/FontPairs", &node)
    });
    let items: String = fixed.chain(fonts).collect();
    format!(r#"<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>"#)
}

fn item(path: &str, content: &str) -> String {
    format!(r#"<item oor:path="/org.openoffice.{path}">{content}</item>"#)
}

/// A control character in a font's name would spoil the file, and with it the blocking of links.
fn property(name: &str, value: &str) -> String {
    let value = escape(
        value.replace(|it: char| it.is_control() || matches!(it, '\u{FFFE}' | '\u{FFFF}'), ""),
    );
    format!(r#"<prop oor:name="{name}" oor:op="fuse"><value>{value}</value></prop>"#)
}
