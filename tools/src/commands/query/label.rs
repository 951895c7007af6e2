//! The answer to one position of a batch.

use crate::failure::Status;
use crate::table::cell;
use merels::notation::{Labels, read_position, write_move, write_sanmill_fen};
use merels::{Error, Evaluation, Position, RankedMove, Tablebase};
use merels_advice::{explain, explain_text};
use serde::Serialize;
use std::io::{self, Write};

pub struct Labeller {
    pub tablebase: Tablebase,
    pub labels: Labels,
    pub fen: bool,
    pub all_moves: bool,
}

#[derive(Serialize)]
pub struct Label {
    pub position: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fen: Option<String>,
    #[serde(flatten)]
    evaluation: Evaluation,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<MoveLabel>>,
    /// Whether its cells have one for the rank.
    #[serde(skip)]
    is_ranked: bool,
}

#[derive(Serialize)]
pub struct MoveLabel {
    #[serde(rename = "move")]
    name: String,
    #[serde(flatten)]
    evaluation: Evaluation,
}

/// Every legal move, best first.
pub fn move_labels(
    tablebase: &Tablebase,
    position: &Position,
    labels: Labels,
) -> Result<Vec<MoveLabel>, Error> {
    let label = |RankedMove { ply, evaluation, .. }| MoveLabel {
        name: write_move(ply, labels),
        evaluation,
    };
    Ok(tablebase.moves(position)?.into_iter().map(label).collect())
}

/// A line that got no answer. The least one decides the exit status.
#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct Refusal {
    #[serde(skip)]
    pub status: Status,
    pub line_number: u64,
    pub error: String,
}

impl Refusal {
    pub fn input(line_number: u64, error: String) -> Refusal {
        Refusal { status: Status::Input, line_number, error }
    }
}

impl Labeller {
    pub fn label(&self, text: &str, line_number: u64) -> Result<Label, Refusal> {
        let position = read_position(text, self.tablebase.rules())
            .map_err(|error| Refusal::input(line_number, explain_text(&error)))?;
        let refuse = |error: Error| Refusal {
            status: Status::of(&error),
            line_number,
            error: explain(&error),
        };
        let evaluation = self.tablebase.probe(&position).map_err(refuse)?;
        let moves = self.all_moves.then(|| move_labels(&self.tablebase, &position, self.labels));
        let moves = moves.transpose().map_err(refuse)?;
        Ok(Label { moves, ..Label::new(&self.tablebase, &position, evaluation, self.fen) })
    }

    /// The names of a label's [`cells`](Label::cells).
    pub fn headings(&self) -> impl Iterator<Item = &'static str> + use<> {
        let rank = self.tablebase.has_draw_ranks().then_some("draw_rank");
        ["value", "dtc", "dtm"].into_iter().chain(self.all_moves.then_some("moves")).chain(rank)
    }
}

impl Label {
    pub fn new(
        tablebase: &Tablebase,
        position: &Position,
        evaluation: Evaluation,
        fen: bool,
    ) -> Label {
        let fen = fen.then(|| write_sanmill_fen(position));
        Label {
            position: position.to_string(),
            fen,
            evaluation,
            moves: None,
            is_ranked: tablebase.has_draw_ranks(),
        }
    }

    /// The position and its cells, between tabs.
    pub fn write_line(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, "{}", self.fen.as_ref().unwrap_or(&self.position))?;
        self.cells().try_for_each(|cell| write!(out, "\t{cell}"))?;
        writeln!(out)
    }

    /// Value, dtc and dtm, and then the moves as `d6:win:3:23`. Any rank comes last, so that it
    /// shifts nothing.
    pub fn cells(&self) -> impl Iterator<Item = String> + use<> {
        let fields = |found: &Evaluation, moves: Option<String>| {
            let worth = [found.value.to_string(), cell(found.dtc), cell(found.dtm)];
            let rank = self.is_ranked.then(|| cell(found.draw_rank));
            Vec::from_iter(worth.into_iter().chain(moves).chain(rank))
        };
        let word =
            |ply: &MoveLabel| format!("{}:{}", ply.name, fields(&ply.evaluation, None).join(":"));
        let words = |moves: &Vec<_>| moves.iter().map(word).collect::<Vec<_>>().join(" ");
        fields(&self.evaluation, self.moves.as_ref().map(words)).into_iter()
    }
}
