//! Ordinary machines that are not like a developer's: odd home folders, disks and limits.

use std::fs;

use crate::support::{DECKLE, Place, Run, case, pdf};

impl Place {
    /// Runs a script, in which `$0` is `deckle`, where it may mount file systems that only it sees.
    pub fn with_own_mounts(&self, script: &str) -> Run {
        let mut unshare = self.program("unshare");
        unshare.args(["--map-root-user", "--mount", "sh", "-ec", script, DECKLE]);
        unshare.output().unwrap().into()
    }
}

fn with_a_pdf() -> Place {
    let place = Place::new();
    place.write("a.pdf", pdf::numbered(2));
    place
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "mounts a file system, as only Linux lets a user do")]
fn a_home_that_is_missing_read_only_or_noexec_stops_nothing() {
    for (mount, home) in [("ro", "home"), ("ro", "home/missing"), ("noexec", "home")] {
        let place = with_a_pdf();
        place.write("b.pptx", fs::read(case("hidden.pptx")).unwrap());
        let script = format!(
            r#"mkdir home; mount -t tmpfs -o {mount} tmpfs home
            unset XDG_CACHE_HOME; HOME="$PWD/{home}" "$0" convert a.pdf b.pptx --pages 1 -o out --renderer libreoffice"#
        );
        place.with_own_mounts(&script).succeeds();
        assert_eq!(place.files("out"), ["a/a-001.png", "b/b-001.png"]);
        place.assert_clean();
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "mounts a file system, as only Linux lets a user do")]
fn pdfium_is_never_unpacked_into_the_working_folder() {
    let no_account =
        "mount --bind /dev/null /etc/passwd; mount --bind /dev/null /etc/nsswitch.conf";
    for start in [format!("{no_account}; unset HOME;"), "HOME=.".into()] {
        let place = with_a_pdf();
        place
            .with_own_mounts(&format!(r#"unset XDG_CACHE_HOME; {start} "$0" convert a.pdf"#))
            .succeeds();
        assert_eq!(place.files(""), ["a/a-001.png", "a/a-002.png", "a.pdf"]);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only on Linux can a test choose the cache folder")]
fn pdfium_is_not_loaded_from_a_cache_that_others_can_write() {
    let place = with_a_pdf();
    place.deckle("info a.pdf").succeeds();
    let cached = place.cache_folder().join(&place.files(place.cache_folder())[0]);
    fs::write(&cached, "planted").unwrap();
    place.other("chmod 777 ../cache");
    let mut command = place.command(["convert", "a.pdf"]);
    Run::from(command.env("DECKLE_LOG", "info").output().unwrap())
        .succeeds()
        .saying("another user can write to");
    assert_eq!(fs::read(cached).unwrap(), b"planted");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "mounts a file system, as only Linux lets a user do")]
fn only_the_documents_own_folder_has_to_be_writable_and_it_may_link_to_another_disk() {
    let place = with_a_pdf();
    let script = r#"mkdir out disk; mount -t tmpfs tmpfs disk; ln -s ../disk out/a
        mount --bind out out; mount -o remount,bind,ro out
        "$0" convert a.pdf -o out; ls -A disk"#;
    assert_eq!(place.with_own_mounts(script).succeeds().stdout, "a-001.png\na-002.png\n");
}

#[test]
fn a_contact_sheet_has_its_default_size_in_the_engine() {
    let place = with_a_pdf();
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let engine = place.engine();
        let document = crate::in_process::open(&engine, place.path("a.pdf")).await;
        let options = deckle_engine::ExportOptions { sheet: Some(2), ..Default::default() };
        assert_eq!(
            document.preview_export(&options, &place.path("")).unwrap().pixels.unwrap().width,
            2 * 480 + 3 * 12
        );
        engine.shutdown().await;
    });
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "lowers Linux's limit on open files")]
fn hundreds_of_documents_convert_with_few_descriptors_and_no_limit_is_a_panic() {
    let place = Place::new();
    for number in 0..300 {
        place.write(format!("in/{number}.pdf"), pdf::numbered(1));
    }
    let limited = |files: u32, input: &str| -> Run {
        let script = format!(r#"ulimit -n {files}; exec "$0" convert {input} -o out{files} -j 2"#);
        place.program("sh").args(["-c", &script, DECKLE]).output().unwrap().into()
    };
    limited(64, "in").succeeds();
    assert_eq!(place.files("out64").len(), 300);
    for files in 4..16 {
        let run = limited(files, "in/1.pdf");
        assert!(matches!(run.status, Some(0 | 1)) && !run.stderr.contains("panic"), "{run:?}");
    }
}
