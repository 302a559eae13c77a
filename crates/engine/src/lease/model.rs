//! Drives the manager and a model of the rules through the same random steps, and compares them
//! after each one.

use std::collections::BTreeSet;

use futures_util::FutureExt;
use proptest::prelude::*;
use proptest::sample::Index;

use super::fake::{Acquire, FAILURE, Fake};
use super::*;

#[derive(Debug, Clone)]
enum Step {
    Acquire,
    /// Cancels a user who is waiting, or releases one who has a lease.
    Leave(Index),
    EndStart(Index, bool),
    EndTeardown(Index, bool),
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        Just(Step::Acquire),
        any::<Index>().prop_map(Step::Leave),
        (any::<Index>(), any::<bool>()).prop_map(|(which, ok)| Step::EndStart(which, ok)),
        (any::<Index>(), any::<bool>()).prop_map(|(which, ok)| Step::EndTeardown(which, ok)),
    ]
}

enum User {
    Waiting(Acquire),
    Holding(Lease<Fake>),
}

/// All users belong to the newest generation, which is attached exactly while there are any.
#[derive(Default)]
struct Model {
    users: Vec<User>,
    newest: u32,
    starting: BTreeSet<u32>,
    tearing_down: BTreeSet<u32>,
}

impl Model {
    fn state(&self) -> State {
        match (self.users.is_empty(), self.starting.contains(&self.newest)) {
            (false, true) => State::Starting,
            (false, false) => State::Ready,
            _ if self.starting.is_empty() && self.tearing_down.is_empty() => State::Released,
            _ => State::TearingDown,
        }
    }

    async fn apply(&mut self, step: Step, manager: &Arc<Manager<Fake>>) {
        let outcome = |ok: bool| if ok { Ok(()) } else { Err(FAILURE) };
        match step {
            Step::Acquire if self.state() == State::Ready => {
                let lease = manager.acquire(Holder::Export).now_or_never().unwrap().unwrap();
                self.users.push(User::Holding(lease));
            }
            Step::Acquire => {
                if self.users.is_empty() {
                    self.newest += 1;
                    self.starting.insert(self.newest);
                }
                self.users.push(User::Waiting(manager.waiter().await));
            }
            Step::Leave(which) if !self.users.is_empty() => {
                self.users.remove(which.index(self.users.len()));
                if self.users.is_empty() && !self.starting.contains(&self.newest) {
                    self.tearing_down.insert(self.newest);
                }
            }
            Step::EndStart(which, ok) if !self.starting.is_empty() => {
                let generation = take(&mut self.starting, which);
                manager.end_start(generation, outcome(ok)).await;
                if generation == self.newest && !self.users.is_empty() {
                    self.answer_waiters(ok);
                } else if ok {
                    self.tearing_down.insert(generation);
                }
            }
            Step::EndTeardown(which, ok) if !self.tearing_down.is_empty() => {
                manager.end_teardown(take(&mut self.tearing_down, which), outcome(ok)).await;
            }
            _ => {}
        }
    }

    fn answer_waiters(&mut self, ok: bool) {
        for user in std::mem::take(&mut self.users) {
            let User::Waiting(acquire) = user else { panic!("a lease before the start ended") };
            let answer = acquire.now_or_never().expect("every waiter is answered");
            assert_eq!(answer.is_ok(), ok);
            self.users.extend(answer.map(User::Holding));
        }
    }

    async fn check(&self, manager: &Manager<Fake>) {
        let listed = |set: &BTreeSet<u32>| set.iter().copied().collect::<Vec<_>>();
        assert_eq!(manager.under_way().await, (listed(&self.starting), listed(&self.tearing_down)));
        let ManagerStatus { state, generation, leases } = manager.status();
        assert_eq!(
            (state, generation, leases.len()),
            (self.state(), self.newest, self.users.len())
        );
        for user in &self.users {
            assert!(!matches!(user, User::Holding(lease) if **lease != self.newest));
        }
    }
}

fn take(set: &mut BTreeSet<u32>, which: Index) -> u32 {
    let chosen = *set.iter().nth(which.index(set.len())).unwrap();
    set.take(&chosen).unwrap()
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn the_manager_follows_the_rules_in_any_order(steps in prop::collection::vec(step(), 0..80)) {
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_time().start_paused(true).build().unwrap().block_on(async {
            let (manager, mut model) = (Manager::fake(), Model::default());
            for step in steps {
                model.apply(step, &manager).await;
                model.check(&manager).await;
            }
        });
    }
}
