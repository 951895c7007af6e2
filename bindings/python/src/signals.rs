//! Heeding Ctrl-C during long calls.
//!
//! Python runs its signal handlers only on the main thread, and only when asked to. So the work
//! goes to another thread, while the caller's asks, and cancels the work if a handler raises.

use crate::errors::Fault;
use crate::forks::detached;
use merels::Tablebase;
use pyo3::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use std::{panic, thread};

const PAUSE: Duration = Duration::from_millis(50);

/// Tables answer this many positions too soon for a thread to be worth starting.
const FEW: usize = 4096;

/// Asks a database about so many positions, without the GIL. An exception of a signal's handler
/// ends the work, and is then raised.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    base: &Tablebase,
    positions: usize,
    work: impl Fn(&Tablebase) -> Result<T, Fault> + Sync,
) -> Result<T, Fault> {
    if positions <= FEW && !base.is_pocket() {
        return detached(py, || work(base));
    }
    let is_cancelled = Arc::new(AtomicBool::new(false));
    let (base, work) = (&base.cancellable(is_cancelled.clone()), &work);
    detached(py, || {
        thread::scope(|scope| {
            let (alive, ended) = channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _alive = alive;
                work(base)
            });
            let Ok(worker) = worker else { return work(base) };
            let mut signals = Ok(());
            while signals.is_ok() && ended.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
                signals = Python::attach(|py| py.check_signals());
            }
            is_cancelled.store(signals.is_err(), Relaxed);
            let answer = worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
            signals?;
            answer
        })
    })
}
