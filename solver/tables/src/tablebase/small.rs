//! Reading the tables of a small board.

use super::Tables;
use super::cache::BlockKey;
use crate::Error;
use crate::format::{SMALL_BLOCK_ENTRIES, SmallBlock, TableKind, VALUE_BY_ENTRY};
use crate::index::Numbering;
use merels_game::{Position, Subspace, Value};

/// The number of a position's entry.
#[inline]
pub(super) fn number_of(position: &Position) -> usize {
    Numbering::of(position.board(), position.subspace()).number(position.mover(), position.other())
}

impl Tables {
    /// The entry with a number of its [`Numbering`], from a small board's table.
    pub fn small_entry(
        &self,
        subspace: Subspace,
        kind: TableKind,
        number: usize,
    ) -> Result<u16, Error> {
        let place = self.place(subspace, kind.metric())?;
        let file =
            self.file(place, kind)?.ok_or_else(|| self.not_solved(subspace, kind.metric()))?;
        let block = number / SMALL_BLOCK_ENTRIES;
        let fill = |room: &mut SmallBlock| {
            room.read(file, block, Numbering::of(self.rules().board(), subspace).entries())
        };
        let key = BlockKey::new(place, block).of_kind(kind);
        let entry = self.small.with(key, fill, |room| room.entry(number % SMALL_BLOCK_ENTRIES))?;
        let is_sound = kind != TableKind::Wdl || usize::from(entry) < VALUE_BY_ENTRY.len();
        if is_sound { Ok(entry) } else { Err(file.malformed(block)) }
    }

    pub(super) fn small_value(&self, position: &Position) -> Result<Value, Error> {
        let entry = self.small_entry(position.subspace(), TableKind::Wdl, number_of(position))?;
        Ok(VALUE_BY_ENTRY[usize::from(entry)])
    }
}
