//! Why a solve did not finish.

use merels_game::{Metric, Position, Rules, UnsupportedRules};
use merels_tables::Error;
use std::fmt;
use std::io;
use std::path::PathBuf;

/// Why a solve was refused or did not finish. What it had finished stays, and the same solve carries
/// on from there.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// Merels does not play these rules.
    #[error(transparent)]
    Rules(#[from] UnsupportedRules),

    /// The options are out of range, or do not go together.
    #[error(transparent)]
    Options(#[from] UnsupportedOptions),

    /// The directory holds another game.
    #[error("{} holds {holds}, not {asked}; ask for those rules to add to it, or choose another directory", .directory.display())]
    #[non_exhaustive]
    OtherRules {
        /// The directory.
        directory: PathBuf,
        /// The rules of its database.
        holds: Rules,
        /// The rules of the options.
        asked: Rules,
    },

    /// A compact database was asked for in the directory of one that is not.
    #[error("{} is not compact, and that cannot change; solve it as it is, or choose another directory", .0.display())]
    NotCompact(PathBuf),

    /// Distances were asked for in the directory of a compact database.
    #[error("{} is compact, and so holds no distances; ask for values only, or choose another directory", .0.display())]
    Compact(PathBuf),

    /// A pocket database was asked for in the directory of another kind.
    #[error("{} is not a pocket database, and that cannot change; choose another directory", .0.display())]
    NotPocket(PathBuf),

    /// Another kind was asked for in the directory of a pocket database.
    #[error("{} is a pocket database, and that cannot change; unset MERELS_DB if it names this one, ask for a pocket database, or choose another directory", .0.display())]
    Pocket(PathBuf),

    /// There is no database to make a pocket one from.
    #[error("there is no database in {} to make a pocket one from; name the directory of a solved one, or none", .0.display())]
    NoSource(PathBuf),

    /// The database to make a pocket one from holds another game.
    #[error("{} holds {holds}, so a pocket database of {asked} cannot be made from it; ask for its rules, or name another", .directory.display())]
    #[non_exhaustive]
    SourceOfOtherRules {
        /// Its directory.
        directory: PathBuf,
        /// Its rules.
        holds: Rules,
        /// The rules of the options.
        asked: Rules,
    },

    /// A pocket solve's place for its full tables is taken by something that cannot serve as them.
    #[error("{} is in the way: this directory's solve did not record it as its own, and it is not a finished database of these rules with dtc; move it, or name a database to make the pocket one from", .0.display())]
    ForeignFullTables(PathBuf),

    /// Another solve holds the directory's lock.
    #[error("another solve is running in {}; wait for it to end, or choose another directory", .0.display())]
    Busy(PathBuf),

    /// Somebody else's file has the name of a table.
    #[error("{} is in the way, and Merels did not write it; move it, or choose another directory", .0.display())]
    InTheWay(PathBuf),

    /// It would not fit.
    #[error(transparent)]
    Short(#[from] Shortage),

    /// The system refused memory that it seemed to have.
    #[error(
        "the system gave no more memory ({0}); solve again with a lower limit of memory, and it will carry on"
    )]
    NoMemory(io::Error),

    /// The system refused a thread.
    #[error("threads could not be started ({0}); ask for fewer")]
    NoThreads(io::Error),

    /// The vector path that was asked for is not one of this processor's.
    #[error("this processor has no vector path {asked:?}; set MERELS_SIMD to one of {}, or unset it", .available.join(", "))]
    #[non_exhaustive]
    NoVectorPath {
        /// Its name.
        asked: String,
        /// The paths that there are, fastest first.
        available: Vec<&'static str>,
    },

    /// The processor claims a vector path, but gets it wrong.
    #[error("this processor's {path} instructions give wrong results; set MERELS_SIMD to portable")]
    #[non_exhaustive]
    FaultyVectorPath {
        /// Its name.
        path: &'static str,
    },

    /// A check found a position whose worth is not that of its best move.
    #[error(
        "the worth of {0} is not that of its best move, which points to faulty memory; trust no value here, and solve into an empty directory"
    )]
    Inconsistent(Position),

    /// The caller broke it off.
    #[error("the solve was stopped; the same solve will carry on from here")]
    Stopped,

    /// A file could not be read or written.
    #[error(transparent)]
    Database(#[from] Error),
}

impl From<SolveError> for Error {
    fn from(error: SolveError) -> Error {
        use SolveError::*;
        match error {
            Database(error) => error,
            Rules(_)
            | Options(_)
            | OtherRules { .. }
            | NotCompact(_)
            | Compact(_)
            | NotPocket(_)
            | Pocket(_)
            | NoSource(_)
            | SourceOfOtherRules { .. }
            | NoVectorPath { .. } => Error::Input(error.to_string()),
            _ => Error::Unable(error.to_string()),
        }
    }
}

/// What is wrong with the options of a solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum UnsupportedOptions {
    /// The number of threads is not from 1 to 1024.
    #[error("the number of threads must be from 1 to 1024")]
    Threads,
    /// The bound on stones leaves a side fewer than three.
    #[error("the endings to solve need at least 3 stones for each side, such as 6 against 5")]
    UpTo,
    /// Distances to mate under a limit on plies.
    #[error(
        "under a limit on plies the distance to mate depends on the count of plies, so no one table holds it; ask for dtc"
    )]
    MatesUnderLimit,
    /// A compact database under a limit on plies.
    #[error(
        "a database cannot be compact under a limit on plies, where values depend on distances; leave one of them out"
    )]
    CompactUnderLimit,
    /// A compact database of Lasker Morris.
    #[error("a database of Lasker Morris cannot be compact; leave one of them out")]
    CompactLasker,
    /// Ranked draws under a limit on plies.
    #[error(
        "under a limit on plies the rank of a draw depends on the count of plies, so no one table holds it; leave one of them out"
    )]
    RanksUnderLimit,
    /// Ranked draws in Lasker Morris.
    #[error(
        "the draws of Lasker Morris cannot be ranked, as play can settle in over a thousand endings with stones in hand; leave one of them out"
    )]
    RanksLasker,
    /// Ranked draws for some endings only, under other rules than the standard ones.
    #[error(
        "under these rules the endings are ranked by comparing them all; solve the whole game to rank its draws"
    )]
    RanksOfPart,
    /// A pocket database of another variant, or of more than nine stones.
    #[error(
        "a pocket database serves the standard board with up to nine stones a side; solve these rules in full"
    )]
    PocketRules,
    /// A compact or pocket database of a small board.
    #[error(
        "a small board's database takes a few megabytes as it is, so it has no compact or pocket form; solve it in full"
    )]
    SmallAlready,
    /// Ranked draws on a small board.
    #[error(
        "ranks of draws are defined by the endings of the large board; solve a small board without them"
    )]
    RanksOfSmallBoard,
    /// A compact or pocket database with a ban on going back.
    #[error(
        "a compact or pocket database relies on a look-ahead of fixed depth, which a ban on going back prolongs; solve these rules in full"
    )]
    LookAheadWithBans,
    /// Ranked draws with a ban on going back.
    #[error(
        "a ranked draw makes progress by a table that has no position with a ban on going back; leave one of them out"
    )]
    RanksWithBans,
    /// Distances to mate with a ban on going back, on the large board.
    #[error(
        "on the large board a ban on going back changes the length of too many wins to search for each; ask for dtc"
    )]
    MatesWithBans,
}

/// What a solve would need more of than there is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Resource {
    /// Free space on the directory's disk.
    Disk,
    /// The memory that the machine has free, or that its limits leave.
    Memory,
    /// The memory that the options allow.
    AllowedMemory,
}

/// A solve that would not fit, and those that would.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Shortage {
    /// What is short.
    pub resource: Resource,
    /// About how many bytes it needs.
    pub needed: u64,
    /// How many there are.
    pub available: u64,
    /// The richest metric with which it would fit.
    pub fitting_metric: Option<Metric>,
    /// The most stones a side whose endings would fit.
    pub fitting_stones: Option<u8>,
}

impl Shortage {
    /// The sentence that it prints, in a front end's own words for the limit of memory, for a metric
    /// and for the endings up to some stones a side.
    pub fn in_words(
        &self,
        limit: &str,
        metric: impl Fn(Metric) -> String,
        endings: impl Fn(u8) -> String,
    ) -> String {
        const GB: u64 = 1_000_000_000;
        let size = |bytes| bytesize::ByteSize(bytes).display().si().to_string();
        // Rounded up, so that what it names is enough.
        let needed =
            size(self.needed.next_multiple_of(if self.needed < GB { 1_000_000 } else { GB / 10 }));
        let shortage = match (self.resource, size(self.available)) {
            (Resource::Disk, free) => format!("disk, and {free} is free; make room"),
            (Resource::Memory, free) => format!("memory, and there is {free}; free some"),
            (Resource::AllowedMemory, allowed) => {
                format!("memory, and {limit} allows {allowed}; raise it")
            }
        };
        let fitting = Vec::from_iter(
            self.fitting_metric.map(metric).into_iter().chain(self.fitting_stones.map(endings)),
        );
        let instead = if fitting.is_empty() {
            "no smaller solve would fit either".to_owned()
        } else {
            format!("{} would fit", fitting.join(" or "))
        };
        format!("this solve needs about {needed} of {shortage}. As it is, {instead}")
    }
}

impl fmt::Display for Shortage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let endings = |stones| format!("the endings up to {stones} stones a side");
        f.write_str(&self.in_words("the limit", |metric| format!("the {metric} metric"), endings))
    }
}
