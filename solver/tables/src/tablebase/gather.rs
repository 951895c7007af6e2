//! Patience with a storage that fetches ranges: it learns all that an answer needs in a few tries.

use crate::Error;
use std::io::ErrorKind;

impl Error {
    /// Whether a range is still on its way.
    pub(crate) fn is_pending(&self) -> bool {
        matches!(self, Error::Io { source, .. } if source.kind() == ErrorKind::WouldBlock)
    }
}

/// As `try_for_each`, but it goes on past ranges that are pending, and reports one at the end.
#[inline]
pub fn gather<T>(
    items: impl IntoIterator<Item = T>,
    mut ask: impl FnMut(T) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut outcome = Ok(());
    for item in items {
        match ask(item) {
            Ok(()) => {}
            Err(error) if error.is_pending() => outcome = Err(error),
            Err(error) => return Err(error),
        }
    }
    outcome
}
