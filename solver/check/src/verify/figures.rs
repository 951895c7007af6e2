//! The manifest's figures for a subspace, held against its tables.

use super::recount::Recount;
use merels_game::Value;
use merels_tables::format::TableKind;
use merels_tables::{DistanceStats, Error, SubspaceStats, Tablebase};

/// For each table of distances, its figures.
fn distances(stats: &SubspaceStats) -> impl Iterator<Item = (TableKind, &DistanceStats)> {
    let both = [(TableKind::Dtc, &stats.dtc), (TableKind::Dtm, &stats.dtm)].into_iter();
    both.filter_map(|(kind, figures)| Some((kind, figures.as_ref()?)))
}

/// What takes only a few probes: that the histograms add up, and that the longest wins and losses
/// are what they are said to be.
pub(super) fn inspect(
    tablebase: &Tablebase,
    stats: &SubspaceStats,
    kinds: &[TableKind],
) -> Result<Vec<String>, Error> {
    let (subspace, mut problems) = (stats.subspace, Vec::new());
    for (kind, figures) in distances(stats).filter(|(kind, _)| kinds.contains(kind)) {
        for (value, boards, histogram, longest) in [
            (Value::Win, stats.wins, &figures.wins, figures.longest_win),
            (Value::Loss, stats.losses, &figures.losses, figures.longest_loss),
        ] {
            if histogram.iter().copied().try_fold(0, u64::checked_add) != Some(boards) {
                problems.push(format!(
                    "the {kind} histogram of {subspace} does not add up to its {value} count"
                ));
            }
            let true_to_table = match longest {
                None => boards == 0,
                Some(longest) => {
                    tablebase.value(&longest.position)? == value
                        && tablebase.tables().distance(&longest.position, kind)? == longest.distance
                }
            };
            if !true_to_table {
                problems.push(format!(
                    "the longest {value} by {kind} in {subspace} is not as its table has it"
                ));
            }
        }
    }
    let manifest = tablebase.tables().manifest();
    let own_ranks = tablebase.tables().own_rank(subspace).zip(manifest.rank_of_ending(subspace));
    if let Some((stored, rank)) = own_ranks.filter(|(stored, rank)| stored != rank) {
        problems.push(format!("it gives {subspace} the rank {stored}, but its counts give {rank}"));
    }
    Ok(problems)
}

/// Holds one table's counts and digest against those that were `found` again.
pub(super) fn audit(
    tablebase: &Tablebase,
    stats: &SubspaceStats,
    kind: TableKind,
    found: &Recount,
) -> Vec<String> {
    let (subspace, mut problems) = (stats.subspace, Vec::new());
    let boards = |value, distance| found.boards.get(&(value, distance)).copied().unwrap_or(0);
    let record = tablebase.tables().manifest().record(subspace);
    let digest = if let Some((_, figures)) = distances(stats).find(|&(stored, _)| stored == kind) {
        for (value, histogram) in [(Value::Win, &figures.wins), (Value::Loss, &figures.losses)] {
            let longest = found.boards.keys().rfind(|key| key.0 == value).map(|key| key.1);
            let distances = 0..longest.map_or(0, |longest| longest + 1);
            if !distances.map(|distance| boards(value, distance)).eq(histogram.iter().copied()) {
                problems.push(format!(
                    "the {kind} histogram of {subspace} differs from its table for a {value}"
                ));
            }
        }
        &figures.digest
    } else if let Some(figures) = record.and_then(|record| record.of_draws(kind)) {
        let draws = found.boards.iter().filter(|(key, _)| key.0 == Value::Draw);
        if figures.draws != draws.map(|(key, &boards)| (kind.number(key.1 as u8), boards)).collect()
        {
            problems.push(format!("the {kind} histogram of {subspace} differs from its table"));
        }
        &figures.digest
    } else {
        let [wins, draws, losses] =
            [Value::Win, Value::Draw, Value::Loss].map(|value| boards(value, 0));
        if [wins, draws, losses] != [stats.wins, stats.draws, stats.losses] {
            problems.push(format!(
                "it gives {subspace} {} wins, {} draws and {} losses, but its entries give {wins}, {draws} and {losses}",
                stats.wins, stats.draws, stats.losses
            ));
        }
        &stats.digest
    };
    if *digest != found.digest {
        problems.push(format!(
            "the {kind} digest of {subspace} is not {}, which its entries give",
            found.digest
        ));
    }
    problems
}
