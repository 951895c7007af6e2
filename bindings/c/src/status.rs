//! How a call ends.

use merels::Error;
use std::ffi::c_char;
use std::fmt::Display;
use std::panic::{catch_unwind, AssertUnwindSafe};

/// How a call ended. Only MERELS_OK is 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MerelsStatus {
    /// It did its job.
    MerelsOk = 0,
    /// A pointer is NULL, a `size` is not set, or a number is out of its range.
    MerelsBadArgument = 1,
    /// A text cannot be read, a position cannot arise, or a move is not legal.
    MerelsBadInput = 2,
    /// There is no database in that place.
    MerelsNoDatabase = 3,
    /// The answer needs a table that is not solved, or that MerelsOptions leave out.
    MerelsNotSolved = 4,
    /// A file of the database is gone or altered, or a later release wrote it.
    MerelsDamaged = 5,
    /// The system, or your MerelsReader, refused a read. The call may be tried again.
    MerelsIoError = 6,
    /// The result does not fit your buffer.
    MerelsTooSmall = 7,
    /// There is no move to choose.
    MerelsGameOver = 8,
    /// A fault in the library itself. The database may still be used.
    MerelsInternalError = 9,
    /// The call was broken off by merels_set_cancelled.
    MerelsCancelled = 10,
}

/// Why a call failed. A call that succeeds does not touch it.
#[repr(C)]
pub struct MerelsMessage {
    /// The cause and the mend in English, cut short if need be. The words may change.
    pub text: [c_char; 1024],
}

#[derive(Debug)]
pub struct Failure {
    status: MerelsStatus,
    words: String,
}

impl Failure {
    #[cold]
    pub(crate) fn new(status: MerelsStatus, words: impl Display) -> Failure {
        Failure { status, words: words.to_string() }
    }

    pub(crate) fn argument(words: impl Display) -> Failure {
        Failure::new(MerelsStatus::MerelsBadArgument, words)
    }

    pub(crate) fn input(words: impl Display) -> Failure {
        Failure::new(MerelsStatus::MerelsBadInput, words)
    }

    /// For what the `merels` crate has gained and the header has not.
    pub(crate) fn unnamed(what: impl Display) -> Failure {
        Failure::new(MerelsStatus::MerelsInternalError, format_args!("C has no name for: {what}"))
    }

    /// Names the place in the arguments that is at fault.
    pub(crate) fn at(self, place: impl Display) -> Failure {
        Failure::new(self.status, format_args!("{place}: {}", self.words))
    }

    fn message(&self) -> MerelsMessage {
        let mut text = [0; 1024];
        let kept = (0..text.len()).rfind(|&end| self.words.is_char_boundary(end)).unwrap_or(0);
        for (cell, byte) in text.iter_mut().zip(self.words[..kept].bytes()) {
            *cell = byte as c_char;
        }
        MerelsMessage { text }
    }

    /// # Safety
    /// `message` is null or may be written.
    #[cold]
    unsafe fn report(self, message: *mut MerelsMessage) -> MerelsStatus {
        if !message.is_null() {
            // SAFETY: as above; bytes need no alignment.
            unsafe { message.write(self.message()) };
        }
        self.status
    }
}

impl From<Error> for Failure {
    #[cold]
    fn from(error: Error) -> Failure {
        let status = match error {
            Error::Input(_) => MerelsStatus::MerelsBadInput,
            Error::NoDatabase { .. } => MerelsStatus::MerelsNoDatabase,
            Error::NotSolved { .. } => MerelsStatus::MerelsNotSolved,
            Error::Damaged { .. } => MerelsStatus::MerelsDamaged,
            Error::Io { .. } => MerelsStatus::MerelsIoError,
            Error::Cancelled => MerelsStatus::MerelsCancelled,
            _ => MerelsStatus::MerelsInternalError,
        };
        Failure::new(status, merels_advice::explain(&error))
    }
}

/// Runs the body of an exported function, and turns a failure or a panic into a status.
///
/// # Safety
/// `message` is null or may be written.
#[inline(always)]
pub(crate) unsafe fn call(
    message: *mut MerelsMessage,
    body: impl FnOnce() -> Result<(), Failure>,
) -> MerelsStatus {
    let failure = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return MerelsStatus::MerelsOk,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let words = panic.downcast_ref::<String>().map(String::as_str);
            let words = words.or_else(|| panic.downcast_ref().copied()).unwrap_or("no cause given");
            let words = format!("a fault in Merels, which is worth reporting: {words}");
            Failure::new(MerelsStatus::MerelsInternalError, words)
        }
    };
    // SAFETY: as above.
    unsafe { failure.report(message) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outcome(body: impl FnOnce() -> Result<(), Failure>) -> (MerelsStatus, String) {
        let mut message = MerelsMessage { text: [1; 1024] };
        // SAFETY: the message is ours.
        let status = unsafe { call(&mut message, body) };
        let bytes = message.text.map(|cell| cell.to_ne_bytes()[0]);
        let text = std::ffi::CStr::from_bytes_until_nul(&bytes).unwrap();
        (status, text.to_str().unwrap().to_owned())
    }

    #[test]
    fn a_panic_becomes_a_status() {
        let (status, words) = outcome(|| panic!("block {} is odd", std::hint::black_box(7)));
        assert_eq!(status, MerelsStatus::MerelsInternalError);
        assert!(words.ends_with("block 7 is odd"), "{words}");
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        let (_, words) = outcome(|| Err(Failure::input("ü".repeat(600))));
        assert_eq!(words, "ü".repeat(511));
    }
}
