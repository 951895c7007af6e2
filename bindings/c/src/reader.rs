//! A database that is read through the caller's own functions.

use crate::database::{open, MerelsDatabase, MerelsOptions};
use crate::pointers::{read, Growing};
use crate::status::{call, Failure, MerelsMessage, MerelsStatus};
use merels::{Source, Storage};
use std::ffi::{c_char, c_void, CString};
use std::io;
use std::mem::offset_of;
use std::sync::Arc;

/// What the `open` of a MerelsReader returns if there is no file of that name.
pub const MERELS_NO_FILE: i32 = -1;

/// Your own way to a database's files, such as an app's bundled assets.
///
/// The functions run on the threads that call the library, several at once if those are. They must
/// not throw, jump out or call the library. `open` and `read` return 0 for success; any code of
/// your own gives MERELS_IO_ERROR, and is quoted in the message. All bytes are checked.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MerelsReader {
    pub size: usize,
    /// Is passed to each function, and must last until merels_close returns. It may be NULL.
    pub context: *mut c_void,
    /// Opens a file such as "manifest.json" or "3-3-0-0.wdl": sets `*file` to whatever you need
    /// to read it, and `*bytes` to its length. A table is opened when it is first needed, and
    /// stays open. A whole game has several hundred.
    pub open: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            name: *const c_char,
            file: *mut *mut c_void,
            bytes: *mut u64,
        ) -> i32,
    >,
    /// Fills all of `buffer` from `offset` on. The range is never empty, nor past the end.
    pub read: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            file: *mut c_void,
            offset: u64,
            buffer: *mut c_void,
            length: usize,
        ) -> i32,
    >,
    /// Is called once for each `open` that succeeded, in merels_close at the latest. May be NULL.
    pub close: Option<unsafe extern "C" fn(context: *mut c_void, file: *mut c_void)>,
}

// SAFETY: it begins with its size, and the rest are pointers that may be null.
unsafe impl Growing for MerelsReader {
    const FIRST_SIZE: usize = offset_of!(MerelsReader, close) + size_of::<usize>();
}

// SAFETY: the header tells the caller that its functions run on any thread, and at once.
unsafe impl Send for MerelsReader {}
// SAFETY: likewise.
unsafe impl Sync for MerelsReader {}

impl MerelsReader {
    fn checked(self) -> Result<MerelsReader, Failure> {
        if self.open.is_none() || self.read.is_none() {
            return Err(Failure::argument("the `open` or the `read` of `reader` is NULL"));
        }
        Ok(self)
    }
}

fn refusal(function: &str, code: i32) -> io::Error {
    io::Error::other(format!("the reader's `{function}` returned {code}"))
}

impl Storage for MerelsReader {
    fn open(&self, name: &str) -> io::Result<Arc<dyn Source>> {
        let (open, name) = (self.open.ok_or(io::ErrorKind::Unsupported)?, CString::new(name)?);
        let (mut handle, mut bytes) = (std::ptr::null_mut(), 0);
        // SAFETY: the function and its context last until the database is closed.
        match unsafe { open(self.context, name.as_ptr(), &mut handle, &mut bytes) } {
            0 => Ok(Arc::new(File { reader: *self, handle, bytes })),
            MERELS_NO_FILE => Err(io::ErrorKind::NotFound.into()),
            code => Err(refusal("open", code)),
        }
    }
}

struct File {
    reader: MerelsReader,
    handle: *mut c_void,
    bytes: u64,
}

// SAFETY: the handle is only given back to the reader, which any thread may call.
unsafe impl Send for File {}
// SAFETY: likewise.
unsafe impl Sync for File {}

impl Source for File {
    fn size(&self) -> u64 {
        self.bytes
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let read = self.reader.read.ok_or(io::ErrorKind::Unsupported)?;
        let (start, length) = (buffer.as_mut_ptr().cast(), buffer.len());
        // SAFETY: the file is open, and the buffer has that length.
        match unsafe { read(self.reader.context, self.handle, offset, start, length) } {
            0 => Ok(()),
            code => Err(refusal("read", code)),
        }
    }
}

impl Drop for File {
    fn drop(&mut self) {
        if let Some(close) = self.reader.close {
            // SAFETY: the file is open, and this is its last use.
            unsafe { close(self.reader.context, self.handle) };
        }
    }
}

/// As merels_open, but reads through your functions, and installs no handler. `reader` is copied.
#[no_mangle]
pub unsafe extern "C" fn merels_open_reader(
    reader: *const MerelsReader,
    options: *const MerelsOptions,
    database: *mut *mut MerelsDatabase,
    message: *mut MerelsMessage,
) -> MerelsStatus {
    // SAFETY: the contract.
    unsafe {
        call(message, || {
            open(read(reader, "reader").and_then(MerelsReader::checked), options, database)
        })
    }
}
