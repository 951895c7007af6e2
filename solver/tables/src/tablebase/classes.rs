//! Counts up to symmetry, as papers give them.

use super::{Counts, Stats, Tablebase};
use crate::Error;
use crate::format::damaged;
use crate::index::{SymmetricClass, classes_of, symmetric_classes};
use merels_db::MANIFEST;
use merels_game::{Points, Position, Subspace, Value};

impl Tablebase {
    /// As [`Tablebase::stats`] for some solved subspaces, or with none for all, but wins, draws and
    /// losses count classes of the board's symmetries. It probes every symmetric board, which is
    /// about one class in a thousand. `progress` is told of each subspace that is done.
    pub fn class_stats(
        &self,
        subspaces: &[Subspace],
        mut progress: impl FnMut(Subspace),
    ) -> Result<Stats, Error> {
        subspaces.iter().try_for_each(|&subspace| self.require_subspace(subspace))?;
        let (mut stats, board) = (self.stats(), self.rules().board());
        stats.counts = Counts::Classes;
        stats.subspaces.retain(|found| subspaces.is_empty() || subspaces.contains(&found.subspace));
        let mut by_stones = Vec::from_iter(&mut stats.subspaces);
        let stones = |subspace: Subspace| (subspace.mover, subspace.other);
        by_stones.sort_by_key(|found| stones(found.subspace));
        for group in by_stones.chunk_by_mut(|a, b| stones(a.subspace) == stones(b.subspace)) {
            let symmetric = symmetric_classes(board, stones(group[0].subspace));
            for found in group {
                let mut shortfalls = [0; 3];
                for (class, value) in
                    symmetric.iter().zip(self.values_of_classes(found.subspace, &symmetric)?)
                {
                    shortfalls[value as usize] += u64::from(class.shortfall);
                }
                let why = format!(
                    "its counts of subspace {} are not those of the tables",
                    found.subspace
                );
                for (count, shortfall) in [&mut found.losses, &mut found.draws, &mut found.wins]
                    .into_iter()
                    .zip(shortfalls)
                {
                    *count = classes_of(board, *count, shortfall).ok_or_else(|| {
                        damaged(self.tables.storage().path(MANIFEST), why.clone())
                    })?;
                }
                progress(found.subspace);
            }
        }
        Ok(stats)
    }

    /// The value of each class in a subspace that has its stones.
    fn values_of_classes(
        &self,
        subspace: Subspace,
        classes: &[SymmetricClass],
    ) -> Result<Vec<Value>, Error> {
        let blank = Position::new_unchecked(self.rules(), subspace, Points::NONE, Points::NONE);
        let place =
            |class: &SymmetricClass| blank.with_stones_unchecked(class.stones.0, class.stones.1);
        let positions = Vec::from_iter(classes.iter().map(place));
        Ok(self.batch(&positions, |position| self.value(position))?)
    }
}
