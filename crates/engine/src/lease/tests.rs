//! The lifecycle rules that are the manager's alone. The others are in `tests/cli/lifecycle.rs`.

use super::fake::{FAILURE, Fake, settle};
use super::*;

async fn first_lease() -> (Arc<Manager<Fake>>, Lease<Fake>) {
    let manager = Manager::fake();
    let waiter = manager.waiter().await;
    manager.end_start(1, Ok(())).await;
    (manager, waiter.await.unwrap())
}

fn count(manager: &Manager<Fake>) -> usize {
    manager.status().leases.len()
}

#[tokio::test(start_paused = true)]
async fn rule_01_a_lease_is_released_on_success_error_cancellation_and_panic() {
    for path in ["success", "error", "cancellation", "panic"] {
        let (manager, lease) = first_lease().await;
        let job = tokio::spawn(async move {
            let _held = lease;
            match path {
                "success" => Ok(()),
                "error" => Err(Error::NoPages),
                "cancellation" => std::future::pending().await,
                _ => panic!("a bug in a job"),
            }
        });
        settle().await;
        job.abort();
        assert_eq!(manager.under_way().await, (vec![], vec![1]), "{path}");
        assert_eq!(count(&manager), 0, "{path}");
    }
}

#[tokio::test(start_paused = true)]
async fn rule_01_a_cancelled_waiter_gives_back_its_count_and_strands_nobody() {
    let manager = Manager::fake();
    let (initiator, other) = (manager.waiter().await, manager.waiter().await);
    drop(initiator);
    assert_eq!(count(&manager), 1);
    manager.end_start(1, Ok(())).await;
    assert_eq!(*other.await.unwrap(), 1);
}

#[tokio::test(start_paused = true)]
async fn rule_01_an_instance_that_every_waiter_gave_up_on_is_torn_down() {
    let manager = Manager::fake();
    drop(manager.waiter().await);
    manager.end_start(1, Ok(())).await;
    assert_eq!(manager.under_way().await, (vec![], vec![1]));
}

#[tokio::test(start_paused = true)]
async fn rule_02_two_acquires_during_one_initialisation_share_it() {
    let manager = Manager::fake();
    let first = manager.waiter().await;
    assert_eq!(manager.status().state, State::Starting);
    let second = manager.waiter().await;
    assert_eq!(manager.under_way().await, (vec![1], vec![]));

    manager.end_start(1, Ok(())).await;
    let (first, second) = (first.await.unwrap(), second.await.unwrap());
    assert!(Arc::ptr_eq(&first.instance, &second.instance));
    assert_eq!(count(&manager), 2);
}

#[tokio::test(start_paused = true)]
async fn rule_03_a_failed_initialisation_fails_its_waiters_and_the_retry_starts_anew() {
    let manager = Manager::fake();
    let (first, second) = (manager.waiter().await, manager.waiter().await);
    manager.end_start(1, Err(FAILURE)).await;
    assert_eq!((manager.status().state, count(&manager)), (State::Released, 0));

    // The retry arrives before the failed waiters have even seen their error.
    let retry = manager.waiter().await;
    assert_eq!((first.await.err(), second.await.err()), (Some(FAILURE), Some(FAILURE)));
    assert_eq!(count(&manager), 1);
    manager.end_start(2, Ok(())).await;
    let lease = retry.await.unwrap();
    assert_eq!((*lease, manager.under_way().await), (2, (vec![], vec![])));
}

#[tokio::test(start_paused = true)]
async fn rule_03_an_initialisation_that_panics_is_a_failed_one() {
    let manager = Manager::fake();
    let waiter = manager.waiter().await;
    manager.launcher.starting.lock().clear();
    assert!(matches!(waiter.await, Err(Error::PdfiumUnavailable { .. })));
    let _retry = manager.waiter().await;
    assert_eq!(manager.under_way().await, (vec![2], vec![]));
}

#[tokio::test(start_paused = true)]
async fn rule_04_a_release_that_leaves_other_users_destroys_nothing() {
    let (manager, first) = first_lease().await;
    let second = manager.acquire(Holder::Hold).await.unwrap();
    drop(first);
    assert_eq!(manager.under_way().await, (vec![], vec![]));
    assert_eq!((manager.status().state, count(&manager), *second), (State::Ready, 1, 1));
}

#[tokio::test(start_paused = true)]
async fn rule_05_an_acquire_during_teardown_starts_a_new_generation() {
    let (manager, lease) = first_lease().await;
    drop(lease);
    // Detached by the drop itself, before the teardown has had a chance to run.
    assert_eq!(manager.status().state, State::TearingDown);
    assert!(manager.acquire_if_ready(Holder::KeepWarm).is_none());

    let waiter = manager.waiter().await;
    assert_eq!(manager.under_way().await, (vec![2], vec![1]));
    manager.end_start(2, Ok(())).await;
    let lease = waiter.await.unwrap();
    manager.end_teardown(1, Ok(())).await;
    assert_eq!((manager.status().state, count(&manager), *lease), (State::Ready, 1, 2));
}

#[tokio::test(start_paused = true)]
async fn rule_08_a_teardown_that_fails_or_panics_leaves_the_manager_usable() {
    for panics in [false, true] {
        let (manager, lease) = first_lease().await;
        drop(lease);
        settle().await;
        if panics {
            manager.launcher.tearing_down.lock().clear();
        } else {
            manager.end_teardown(1, Err(FAILURE)).await;
        }
        manager.settled().await;
        assert_eq!(manager.status().state, State::Released);

        let waiter = manager.waiter().await;
        manager.end_start(2, Ok(())).await;
        assert_eq!(*waiter.await.unwrap(), 2);
    }
}

#[tokio::test(start_paused = true)]
async fn every_acquire_release_start_and_teardown_is_announced_in_order() {
    let manager = Manager::fake();
    let mut events = manager.events.subscribe();
    let waiter = manager.waiter().await;
    manager.end_start(1, Ok(())).await;
    drop(waiter.await);
    manager.end_teardown(1, Ok(())).await;

    let (generation, holder) = (1, Holder::Export);
    let expected = [
        Event::Starting { generation },
        Event::Acquired { generation, holder, leases: 1, lease: 1 },
        Event::Started { generation },
        Event::Released { generation, holder, leases: 0, lease: 1 },
        Event::TearingDown { generation },
        Event::TornDown { generation },
    ];
    assert_eq!(std::iter::from_fn(|| events.try_recv().ok()).collect::<Vec<_>>(), expected);
}
