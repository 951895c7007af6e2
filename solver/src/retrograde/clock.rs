//! Where the time of a solve goes.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub(crate) enum Phase {
    Checking,
    Placement,
    Exits,
    Sweeps,
    Frontier,
    PackingValues,
    PackingDistances,
    Reloading,
    Writing,
}

const NAMES: [&str; 9] = [
    "checking the directory",
    "placement",
    "movement: exits",
    "movement: sweeps",
    "movement: frontier",
    "packing values",
    "packing distances",
    "reloading",
    "waiting for the disk",
];

struct Times {
    current: Phase,
    since: Instant,
    spent: [Duration; NAMES.len()],
}

pub(crate) struct Clock(Mutex<Times>);

/// Gives the clock back to the enclosing phase when dropped.
pub(crate) struct Timing<'a>(&'a Clock, Phase);

impl Clock {
    pub(crate) fn start() -> Clock {
        Clock(Mutex::new(Times {
            current: Phase::Checking,
            since: Instant::now(),
            spent: Default::default(),
        }))
    }

    fn switch(&self, phase: Phase) -> Phase {
        let times = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        times.spent[times.current as usize] += now - std::mem::replace(&mut times.since, now);
        std::mem::replace(&mut times.current, phase)
    }

    pub(crate) fn enter(&self, phase: Phase) -> Timing<'_> {
        Timing(self, self.switch(phase))
    }

    pub(crate) fn read(&self) -> Vec<(&'static str, Duration)> {
        drop(self.enter(Phase::Checking));
        NAMES.into_iter().zip(self.0.lock().unwrap_or_else(PoisonError::into_inner).spent).collect()
    }
}

impl Drop for Timing<'_> {
    fn drop(&mut self) {
        self.0.switch(self.1);
    }
}
