//! The one place that maps a file.
//!
//! Another program may change or cut a mapped file, so no reference into a mapping is ever made.
//! Bytes are copied out, and what is checked and decoded is the copy.
#![allow(unsafe_code)]

#[cfg(unix)]
mod bus_error;

use memmap2::{MmapOptions, MmapRaw};
use std::fs::File;
use std::io;

/// On Unix it outlives the file's handle, so open tables hold no descriptors. Windows has no low
/// limit on handles, and lets nobody cut a mapped file.
pub(crate) struct Mapping {
    /// Declared first, so that the watch ends before the addresses are given back.
    #[cfg(unix)]
    watch: bus_error::Watch,
    pages: MmapRaw,
}

impl Mapping {
    pub(crate) fn of(file: &File) -> io::Result<Mapping> {
        let pages = MmapOptions::new().map_raw_read_only(file)?;
        Ok(Mapping {
            #[cfg(unix)]
            watch: bus_error::Watch::over(&pages),
            pages,
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.pages.len()
    }

    /// Whether `buffer` could be filled from `offset` on. Once a page is lost, it never can.
    pub(crate) fn copy(&self, offset: u64, buffer: &mut [u8]) -> bool {
        if self.len().checked_sub(buffer.len()).is_none_or(|last| offset > last as u64) {
            return false;
        }
        // SAFETY: the range lies within the mapping, which `buffer` cannot overlap as no reference
        // into it exists. Any value is a valid byte, and a page that is gone reads as zeros.
        unsafe {
            let start = self.pages.as_ptr().add(offset as usize);
            start.copy_to_nonoverlapping(buffer.as_mut_ptr(), buffer.len());
        }
        #[cfg(unix)]
        if self.watch.is_lost() {
            return false;
        }
        true
    }
}
