//! Letting go of the GIL in a way that a fork survives.
//!
//! A fork copies one thread. If another were then filling one of the library's lazy tables, the
//! child would wait for it for ever. So a fork first waits for the calls that are under way, and
//! those that begin meanwhile keep the GIL, without which nobody forks.

use pyo3::prelude::*;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;
use std::time::{Duration, Instant};

/// A call that has run this long has filled its tables, or is itself waiting for the fork.
const PATIENCE: Duration = Duration::from_secs(30);

static CALLS: AtomicUsize = AtomicUsize::new(0);
static FORKS: AtomicUsize = AtomicUsize::new(0);

struct Call;

impl Drop for Call {
    fn drop(&mut self) {
        CALLS.fetch_sub(1, SeqCst);
    }
}

/// Does work without the GIL.
pub fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> T {
    if FORKS.load(SeqCst) > 0 {
        return work();
    }
    CALLS.fetch_add(1, SeqCst);
    py.detach(|| {
        let _call = Call;
        work()
    })
}

#[pyfunction]
pub fn before_fork(py: Python<'_>) {
    FORKS.fetch_add(1, SeqCst);
    let began = Instant::now();
    while CALLS.load(SeqCst) > 0 && began.elapsed() < PATIENCE {
        py.detach(|| thread::sleep(Duration::from_millis(1)));
    }
}

#[pyfunction]
pub fn after_fork(is_child: bool) {
    // The GIL keeps other threads from coming between the two.
    let others = FORKS.load(SeqCst).saturating_sub(1);
    FORKS.store(if is_child { 0 } else { others }, SeqCst);
}
