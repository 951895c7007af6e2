//! A database that may grow while it is served.

use crate::database::DatabaseOptions;
use crate::failure::Failure;
use merels::Tablebase;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

/// The least time between two looks at the directory.
const INTERVAL: Duration = Duration::from_secs(1);

/// The coarsest clock of a file system. Within it, a second change can have the first one's time.
const TICK: Duration = Duration::from_secs(2);

/// Opens its directory again when that has changed, and otherwise keeps the decoded blocks.
pub struct Watched {
    directory: PathBuf,
    opened: Mutex<Opened>,
}

struct Opened {
    tablebase: Arc<Tablebase>,
    changed: Option<SystemTime>,
    /// Whether a later change could have the same time.
    unsettled: bool,
    looked: Instant,
}

impl Opened {
    /// `changed` is read before the database is opened, so that no change falls between.
    fn new(changed: Option<SystemTime>, tablebase: Tablebase) -> Opened {
        let unsettled = changed.is_some_and(|time| time.elapsed().is_ok_and(|age| age < TICK));
        Opened { tablebase: Arc::new(tablebase), changed, unsettled, looked: Instant::now() }
    }
}

/// Tables and the manifest appear by renaming, which changes the directory's time.
fn last_change(directory: &Path) -> Option<SystemTime> {
    directory.metadata().and_then(|metadata| metadata.modified()).ok()
}

impl Watched {
    pub fn open(options: DatabaseOptions) -> Result<Watched, Failure> {
        let directory = options.directory()?;
        let opened = Opened::new(last_change(&directory), options.open()?);
        Ok(Watched { directory, opened: Mutex::new(opened) })
    }

    pub fn latest(&self) -> Arc<Tablebase> {
        let mut opened = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        if opened.looked.elapsed() >= INTERVAL {
            opened.looked = Instant::now();
            let changed = last_change(&self.directory);
            // If the directory no longer opens, the tables that are mapped still answer.
            if (opened.unsettled || changed != opened.changed)
                && let Ok(tablebase) = Tablebase::open(&self.directory)
            {
                *opened = Opened::new(changed, tablebase);
            }
        }
        opened.tablebase.clone()
    }
}
