//! `merels query --batch`: a line out for each line in.

use crate::failure::{Failure, Status};
use crate::table::cell;
use crate::terminal::{self, grouped, safe};
use merels::notation::{Labels, Line, Lines, read_position, write_move, write_sanmill_fen};
use merels::{Error, Evaluation, RankedMove, Tablebase};
use rayon::prelude::*;
use serde::Serialize;
use std::fs::File;
use std::io::{self, Read, Write};
use std::iter;
use std::path::Path;

/// The most lines that are answered together, which bounds the memory.
const LINES_A_ROUND: usize = 4096;

/// Fewer lines than this are not worth waking another thread for.
const LINES_A_THREAD: usize = 8;

pub struct Labeller {
    pub tablebase: Tablebase,
    pub labels: Labels,
    pub json: bool,
    pub fen: bool,
    pub all_moves: bool,
}

#[derive(Serialize)]
struct Label {
    position: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    fen: Option<String>,
    #[serde(flatten)]
    evaluation: Evaluation,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<MoveLabel>>,
}

#[derive(Serialize)]
struct MoveLabel {
    #[serde(rename = "move")]
    name: String,
    #[serde(flatten)]
    evaluation: Evaluation,
}

/// A line that got no answer. The least one decides the exit status.
#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
struct Refusal {
    #[serde(skip)]
    status: Status,
    line_number: u64,
    error: String,
}

impl Labeller {
    pub fn run(&self, file: &Path) -> Result<(), Failure> {
        let source: Box<dyn Read> = if file == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(file).map_err(|error| Failure::file(file, error))?)
        };
        let mut lines = Lines::new(source);
        let mut out = terminal::output();
        let (mut asked, mut refused, mut gravest) = (0, 0, None);
        while let Some(first) = lines.next() {
            // Only the first line is waited for: a program may want its answer before it says more.
            let first = first.map_err(|error| Failure::file(file, error))?;
            let arrived = iter::once(first).chain(iter::from_fn(|| lines.next_buffered()));
            let round: Vec<Line> = arrived.take(LINES_A_ROUND).filter(has_text).collect();
            let replies: io::Result<Vec<_>> = round
                .into_par_iter()
                .with_min_len(LINES_A_THREAD)
                .map(|line| self.reply(line))
                .collect();
            for (reply, refusal) in replies? {
                out.write_all(&reply)?;
                asked += 1;
                refused += u64::from(refusal.is_some());
                gravest = gravest.into_iter().chain(refusal).min();
            }
            out.flush()?;
        }
        gravest.map_or(Ok(()), |Refusal { status, line_number, error }| {
            let share = format!("{} of {}", grouped(refused), grouped(asked));
            Err(Failure::new(
                status,
                format!("{share} lines got no answer; line {line_number}: {error}"),
            ))
        })
    }

    /// The output for one line, and the reason if it is no answer.
    fn reply(&self, line: Line) -> io::Result<(Vec<u8>, Option<Refusal>)> {
        let label = line.text.and_then(|text| self.label(&text)).map_err(|error| Refusal {
            status: Status::of(&error),
            line_number: line.number,
            error: error.to_string(),
        });
        let mut reply = Vec::with_capacity(128);
        match &label {
            Ok(label) if self.json => terminal::write_json(&mut reply, label)?,
            Ok(label) => label.write_columns(&mut reply)?,
            Err(refusal) if self.json => terminal::write_json(&mut reply, refusal)?,
            Err(Refusal { line_number, error, .. }) => {
                writeln!(reply, "line {line_number}\terror\t{}", safe(error))?;
            }
        }
        Ok((reply, label.err()))
    }

    fn label(&self, text: &str) -> Result<Label, Error> {
        let position = read_position(text, self.tablebase.rules())?;
        let evaluation = self.tablebase.probe(&position)?;
        let moves = self.all_moves.then(|| self.tablebase.moves(&position)).transpose()?;
        let label = |ranked: RankedMove| MoveLabel {
            name: write_move(ranked.ply, self.labels),
            evaluation: ranked.evaluation,
        };
        Ok(Label {
            position: position.to_string(),
            fen: self.fen.then(|| write_sanmill_fen(&position)),
            evaluation,
            moves: moves.map(|moves| moves.into_iter().map(label).collect()),
        })
    }
}

fn has_text(line: &Line) -> bool {
    !line.text.as_ref().is_ok_and(|text| text.trim().is_empty())
}

impl Label {
    /// Position, value, dtc and dtm between tabs, and then the moves as `d6:win:3:23`.
    fn write_columns(&self, out: &mut impl Write) -> io::Result<()> {
        let fields =
            |found: &Evaluation| [found.value.to_string(), cell(found.dtc), cell(found.dtm)];
        let position = self.fen.as_ref().unwrap_or(&self.position);
        write!(out, "{position}\t{}", fields(&self.evaluation).join("\t"))?;
        if let Some(moves) = &self.moves {
            let word =
                |ply: &MoveLabel| format!("{}:{}", ply.name, fields(&ply.evaluation).join(":"));
            write!(out, "\t{}", moves.iter().map(word).collect::<Vec<_>>().join(" "))?;
        }
        writeln!(out)
    }
}
