//! One subspace of a uniform, and when it pays to stop guessing there.

use super::SampleError;
use super::census::Census;
use super::filter::Filter;
use super::scan::BlockScan;
use super::workers::Workers;
use std::sync::atomic::AtomicUsize;

/// A draw from a census takes as long as this many guesses.
const GUESSES_A_DRAW: u64 = 8;

/// A block whose boards have to be probed takes as long as this many guesses, and not one.
const GUESSES_A_PROBED_BLOCK: u64 = 256;

/// Candidates that fit less often than once in this many are not worth trying one by one.
const BARREN: u64 = 256;

/// A strict census takes as long as trying one candidate in this many. It goes by classes, and in
/// the order of the cache.
const CANDIDATES_A_TRY: u64 = 1024;

pub(super) struct Pool {
    pub(super) filter: Filter,
    pub(super) census: Option<Census>,
    /// The tickets so far, those of them that are settled, and those that gave a position.
    pub(super) issued: u64,
    pub(super) tried: u64,
    pub(super) won: u64,
}

impl Pool {
    pub(super) fn new(filter: Filter) -> Pool {
        Pool { filter, census: None, issued: 0, tried: 0, won: 0 }
    }

    /// How many boards are not yet known to be unfit.
    pub(super) fn boards(&self) -> u64 {
        self.census.as_ref().map_or(self.filter.candidates, |census| census.boards)
    }

    /// Takes a census once the tickets would have cost as much without one. So the work is never
    /// much over twice that of the better way, and does not depend on how many more are wanted.
    pub(super) fn prepare(
        &mut self,
        workers: &mut Workers,
        room: &AtomicUsize,
    ) -> Result<(), SampleError> {
        let (filter, scan) = (&self.filter, BlockScan::new(workers.base, &self.filter, false)?);
        let a_block = if scan.probes() { GUESSES_A_PROBED_BLOCK } else { 1 };
        let is_barren = self.tried >= BARREN * (self.won + 1);
        let is_rare = is_barren || filter.rarity >= GUESSES_A_DRAW;
        let is_dear = self.issued.saturating_mul(filter.rarity) > scan.blocks() as u64 * a_block;
        let is_strict =
            filter.is_demanding() && is_barren && self.tried >= self.boards() / CANDIDATES_A_TRY;
        let is_due = match &self.census {
            None => is_strict || is_rare && is_dear,
            Some(census) => is_strict && !census.is_strict,
        };
        if is_due {
            self.census = Some(Census::take(workers, filter, is_strict, room)?);
        }
        Ok(())
    }
}
