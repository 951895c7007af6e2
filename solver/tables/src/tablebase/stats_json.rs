//! The form in which [`Stats`] are serialised.

use crate::{Counts, DistanceStats, Longest, RankStats, Stats, SubspaceStats};
use merels_game::{Distance, DrawRank, Metric, Rules, Subspace};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Figures {
    rules: Rules,
    /// The rules in words.
    game: String,
    compact: bool,
    pocket: bool,
    bytes: u64,
    /// For each metric that is solved for the whole game.
    digests: BTreeMap<Metric, String>,
    rank_digest: Option<String>,
    counts: Counts,
    subspaces: Vec<SubspaceFigures>,
}

#[derive(Clone, Debug, Serialize)]
struct SubspaceFigures {
    #[serde(flatten)]
    subspace: Subspace,
    wins: u64,
    draws: u64,
    losses: u64,
    win_share: f64,
    draw_share: f64,
    loss_share: f64,
    max_win_dtc: Option<Distance>,
    max_loss_dtc: Option<Distance>,
    max_win_dtm: Option<Distance>,
    max_loss_dtm: Option<Distance>,
    bytes: u64,
    digest: String,
    dtc: Option<DistanceFigures>,
    dtm: Option<DistanceFigures>,
    ranks: Option<RankFigures>,
}

#[derive(Clone, Debug, Serialize)]
struct RankFigures {
    digest: String,
    own: Option<DrawRank>,
    /// Boards by rank.
    draws: BTreeMap<DrawRank, u64>,
}

#[derive(Clone, Debug, Serialize)]
struct DistanceFigures {
    digest: String,
    /// Boards by distance, from 0.
    wins: Vec<u64>,
    losses: Vec<u64>,
    longest_win: Option<Example>,
    longest_loss: Option<Example>,
}

#[derive(Clone, Debug, Serialize)]
struct Example {
    distance: Distance,
    position: String,
}

impl From<Stats> for Figures {
    fn from(stats: Stats) -> Figures {
        Figures {
            rules: stats.rules,
            game: stats.rules.to_string(),
            compact: stats.compact,
            pocket: stats.pocket,
            bytes: stats.bytes,
            digests: stats.digests.into_iter().collect(),
            rank_digest: stats.rank_digest,
            counts: stats.counts,
            subspaces: stats.subspaces.into_iter().map(SubspaceFigures::from).collect(),
        }
    }
}

impl From<SubspaceStats> for SubspaceFigures {
    fn from(stats: SubspaceStats) -> SubspaceFigures {
        let maxima = |found: Option<&DistanceStats>| found.map_or([None; 2], DistanceStats::maxima);
        let [max_win_dtc, max_loss_dtc] = maxima(stats.dtc.as_ref());
        let [max_win_dtm, max_loss_dtm] = maxima(stats.dtm.as_ref());
        let [win_share, draw_share, loss_share] = stats.shares();
        SubspaceFigures {
            subspace: stats.subspace,
            wins: stats.wins,
            draws: stats.draws,
            losses: stats.losses,
            win_share,
            draw_share,
            loss_share,
            max_win_dtc,
            max_loss_dtc,
            max_win_dtm,
            max_loss_dtm,
            bytes: stats.bytes,
            digest: stats.digest,
            dtc: stats.dtc.map(DistanceFigures::from),
            dtm: stats.dtm.map(DistanceFigures::from),
            ranks: stats.ranks.map(|RankStats { digest, own, draws }| RankFigures {
                digest,
                own,
                draws: draws.into_iter().collect(),
            }),
        }
    }
}

impl From<DistanceStats> for DistanceFigures {
    fn from(stats: DistanceStats) -> DistanceFigures {
        let example = |longest: Longest| Example {
            distance: longest.distance,
            position: longest.position.to_string(),
        };
        DistanceFigures {
            digest: stats.digest,
            wins: stats.wins,
            losses: stats.losses,
            longest_win: stats.longest_win.map(example),
            longest_loss: stats.longest_loss.map(example),
        }
    }
}
