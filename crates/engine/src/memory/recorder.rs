//! The [`Recorder`] takes readings of the process tree and writes them on the timeline.

use std::sync::Arc;
use std::time::{Duration, Instant};

use deckle_memory::{Process, Role};
use tokio::sync::broadcast::error::TryRecvError;
use tokio::sync::{broadcast, watch};

use super::marks::LeaseMark;
use super::sampling::Activity;
use super::settling::Settling;
use super::{Glance, Mark, MarkKind, Sample, Timeline};
use crate::events::DocumentName;
use crate::keeper::Keeper;
use crate::{Event, Holder, State, Teardown};

/// How often the process tree is walked, which costs more than measuring known processes. Every
/// event also has it walked, and the processes that start without one live much longer than this.
const SEARCH_EVERY: Duration = Duration::from_millis(200);

/// One moment.
pub(super) struct Reading {
    pub sample: Sample,
    pub processes: Vec<Process>,
    pub activity: Activity,
}

pub(super) struct Recorder {
    pub timeline: Timeline,
    pub settling: Settling,
    keeper: Arc<Keeper>,
    started: Instant,
    /// Emptied before each reading, so that every earlier event has its mark by then.
    events: broadcast::Receiver<Event>,
    processes: Vec<Process>,
    searched: Option<Instant>,
    glance: watch::Sender<Glance>,
}

impl Recorder {
    pub fn new(keeper: Arc<Keeper>, events: broadcast::Receiver<Event>) -> Self {
        let mut recorder = Self {
            timeline: Timeline::default(),
            settling: Settling::default(),
            events,
            glance: watch::Sender::new(Glance { state: State::Released, leases: 0, total: 0 }),
            keeper,
            started: Instant::now(),
            processes: Vec::new(),
            searched: None,
        };
        recorder.read();
        recorder
    }

    pub fn glances(&self) -> watch::Receiver<Glance> {
        self.glance.subscribe()
    }

    pub fn read(&mut self) -> Reading {
        self.take_events();
        let manager = self.keeper.status();
        self.measure();
        let sample = Sample::of(self.now(), &self.processes);
        self.timeline.record(sample.clone());

        let glance =
            Glance { state: manager.state, leases: manager.leases.len(), total: sample.total() };
        self.glance.send_if_modified(|shown| {
            let differs = glance.differs_from(shown);
            if differs {
                *shown = glance;
            }
            differs
        });

        let is_job = |holder| !matches!(holder, Holder::Hold | Holder::KeepWarm);
        let working = manager.leases.iter().any(|lease| is_job(lease.holder))
            || self.processes.iter().any(|process| process.role == Role::Office);
        if !working && manager.state != State::TearingDown {
            self.settling.rest(sample.at, sample.total());
        }
        let activity = if working { Activity::Working } else { Activity::Idle };
        Reading { sample, processes: self.processes.clone(), activity }
    }

    fn now(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    fn measure(&mut self) {
        if self.searched.is_some_and(|when| when.elapsed() < SEARCH_EVERY) {
            self.processes.retain_mut(|process| {
                deckle_memory::footprint(process.pid).map(|now| process.footprint = now).is_some()
            });
        } else {
            self.processes = deckle_memory::processes(std::process::id());
            self.searched = Some(Instant::now());
        }
    }

    fn take_events(&mut self) {
        loop {
            match self.events.try_recv() {
                Ok(event) => self.note(self.now(), event),
                Err(TryRecvError::Lagged(_)) => {}
                Err(TryRecvError::Empty | TryRecvError::Closed) => return,
            }
            self.searched = None;
        }
    }

    fn note(&mut self, at: f64, event: Event) {
        match event {
            Event::Acquired { lease: id, holder, .. } => {
                let lease = Some(LeaseMark { id, holder, seconds: None });
                self.timeline.mark(Mark { lease, ..Mark::new(at, MarkKind::Acquire) });
            }
            Event::Serving { lease, document } => {
                if let Some(acquire) = self.timeline.mark_of(lease) {
                    acquire.documents.add(document);
                }
            }
            Event::Released { lease: id, holder, .. } => {
                let mut release = Mark::new(at, MarkKind::Release);
                let acquire = self.timeline.mark_of(id);
                let seconds = acquire.as_ref().map(|acquire| at - acquire.at);
                release.lease = Some(LeaseMark { id, holder, seconds });
                if let Some(acquire) = acquire {
                    acquire.lease = release.lease;
                    release.documents = acquire.documents.clone();
                }
                self.timeline.mark(release);
            }
            Event::Opened(names) => self.note_documents(at, MarkKind::Open, 1, names),
            Event::Closed(names) => self.note_documents(at, MarkKind::Close, -1, names),
            Event::Starting { .. } => self.timeline.mark(Mark::new(at, MarkKind::Initialisation)),
            Event::TearingDown { .. } => self.timeline.mark(Mark::new(at, MarkKind::Teardown)),
            Event::TornDown { generation } => {
                let teardown = self.keeper.last_teardown();
                if let Some(teardown) = teardown.filter(|it| it.generation == generation) {
                    self.record_release(at, teardown);
                }
            }
            _ => {}
        }
    }

    fn note_documents(&mut self, at: f64, kind: MarkKind, sign: isize, names: Vec<DocumentName>) {
        let change = sign * names.len() as isize;
        let mark = Mark { documents: names.into_iter().collect(), ..Mark::new(at, kind) };
        self.settling.begin(mark.clone(), change);
        self.timeline.mark(mark);
    }

    /// A teardown measures its workers before it touches them. That reading goes on the timeline,
    /// so even a job that began and ended between two samples is seen.
    fn record_release(&mut self, ended: f64, teardown: Teardown) {
        let seconds = teardown.steps.iter().map(|step| step.milliseconds).sum::<f64>() / 1000.0;
        let at = ended - seconds;
        let others = self.timeline.at(at).cloned().unwrap_or_default();
        self.timeline.record(Sample { at, workers: teardown.workers, ..others });
    }
}
