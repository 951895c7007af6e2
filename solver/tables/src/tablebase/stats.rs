//! What a database holds, in figures.

use crate::format::{Manifest, Record, TableKind};
use merels_game::{Distance, DrawRank, Metric, Position, Rules, Subspace};
use twox_hash::XxHash3_128;

/// The figures of a database. They serialise to the JSON of `merels stats`.
#[derive(Clone, Debug, serde::Serialize)]
#[serde(into = "super::stats_json::Figures")]
#[non_exhaustive]
pub struct Stats {
    /// The rules that it was solved under.
    pub rules: Rules,
    /// Whether it leaves out tables that a look-ahead recovers.
    pub compact: bool,
    /// Whether it is a pocket database, which has every value and plays, but has no distances.
    pub pocket: bool,
    /// The size of its tables on disk.
    pub bytes: u64,
    /// For each metric that is solved for the whole game, a digest of its subspaces' digests.
    pub digests: Vec<(Metric, String)>,
    /// Likewise for the ranks of draws.
    pub rank_digest: Option<String>,
    /// What the wins, draws and losses of its subspaces count. Histograms always count boards.
    pub counts: Counts,
    /// The solved subspaces, in the order of [`Rules::subspaces`].
    pub subspaces: Vec<SubspaceStats>,
}

/// What is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Counts {
    /// Every arrangement of the stones.
    Boards,
    /// Boards that are images of one another under the board's symmetries count as one.
    Classes,
}

/// The figures of one subspace. Its counts are of boards, unless [`Stats::counts`] says otherwise.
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
    /// Its distances to conversion, if it has them or, as a pocket database, was made from them.
    pub dtc: Option<DistanceStats>,
    /// Its distances to mate, if it has them.
    pub dtm: Option<DistanceStats>,
    /// The ranks of its draws, if it has them.
    pub ranks: Option<RankStats>,
}

/// The ranked draws of one subspace.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RankStats {
    /// A digest of the ranks, in hexadecimal.
    pub digest: String,
    /// What endless play here pays the mover. `None` while stones are in hand.
    pub own: Option<DrawRank>,
    /// Drawn boards by their rank, from the lowest.
    pub draws: Vec<(DrawRank, u64)>,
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

impl DistanceStats {
    /// The distances of the longest win and of the longest loss.
    pub fn maxima(&self) -> [Option<Distance>; 2] {
        [self.longest_win, self.longest_loss].map(|longest| Some(longest?.distance))
    }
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

impl Stats {
    /// A digest of all that its subspaces have of a metric, or `None` if they have none. For a whole
    /// game it is the one in [`Stats::digests`].
    pub fn digest_of_solved(&self, metric: Metric) -> Option<String> {
        let line = |found: &SubspaceStats| {
            let digest = match metric {
                Metric::Wdl => &found.digest,
                Metric::Dtc => &found.dtc.as_ref()?.digest,
                Metric::Dtm => &found.dtm.as_ref()?.digest,
            };
            Some(format!("{} {digest}\n", found.subspace))
        };
        let lines = String::from_iter(self.subspaces.iter().filter_map(line));
        (!lines.is_empty()).then(|| hash(&lines))
    }

    pub(super) fn of(manifest: &Manifest) -> Stats {
        let rules = manifest.rules;
        let records = rules.subspaces().iter().filter_map(|&subspace| manifest.record(subspace));
        let subspaces: Vec<_> = records.map(|record| SubspaceStats::of(rules, record)).collect();
        let digests = Metric::ALL
            .into_iter()
            .filter_map(|metric| Some((metric, whole_digest(manifest, metric.into())?)));
        Stats {
            rules,
            compact: manifest.compact,
            pocket: manifest.pocket,
            bytes: subspaces.iter().map(|stats| stats.bytes).fold(0, u64::saturating_add),
            digests: digests.collect(),
            rank_digest: whole_digest(manifest, TableKind::Rank),
            counts: Counts::Boards,
            subspaces,
        }
    }
}

/// The hash of a line for each subspace that has such a table, once all of them are solved.
fn whole_digest(manifest: &Manifest, kind: TableKind) -> Option<String> {
    let mut lines = String::new();
    for &subspace in manifest.rules.subspaces() {
        let digest = match kind {
            TableKind::Wdl => &manifest.record(subspace)?.digest,
            TableKind::Rank | TableKind::Hold => &manifest.record(subspace)?.of_draws(kind)?.digest,
            TableKind::Dtc if !subspace.has_dtc(&manifest.rules) => continue,
            _ => &manifest.record(subspace)?.distances(kind)?.digest,
        };
        lines += &format!("{subspace} {digest}\n");
    }
    Some(hash(&lines))
}

fn hash(lines: &str) -> String {
    format!("{:032x}", XxHash3_128::oneshot(lines.as_bytes()))
}

impl SubspaceStats {
    /// The shares of the wins, the draws and the losses, from 0 to 1.
    pub fn shares(&self) -> [f64; 3] {
        let counts = [self.wins, self.draws, self.losses].map(|count| count as f64);
        counts.map(|count| count / counts.iter().sum::<f64>())
    }

    fn of(rules: Rules, record: &Record) -> SubspaceStats {
        let longest = |histogram: &[u64], board: Option<[u32; 2]>| {
            let [mover, other] =
                board?.map(|bits| rules.board().points_of(bits).unwrap_or_default());
            Some(Longest {
                distance: Distance(histogram.iter().rposition(|&boards| boards > 0)? as u16),
                position: Position::new_unchecked(rules, record.subspace, mover, other),
            })
        };
        let distances = |metric: Metric| {
            record.distances(metric).map(|found| DistanceStats {
                digest: found.digest.clone(),
                wins: found.wins.clone(),
                losses: found.losses.clone(),
                longest_win: longest(&found.wins, found.longest_win),
                longest_loss: longest(&found.losses, found.longest_loss),
            })
        };
        let seals = TableKind::ALL.into_iter().filter_map(|kind| record.seal(kind));
        SubspaceStats {
            subspace: record.subspace,
            wins: record.wins,
            draws: record.draws,
            losses: record.losses,
            bytes: seals.map(|seal| seal.bytes).fold(0, u64::saturating_add),
            digest: record.digest.clone(),
            dtc: distances(Metric::Dtc),
            dtm: distances(Metric::Dtm),
            ranks: record.rank.as_ref().map(|ranks| RankStats {
                digest: ranks.digest.clone(),
                own: record.own_rank.filter(|_| record.subspace.is_movement()),
                draws: ranks
                    .draws
                    .iter()
                    .map(|(&rank, &boards)| (DrawRank(rank as i8), boards))
                    .collect(),
            }),
        }
    }
}
