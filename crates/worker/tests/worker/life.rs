//! A worker's start, confinement, memory and end.

use std::net::Shutdown;

use deckle_protocol::{Error, Reply, Request};
use rustix::process::{Pid, Signal, kill_process};

use crate::client::{Worker, file, picture};
use crate::pdf::{self, Pdf};

#[test]
fn a_library_that_cannot_be_loaded_is_reported() {
    let not_a_library = tempfile::NamedTempFile::new().unwrap();
    let (mut worker, greeting) = Worker::spawn(not_a_library.path(), &[]);
    assert!(matches!(greeting, Reply::Failed(Error::PdfiumUnavailable { .. })), "{greeting:?}");
    assert!(!worker.process.wait().unwrap().success());
}

#[test]
fn it_ignores_ctrl_c_and_leaves_when_its_input_closes_even_mid_render() {
    // Each form draws the one before a hundred times over, a whole page of paint at the bottom.
    let mut pdf = Pdf::default();
    let mut inner = pdf.stream("/Subtype /Form /BBox [0 0 200 100]", b"0 0 m 200 0 l 0 99 l f");
    for _ in 0..2 {
        let entries = format!(
            "/Subtype /Form /BBox [0 0 200 100] /Resources << /XObject << /X {inner} >> >>"
        );
        inner = pdf.stream(&entries, "/X Do ".repeat(100).as_bytes());
    }
    pdf.page(&format!("/Resources << /XObject << /X {inner} >> >>"), &"/X Do ".repeat(20));
    let mut worker = Worker::with(&pdf.finish(""));

    kill_process(Pid::from_child(&worker.process), Signal::INT).unwrap();
    assert_eq!(worker.describe().pages.len(), 1);

    worker.send(&Request::Draw(picture(4000, 2000)));
    worker.socket.shutdown(Shutdown::Write).unwrap();
    assert!(worker.process.wait().unwrap().success());
    assert_eq!(std::io::read_to_string(&worker.socket).unwrap(), "");
}

#[test]
fn nothing_opens_once_the_library_is_destroyed() {
    let mut worker = Worker::with(&pdf::korean("Gulim"));
    worker.draw(&picture(20, 10));
    assert_eq!(worker.ask(Request::DestroyLibrary), Reply::Done);
    let reply = worker.open(&file(&pdf::page("", "")), None);
    assert!(matches!(reply, Reply::Failed(Error::PdfiumUnavailable { .. })), "{reply:?}");
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::os::unix::fs::symlink;
    use std::time::{Duration, Instant};

    use deckle_protocol::Warning;
    use deckle_sandbox::Policy;

    use super::*;
    use crate::client::library;

    /// A figure from `/proc`. Sizes are in KiB.
    fn status(worker: &Worker, name: &str) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", worker.process.id())).unwrap();
        let value = status.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'));
        value.unwrap().split_whitespace().next().unwrap().parse().unwrap()
    }

    fn photographs(pages: u8) -> Vec<u8> {
        let mut pdf = Pdf::default();
        for page in 0..pages {
            pdf::photograph(&mut pdf, 600, 600, &vec![page; 3 * 600 * 600]);
        }
        pdf.finish("")
    }

    #[test]
    fn the_kernel_agrees_that_it_is_confined() {
        let (worker, greeting) = Worker::spawn(&library(), &[]);
        let Reply::Ready { confinement } = greeting else { panic!("{greeting:?}") };
        assert!(confinement[0].ends_with("Landlock)"), "{confinement:?}");
        assert_eq!(confinement[1], "has no network and cannot start programs (seccomp)");
        assert_eq!((status(&worker, "Seccomp"), status(&worker, "NoNewPrivs")), (2, 1));
        let limits = fs::read_to_string(format!("/proc/{}/limits", worker.process.id())).unwrap();
        let data = limits.lines().find(|line| line.starts_with("Max data size")).unwrap();
        assert!(data.contains(&deckle_protocol::limits::WORKER_MEMORY.to_string()), "{data}");
    }

    /// Fonts are all that a worker ever opens, so a link from a font folder shows what it may read.
    #[test]
    fn it_reads_the_users_fonts_and_nothing_beside_them() {
        let carlito = walkdir::WalkDir::new("/usr/share/fonts").into_iter().flatten();
        let carlito =
            carlito.map(|it| it.into_path()).find(|it| it.ends_with("Carlito-Regular.ttf"));
        // The same font under a name that no system has.
        let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes));
        let mut font = fs::read(carlito.expect("Carlito is installed")).unwrap();
        for (old, new) in
            [(utf16("Carlito"), utf16("Deckled")), ("Carlito".into(), "Deckled".into())]
        {
            for at in 0..font.len() {
                if font[at..].starts_with(&old) {
                    font[at..at + new.len()].copy_from_slice(&new);
                }
            }
        }
        let named = "/Resources << /Font << /F << /Subtype /TrueType /BaseFont /Deckled >> >> >>";
        let document = file(&pdf::page(named, ""));

        for link_later in [false, true] {
            let home = tempfile::tempdir().unwrap();
            let (private, fonts) = (home.path().join("private.ttf"), home.path().join(".fonts"));
            fs::write(&private, &font).unwrap();
            fs::create_dir(&fonts).unwrap();
            let link = || symlink(&private, fonts.join("own.ttf")).unwrap();
            if !link_later {
                link();
            }
            let mut worker = Worker::spawn(&library(), &[("HOME", home.path())]).0;
            if link_later {
                link();
            }
            worker.open(&document, None);
            let was_read = worker.describe().substitutions.is_empty();
            assert_eq!(was_read, !link_later);
        }
    }

    #[test]
    fn text_that_no_font_covers_is_named_on_its_page_alone() {
        // A worker started from a thread that cannot see the fonts cannot either.
        let library = library();
        let program = env!("CARGO_BIN_EXE_deckle-test-worker");
        let execute = vec![
            "/lib".into(),
            "/lib64".into(),
            "/usr/lib".into(),
            program.into(),
            library.clone(),
        ];
        let socket_folders = vec![library.parent().unwrap().into()];
        let policy = Policy { execute, socket_folders, programs: true, ..Policy::default() };
        let start = move || (policy.apply(), Worker::spawn(&library, &[]).0);
        let (confinement, mut worker) = std::thread::spawn(start).join().unwrap();
        assert!(confinement[0].ends_with("Landlock)"), "{confinement:?}");

        worker.open(&file(&pdf::korean("Gulim")), None);
        let expected = (0, Warning::MissingFont { script: "Korean".into() });
        assert_eq!(worker.encode(&picture(200, 100)).1, [expected]);
        worker.open(&file(&pdf::page("", "BT /F 40 Tf 10 30 Td (Latin) Tj ET")), None);
        assert!(worker.draw(&picture(200, 100)).pixels().any(|pixel| pixel[0] == 0));
    }

    #[test]
    fn memory_is_flat_in_the_page_count() {
        let mut worker = Worker::with(&photographs(150));
        let mut picture = picture(60, 30);
        for page in 1..=150 {
            picture.cells[0].page = page;
            assert_eq!(u32::from(worker.draw(&picture)[(30, 15)][0]), page - 1);
        }
        assert!(status(&worker, "VmHWM") < 48 << 10, "{} KiB", status(&worker, "VmHWM"));
    }

    #[test]
    fn memory_is_flat_in_the_pixel_count() {
        let mut worker = Worker::with(&pdf::page("", "1 0 0 rg 0 0 m 200 30 l 90 100 l f"));
        worker.encode(&picture(18_000, 18_000));
        assert!(status(&worker, "VmHWM") < 100 << 10, "{} KiB", status(&worker, "VmHWM"));
    }

    #[test]
    fn a_worker_with_nothing_to_do_gives_back_its_canvas() {
        let mut worker = Worker::with(&pdf::page("", "1 0 0 rg 0 0 m 200 30 l 90 100 l f"));
        worker.encode(&picture(4000, 2000));
        assert!(status(&worker, "VmHWM") > 30 << 10);
        let patience = Instant::now() + Duration::from_secs(60);
        while status(&worker, "RssAnon") > 8 << 10 {
            assert!(Instant::now() < patience, "{} KiB", status(&worker, "RssAnon"));
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    #[test]
    fn closing_frees_the_heap_and_trimming_returns_it() {
        let mut pdf = Pdf::default();
        pdf::photograph(&mut pdf, 1500, 1500, &vec![99; 3 * 1500 * 1500]);
        let mut worker = Worker::with(&pdf.finish(""));
        worker.encode(&picture(600, 600));
        let mut heap_after = |request| {
            worker.send(&request);
            worker.receive().0.heap.unwrap()
        };
        assert!(heap_after(Request::TrimAllocator) > 8 << 20);
        assert!(heap_after(Request::CloseAll) < 2 << 20);
        heap_after(Request::DestroyLibrary);
        heap_after(Request::TrimAllocator);
        assert!(status(&worker, "RssAnon") < 4 << 10, "{} KiB", status(&worker, "RssAnon"));
    }
}
