//! The command line and the environment that LibreOffice is started with.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::locate::{Packaging, Program};
use super::profile;
use crate::process::Order;
use crate::xml::Element;

const QUIET: &[&str] = &[
    "--headless",
    "--norestore",
    "--nologo",
    "--nolockcheck",
    "--nodefault",
    "-env:DISABLE_EXTENSION_SYNCHRONIZATION=1",
];

/// Each of these only saves time.
const SHORTCUTS: &[(&str, &str)] = &[
    ("SAL_DISABLE_OPENCL", "1"),
    ("SAL_DISABLE_PRINTERLIST", "1"),
    ("SAL_DISABLE_DEFAULTPRINTER", "1"),
    ("SAL_DISABLE_CUPS", "1"),
    // A new certificate database would be created, and flushed to disk, at every start.
    ("MOZILLA_CERTIFICATE_FOLDER", "none"),
    // The process lives for a second, so its heap may grow in large steps and never shrink.
    (
        "GLIBC_TUNABLES",
        "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=8388608:glibc.malloc.mmap_threshold=33554432:glibc.malloc.trim_threshold=268435456:glibc.malloc.tcache_count=1024",
    ),
];

/// The order that has `program` carry out `task` in `folder`.
pub fn order(
    program: &Program,
    task: Vec<OsString>,
    folder: &Path,
    mut readable: Vec<PathBuf>,
) -> io::Result<Order> {
    let url = profile::url(folder);
    let mut arguments = program.leading_arguments(folder);
    // LibreOffice would expand `$name` in the value.
    arguments.push(format!("-env:UserInstallation={}", url.replace('$', "\\$")).into());
    arguments.extend(QUIET.iter().map(OsString::from).chain(task));

    let scratch = folder.join("tmp");
    fs::create_dir_all(&scratch)?;
    let mut environment: Vec<(&str, OsString)> =
        SHORTCUTS.iter().map(|&(name, value)| (name, value.into())).collect();
    environment.extend(["TMPDIR", "TMP", "TEMP"].map(|name| (name, scratch.clone().into())));
    if cfg!(target_os = "linux") && program.packaging == Packaging::Plain {
        environment.push(("SAL_USE_VCLPLUGIN", "svp".into()));
        readable.extend(env::var_os("FONTCONFIG_FILE").map(PathBuf::from));
        environment.push(("FONTCONFIG_FILE", font_configuration(&scratch)?.into()));
    }
    if cfg!(unix) && program.executable.ends_with("soffice.bin") {
        // It needs no other program, but would start GnuPG five times if it found it.
        environment.push(("PATH", scratch.into()));
    }
    Ok(Order {
        program: program.executable.clone(),
        arguments,
        environment,
        folder: folder.to_owned(),
        runnable: program.folders.clone(),
        readable,
        leftovers: sockets(&url),
        confined: program.packaging == Packaging::Plain,
    })
}

/// The user's font configuration, but with new caches going to `scratch`, so that no trace of a
/// deck's embedded fonts lasts.
fn font_configuration(scratch: &Path) -> io::Result<PathBuf> {
    let with_text = |name, text: &Path| {
        let mut element = Element::new(name);
        element.set_text(text.display());
        element
    };
    let usual = PathBuf::from(env::var_os("FONTCONFIG_FILE").unwrap_or("fonts.conf".into()));
    let configuration = Element::new("fontconfig")
        .with_child(with_text("cachedir", scratch))
        .with_child(with_text("include", &usual).with("ignore_missing", "yes"));
    let mut file = tempfile::NamedTempFile::new_in(scratch)?;
    io::Write::write_all(&mut file, configuration.to_document().as_bytes())?;
    Ok(file.keep()?.1)
}

/// Where LibreOffice may put the socket by which a second start would find it. It always uses the
/// system's temporary folder, and a killed LibreOffice leaves the socket there.
#[cfg(unix)]
fn sockets(profile_url: &str) -> Vec<PathBuf> {
    use md5::{Digest, Md5};

    let units: Vec<u8> = profile_url.encode_utf16().flat_map(u16::to_ne_bytes).collect();
    let hash: String = Md5::digest(units).iter().map(|byte| format!("{byte:x}")).collect();
    let user = format!("{}_", rustix::process::getuid().as_raw());
    let names = [user.as_str(), ""].map(|user| format!("OSL_PIPE_{user}SingleOfficeIPC_{hash}"));
    let folders = crate::process::SOCKET_FOLDERS.iter().map(Path::new);
    folders.flat_map(|folder| names.iter().map(|name| folder.join(name))).collect()
}

/// A named pipe goes with its process.
#[cfg(windows)]
fn sockets(_: &str) -> Vec<PathBuf> {
    Vec::new()
}
