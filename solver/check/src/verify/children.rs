//! Stored positions, held against the positions that their moves lead to.

use super::draws::examine_draw;
use super::{Finding, LISTED};
use merels_game::{Move, Points, Position, Subspace, Value};
use merels_tables::format::TableKind;
use merels_tables::{Error, Tablebase};

/// What came of some of a subspace's positions.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) positions: u64,
    pub(super) bad: u64,
    pub(super) listed: Vec<Finding>,
    /// Why some could not be examined in full.
    pub(super) errors: Vec<Error>,
}

/// Examines the values of boards, and their entries in the tables of `kinds`.
pub(super) fn examine(
    tablebase: &Tablebase,
    subspace: Subspace,
    kinds: &[TableKind],
    boards: impl Iterator<Item = (Points, Points)>,
) -> Tally {
    let mut examiner = Examiner { tablebase, kinds, moves: Vec::new() };
    let mut tally = Tally::default();
    let blank = Position::new_unchecked(tablebase.rules(), subspace, Points::NONE, Points::NONE);
    for (mover, other) in boards {
        let position = blank.with_stones_unchecked(mover, other);
        let finding = loop {
            match examiner.examine(&position) {
                Ok(finding) => break finding,
                Err(error) => tally.errors.push(error),
            }
            // A wrong value makes the distances of its block unreadable; go on to find it.
            if std::mem::take(&mut examiner.kinds).is_empty() {
                return tally;
            }
        };
        tally.positions += 1;
        tally.bad += u64::from(finding.is_some());
        tally.listed.extend(finding.filter(|_| tally.listed.len() < LISTED));
    }
    tally
}

struct Examiner<'a> {
    tablebase: &'a Tablebase,
    /// The tables that the subspace has besides its values.
    kinds: &'a [TableKind],
    /// Each legal move at first, and then those that keep the value.
    moves: Vec<Move>,
}

impl Examiner<'_> {
    /// The first thing stored for the position that does not follow from its children.
    fn examine(&mut self, position: &Position) -> Result<Option<Finding>, Error> {
        let tables = &self.tablebase.tables();
        let finding = |kind: TableKind, problem| {
            let file = tables.path(position.subspace(), kind);
            Ok(Some(Finding { file, position: Some(*position), problem, damage: None }))
        };
        let (stored, value) = (self.tablebase.value(position)?, self.best_value(position)?);
        if stored != value {
            return finding(
                tables.kind_of_values(),
                format!("it is stored as a {stored}, but its moves give a {value}"),
            );
        }
        if let Some(countdown) = self.tablebase.countdown(position)?
            && !countdown.follows_from_moves()?
        {
            return finding(
                TableKind::Pocket,
                "its band is not the one that its moves give".to_owned(),
            );
        }
        if value == Value::Draw && self.kinds.contains(&TableKind::Rank) {
            let fault = examine_draw(self.tablebase, position, &self.moves)?;
            return fault.map_or(Ok(None), |(kind, problem)| finding(kind, problem));
        }
        for &kind in self.kinds.iter().filter(|kind| value != Value::Draw && !kind.is_of_draws()) {
            let stored = tables.distance(position, kind)?.0;
            let plies = self.best_distance(position, value, kind)?;
            if stored != plies {
                return finding(
                    kind,
                    format!("its {kind} is stored as {stored}, but its moves give {plies}"),
                );
            }
        }
        Ok(None)
    }

    fn best_value(&mut self, position: &Position) -> Result<Value, Error> {
        self.moves.clear();
        position.moves().for_each(|ply| self.moves.push(ply));
        let (mut best, mut kept) = (position.outcome().unwrap_or(Value::Loss), 0);
        for place in 0..self.moves.len() {
            let ply = self.moves[place];
            let value = -self.value_of(&position.play_unchecked(ply))?;
            if value > best {
                (best, kept) = (value, 0);
            }
            if value == best {
                self.moves[kept] = ply;
                kept += 1;
            }
            if best == Value::Win && self.kinds.is_empty() {
                break;
            }
        }
        self.moves.truncate(kept);
        Ok(best)
    }

    /// Tables hold values with nothing on the clock. Under a limit, a child that has a ply on it
    /// keeps its value only if the distance still fits.
    fn value_of(&self, child: &Position) -> Result<Value, Error> {
        if let Some(value) = child.outcome() {
            return Ok(value);
        }
        // A pocket database has no distances; only its search can tell what the clock leaves.
        // And no table has a position with a ban.
        if self.tablebase.is_pocket() || child.has_ban() {
            return self.tablebase.value(child);
        }
        let value = self.tablebase.value(&child.without_clock())?;
        if let Some(limit) = child.limit()
            && child.clock() > 0
            && child.subspace().has_dtc(&child.rules())
            && value != Value::Draw
            && self.tablebase.tables().distance(child, TableKind::Dtc)?.0 > limit - child.clock()
        {
            return Ok(Value::Draw);
        }
        Ok(value)
    }

    fn distance_of(&self, child: &Position, kind: TableKind) -> Result<u16, Error> {
        if !child.has_ban() {
            return Ok(self.tablebase.tables().distance(child, kind)?.0);
        }
        let found = self.tablebase.probe(child)?;
        Ok(if kind == TableKind::Dtm { found.dtm } else { found.dtc }.map_or(0, |plies| plies.0))
    }

    /// The winner takes the shortest way, and the loser the longest.
    fn best_distance(
        &self,
        position: &Position,
        value: Value,
        kind: TableKind,
    ) -> Result<u16, Error> {
        let mut best = None;
        for &ply in &self.moves {
            let child = position.play_unchecked(ply);
            let ends = kind == TableKind::Dtc && ply.converts() || child.outcome().is_some();
            let plies = 1 + if ends { 0 } else { self.distance_of(&child, kind)? };
            let better = if value == Value::Win { u16::min } else { u16::max };
            best = Some(best.map_or(plies, |best| better(best, plies)));
        }
        Ok(best.unwrap_or(0))
    }
}
