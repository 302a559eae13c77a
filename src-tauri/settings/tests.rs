use super::*;

fn folder_with(settings: &str) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("settings.json");
    fs::write(&file, settings).unwrap();
    (folder, file)
}

/// Every later release must pass this test as it stands.
#[cfg(unix)]
#[test]
fn a_version_1_file_opens_whole() {
    use deckle_protocol::{Format, Size};

    let (_folder, file) = folder_with(
        r#"{
            "version": 1,
            "preferences": {
                "theme": "dark", "language": "ko", "thumbnailWidth": 300,
                "sidebar": false, "notes": false, "rememberRecent": true,
                "export": { "size": { "width": 1920 }, "format": "jpeg", "text": true }
            },
            "recent": ["file:///talks/a%20b.pptx"],
            "exportFolder": "file:///pictures"
        }"#,
    );
    let settings = Settings::load(file);
    let export = ExportOptions {
        size: Some(Size::Width(1920)),
        format: Format::Jpeg,
        text: true,
        ..Default::default()
    };
    let expected = Preferences {
        theme: Theme::Dark,
        language: Language::Ko,
        thumbnail_width: 300,
        sidebar: false,
        notes: false,
        remember_recent: true,
        export,
        ..Preferences::default()
    };
    assert_eq!(settings.preferences(), expected);
    assert_eq!(settings.recent(), [PathBuf::from("/talks/a b.pptx")]);
    assert_eq!(settings.export_folder(), Some("/pictures".into()));
    assert!(!settings.take_reset());
}

/// Each field that format 1 has, with a value that is not its default.
#[cfg(unix)]
#[test]
fn every_field_of_a_version_1_file_is_kept() {
    let written = serde_json::json!({
        "version": 1,
        "preferences": {
            "theme": "light", "language": "en", "thumbnailWidth": 120,
            "sidebar": false, "notes": false, "rememberRecent": false,
            "export": {
                "pages": null, "size": { "fit": { "width": 800, "height": 600 } }, "format": "webp",
                "quality": 70, "gray": true, "transparent": true, "noAnnotations": true,
                "includeHidden": true, "name": "{stem}_{page}", "zip": true, "sheet": 3,
                "text": true, "notes": true, "force": false, "jobs": 1, "timeout": 30.0
            }
        },
        "recent": ["file:///a.pdf", "file:///caf%E9.pptx"],
        "exportFolder": "file:///pictures",
        "interruptedExport": [7, "file:///pictures/a"]
    });
    fn assert_holds(saved: &serde_json::Value, written: &serde_json::Value) {
        match written.as_object() {
            Some(fields) => fields.iter().for_each(|(key, it)| assert_holds(&saved[key], it)),
            None => assert_eq!(saved, written),
        }
    }
    let (_folder, file) = folder_with(&written.to_string());
    let settings = Settings::load(file);
    assert_holds(&serde_json::to_value(&*settings.stored.lock()).unwrap(), &written);
}

#[test]
fn a_damaged_file_is_set_aside_and_reported_once() {
    let (folder, file) = folder_with(r#"{ "version": 1, "prefer"#);
    let settings = Settings::load(file);
    assert_eq!(settings.preferences(), Preferences::default());
    assert_eq!((settings.take_reset(), settings.take_reset()), (true, false));
    assert!(folder.path().join("settings.damaged.json").exists());
}

/// A link to the old file still reads the old text, so the file was never written in place.
#[test]
fn a_crash_while_saving_cannot_touch_the_old_file() {
    let (folder, file) = folder_with("{}");
    let old = folder.path().join("old");
    fs::hard_link(&file, &old).unwrap();
    let dark = Preferences { theme: Theme::Dark, ..Default::default() };
    Settings::load(file.clone()).set_preferences(dark.clone()).unwrap();
    assert_eq!(fs::read_to_string(old).unwrap(), "{}");
    assert_eq!(Settings::load(file).preferences(), dark);
}

#[test]
fn a_range_and_consent_to_replace_are_never_remembered() {
    let (_folder, file) = folder_with("{}");
    let export = ExportOptions { pages: Some("3".into()), force: true, ..Default::default() };
    let preferences = Preferences { export, ..Default::default() };
    Settings::load(file.clone()).set_preferences(preferences).unwrap();
    assert_eq!(Settings::load(file).preferences().export, ExportOptions::default());
}

#[cfg(target_os = "linux")]
#[test]
fn recent_files_are_newest_first_without_repeats_whatever_their_names() {
    use std::os::unix::ffi::OsStrExt;

    let (folder, file) = folder_with("{}");
    let names: [&[u8]; 2] = [b"100% #1.pdf", b"caf\xe9.pdf"];
    let [first, second] = names.map(|it| folder.path().join(std::ffi::OsStr::from_bytes(it)));
    let settings = Settings::load(file.clone());
    for path in [&first, &second, &first] {
        fs::write(path, "").unwrap();
        settings.remember(&[path.clone(), folder.path().join("missing.pdf")]).unwrap();
    }
    assert_eq!(Settings::load(file).recent(), [first, second]);
}
