//! What a database holds, in figures.

use crate::{Distance, Metric, Position, Rules, Subspace};

/// The figures of a database.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stats {
    /// The rules that it was solved under.
    pub rules: Rules,
    /// Whether it leaves out tables that a look-ahead recovers.
    pub compact: bool,
    /// The size of its tables on disk.
    pub bytes: u64,
    /// For each metric that is solved for the whole game, a digest of its subspaces' digests.
    pub digests: Vec<(Metric, String)>,
    /// The solved subspaces, in the order of [`Rules::subspaces`].
    pub subspaces: Vec<SubspaceStats>,
}

/// The figures of one subspace. Counts are of boards, with no symmetry reduction.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SubspaceStats {
    /// Its stone counts.
    pub subspace: Subspace,
    /// Boards that the side to move wins.
    pub wins: u64,
    /// Boards that are drawn.
    pub draws: u64,
    /// Boards that the side to move loses.
    pub losses: u64,
    /// The size of its tables on disk.
    pub bytes: u64,
    /// A digest of its values, in hexadecimal, whatever the layout of the files.
    pub digest: String,
    /// Its distances to conversion, if it has them.
    pub dtc: Option<DistanceStats>,
    /// Its distances to mate, if it has them.
    pub dtm: Option<DistanceStats>,
}

/// The distances of one subspace in one metric.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DistanceStats {
    /// A digest of the distances, in hexadecimal.
    pub digest: String,
    /// Boards won, by distance: `wins[3]` are won in three plies.
    pub wins: Vec<u64>,
    /// Boards lost, by distance.
    pub losses: Vec<u64>,
    /// One of the longest wins, if there is a win.
    pub longest_win: Option<Longest>,
    /// One of the longest losses, if there is a loss.
    pub longest_loss: Option<Longest>,
}

/// A position with the greatest distance of its subspace.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Longest {
    /// The distance.
    pub distance: Distance,
    /// The position, with White to move.
    pub position: Position,
}
