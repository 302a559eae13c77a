//! The command line alone, to unpack into a prefix such as `~/.local` on a machine without GTK.

use std::env::consts::ARCH;
use std::path::Path;

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::project::{Project, VERSION, announce};

pub fn build(project: &Project, staged: &Path, dist: &Path) -> Result<()> {
    let sh = &project.sh;
    announce("Building the command line's tarball");
    let libraries = cmd!(sh, "ldd {staged}/bin/deckle").read()?;
    ensure!(!libraries.contains("libglib"), "deckle must not need GTK, but links:\n{libraries}");

    let name = format!("deckle-{VERSION}-{ARCH}-linux");
    cmd!(sh, "tar --create --gzip --file {dist}/{name}.tar.gz --directory {staged}")
        .args(["--owner=0", "--group=0", "--mode=u=rwX,go=rX", "--sort=name"])
        .args([&format!("--transform=s,^,{name}/,"), "bin", "share"])
        .run()?;
    Ok(())
}
