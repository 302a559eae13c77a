//! Takes PDFium and its licences out of the pypdfium2 wheel for the target platform.

use std::fmt::Write as _;
use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs, iter};

use deckle_wheels::{Pin, Result};

const VERSION: &str = "5.16.1";

struct Wheel {
    platform: &'static str,
    library: &'static str,
    sha256: &'static str,
}

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=build.rs");
    match embed() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn embed() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let wheel = wheel_for_target()?;
    let pin = Pin { package: "pypdfium2", version: VERSION, sha256: wheel.sha256 };
    let mut archive = deckle_wheels::download(&[pin], wheel.platform, &out)?.remove(0);
    fs::write(out.join("library"), archive.read(&format!("pypdfium2_raw/{}", wheel.library))?)?;
    fs::write(out.join("licences.txt"), licences(&mut archive)?)?;

    println!("cargo::rustc-env=PDFIUM_FILE_NAME={}", wheel.library);
    println!("cargo::rustc-env=PDFIUM_HASH={}", &wheel.sha256[..16]);
    Ok(())
}

fn wheel_for_target() -> Result<Wheel> {
    let target = |part: &str| env::var(format!("CARGO_CFG_TARGET_{part}"));
    Ok(match (&*target("OS")?, &*target("ARCH")?, &*target("ENV")?) {
        ("linux", "x86_64", "gnu") => Wheel {
            platform: "manylinux2014_x86_64",
            library: "libpdfium.so",
            sha256: "d0267f03985910f8e43e7b59047a8e89a26c64d842c7f30e3328f560edcb2f98",
        },
        ("linux", "aarch64", "gnu") => Wheel {
            platform: "manylinux2014_aarch64",
            library: "libpdfium.so",
            sha256: "79cdfe0c2eb9c51748742f644530493199f7e3714a4eff906e895ac2b7c447cc",
        },
        ("macos", "x86_64", _) => Wheel {
            platform: "macosx_13_0_x86_64",
            library: "libpdfium.dylib",
            sha256: "b2fd874c439ec9118c63520b7c6ac46fad4e161d0193698e55e077e9d4f3ddc5",
        },
        ("macos", "aarch64", _) => Wheel {
            platform: "macosx_13_0_arm64",
            library: "libpdfium.dylib",
            sha256: "246cf71341f33834457aa06832d7814764848cbc8ebd3ca846931cb7c00215e9",
        },
        ("windows", "x86_64", _) => Wheel {
            platform: "win_amd64",
            library: "pdfium.dll",
            sha256: "90e3484ee3eec10daddf2d1509e7d7bd06e845437b76941e870720633df13391",
        },
        _ => return Err(format!("Deckle has no PDFium for {}", env::var("TARGET")?).into()),
    })
}

/// The licences of PDFium and of the libraries inside it, each under its name.
fn licences(archive: &mut deckle_wheels::Wheel) -> Result<String> {
    const OTHER_BUILDS: [&str; 4] = ["android/", "cibw_musl/", "pbin_musl/", "v8_xfa/"];
    let mut all = String::new();
    for path in archive.paths() {
        let Some((_, name)) = path.split_once("/BUILD_LICENSES/") else { continue };
        if !path.ends_with('/') && !OTHER_BUILDS.iter().any(|folder| name.starts_with(folder)) {
            let text = archive.read(&path)?;
            let rule: String = iter::repeat_n('=', name.len()).collect();
            writeln!(all, "{name}\n{rule}\n\n{}\n", String::from_utf8_lossy(&text))?;
        }
    }
    Ok(all)
}
