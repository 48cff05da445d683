//! Signals from outside to a running search.

use std::{
    sync::{
        Condvar, Mutex, MutexGuard,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Instant,
};

/// Each search has its own, so that a late `stop` can never end the next one.
#[derive(Debug, Default)]
pub struct Control {
    stopped: AtomicBool,
    pondering: Mutex<Pondering>,
    changed: Condvar,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Pondering {
    #[default]
    No,
    /// Thinking on the opponent's time, so that no time limit runs.
    Yes,
    /// The opponent played the expected move at this moment.
    Hit(Instant),
}

impl Control {
    pub fn new(ponder: bool) -> Self {
        Self { pondering: Mutex::new(if ponder { Pondering::Yes } else { Pondering::No }), ..Self::default() }
    }

    pub fn stop(&self) {
        // Holding the lock keeps a waiter from missing the change between its check and its sleep.
        let _waiters_are_asleep = self.pondering();
        self.stopped.store(true, Relaxed);
        self.changed.notify_all();
    }

    pub fn ponder_hit(&self) {
        let mut pondering = self.pondering();
        if *pondering == Pondering::Yes {
            *pondering = Pondering::Hit(Instant::now());
            self.changed.notify_all();
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// Blocks while the result must be held back: during pondering, and in an infinite search until
    /// it is stopped.
    pub fn wait_until_wanted(&self, infinite: bool) {
        let held =
            |pondering: &mut Pondering| !self.is_stopped() && (infinite || *pondering == Pondering::Yes);
        drop(self.changed.wait_while(self.pondering(), held));
    }

    pub(crate) fn pondering(&self) -> MutexGuard<'_, Pondering> {
        crate::lock(&self.pondering)
    }
}
