//! Memory for planes. The first touch of fresh memory is slow, so it comes in slabs of one size,
//! on huge pages, and is used again.

use memmap2::MmapMut;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// More than the largest sheet.
pub(super) const SLAB_BYTES: usize = 4 << 20;

/// The slabs that no plane has. It never gives one back, so it ends as large as the most in use.
#[derive(Default)]
pub(crate) struct Pool(Mutex<Vec<MmapMut>>);

impl Pool {
    fn free(&self) -> MutexGuard<'_, Vec<MmapMut>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn free_bytes(&self) -> u64 {
        (self.free().len() * SLAB_BYTES) as u64
    }

    /// A slab, with whatever its last user left in it.
    pub(super) fn take(&self) -> io::Result<MmapMut> {
        if let Some(slab) = self.free().pop() {
            return Ok(slab);
        }
        let slab = MmapMut::map_anon(SLAB_BYTES)?;
        // Only advice: without huge pages the solve is slower, and as right.
        #[cfg(target_os = "linux")]
        let _ = slab.advise(memmap2::Advice::HugePage);
        Ok(slab)
    }

    pub(super) fn give_back(&self, slabs: &mut Vec<MmapMut>) {
        self.free().append(slabs);
    }
}
