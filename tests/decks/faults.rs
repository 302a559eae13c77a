//! LibreOffice hangs, crashes, lies, is missing, too old, or already open.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use rustix::process::Signal;

use crate::build::{Pptx, frame, odp, text};
use crate::support::{Place, Run, signal, wait_for, wait_until};
use crate::words;

/// Two processes, of which one has left the process group.
const HANG: &str = "setsid sleep 600 & sleep 600";

/// `deckle convert` of a two-slide deck, with a shell script for LibreOffice.
pub fn with_fake(place: &Place, version: &str, script: &str) -> Command {
    let version =
        format!(r#"case "$*" in *--version*) echo "LibreOffice {version} abc"; exit;; esac"#);
    let fake = place.write("office/soffice", format!("#!/bin/sh\n{version}\n{script}\n"));
    fs::set_permissions(&fake, fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = converting(place);
    command.env("DECKLE_SOFFICE", fake);
    command
}

fn converting(place: &Place) -> Command {
    place.write("deck", Pptx::of([text("Arial", "One"), text("Arial", "Two")]).bytes());
    place.command(["convert", "deck", "--text", "-o", "out", "--renderer", "libreoffice"])
}

pub fn run(command: &mut Command) -> Run {
    command.output().unwrap().into()
}

/// The limit also applies to the worker that reads the deck first, so it is raised until
/// LibreOffice is what meets it.
#[test]
fn a_hang_ends_at_the_time_limit_with_nothing_left() {
    let place = Place::new();
    let reaches_libreoffice = |seconds: &str| {
        let run = run(with_fake(&place, "7.4.7", HANG).args(["--timeout", seconds])).fails();
        place.assert_clean();
        run.saying(&format!("longer than {seconds} s")).stderr.contains("LibreOffice took")
    };
    assert!(["1", "6", "36"].into_iter().any(reaches_libreoffice));
}

#[test]
fn the_whole_tree_ends_when_deckle_is_killed() {
    let place = Place::new();
    let mut deckle = with_fake(&place, "7.4.7", HANG).spawn().unwrap();
    wait_until("both processes", || place.processes_with("sleep 600").len() == 2);
    deckle.kill().unwrap();
    deckle.wait().unwrap();
    wait_until("no process", || place.processes().is_empty());
}

#[test]
fn libreoffice_ends_when_its_supervisor_is_killed() {
    let place = Place::new();
    let deckle = with_fake(&place, "7.4.7", "exec sleep 600").spawn().unwrap();
    wait_until("LibreOffice", || !place.processes_with("sleep 600").is_empty());
    place.processes_with(" supervise ").into_iter().for_each(|pid| signal(pid, Signal::KILL));
    Run::of(deckle).fails().saying("LibreOffice could not convert it");
    wait_until("no process", || place.processes().is_empty());
}

#[test]
fn each_failure_is_named() {
    let one_page = r"printf '%%PDF-1.4 <</Type/Pages/Count 1>> %%%%EOF' > deck.pdf";
    for (version, script, said) in [
        ("7.4.7", "kill -SEGV $$", "crashed"),
        ("24.8.1", "exit 0", "no complete file"),
        ("7.4.7", "echo 'Error: source file could not be loaded'", "could not be loaded"),
        ("7.4.7", "echo %PDF-1.4 > deck.pdf", "no complete file"),
        ("7.4.7", one_page, "1 pages for 2 slides"),
        ("7.3.7", "", "7.3.7 is too old"),
    ] {
        let place = Place::new();
        run(&mut with_fake(&place, version, script)).fails().saying(said);
        assert_eq!(place.files("out"), [""; 0]);
        place.assert_clean();
    }
}

#[test]
fn a_missing_libreoffice_says_how_to_install_it() {
    let place = Place::new();
    run(converting(&place).env("DECKLE_SOFFICE", place.path("nowhere")))
        .fails()
        .saying("not found")
        .saying("libreoffice.org");
}

#[test]
fn a_pptx_needs_no_libreoffice() {
    let place = Place::new();
    place.write("deck", Pptx::of([text("Arial", "Alone")]).bytes());
    let mut command = place.command(["convert", "deck", "--text", "-o", "out"]);
    run(command.env("DECKLE_SOFFICE", place.path("nowhere"))).succeeds();
    assert_eq!(words(&place, "out", 1), "Alone");
}

#[test]
fn a_wrapper_script_around_the_real_one_works() {
    let place = Place::new();
    // The fake's build id is wrong, which makes the real one restart itself.
    run(&mut with_fake(&place, "7.4.7", r#"exec soffice "$@""#)).succeeds();
    assert_eq!(words(&place, "out", 2), "Two");
    place.assert_clean();
}

#[test]
fn the_users_open_libreoffice_is_neither_in_the_way_nor_disturbed() {
    let (place, user) = (Place::new(), Place::new());
    let home = user.path("");
    let mut open = user.program("soffice");
    let mut open = open
        .args(["--headless", "--norestore"])
        .env("HOME", &home)
        .env_remove("XDG_CONFIG_HOME")
        .spawn()
        .unwrap();
    wait_until("the user's profile", || user.files("").iter().any(|name| name.ends_with("/.lock")));

    let converted = run(converting(&place).env("HOME", &home).env_remove("XDG_CONFIG_HOME"));
    let still_open = open.try_wait().unwrap().is_none();
    wait_for("the user's LibreOffice to end", || {
        user.processes().into_iter().for_each(|(pid, _)| signal(pid, Signal::KILL));
        open.try_wait().unwrap().filter(|_| user.processes().is_empty())
    });
    converted.succeeds();
    assert!(still_open);
    assert_eq!(words(&place, "out", 1), "One");
}

#[test]
fn the_socket_of_a_killed_libreoffice_is_removed() {
    let place = Place::new();
    let real = r#"soffice "$1" --headless --norestore & sleep 600"#;
    let mut deckle = with_fake(&place, "7.4.7", real).spawn().unwrap();
    let socket = wait_for("the socket", || {
        let (_, supervisor) =
            place.processes().into_iter().find(|(_, line)| line.contains(" supervise "))?;
        // The kernel lists a socket under its name even once the file has been removed.
        let bound = fs::read_to_string("/proc/net/unix").unwrap();
        let mut names = supervisor.split(' ').filter(|word| word.contains("OSL_PIPE"));
        names.find(|name| bound.contains(name)).map(str::to_owned)
    });
    deckle.kill().unwrap();
    deckle.wait().unwrap();
    wait_until("no process", || place.processes().is_empty());
    assert!(!fs::exists(socket).unwrap());
}

#[test]
fn the_users_locale_and_temporary_folder_change_nothing() {
    use std::os::unix::ffi::OsStrExt;
    let date = r#"<draw:text-box><text:p><text:date text:fixed="true" text:date-value="2021-03-14"/></text:p></draw:text-box>"#;
    let shown = |locale: &str, temporary: &[u8]| {
        let place = Place::new();
        let temporary = place.path(std::ffi::OsStr::from_bytes(temporary));
        fs::create_dir(&temporary).unwrap();
        place.write("deck", odp(&[frame("", date)]));
        let mut command = place.command(["convert", "deck", "--text", "-o", "out"]);
        let locale = ["LC_ALL", "LANG", "LANGUAGE"].map(|name| (name, locale));
        run(command.envs(locale).env("TMPDIR", temporary)).succeeds();
        words(&place, "out", 1)
    };
    assert_eq!(shown("C", "임시 é".as_bytes()), "3/14/21");
    assert_eq!(shown("de_DE.UTF-8", b"caf\xe9"), "3/14/21");
}
