//! Memory for planes. The first touch of fresh memory is slow, so it comes in slabs of one size,
//! on huge pages, and is used again.

use crate::Error;
use memmap2::MmapMut;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// More than the largest block of bytes.
pub(crate) const SLAB_BYTES: usize = 8 << 20;

#[derive(Default)]
struct Slabs {
    free: Vec<MmapMut>,
    lent: usize,
}

#[derive(Default)]
pub(crate) struct Pool(Mutex<Slabs>);

impl Pool {
    fn slabs(&self) -> MutexGuard<'_, Slabs> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn lent_bytes(&self) -> u64 {
        self.slabs().lent as u64 * SLAB_BYTES as u64
    }

    /// A slab, with whatever its last user left in it.
    pub(super) fn take(&self) -> Result<MmapMut, Error> {
        let mut slabs = self.slabs();
        let slab = slabs.free.pop().map_or_else(fresh, Ok)?;
        slabs.lent += 1;
        Ok(slab)
    }

    pub(super) fn give_back(&self, returned: &mut Vec<MmapMut>) {
        let mut slabs = self.slabs();
        slabs.lent -= returned.len();
        slabs.free.append(returned);
    }
}

fn fresh() -> Result<MmapMut, Error> {
    let slab = MmapMut::map_anon(SLAB_BYTES).map_err(|error| {
        Error::Unable(format!(
            "the system gave no more memory ({error}); run the same command with a lower --memory, \
             and it will carry on"
        ))
    })?;
    // Only advice: without huge pages the solve is slower, and as right.
    #[cfg(target_os = "linux")]
    let _ = slab.advise(memmap2::Advice::HugePage);
    Ok(slab)
}
