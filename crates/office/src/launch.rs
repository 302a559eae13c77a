//! The command line and the environment that LibreOffice is started with.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::locate::{Packaging, Program};
use super::{font_cache, profile};
use crate::process::Invocation;

const QUIET: &[&str] = &[
    "--headless",
    "--norestore",
    "--nologo",
    "--nolockcheck",
    "--nodefault",
    "-env:DISABLE_EXTENSION_SYNCHRONIZATION=1",
];

/// Each of these only saves time.
const FASTER_START: &[(&str, &str)] = &[
    ("SAL_DISABLE_OPENCL", "1"),
    ("SAL_DISABLE_PRINTERLIST", "1"),
    ("SAL_DISABLE_DEFAULTPRINTER", "1"),
    ("SAL_DISABLE_CUPS", "1"),
    // The process lives for a second, so its heap may grow in large steps and never shrink.
    (
        "GLIBC_TUNABLES",
        "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=8388608:glibc.malloc.mmap_threshold=33554432:glibc.malloc.trim_threshold=268435456:glibc.malloc.tcache_count=1024",
    ),
];

/// LibreOffice formats a chart's numbers by the locale, and reads paths in the locale's encoding.
const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

/// How to have `program` carry out `task` in `folder`. `kept_cache` is the [`font_cache`] that
/// earlier runs left.
pub fn invocation(
    program: &Program,
    task: Vec<OsString>,
    folder: &Path,
    mut readable: Vec<PathBuf>,
    kept_cache: Option<&Path>,
) -> io::Result<Invocation> {
    // LibreOffice names its socket for the profile's real path, and the temporary folder may lie
    // behind a link, as it always does on macOS.
    #[cfg(unix)]
    let folder = &folder.canonicalize()?;
    let url = profile::url(&folder.join(profile::FOLDER));
    let mut arguments = program.leading_arguments(folder);
    // LibreOffice would expand `$name` in the value.
    let setting =
        |name, url: &str| OsString::from(format!("-env:{name}={}", url.replace('$', "\\$")));
    arguments.push(setting("UserInstallation", &url));
    arguments.extend(
        fewer_services(program, folder)
            .map(|list| setting("URE_MORE_SERVICES", &profile::url(&list))),
    );
    arguments.extend(QUIET.iter().map(OsString::from).chain(task));

    let scratch = folder.join("tmp");
    fs::create_dir_all(&scratch)?;
    let mut environment: Vec<(&str, OsString)> =
        FASTER_START.iter().map(|&(name, value)| (name, value.into())).collect();
    environment.extend(["TMPDIR", "TMP", "TEMP"].map(|name| (name, scratch.clone().into())));
    environment.extend(["LC_ALL", "LANG", "LANGUAGE"].map(|name| (name, LOCALE.into())));
    if cfg!(target_os = "linux") && program.packaging == Packaging::Plain {
        environment.push(("SAL_USE_VCLPLUGIN", "svp".into()));
        readable.extend(kept_cache.map(Path::to_owned));
        readable.extend(env::var_os("FONTCONFIG_FILE").map(PathBuf::from));
        environment.push(("FONTCONFIG_FILE", font_cache::configure(folder, kept_cache)?.into()));
    }
    Ok(Invocation {
        program: program.executable.clone(),
        arguments,
        environment,
        folder: folder.to_owned(),
        runnable: program.folders.clone(),
        readable,
        sockets: sockets(&url),
        confined: program.packaging == Packaging::Plain,
    })
}

/// A list of LibreOffice's components without the one that checks signatures, which at every start
/// would create a certificate database, flush it to disk and run GnuPG five times.
fn fewer_services(program: &Program, folder: &Path) -> Option<PathBuf> {
    let list = program.executable.with_file_name("services/services.rdb");
    let list = fs::read_to_string(list).ok()?;
    let components = list.split_inclusive("</component>");
    let kept = components
        .filter(|it| !(it.trim_start().starts_with("<component ") && it.contains("xmlsecurity")));
    super::new_file(folder, kept.collect::<String>().as_bytes()).ok()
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
