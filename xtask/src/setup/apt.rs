//! Finding out which system packages are missing, and installing them with apt.

use std::collections::HashSet;

use anyhow::{Result, bail};
use xshell::{Cmd, Shell, cmd};

use crate::project::{announce, probe};

pub fn install_missing(sh: &Shell, wanted: &[&str]) -> Result<()> {
    let format = "--showformat=${db:Status-Status} ${Package}\n";
    let Some(listing) = probe(cmd!(sh, "dpkg-query --show {format}")) else {
        let names = wanted.join(", ");
        eprintln!("This system has no apt. Make sure that it has its equivalents of: {names}");
        return Ok(());
    };
    let missing = missing(&listing, wanted);
    if missing.is_empty() {
        return Ok(());
    }
    announce(&format!("Installing system packages: {}", missing.join(", ")));
    // One unreachable source fails the update, though the others may have all that is needed.
    apt_get(sh, &missing)?.arg("update").ignore_status().run()?;
    install(sh, &missing)
}

fn install(sh: &Shell, wanted: &[&str]) -> Result<()> {
    let options = ["satisfy", "--yes", "--no-install-recommends", "--no-remove"];
    Ok(apt_get(sh, wanted)?.args(options).args(wanted).run()?)
}

/// Where apt gets Debian from, unless this is another distribution.
pub fn debian_mirror(sh: &Shell) -> Option<String> {
    let format = "$(REPO_URI)";
    let listing = probe(cmd!(sh, "apt-get indextargets --format {format} 'Label: Debian'"))?;
    listing.lines().next().map(String::from)
}

/// `apt-get` as root.
fn apt_get<'a>(sh: &'a Shell, wanted: &[&str]) -> Result<Cmd<'a>> {
    let as_root = if cmd!(sh, "id -u").read()? == "0" {
        cmd!(sh, "env")
    } else if probe(cmd!(sh, "sudo --version")).is_some() {
        cmd!(sh, "sudo env")
    } else {
        bail!("sudo is not installed. As root, run: apt-get satisfy '{}'", wanted.join(", "));
    };
    Ok(as_root.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet"]))
}

/// Those of `wanted` for which dpkg's `listing` shows no alternative as installed.
fn missing<'a>(listing: &str, wanted: &[&'a str]) -> Vec<&'a str> {
    let installed: HashSet<_> =
        listing.lines().filter_map(|line| line.strip_prefix("installed ")).collect();
    let is_met = |package: &str| package.split(" | ").any(|name| installed.contains(name));
    wanted.iter().copied().filter(|package| !is_met(package)).collect()
}

#[cfg(test)]
mod tests {
    use super::missing;

    #[test]
    fn any_installed_alternative_counts_but_a_removed_package_does_not() {
        let listing = "installed pkgconf\nconfig-files cmake\nnot-installed nasm\ninstalled make";
        let wanted = ["pkg-config | pkgconf", "cmake", "nasm", "make", "xvfb"];
        assert_eq!(missing(listing, &wanted), ["cmake", "nasm", "xvfb"]);
    }
}
