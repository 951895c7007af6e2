//! What to verify, and what was found.

use merels_game::{Metric, Position, Rules, Subspace};
use merels_tables::Error;
use serde::{Serialize, Serializer};
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

/// What [`verify`](super::verify) does. The default samples every subspace that is solved.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// Check every position up to symmetry, and work out the manifest's
    /// counts and digests again.
    pub full: bool,
    /// Check the positions of these subspaces. With neither this nor `up_to`, all are checked.
    pub subspaces: Vec<Subspace>,
    /// Check the movement subspaces where one side has at most the first number of stones and the
    /// other at most the second.
    pub up_to: Option<(u8, u8)>,
    /// Positions to sample from each subspace. By default 1,000, or fewer if the database is
    /// compact, pocket or has very many subspaces.
    pub samples: Option<u32>,
    /// Chooses the sample.
    pub seed: u64,
    /// The richest metric whose entries are checked; by default, all that are stored. A full check
    /// of values alone is hundreds of times as fast as one of distances.
    pub metric: Option<Metric>,
}

/// Why a check could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum UncheckableChoice {
    /// No game under these rules reaches a subspace that was chosen.
    #[error("{rules} has no subspace {subspace}")]
    #[non_exhaustive]
    NoSuchSubspace {
        /// The database's rules.
        rules: Rules,
        /// The subspace.
        subspace: Subspace,
    },
    /// The sample is empty.
    #[error("a sample of 0 checks nothing; choose 1 or more")]
    NoSamples,
    /// No subspace has so few stones.
    #[error("going up to {0}-{1} checks nothing; choose 3-3 or more")]
    TooFewStones(u8, u8),
    /// A full check was asked of a pocket database.
    #[error(
        "a pocket database cannot be checked in full, as that takes the tables that it was made from; check a larger sample"
    )]
    FullOfPocket,
    /// There is no database, or a chosen subspace is not solved.
    #[error(transparent)]
    Database(#[from] Error),
}

impl From<UncheckableChoice> for Error {
    fn from(choice: UncheckableChoice) -> Error {
        match choice {
            UncheckableChoice::Database(error) => error,
            choice => Error::Input(choice.to_string()),
        }
    }
}

/// Something that is wrong with a database.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The file in which it shows.
    #[serde(serialize_with = "as_text")]
    pub file: PathBuf,
    /// The position, if it is about one. The wrong entry may be that of one of its children.
    pub position: Option<Position>,
    /// What is wrong, in words.
    pub problem: String,
    /// The kind of damage, if it is the file's bytes that are wrong.
    #[serde(skip)]
    pub damage: Option<merels_tables::Damage>,
}

fn as_text<S: Serializer>(path: &std::path::Path, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(&path.display())
}

impl Finding {
    /// A file's fault is a finding; any other error ends the check.
    pub(super) fn of(error: Error) -> Result<Finding, Error> {
        let (file, problem, damage) = match error {
            Error::Damaged { file, cause, damage, .. } => (file, cause, Some(damage)),
            Error::Io { file, source } => (file, source.to_string(), None),
            error => return Err(error),
        };
        Ok(Finding { file, position: None, problem, damage })
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.file.display())?;
        if let Some(position) = self.position {
            write!(f, "{position}: ")?;
        }
        f.write_str(&self.problem)
    }
}

/// What [`verify`](super::verify) did. The database passes if there are no findings.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct VerifyReport {
    /// Every bad file, and the first 1,000 bad positions of each subspace.
    pub findings: Vec<Finding>,
    /// What it could not check, in words.
    pub unchecked: Vec<String>,
    /// Tables whose checksums were tested.
    pub tables: usize,
    /// Subspaces whose positions were checked.
    pub subspaces: usize,
    /// Positions that were held against their children.
    pub positions: u64,
    /// How many of those were bad, listed or not.
    pub bad_positions: u64,
    /// Subspaces whose counts and digests were worked out again.
    pub recounted: usize,
    /// The time that the positions and the recounts took.
    #[serde(skip)]
    pub elapsed: Duration,
}
