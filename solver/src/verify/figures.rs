//! The manifest's figures for a subspace, held against its tables.

use super::recount::recount;
use crate::{DistanceStats, Error, Metric, SubspaceStats, Tablebase, Value};

/// For each metric that is stored, its figures.
pub(super) fn distances(stats: &SubspaceStats) -> impl Iterator<Item = (Metric, &DistanceStats)> {
    let both = [(Metric::Dtc, &stats.dtc), (Metric::Dtm, &stats.dtm)].into_iter();
    both.filter_map(|(metric, figures)| Some((metric, figures.as_ref()?)))
}

/// What takes only a few probes: that the histograms add up, and that the longest wins and losses
/// are what they are said to be.
pub(super) fn inspect(tablebase: &Tablebase, stats: &SubspaceStats) -> Result<Vec<String>, Error> {
    let (subspace, mut problems) = (stats.subspace, Vec::new());
    for (metric, figures) in distances(stats) {
        for (value, boards, histogram, longest) in [
            (Value::Win, stats.wins, &figures.wins, figures.longest_win),
            (Value::Loss, stats.losses, &figures.losses, figures.longest_loss),
        ] {
            if histogram.iter().copied().try_fold(0, u64::checked_add) != Some(boards) {
                problems.push(format!(
                    "the {metric} histogram of {subspace} does not add up to its {value} count"
                ));
            }
            let true_to_table = match longest {
                None => boards == 0,
                Some(longest) => {
                    tablebase.value(&longest.position)? == value
                        && tablebase.tables.distance(&longest.position, metric)? == longest.distance
                }
            };
            if !true_to_table {
                problems.push(format!(
                    "the longest {value} by {metric} in {subspace} is not as its table has it"
                ));
            }
        }
    }
    Ok(problems)
}

/// Works out one metric's counts and digest again from probes.
pub(super) fn audit(
    tablebase: &Tablebase,
    stats: &SubspaceStats,
    metric: Metric,
) -> Result<Vec<String>, Error> {
    let (subspace, mut problems) = (stats.subspace, Vec::new());
    let found = recount(tablebase, subspace, metric)?;
    let boards = |value, distance| found.boards.get(&(value, distance)).copied().unwrap_or(0);
    let digest = if let Some((_, figures)) = distances(stats).find(|&(stored, _)| stored == metric)
    {
        for (value, histogram) in [(Value::Win, &figures.wins), (Value::Loss, &figures.losses)] {
            let longest = found.boards.keys().rfind(|key| key.0 == value).map(|key| key.1);
            let distances = 0..longest.map_or(0, |longest| longest + 1);
            if !distances.map(|distance| boards(value, distance)).eq(histogram.iter().copied()) {
                problems.push(format!(
                    "the {metric} histogram of {subspace} differs from its table for a {value}"
                ));
            }
        }
        &figures.digest
    } else {
        let [wins, draws, losses] =
            [Value::Win, Value::Draw, Value::Loss].map(|value| boards(value, 0));
        if [wins, draws, losses] != [stats.wins, stats.draws, stats.losses] {
            problems.push(format!(
                "it gives {subspace} {} wins, {} draws and {} losses, but probes give {wins}, {draws} and {losses}",
                stats.wins, stats.draws, stats.losses
            ));
        }
        &stats.digest
    };
    if *digest != found.digest {
        problems.push(format!(
            "the {metric} digest of {subspace} is not {}, which probes give",
            found.digest
        ));
    }
    Ok(problems)
}
