//! `cargo xtask dist`: this system's packages, in `target/dist`.
//!
//! Linux gets a .deb and a tarball of the command line. Windows and macOS get the bundles that
//! `tauri.windows.conf.json` and `tauri.macos.conf.json` describe.

mod bundle;
mod deb;
mod licences;
mod tarball;

use std::path::Path;

use anyhow::Result;
use xshell::cmd;

use crate::project::{Project, announce};
use crate::setup::{self, Purpose};

pub fn run(project: &Project) -> Result<()> {
    let sh = &project.sh;
    setup::install(project, Purpose::Package)?;
    project.build_release()?;

    let dist = project.target.join("dist");
    sh.remove_path(&dist)?;
    let staging = sh.create_dir(dist.join("staging"))?;
    let notices = staging.join("THIRD-PARTY-LICENSES.txt");
    sh.write_file(&notices, licences::collect(project)?)?;

    if cfg!(target_os = "linux") {
        let shared = staging.join("shared");
        stage_command_line(project, &notices, &shared)?;
        tarball::build(project, &shared, &dist)?;
        deb::build(project, &shared, &dist)?;
    } else {
        bundle::build(project, &notices, &dist)?;
    }

    sh.remove_path(staging)?;
    announce("Packages");
    for package in sh.read_dir(dist)? {
        println!("{}", package.display());
    }
    Ok(())
}

/// Lays out `deckle` with its manual, completions and licences, as they go under `/usr`.
fn stage_command_line(project: &Project, notices: &Path, prefix: &Path) -> Result<()> {
    let sh = &project.sh;
    let deckle = project.release_binary("deckle");
    sh.copy_file(&deckle, sh.create_dir(prefix.join("bin"))?)?;

    let share = prefix.join("share");
    for (shell, path) in [
        ("bash", "bash-completion/completions/deckle"),
        ("fish", "fish/vendor_completions.d/deckle.fish"),
        ("zsh", "zsh/vendor-completions/_deckle"),
    ] {
        sh.write_file(share.join(path), cmd!(sh, "{deckle} completions {shell}").output()?.stdout)?;
    }

    let manual = share.join("man/man1/deckle.1");
    sh.write_file(&manual, cmd!(sh, "{deckle} manpage").output()?.stdout)?;
    cmd!(sh, "gzip --best --no-name {manual}").quiet().run()?;

    let docs = sh.create_dir(share.join("doc/deckle"))?;
    for file in ["README.md".as_ref(), "LICENSE-APACHE".as_ref(), "LICENSE-MIT".as_ref(), notices] {
        sh.copy_file(file, &docs)?;
    }
    Ok(())
}
