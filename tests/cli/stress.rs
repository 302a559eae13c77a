//! A thousand seeded jobs on one engine, with cancellations and killed workers among them.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use deckle_engine::{CancellationToken, Engine, ExportOptions, Outcome, State, Urgency};
use deckle_protocol::{Error, Format, Size};
use futures_util::{StreamExt, stream};

use crate::in_process::{closed, open, until, view};
use crate::support::control::kill;
use crate::support::{Place, case, pdf};

const JOBS: usize = 1000;
const FORMATS: [Format; 3] = [Format::Png, Format::Jpeg, Format::Webp];

#[derive(Debug, Clone, Copy, PartialEq)]
enum Disturbance {
    None,
    Cancel,
    /// The job's future is dropped where it stands.
    Abandon,
    KillWorker,
}

struct Rig {
    place: Place,
    engine: Engine,
    /// The undisturbed content of each image, by file name.
    expected: HashMap<PathBuf, Vec<u8>>,
}

impl Rig {
    async fn export(
        &self,
        source: PathBuf,
        format: Format,
        folder: &str,
        cancel: &CancellationToken,
    ) -> Outcome {
        let options =
            ExportOptions { format, size: Some(Size::Width(240)), ..ExportOptions::default() };
        let folder = self.place.path(folder);
        self.engine
            .export(vec![closed(source)], &folder, &options, |_| {}, cancel)
            .await
            .documents
            .remove(0)
    }

    /// Returns whether the job ran to its end.
    async fn job(&self, seed: usize, sources: &[PathBuf]) -> bool {
        let mut random = fastrand::Rng::with_seed(seed as u64);
        // The deck is last, and rare because it takes longest.
        let is_deck = random.usize(..50) == 0;
        let source = sources
            [if is_deck { sources.len() - 1 } else { random.usize(..sources.len() - 1) }]
        .clone();
        let (format, browses) = (FORMATS[random.usize(..3)], !is_deck && random.usize(..5) == 0);
        use Disturbance::*;
        let disturbance = [None, None, None, Cancel, Abandon, KillWorker][random.usize(..6)];
        let delay = Duration::from_millis(random.u64(..if is_deck { 900 } else { 30 }));

        let cancel = CancellationToken::new();
        let work = async {
            if browses {
                return self.browse(source).await;
            }
            let outcome = self.export(source, format, &format!("out/{seed}"), &cancel).await;
            let errors = outcome.failures.iter().map(|it| &it.error).chain(&outcome.error);
            errors.for_each(assert_expected);
            outcome.is_complete()
        };
        let disturb = async {
            tokio::time::sleep(delay).await;
            match (disturbance, &self.engine.status().workers[..]) {
                (Abandon, _) => return false,
                (Cancel, _) => cancel.cancel(),
                (KillWorker, all @ [_, ..]) => kill(all[random.usize(..all.len())].pid),
                _ => {}
            }
            std::future::pending().await
        };
        tokio::select! { done = work => done, done = disturb => done }
    }

    async fn browse(&self, source: PathBuf) -> bool {
        let viewed = async {
            self.engine.open(source.into(), None).await?.view(view(1, Urgency::Preview)).await
        };
        viewed.await.inspect_err(assert_expected).is_ok()
    }
}

/// Three kills in a row can fall on one call.
fn assert_expected(error: &Error) {
    assert!(matches!(error, Error::Cancelled | Error::WorkerCrashed { .. }), "{error:?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_thousand_disturbed_jobs_give_only_right_images_and_leave_nothing() {
    let place = Place::new();
    let sources = [
        place.write("short.pdf", pdf::numbered(2)),
        place.write("long.pdf", pdf::numbered(12)),
        case("rotation.pdf"),
        case("form-no-appearance.pdf"),
        case("hidden.pptx"),
    ];
    let mut rig = Rig { engine: place.engine(), place, expected: HashMap::new() };
    for (source, format) in sources.iter().flat_map(|it| FORMATS.map(|format| (it, format))) {
        for image in
            rig.export(source.clone(), format, "calm", &CancellationToken::new()).await.images
        {
            rig.expected
                .insert(image.path.file_name().unwrap().into(), fs::read(&image.path).unwrap());
        }
    }
    let kept_open = open(&rig.engine, sources[0].clone()).await;

    let jobs = stream::iter(0..JOBS).map(|seed| rig.job(seed, &sources)).buffer_unordered(3);
    let completed = jobs.collect::<Vec<_>>().await.into_iter().filter(|&done| done).count();
    assert!((JOBS / 2..JOBS).contains(&completed), "{completed} jobs ran to their end");

    until("every lease to go", || rig.engine.status().state == State::Released).await;
    until("the last file to be saved", || rig.place.leftovers().is_empty()).await;
    rig.place.assert_clean();
    let files = rig.place.files("out");
    assert!(files.len() > JOBS);
    for file in files.iter().map(|file| rig.place.path("out").join(file)) {
        let expected = &rig.expected[&PathBuf::from(file.file_name().unwrap())];
        assert!(&fs::read(&file).unwrap() == expected, "{file:?} differs");
    }
    drop(kept_open);
}
