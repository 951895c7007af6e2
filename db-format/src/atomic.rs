//! Files that appear whole or not at all.

use crate::Error;
use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::Path;

/// Marks a file that is being written. No other program would choose it.
const PARTIAL: &str = ".merels-partial";

/// Writes beside `path`, then renames, so that readers and crashes never see half a file.
pub(crate) fn write(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Result<(), Error> {
    let mut partial = path.as_os_str().to_owned();
    partial.push(PARTIAL);
    let written = File::create(&partial).and_then(|file| {
        let mut file = BufWriter::with_capacity(1 << 18, file);
        fill(&mut file)?;
        drop(file.into_inner().map_err(io::IntoInnerError::into_error)?);
        fs::rename(&partial, path)
    });
    if written.is_err() {
        // On a full disk this gives the room back. The first error is the one to report.
        let _ = fs::remove_file(&partial);
    }
    written.map_err(Error::io(path))
}

/// Removes the half-written files of a writer that was killed. Call it only as the sole writer.
pub fn remove_leftovers(directory: &Path) -> Result<(), Error> {
    for entry in fs::read_dir(directory).map_err(Error::io(directory))? {
        let path = entry.map_err(Error::io(directory))?.path();
        if path.as_os_str().as_encoded_bytes().ends_with(PARTIAL.as_bytes()) {
            fs::remove_file(&path).map_err(Error::io(&path))?;
        }
    }
    Ok(())
}
