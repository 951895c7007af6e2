//! `merels stats`.

use crate::database::DatabaseOptions;
use crate::failure::Failure;
use crate::table::{self, cell, heading};
use crate::terminal::{self, grouped};
use indicatif::DecimalBytes;
use merels::{DistanceStats, Error, Metric, Stats, Subspace, SubspaceStats};
use std::collections::BTreeMap;
use std::io::{self, Write};

const EXAMPLES: &str = "\
Examples:
  merels stats                           Every subspace, with its longest wins
  merels stats --subspace 8-7,7-8        Two movement subspaces, with every distance counted
  merels stats --subspace 3-3-6-6        Three stones a side on the board and six in hand
  merels stats --json > stats.json
  merels stats --classes --csv           Counts up to symmetry, as papers give them

A subspace is named by the mover's stones, the other side's, and then their hands.";

/// The most rows of a histogram, unless subspaces were picked.
const HISTOGRAM_ROWS: usize = 24;

const LONGEST_BAR: f64 = 40.0;

/// Show what a database holds: counts, longest wins, distances and digests
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Show only these subspaces, such as 8-7 or 6-5-1-1
    #[arg(long, value_name = "COUNTS", value_delimiter = ',')]
    subspace: Vec<Subspace>,

    /// Count classes of the board's symmetries, and not boards
    #[arg(long)]
    classes: bool,

    /// Print each subspace's counts and shares as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Print the figures as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    database: DatabaseOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let tablebase = args.database.open()?;
    let mut stats = tablebase.stats();
    let solved = stats.subspaces.len();
    let picked = !args.subspace.is_empty();
    for &subspace in &args.subspace {
        tablebase.require_subspace(subspace).map_err(|error| match error {
            Error::Input(_) => {
                Failure::input(format!("{error}; leave out --subspace to list those that it has"))
            }
            error => error.into(),
        })?;
    }
    stats.subspaces.retain(|found| !picked || args.subspace.contains(&found.subspace));
    if args.classes {
        let bar = crate::progress::bar(Some(stats.subspaces.len() as u64));
        stats = tablebase.class_stats(&args.subspace, |_| bar.inc(1))?;
    }

    let mut out = terminal::output();
    if args.json {
        terminal::write_json(&mut out, &stats)?;
    } else if args.csv {
        write_csv(&mut out, &stats.subspaces)?;
    } else if args.classes {
        write_classes(&mut out, &stats.subspaces)?;
        write_summary(&mut out, &stats, solved)?;
    } else {
        write_counts(&mut out, &stats.subspaces)?;
        for metric in [Metric::Dtc, Metric::Dtm] {
            let distances = distances(&stats.subspaces, metric);
            if !distances.is_empty() {
                write_longest(&mut out, metric, &distances)?;
                write_histogram(&mut out, metric, &distances, picked)?;
            }
        }
        write_ranks(&mut out, &stats.subspaces)?;
        // The summary comes last, where a long listing leaves it on the screen.
        write_summary(&mut out, &stats, solved)?;
    }
    Ok(out.flush()?)
}

fn distances(subspaces: &[SubspaceStats], metric: Metric) -> Vec<(Subspace, &DistanceStats)> {
    let of_metric = subspaces.iter().filter_map(|found| {
        let distances = if metric == Metric::Dtm { &found.dtm } else { &found.dtc };
        Some((found.subspace, distances.as_ref()?))
    });
    of_metric.collect()
}

fn write_counts(out: &mut impl Write, subspaces: &[SubspaceStats]) -> io::Result<()> {
    if subspaces.is_empty() {
        return Ok(());
    }
    let row = |name: String, part: &[SubspaceStats], digest: &str| {
        let sum = |count: fn(&SubspaceStats) -> u64| part.iter().map(count).sum::<u64>();
        vec![
            name,
            grouped(sum(|found| found.wins)),
            grouped(sum(|found| found.draws)),
            grouped(sum(|found| found.losses)),
            DecimalBytes(sum(|found| found.bytes)).to_string(),
            digest.to_owned(),
        ]
    };
    let mut rows = vec![heading(&["Subspace", "Wins", "Draws", "Losses", "Size", "Digest"])];
    for one in subspaces.chunks(1) {
        rows.push(row(one[0].subspace.to_string(), one, &one[0].digest));
    }
    if subspaces.len() > 1 {
        rows.push(row("Total".to_owned(), subspaces, ""));
    }
    writeln!(out, "Boards by their value for the side to move\n")?;
    table::write(out, "<>>>><", &rows)?;
    writeln!(out)
}

fn write_classes(out: &mut impl Write, subspaces: &[SubspaceStats]) -> io::Result<()> {
    let row = |found: &SubspaceStats, name: String| {
        let counts = [found.wins, found.draws, found.losses].map(grouped);
        let shares = found.shares().map(|share| format!("{:.1}%", 100.0 * share));
        Vec::from_iter([name].into_iter().chain(counts).chain(shares))
    };
    let mut rows = vec![heading(&["Subspace", "Wins", "Draws", "Losses", "Won", "Drawn", "Lost"])];
    rows.extend(subspaces.iter().map(|found| row(found, found.subspace.to_string())));
    if let [first, others @ ..] = subspaces
        && !others.is_empty()
    {
        let mut total = first.clone();
        for found in others {
            (total.wins, total.draws, total.losses) =
                (total.wins + found.wins, total.draws + found.draws, total.losses + found.losses);
        }
        rows.push(row(&total, "Total".to_owned()));
    }
    writeln!(out, "Classes of boards up to symmetry, by their value for the side to move\n")?;
    table::write(out, "<>>>>>>", &rows)?;
    writeln!(out)
}

/// The counts of stones have a column each, as a spreadsheet would take `8-7` for a date.
fn write_csv(out: &mut impl Write, subspaces: &[SubspaceStats]) -> io::Result<()> {
    writeln!(
        out,
        "mover,other,mover_hand,other_hand,wins,draws,losses,win_share,draw_share,loss_share"
    )?;
    for found in subspaces {
        let (SubspaceStats { subspace, wins, draws, losses, .. }, [won, drawn, lost]) =
            (found, found.shares());
        let Subspace { mover, other, mover_hand, other_hand } = subspace;
        writeln!(
            out,
            "{mover},{other},{mover_hand},{other_hand},{wins},{draws},{losses},{won},{drawn},{lost}"
        )?;
    }
    Ok(())
}

fn write_longest(
    out: &mut impl Write,
    metric: Metric,
    distances: &[(Subspace, &DistanceStats)],
) -> io::Result<()> {
    let mut rows = vec![heading(&["Subspace", "Win", "Loss", "A longest win", "Digest"])];
    for (subspace, found) in distances {
        let [win, loss] = found.maxima().map(cell);
        let position = cell(found.longest_win.map(|longest| format!("\"{}\"", longest.position)));
        rows.push(vec![subspace.to_string(), win, loss, position, found.digest.clone()]);
    }
    writeln!(out, "Longest wins and losses by {metric}, in plies\n")?;
    table::write(out, "<>><<", &rows)?;
    writeln!(out)
}

fn write_histogram(
    out: &mut impl Write,
    metric: Metric,
    distances: &[(Subspace, &DistanceStats)],
    every_distance: bool,
) -> io::Result<()> {
    let lengths = distances.iter().map(|(_, found)| found.wins.len().max(found.losses.len()));
    let end = lengths.max().unwrap_or(0);
    let step = if every_distance { 1 } else { end.div_ceil(HISTOGRAM_ROWS).max(1) };
    let mut buckets = vec![[0_u64; 2]; end.div_ceil(step)];
    for (_, found) in distances {
        for (column, boards) in [&found.wins, &found.losses].into_iter().enumerate() {
            for (distance, count) in boards.iter().enumerate() {
                buckets[distance / step][column] += count;
            }
        }
    }
    let height = |[wins, losses]: [u64; 2]| ((wins + losses) as f64).ln_1p();
    let tallest = buckets.iter().copied().map(height).fold(0.0, f64::max);
    if tallest == 0.0 {
        return Ok(());
    }
    let mut rows = vec![heading(&["Plies", "Wins", "Losses", "Both, on a logarithmic scale"])];
    for (first, &bucket) in (0..).step_by(step).zip(&buckets) {
        let last = (first + step).min(end) - 1;
        let plies = if first == last { first.to_string() } else { format!("{first}-{last}") };
        let bar = "#".repeat((height(bucket) / tallest * LONGEST_BAR).ceil() as usize);
        rows.push(vec![plies, grouped(bucket[0]), grouped(bucket[1]), bar]);
    }
    writeln!(out, "Boards of these subspaces by {metric}\n")?;
    table::write(out, ">>><", &rows)?;
    writeln!(out)
}

fn write_ranks(out: &mut impl Write, subspaces: &[SubspaceStats]) -> io::Result<()> {
    let mut draws = BTreeMap::new();
    for &(rank, boards) in
        subspaces.iter().flat_map(|found| &found.ranks).flat_map(|ranks| &ranks.draws)
    {
        *draws.entry(rank).or_default() += boards;
    }
    if draws.is_empty() {
        return Ok(());
    }
    let mut rows = vec![heading(&["Rank", "Draws", "Ending"])];
    for (&rank, &boards) in draws.iter().rev() {
        let own = |found: &&SubspaceStats| {
            found.ranks.as_ref().is_some_and(|ranks| ranks.own == Some(rank))
        };
        let ending = subspaces.iter().find(own).filter(|_| rank.0 != 0);
        rows.push(vec![
            rank.to_string(),
            grouped(boards),
            cell(ending.map(|found| found.subspace)),
        ]);
    }
    writeln!(out, "Drawn boards of these subspaces by rank\n")?;
    table::write(out, ">><", &rows)?;
    writeln!(out)
}

fn write_summary(out: &mut impl Write, stats: &Stats, solved: usize) -> io::Result<()> {
    let (rules, size) = (stats.rules, DecimalBytes(stats.bytes));
    let kind = if stats.pocket {
        ", pocket"
    } else if stats.compact {
        ", compact"
    } else {
        ""
    };
    let all = rules.subspaces().len();
    writeln!(out, "{rules}: {solved} of {all} subspaces solved, {size}{kind}")?;
    for (metric, digest) in &stats.digests {
        writeln!(out, "Digest of the whole game's {metric}: {digest}")?;
    }
    for metric in Metric::ALL
        .into_iter()
        .filter(|metric| stats.digests.iter().all(|(whole, _)| whole != metric))
    {
        if let Some(digest) = stats.digest_of_solved(metric) {
            writeln!(out, "Digest of these subspaces' {metric}: {digest}")?;
        }
    }
    if let Some(digest) = &stats.rank_digest {
        writeln!(out, "Digest of the whole game's ranks: {digest}")?;
    }
    Ok(())
}
