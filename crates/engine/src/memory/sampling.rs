//! When to sample: at every event, often while work goes on, ever less often after it, then never.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Notify;
use tokio::sync::broadcast::Receiver;
use tokio::sync::broadcast::error::RecvError;

const WHILE_WORKING: Duration = Duration::from_millis(40);
const FIRST_IDLE_PAUSE: Duration = Duration::from_millis(500);
/// A web view goes on returning memory for some time after its last use. The pauses double until
/// they pass this, and from then on no timer exists.
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Activity {
    Working,
    Idle,
}

pub(super) async fn run<Event: Clone>(
    mut events: Receiver<Event>,
    resume: Arc<Notify>,
    mut sample: impl FnMut() -> Activity,
) {
    let mut pause = FIRST_IDLE_PAUSE;
    loop {
        // One sample answers all the events that have come so far.
        while events.try_recv().is_ok() {}
        if sample() == Activity::Working {
            pause = WHILE_WORKING;
        }
        pause = tokio::select! {
            event = events.recv() => match event {
                Err(RecvError::Closed) => return,
                _ => WHILE_WORKING,
            },
            () = resume.notified() => FIRST_IDLE_PAUSE,
            () = tokio::time::sleep(pause), if pause <= LONGEST_PAUSE => pause * 2,
        };
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

    use tokio::sync::broadcast;
    use tokio::time::sleep;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn sampling_follows_the_work_and_then_stops_altogether() {
        static WORKING: AtomicBool = AtomicBool::new(false);
        static SAMPLES: AtomicUsize = AtomicUsize::new(0);
        let samples_in = async |seconds| {
            SAMPLES.store(0, Relaxed);
            sleep(Duration::from_secs_f64(seconds)).await;
            SAMPLES.load(Relaxed)
        };
        let (events, listener) = broadcast::channel(4);
        let resume = Arc::new(Notify::new());
        tokio::spawn(run(listener, resume.clone(), || {
            SAMPLES.fetch_add(1, Relaxed);
            if WORKING.load(Relaxed) { Activity::Working } else { Activity::Idle }
        }));
        assert_eq!(samples_in(60.0).await, 7);
        assert_eq!(samples_in(86_400.0).await, 0);

        WORKING.store(true, Relaxed);
        events.send(()).unwrap();
        assert_eq!(samples_in(0.001).await, 1);
        assert_eq!(samples_in(1.0).await, 25);

        WORKING.store(false, Relaxed);
        assert_eq!(samples_in(60.0).await, 10);
        assert_eq!(samples_in(86_400.0).await, 0);

        resume.notify_one();
        assert_eq!(samples_in(60.0).await, 7);
    }
}
