//! `merels prove`.

use super::verify::conclude;
use crate::database::DatabaseOptions;
use crate::failure::Failure;
use crate::progress;
use crate::terminal::{self, grouped, safe};
use merels::diagram::WinsChart;
use merels::prove::{Figure, Proof, Start, admit, prove, prove_starts};
use merels::{Hands, Rules, Value};
use serde::Serialize;
use std::io::{self, Write};
use std::time::Instant;

const EXAMPLES: &str = "\
Examples:
  merels solve --up-to 9-9 && merels prove   Gasser's proof, from the movement tables alone
  merels prove --stones 6 --json             The same for a smaller game
  merels prove --svg > chart.svg             Gasser's chart of wins by subspace
  merels prove --starts                      The value of every handicap, from 3-3 to 9-9";

/// Prove the value of the game by a search from the empty board down to the movement tables
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Prove every start from 3-3 up to the database's stones, handicaps included
    #[arg(long)]
    starts: bool,

    /// Print only Gasser's chart, the share of wins in each movement subspace, as SVG
    #[arg(long, conflicts_with_all = ["starts", "json"])]
    svg: bool,

    /// Print one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    database: DatabaseOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let tablebase = args.database.open()?;
    if args.svg {
        let (chart, mut out) = (WinsChart::new(&tablebase)?, terminal::output());
        write!(out, "{chart}")?;
        return Ok(out.flush()?);
    }
    admit(tablebase.rules())
        .map_err(|why| Failure::input(format!("{why}; use merels verify instead")))?;
    let (bar, began) = (progress::bar(None), Instant::now());
    let searched =
        |positions| bar.set_message(format!("{} positions searched", grouped(positions)));
    if args.starts {
        let starts = prove_starts(&tablebase, searched)?;
        drop(bar);
        let mut out = terminal::output();
        match args.json {
            true => terminal::write_json(&mut out, &Starts { starts: &starts })?,
            false => write_starts(&mut out, &starts)?,
        }
        return Ok(out.flush()?);
    }
    let proof = prove(&tablebase, searched)?;
    let seconds = began.elapsed().as_secs_f64();
    drop(bar);

    let mut out = terminal::output();
    let written = if args.json {
        terminal::write_json(&mut out, &Timed { proof: &proof, seconds })
    } else {
        write_text(&mut out, &proof, tablebase.rules(), seconds)
    };
    let verdict = "the search and the placement tables disagree (merels verify --full finds why)";
    conclude(written.and_then(|()| out.flush()), &proof.disagreements, verdict)?;
    let unexplained = proof.figures.iter().find(|figure| figure.is_unexplained());
    unexplained.map_or(Ok(()), |Figure { name, .. }| {
        Err(Failure::failed(format!(
            "\"{name}\" is not Gasser's figure, for no known reason; run merels verify --full"
        )))
    })
}

fn write_starts(out: &mut impl Write, starts: &[Start]) -> io::Result<()> {
    let rows = || starts.chunk_by(|a, b| a.hands.white == b.hands.white);
    let columns = rows().take(1).flatten().map(|start| format!("{:>7}", start.hands.black));
    writeln!(out, "Who wins, with White's stones down the side and Black's along the top:\n")?;
    writeln!(out, "  {}", String::from_iter(columns))?;
    for row in rows() {
        let cells = row.iter().map(|start| match start.value {
            Value::Win => "  White",
            Value::Draw => "   draw",
            Value::Loss => "  Black",
        });
        writeln!(out, "{:>2}{}", row[0].hands.white, String::from_iter(cells))?;
    }
    Ok(())
}

#[derive(Serialize)]
struct Starts<'a> {
    starts: &'a [Start],
}

#[derive(Serialize)]
struct Timed<'a> {
    #[serde(flatten)]
    proof: &'a Proof,
    seconds: f64,
}

fn write_text(out: &mut impl Write, proof: &Proof, rules: Rules, seconds: f64) -> io::Result<()> {
    let verdict = match proof.value {
        Value::Win => "a win for White",
        Value::Draw => "a draw: each side can hold it",
        Value::Loss => "a win for Black",
    };
    writeln!(out, "{rules} is {verdict}.\n\nWhite's first moves, up to symmetry:")?;
    for (ply, value) in &proof.first_moves {
        writeln!(out, "  {ply}  {value}")?;
    }
    let Hands { white, black } = rules.hands();
    writeln!(
        out,
        "\nA search of {} plies: {} positions and {} probes of movement tables. All this took {seconds:.1} s.",
        (2 * white - 1).max(2 * black),
        grouped(proof.positions),
        grouped(proof.probes),
    )?;
    match (proof.compared, &proof.disagreements[..]) {
        (0, _) => writeln!(out, "There are no placement tables to compare it with.")?,
        (compared, []) => {
            writeln!(
                out,
                "The placement tables agree on all {} answers compared.",
                grouped(compared)
            )?;
        }
        (_, disagreements) => {
            writeln!(out, "The placement tables disagree:")?;
            for finding in disagreements {
                writeln!(out, "  {}", safe(&finding.to_string()))?;
            }
        }
    }
    if !proof.figures.is_empty() {
        writeln!(
            out,
            "\nGasser's figures are from \"Applying Retrograde Analysis to Nine Men's Morris\" and\n\
             \"Solving Nine Men's Morris\" (1996). Positions are counted up to symmetry."
        )?;
        writeln!(out, "{:44} {:>13} {:>13}", "", "Gasser", "This database")?;
    }
    proof.figures.iter().try_for_each(|figure| write_figure(out, figure))
}

fn write_figure(out: &mut impl Write, figure: &Figure) -> io::Result<()> {
    let number = |figure: &str| figure.parse::<u64>().ok();
    let shown = |figure: &str| number(figure).map_or_else(|| figure.to_owned(), grouped);
    let remark = match figure.computed.as_deref() {
        None => format!("needs --metric {}", figure.metric),
        Some(computed) if computed == figure.published => "the same".to_owned(),
        Some(computed) => match number(computed).zip(number(&figure.published)) {
            Some((ours, his)) if ours > his => format!("{} more", grouped(ours - his)),
            Some((ours, his)) => format!("{} fewer", grouped(his - ours)),
            None => "differs".to_owned(),
        },
    };
    let (published, computed) =
        (shown(&figure.published), shown(figure.computed.as_deref().unwrap_or("-")));
    writeln!(out, "{:44} {published:>13} {computed:>13}  {remark}", figure.name)?;
    figure.note.map_or(Ok(()), |note| writeln!(out, "  {note}."))
}
