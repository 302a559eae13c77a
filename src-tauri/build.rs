//! Builds the interface with npm and has Tauri embed it, so that `cargo install` needs no other
//! step. The command line alone needs none of this.

fn main() {
    println!("cargo::rerun-if-changed=src-tauri/build.rs");
    #[cfg(feature = "desktop")]
    if let Err(problem) = interface::build().and_then(|()| configure_tauri()) {
        println!("cargo::error={problem}");
    }
}

/// The interface has no capabilities. Left to its default, Tauri has Cargo watch the folder for them,
/// and a watched folder that does not exist makes every build a rebuild.
#[cfg(feature = "desktop")]
fn configure_tauri() -> Result<(), String> {
    let attributes = tauri_build::Attributes::new().capabilities_path_pattern("capabilities/*");
    tauri_build::try_build(attributes).map_err(|error| format!("{error:#}"))
}

#[cfg(feature = "desktop")]
mod interface {
    use std::fs;
    use std::process::Command;

    const INPUTS: [&str; 6] = [
        "icons/icon.svg",
        "ui/index.html",
        "ui/package-lock.json",
        "ui/src",
        "ui/svelte.config.js",
        "ui/vite.config.ts",
    ];

    const NO_NPM: &str = "the window needs Node.js 26 or later and npm to build its interface. \
        Install them, or build the command line alone with --no-default-features";

    pub fn build() -> Result<(), String> {
        for input in INPUTS {
            println!("cargo::rerun-if-changed={input}");
        }
        // npm writes the second file as the last step of an installation.
        let modified = |path| fs::metadata(path).and_then(|it| it.modified()).ok();
        if modified("ui/package-lock.json") > modified("ui/node_modules/.package-lock.json") {
            npm(&["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"])?;
        }
        npm(&["run", "build"])
    }

    #[allow(clippy::disallowed_methods, reason = "a build script has no engine to start programs")]
    fn npm(args: &[&str]) -> Result<(), String> {
        let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
        let status = Command::new(program).args(args).current_dir("ui").status();
        if status.map_err(|error| format!("{NO_NPM} ({error})"))?.success() {
            Ok(())
        } else {
            Err(format!("`npm {}` failed in ui/; run it there to see why", args.join(" ")))
        }
    }
}
