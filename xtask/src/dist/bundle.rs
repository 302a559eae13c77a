//! The Windows installer and the macOS disk image, made by Tauri's bundler.

use std::path::Path;

use anyhow::Result;
use serde_json::json;
use xshell::cmd;

use crate::project::{NPM, Project, announce};

pub fn build(project: &Project, notices: &Path, dist: &Path) -> Result<()> {
    let sh = &project.sh;
    announce("Bundling with the Tauri command line");
    // Named here rather than in the configuration, where a plain build would demand the file too.
    let mut resources = json!({ "bundle": { "resources": {
        "LICENSE-APACHE": "LICENSE-APACHE",
        "LICENSE-MIT": "LICENSE-MIT",
        notices.to_string_lossy(): "THIRD-PARTY-LICENSES.txt",
    } } });
    let helper = project.release_binary("deckle");
    if cfg!(windows) {
        // Tauri takes a binary named like the package for a second main one, which NSIS leaves out.
        resources["bundle"]["resources"][&*helper.to_string_lossy()] = json!("deckle.exe");
    } else {
        // The bundle's signature needs this one signed first, and Intel's linker does not do that.
        cmd!(sh, "codesign --force --sign - {helper}").run()?;
    }
    let config = notices.with_file_name("resources.json");
    sh.write_file(&config, resources.to_string())?;
    cmd!(sh, "{NPM} exec --yes --package @tauri-apps/cli@2 -- tauri bundle")
        .args(["--features", "desktop", "--config"])
        .arg(config)
        .run()?;

    let (folder, extension) = if cfg!(windows) { ("nsis", "exe") } else { ("dmg", "dmg") };
    for file in sh.read_dir(project.target.join("release/bundle").join(folder))? {
        if file.extension().is_some_and(|found| found == extension) {
            sh.copy_file(file, dist)?;
        }
    }
    Ok(())
}
