//! Where a database's bytes come from: a directory, memory, or the caller's own ranged reads.

use crate::{MANIFEST, mapping::Mapping};
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

/// The files of a database, by name. A [`Path`] is the storage of a directory, and [`Memory`] that
/// of bytes at hand. Implement it to fetch ranges from anywhere else.
///
/// No byte is trusted. Errors of the kinds `NotFound`, `UnexpectedEof` and `InvalidData` are
/// reported as damage. Any other, such as `WouldBlock` for a range that is still on its way, reaches
/// the caller as it is, and the read may be tried again.
pub trait Storage: Send + Sync {
    /// Opens a file, such as `manifest.json` or `3-3-0-0.wdl`.
    fn open(&self, name: &str) -> io::Result<Arc<dyn Source>>;

    /// The directory of this machine that holds the files, if there is one.
    fn directory(&self) -> Option<&Path> {
        None
    }

    /// What errors call a file.
    fn path(&self, name: &str) -> PathBuf {
        self.directory().map_or_else(|| name.into(), |directory| directory.join(name))
    }
}

/// The bytes of one file. A manifest is read whole. Opening a table takes two short reads, and each
/// block two more: its place in the index, and its bytes.
pub trait Source: Send + Sync {
    /// The size of the file, in bytes.
    fn size(&self) -> u64;

    /// Fills all of `buffer` from `offset` on. It is never empty, and never passes the size.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;
}

impl Storage for Path {
    fn open(&self, name: &str) -> io::Result<Arc<dyn Source>> {
        if name != MANIFEST {
            return open_table(&self.join(name));
        }
        // Windows may refuse to replace a mapped file, and a solve replaces this one all the time.
        let file = open_plain(&self.join(name))?;
        Ok(Arc::new(OpenFile { size: file.metadata()?.len(), file: Mutex::new(file) }))
    }

    fn directory(&self) -> Option<&Path> {
        Some(self)
    }
}

impl Storage for PathBuf {
    fn open(&self, name: &str) -> io::Result<Arc<dyn Source>> {
        self.as_path().open(name)
    }

    fn directory(&self) -> Option<&Path> {
        Some(self)
    }
}

/// Looks before it opens, as opening a named pipe would wait for ever.
pub(crate) fn open_plain(path: &Path) -> io::Result<File> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::new(ErrorKind::InvalidData, "it is not a plain file"));
    }
    File::open(path)
}

pub(crate) fn open_table(path: &Path) -> io::Result<Arc<dyn Source>> {
    let mapping = Mapping::of(&open_plain(path)?)?;
    Ok(Arc::new(MappedFile { path: std::path::absolute(path)?, mapping }))
}

fn read_file_at(mut file: &File, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(buffer)
}

struct OpenFile {
    size: u64,
    file: Mutex<File>,
}

impl Source for OpenFile {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        read_file_at(&self.file.lock().unwrap_or_else(PoisonError::into_inner), offset, buffer)
    }
}

struct MappedFile {
    path: PathBuf,
    mapping: Mapping,
}

impl Source for MappedFile {
    fn size(&self) -> u64 {
        self.mapping.len() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        if self.mapping.copy(offset, buffer) {
            return Ok(());
        }
        // A plain read tells what became of the file, and answers again once it is restored.
        read_file_at(&open_plain(&self.path)?, offset, buffer)
    }
}

/// Files that are held in memory.
#[derive(Clone, Default)]
pub struct Memory {
    files: HashMap<String, Arc<dyn Source>>,
}

impl Memory {
    /// Adds a file, from a `Vec<u8>`, `include_bytes!` or the like. The bytes are not copied.
    pub fn insert(
        &mut self,
        name: impl Into<String>,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
    ) {
        self.files.insert(name.into(), Arc::new(Bytes(bytes)));
    }
}

impl Storage for Memory {
    fn open(&self, name: &str) -> io::Result<Arc<dyn Source>> {
        self.files.get(name).cloned().ok_or_else(|| ErrorKind::NotFound.into())
    }
}

struct Bytes<B>(B);

impl<B: AsRef<[u8]> + Send + Sync> Source for Bytes<B> {
    fn size(&self) -> u64 {
        self.0.as_ref().len() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let rest = usize::try_from(offset).ok().and_then(|offset| self.0.as_ref().get(offset..));
        rest.unwrap_or_default().read_exact(buffer)
    }
}
