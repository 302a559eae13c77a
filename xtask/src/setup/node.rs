//! Node.js and npm packages.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::project::{NPM, announce, probe};

const OLDEST: u32 = 26;

pub fn check_version(sh: &Shell) -> Result<()> {
    let version = probe(cmd!(sh, "node --version")).and_then(|text| major_version(&text));
    ensure!(
        version >= Some(OLDEST) && probe(cmd!(sh, "{NPM} --version")).is_some(),
        "install Node.js {OLDEST} or later, with npm"
    );
    Ok(())
}

fn major_version(text: &str) -> Option<u32> {
    text.strip_prefix('v')?.split('.').next()?.parse().ok()
}

/// Runs `npm ci` in `folder`, unless that was already done for today's lock file.
pub fn install_packages(sh: &Shell, folder: &Path) -> Result<()> {
    let _inside = sh.push_dir(folder);
    let lock = sh.read_file("package-lock.json")?;
    let stamp = "node_modules/.installed-lock";
    if sh.read_file(stamp).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    announce(&format!("Installing the npm packages of {}", folder.join("package.json").display()));
    cmd!(sh, "{NPM} ci --include=dev --no-audit --no-fund --loglevel=error").run()?;
    Ok(sh.write_file(stamp, lock)?)
}

#[cfg(test)]
mod tests {
    use super::{OLDEST, major_version};

    #[test]
    fn versions_compare_as_numbers() {
        let new_enough = |text| major_version(text) >= Some(OLDEST);
        assert!(["v26.0.0", "v100.0.0"].into_iter().all(new_enough));
        assert!(!["v24.26.1", "v8.17.0", ""].into_iter().any(new_enough));
    }
}
