//! The parts of Rust beyond the compiler: components, other targets, and the source of the
//! [`StandardLibrary`].

use std::ffi::OsStr;
use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::cmd;

use crate::project::{Project, announce, probe};

/// Below a toolchain's root.
const LIBRARY_SOURCE: &str = "lib/rustlib/src/rust/library";

pub fn add_component(project: &Project, component: &str) -> Result<()> {
    announce(&format!("Installing Rust's {component}"));
    cmd!(project.sh, "rustup component add {component}")
        .run()
        .with_context(|| format!("install {component} the way you installed Rust"))
}

pub fn has_target(project: &Project, target: &str) -> bool {
    probe(cmd!(project.sh, "rustc --print target-libdir --target {target}"))
        .is_some_and(|folder| project.sh.path_exists(folder))
}

pub fn add_target(project: &Project, target: &str) -> Result<()> {
    announce(&format!("Installing Rust's target {target}"));
    Ok(cmd!(project.sh, "rustup target add {target}").run()?)
}

/// The source from which `-Zbuild-std` compiles the standard library for any target.
pub struct StandardLibrary {
    pub source: PathBuf,
}

impl StandardLibrary {
    /// From rustup or, where that can download nothing, from conda-forge.
    pub fn install(project: &Project) -> Result<Self> {
        if let Some(library) = Self::from_conda(project)? {
            return Ok(library);
        }
        let sh = &project.sh;
        let source = PathBuf::from(cmd!(sh, "rustc --print sysroot").read()?).join(LIBRARY_SOURCE);
        if source.exists() || add_component(project, "rust-src").is_ok() {
            return Ok(Self { source });
        }
        let (version, prefix) = (version(project)?, conda_prefix(project)?);
        announce(&format!("Installing Rust's source in {}", prefix.display()));
        cmd!(sh, "micromamba create --yes --quiet --prefix {prefix} --override-channels")
            .args(["--channel", "conda-forge", &format!("rust-src={version}")])
            .run()
            .context("neither rustup nor micromamba could install rust-src")?;
        Self::from_conda(project)?.context("conda-forge's rust-src holds no standard library")
    }

    /// The copy that an earlier run installed because rustup could not.
    pub fn from_conda(project: &Project) -> Result<Option<Self>> {
        let source = conda_prefix(project)?.join(LIBRARY_SOURCE);
        Ok(source.exists().then_some(Self { source }))
    }

    /// What a stable Cargo needs in order to accept `-Zbuild-std` and to find this source.
    pub fn variables(&self) -> [(&str, &OsStr); 2] {
        [("RUSTC_BOOTSTRAP", "1".as_ref()), ("__CARGO_TESTS_ONLY_SRC_ROOT", self.source.as_ref())]
    }
}

fn conda_prefix(project: &Project) -> Result<PathBuf> {
    Ok(project.tools().join(format!("rust-src-{}", version(project)?)))
}

fn version(project: &Project) -> Result<String> {
    let said = cmd!(project.sh, "rustc --version").read()?;
    Ok(said.split(' ').nth(1).context("rustc did not tell its version")?.into())
}
