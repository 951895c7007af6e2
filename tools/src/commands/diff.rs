//! `merels diff`.

use crate::failure::{Failure, Status};
use crate::progress;
use crate::table::{self, cell, heading};
use crate::terminal::{self, counted, grouped};
use clap::ValueHint;
use merels::diff::{self, Change, Columns, Diff, Tally};
use merels::{Error, Subspace, Tablebase};
use merels_advice::explain;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  merels diff protected standard                  What a rule changes, between two databases
  merels diff protected standard --subspace 5-5   The same in one subspace
  merels diff standard theirs.csv --json          Another solver's values against Merels'

Between databases it counts classes of the board's symmetries, in the subspaces that both have.
It exits 1 if any value differs.";

/// The most bad rows that are named.
const NAMED_ROWS: u64 = 20;

/// Compare a database's values with another database's, or with a table of positions and values
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A database directory
    #[arg(value_hint = ValueHint::DirPath)]
    a: PathBuf,

    /// Another, or a CSV table with the columns position and value; - is standard input
    #[arg(value_hint = ValueHint::AnyPath)]
    b: PathBuf,

    /// Compare only these subspaces, such as 8-7 or 6-5-1-1
    #[arg(long, value_name = "COUNTS", value_delimiter = ',')]
    subspace: Vec<Subspace>,

    /// The table's column of positions
    #[arg(long, value_name = "NAME", default_value = "position")]
    column: String,

    /// The table's column of values: win, draw and loss, or 1, 0 and -1, for the side to move
    #[arg(long, value_name = "NAME", default_value = "value")]
    value_column: String,

    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let a = open(&args.a)?;
    let (mut refused, mut status) = (0, None);
    let (diff, b) = if args.b.is_dir() {
        let (b, bar) = (open(&args.b)?, progress::bar(Some(0)));
        let advance = |done, all| {
            bar.update(|bar| {
                bar.set_len(all as u64);
                bar.set_pos(done as u64)
            })
        };
        (diff::databases(&a, &b, &args.subspace, advance)?, b.rules().to_string())
    } else {
        let columns = Columns { position: &args.column, value: &args.value_column };
        let refuse = |line, error: Error| {
            (refused, status) = (refused + 1, status.into_iter().chain([Status::of(&error)]).min());
            if refused <= NAMED_ROWS {
                terminal::note(format!("error: line {line}: {}", explain(&error)));
            }
            Ok::<_, Error>(())
        };
        (diff::table(&a, (&args.b, columns), &args.subspace, refuse)?, "the table".to_owned())
    };
    let mut out = terminal::output();
    let written = match args.json {
        true => terminal::write_json(&mut out, &diff),
        false => writeln!(out, "A is {}, and B is {b}.", a.rules())
            .and_then(|()| write_text(&mut out, &diff)),
    };
    // A reader that has seen enough must not turn a difference into a success.
    let written = written.and_then(|()| out.flush());
    let unread = format!("{} could not be compared", counted(refused, "row", "rows"));
    match (diff.total.different, status) {
        (0, None) => Ok(written?),
        (0, Some(status)) => Err(Failure::new(status, unread)),
        (different, _) => {
            let unread = if refused > 0 { format!(", and {unread}") } else { String::new() };
            Err(Failure::failed(counted(different, "value differs", "values differ") + &unread))
        }
    }
}

fn open(directory: &Path) -> Result<Tablebase, Failure> {
    Tablebase::open(directory).map_err(|error| match error {
        Error::NoDatabase { .. } => Failure::new(
            Status::NotSolved,
            format!("{error}; name a directory that merels solve --db has written"),
        ),
        error => error.into(),
    })
}

fn write_text(out: &mut impl Write, diff: &Diff) -> io::Result<()> {
    let Tally { compared, different, changes, .. } = &diff.total;
    let noun = if diff.counts.is_some() { "classes of boards" } else { "rows" };
    writeln!(out, "{} of {} {noun} differ.", grouped(*different), grouped(*compared))?;
    if changes.is_empty() {
        return Ok(());
    }
    let row = |name: String, tally: &Tally| {
        let counts =
            changes.keys().map(|change| grouped(tally.changes.get(change).copied().unwrap_or(0)));
        Vec::from_iter([name, grouped(tally.compared)].into_iter().chain(counts))
    };
    let mut rows = vec![heading(&["Subspace", "Compared"])];
    rows[0].extend(changes.keys().map(|Change(a, b)| format!("{a} to {b}")));
    let changed = diff.subspaces.iter().filter(|one| one.tally.different > 0);
    rows.extend(changed.map(|one| row(one.subspace.to_string(), &one.tally)));
    rows.push(row("Total".to_owned(), &diff.total));
    writeln!(out, "\nBy the value for the side to move, from A's to B's:\n")?;
    table::write(out, &format!("<{}", ">".repeat(1 + changes.len())), &rows)?;

    let mut rows = vec![heading(&["Example, for merels query", "A", "B", "Line"])];
    rows.extend(diff.examples.iter().map(|one| {
        vec![
            format!("\"{}\"", one.position),
            one.a.to_string(),
            one.b.to_string(),
            cell(one.line_number),
        ]
    }));
    writeln!(out)?;
    table::write(out, "<<<>", &rows)
}
