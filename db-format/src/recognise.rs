//! Telling what a file is without a seal, before a writer replaces it.

use crate::storage::open_plain;
use crate::{Error, FORMAT_VERSION, Fault, MAGIC, u32_at};
use std::io::{self, BufReader, Read};
use std::path::Path;

/// The first bytes of a file, or as many as it has.
fn start(path: &Path, bytes: usize) -> io::Result<Vec<u8>> {
    let mut start = Vec::with_capacity(bytes);
    open_plain(path)?.take(bytes as u64).read_to_end(&mut start)?;
    Ok(start)
}

/// Whether a file starts as a table does, and so was written by Merels.
pub fn is_table(path: &Path) -> bool {
    start(path, MAGIC.len()).is_ok_and(|start| start == MAGIC)
}

/// Whether a file is what a power cut leaves of a table whose start never reached the disk: some
/// or none of the magic, and then nothing but zeros. Replacing such a file loses nothing.
pub fn is_torn(path: &Path) -> bool {
    let Ok(file) = open_plain(path) else { return false };
    let mut magic = MAGIC.iter();
    let bytes = BufReader::new(file).bytes().map(Result::ok);
    let mut rest = bytes.skip_while(|&byte| byte.is_some() && byte == magic.next().copied());
    !path.is_symlink() && rest.all(|byte| byte == Some(0))
}

/// Fails if a later release wrote the table at this path. Anything else there passes.
pub fn refuse_newer(path: &Path) -> Result<(), Error> {
    let start = start(path, MAGIC.len() + 4).unwrap_or_default();
    match start.strip_prefix(MAGIC).filter(|rest| rest.len() == 4).map(|rest| u32_at(rest, 0)) {
        Some(version) if version > FORMAT_VERSION => Err(Error::new(path, Fault::Newer(version))),
        _ => Ok(()),
    }
}
