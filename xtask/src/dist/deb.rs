//! The Debian package, with both programs.

use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::project::{Project, VERSION, announce};
use crate::setup;

const ICON: &str = "app.deckle.Deckle";

/// `command_line` is the tree that the tarball has too.
pub fn build(project: &Project, command_line: &Path, dist: &Path) -> Result<()> {
    let sh = &project.sh;
    announce("Building the Debian package");
    let root = sh.create_dir(command_line.with_file_name("deb"))?;
    let usr = root.join("usr");
    cmd!(sh, "cp --recursive {command_line} {usr}").quiet().run()?;
    stage_desktop(project, &usr)?;

    let architecture = cmd!(sh, "dpkg --print-architecture").read()?;
    let usage = cmd!(sh, "du --summarize --apparent-size -k {usr}").read()?;
    let control = sh
        .read_file("packaging/linux/control")?
        .replace("@VERSION@", VERSION)
        .replace("@ARCHITECTURE@", &architecture)
        .replace("@SIZE@", usage.split('\t').next().context("du printed nothing")?)
        .replace("@DEPENDS@", &libraries_needed(sh, &usr)?)
        .replace("@RECOMMENDS@", &setup::recommended_packages().join(", "));
    sh.write_file(root.join("DEBIAN/control"), control)?;

    cmd!(sh, "chmod --recursive u=rwX,go=rX {root}").quiet().run()?;
    // Given a folder, dpkg-deb names the package as Debian does.
    Ok(cmd!(sh, "dpkg-deb --root-owner-group -Zxz --build {root} {dist}").run()?)
}

fn stage_desktop(project: &Project, usr: &Path) -> Result<()> {
    let sh = &project.sh;
    sh.copy_file(project.release_binary("deckle-desktop"), usr.join("bin"))?;
    sh.copy_file("packaging/linux/copyright", usr.join("share/doc/deckle"))?;

    let applications = sh.create_dir(usr.join("share/applications"))?;
    for entry in sh.read_dir("packaging/linux/applications")? {
        sh.copy_file(entry, &applications)?;
    }

    for (size, file, extension) in [
        ("32x32", "32x32", "png"),
        ("128x128", "128x128", "png"),
        ("256x256", "256x256", "png"),
        ("scalable", "icon", "svg"),
    ] {
        let folder = sh.create_dir(usr.join(format!("share/icons/hicolor/{size}/apps")))?;
        sh.copy_file(
            format!("icons/{file}.{extension}"),
            folder.join(format!("{ICON}.{extension}")),
        )?;
    }
    Ok(())
}

/// The packages, with versions, of the shared libraries that the programs link.
fn libraries_needed(sh: &Shell, usr: &Path) -> Result<String> {
    let programs = sh.read_dir(usr.join("bin"))?;
    // dpkg-shlibdeps insists on running in a source package, though it reads nothing there.
    let source = sh.create_temp_dir()?;
    let _inside = sh.push_dir(source.path());
    sh.write_file("debian/control", "Source: deckle\n")?;
    let found = cmd!(sh, "dpkg-shlibdeps -O --warnings=0 {programs...}").read()?;
    Ok(found.strip_prefix("shlibs:Depends=").context("dpkg-shlibdeps found nothing")?.to_owned())
}
