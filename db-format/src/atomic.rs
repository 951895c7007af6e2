//! Files that appear whole or not at all, through a kill or a power cut.

use crate::Error;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind};
use std::path::Path;
use std::time::Duration;

/// Marks a file that is being written. No other program would choose it.
const PARTIAL: &str = ".merels-partial";

/// Writes beside `path`, syncs, then renames, so that readers and crashes never see half a file.
/// The new name is safe once its directory is synced too.
pub(crate) fn write(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Result<(), Error> {
    let mut partial = path.as_os_str().to_owned();
    partial.push(PARTIAL);
    // Opening a leftover would write through it, if it is a link.
    let _ = fs::remove_file(&partial);
    let written = File::create_new(&partial).and_then(|file| {
        let mut file = BufWriter::with_capacity(1 << 18, file);
        fill(&mut file)?;
        sync(file.into_inner().map_err(io::IntoInnerError::into_error)?)?;
        rename(partial.as_ref(), path)
    });
    if written.is_err() {
        // On a full disk this gives the room back. The first error is the one to report.
        let _ = fs::remove_file(&partial);
    }
    written.map_err(Error::io(path))
}

/// On Windows a virus scanner or an indexer that has either file open blocks this for a moment.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let mut pauses = (0..11).map(|doubled| Duration::from_millis(1 << doubled));
    loop {
        let Err(error) = fs::rename(from, to) else { return Ok(()) };
        let is_held = matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION));
        match pauses.next() {
            Some(pause) if cfg!(windows) && is_held => std::thread::sleep(pause),
            _ => return Err(error),
        }
    }
}

/// Waits until a file is on the disk itself, and closes it.
fn sync(file: File) -> io::Result<()> {
    let synced = file.sync_all();
    // On macOS that is `F_FULLFSYNC`, which network volumes do not have.
    #[cfg(target_vendor = "apple")]
    if synced.as_ref().is_err_and(|error| error.raw_os_error() == Some(libc::ENOTSUP)) {
        // SAFETY: the call takes no pointer, and the descriptor is open.
        #[allow(unsafe_code)]
        let status = unsafe { libc::fsync(std::os::fd::AsRawFd::as_raw_fd(&file)) };
        return if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) };
    }
    synced
}

/// Waits until the names in a directory are on the disk.
pub(crate) fn sync_directory(directory: &Path) -> Result<(), Error> {
    let mut options = File::options();
    options.read(true);
    #[cfg(windows)]
    {
        // Only this flag opens a directory, and only a handle that may write can be flushed.
        const FILE_FLAG_BACKUP_SEMANTICS: u32 = 0x0200_0000;
        use std::os::windows::fs::OpenOptionsExt;
        options.write(true).custom_flags(FILE_FLAG_BACKUP_SEMANTICS);
    }
    // Not every file system can sync a directory. Unix has words for that; Windows's vary.
    let cannot = |error: &io::Error| {
        use ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
        cfg!(windows) || matches!(error.kind(), InvalidInput | Unsupported | PermissionDenied)
    };
    match options.open(Path::new(".").join(directory)).and_then(sync) {
        Err(error) if !cannot(&error) => Err(Error::io(directory)(error)),
        _ => Ok(()),
    }
}

/// Makes a directory and those above it, so that they outlast a power cut.
pub fn create_directory(directory: &Path) -> Result<(), Error> {
    let missing = directory.ancestors().take_while(|folder| !folder.exists()).count();
    fs::create_dir_all(directory).map_err(Error::io(directory))?;
    directory.ancestors().skip(1).take(missing).try_for_each(sync_directory)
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
