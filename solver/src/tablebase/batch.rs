//! Many positions in one call.
//!
//! The threads are the call's own and end with it, so a forked process finds no dead pool, and a
//! system without threads does the work on the caller's.

use super::Tablebase;
use crate::{Error, Position, Value};
use std::num::NonZeroUsize;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::{panic, thread};

/// The positions that a thread takes at a time. Fewer are not worth starting one for.
const SHARE: usize = 1024;

/// The first of a call's positions that got no answer.
#[derive(Debug, thiserror::Error)]
#[error("position {index}: {error}")]
#[non_exhaustive]
pub struct BatchError {
    /// Its place among them, from 0.
    pub index: usize,
    /// Why it got none.
    pub error: Error,
}

impl From<BatchError> for Error {
    fn from(failed: BatchError) -> Error {
        failed.error
    }
}

impl Tablebase {
    /// [`Tablebase::value`] of each position, with each block decoded once, on several threads.
    pub fn values(&self, positions: &[Position]) -> Result<Vec<Value>, BatchError> {
        self.batch(positions, |position| self.value_among(position, positions.len()))
    }

    /// The value of one of so many positions that are asked in the order of their blocks.
    #[inline]
    pub(super) fn value_among(&self, position: &Position, all: usize) -> Result<Value, Error> {
        // More blocks than the cache holds would only push one another out of it.
        let passes_cache = all > self.tables.cached_blocks() && self.is_stored(position);
        let stored = if passes_cache { self.tables.value_once(position)? } else { None };
        stored.map_or_else(|| self.value(position), Ok)
    }

    /// Asks anything of each position, in the order of their blocks and on several threads, and
    /// gives the answers in the caller's order. Every position is asked, even after an error.
    ///
    /// ```no_run
    /// # let (base, positions) = (merels::Tablebase::open("db")?, []);
    /// let with_distances = base.batch(&positions, |position| base.probe(position))?;
    /// # Ok::<(), merels::Error>(())
    /// ```
    pub fn batch<T: Send>(
        &self,
        positions: &[Position],
        ask: impl Fn(&Position) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, BatchError> {
        self.by_block(positions, |position| *position, ask)
    }

    /// As [`Tablebase::batch`], for any questions that each read the block of one position.
    pub(super) fn by_block<Q: Copy + Sync, T: Send>(
        &self,
        questions: &[Q],
        reads: impl Fn(&Q) -> Position,
        ask: impl Fn(&Q) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, BatchError> {
        let blocks = questions.iter().map(|question| self.tables.block_of(&reads(question)));
        let mut order: Vec<_> = blocks.zip(0..).collect();
        order.sort_unstable_by_key(|&(block, _)| block);
        let taken = AtomicUsize::new(0);
        let work = || {
            let (mut answers, mut failed) = (Vec::new(), None);
            while let Some(share) = order.chunks(SHARE).nth(taken.fetch_add(1, Relaxed)) {
                if let Err(error) = self.heed_cancel() {
                    return (
                        answers,
                        earlier(failed, Some(BatchError { index: share[0].1, error })),
                    );
                }
                // Gathered first, so that the loads overlap.
                let gathered: Vec<(usize, Q)> =
                    share.iter().map(|&(_, index)| (index, questions[index])).collect();
                for (index, question) in gathered {
                    match ask(&question) {
                        Ok(answer) => answers.push((index, answer)),
                        Err(error) => failed = earlier(failed, Some(BatchError { index, error })),
                    }
                }
            }
            (answers, failed)
        };
        let (mut answers, mut failed) = (Vec::new(), None);
        answers.resize_with(questions.len(), || None);
        for (found, fault) in on_threads(self.threads_for(questions.len()), work, work) {
            found.into_iter().for_each(|(index, answer)| answers[index] = Some(answer));
            failed = earlier(failed, fault);
        }
        failed.map_or_else(|| Ok(answers.into_iter().flatten().collect()), Err)
    }

    fn threads_for(&self, positions: usize) -> usize {
        match positions.div_ceil(SHARE) {
            0 | 1 => 1,
            shares => self.most_threads().min(shares),
        }
    }

    pub(crate) fn most_threads(&self) -> usize {
        self.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }
}

fn earlier(one: Option<BatchError>, other: Option<BatchError>) -> Option<BatchError> {
    one.into_iter().chain(other).min_by_key(|failed| failed.index)
}

/// Runs `own` here, and `work` on as many of the other threads as the system will start.
pub(crate) fn on_threads<T: Send>(
    threads: usize,
    work: impl Fn() -> T + Sync,
    own: impl FnOnce() -> T,
) -> Vec<T> {
    thread::scope(|scope| {
        let start = |_| thread::Builder::new().spawn_scoped(scope, &work).ok();
        let others: Vec<_> = (1..threads).map_while(start).collect();
        let own = own();
        let joined = others
            .into_iter()
            .map(|other| other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        joined.chain([own]).collect()
    })
}
