//! Many positions in one call.

use super::Tablebase;
use crate::Error;
use crate::threads::by_shares;
use merels_game::{Position, Value};
use std::num::NonZeroUsize;
use std::ops::ControlFlow::{Break, Continue};
use std::thread;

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
    /// # let (base, positions) = (merels_tables::Tablebase::open("db")?, []);
    /// let with_distances = base.batch(&positions, |position| base.probe(position))?;
    /// # Ok::<(), merels_tables::Error>(())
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
        let work = |share: &[(_, usize)]| {
            if let Err(error) = self.heed_cancel() {
                return Break((Vec::new(), Some(BatchError { index: share[0].1, error })));
            }
            // Gathered first, so that the loads overlap.
            let gathered =
                Vec::from_iter(share.iter().map(|&(_, index)| (index, questions[index])));
            let (mut answers, mut failed) = (Vec::with_capacity(share.len()), None);
            for (index, question) in gathered {
                match ask(&question) {
                    Ok(answer) => answers.push((index, answer)),
                    Err(error) => failed = earlier(failed, Some(BatchError { index, error })),
                }
            }
            Continue((answers, failed))
        };
        let threads = if questions.len() > SHARE { self.most_threads() } else { 1 };
        let (mut answers, mut failed) = (Vec::new(), None);
        answers.resize_with(questions.len(), || None);
        for (found, fault) in by_shares(threads, (&order, SHARE), work, || Continue(())) {
            found.into_iter().for_each(|(index, answer)| answers[index] = Some(answer));
            failed = earlier(failed, fault);
        }
        failed.map_or_else(|| Ok(answers.into_iter().flatten().collect()), Err)
    }

    /// The most threads that a call with many positions may use.
    #[doc(hidden)]
    pub fn most_threads(&self) -> usize {
        self.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }
}

fn earlier(one: Option<BatchError>, other: Option<BatchError>) -> Option<BatchError> {
    one.into_iter().chain(other).min_by_key(|failed| failed.index)
}
