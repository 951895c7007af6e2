//! The one place that maps a file.
#![allow(unsafe_code)]

use memmap2::Mmap;
use std::fs::File;
use std::io;

/// Maps a table. The mapping outlives the file handle, so open tables hold no descriptors.
pub(crate) fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: the mapping is sound while nobody changes the file in place. Merels never does: it
    // writes a new file and renames it, which leaves mapped pages as they were. The docs ask the
    // same of users. Every read is bounds-checked and checksummed besides.
    unsafe { Mmap::map(file) }
}
