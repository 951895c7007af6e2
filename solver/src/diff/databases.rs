//! Comparing two databases, a block at a time.

use super::{Change, Diff};
use crate::{Counts, Error, Metric, Points, Position, Subspace, Tablebase, Value};
use merels_tables::format::{SMALL_BLOCK_ENTRIES, TableFile, ValueBlock};
use merels_tables::index::{
    Entry, Numbering, Shape, Spot, Symmetries, classes_of, symmetric_classes,
};
use merels_tables::threads::by_shares;
use std::collections::BTreeMap;
use std::ops::ControlFlow::{Break, Continue};

/// The blocks, or the boards, that a thread takes at a time.
const SHARE: usize = 64;

/// By kind of change: the boards, and the stones of one of them.
type Found = BTreeMap<Change, (u64, (Points, Points))>;

/// Compares the values of every class of boards in some subspaces, or with none in all that both
/// have solved. `progress` is told how many subspaces are done, and of how many.
pub fn databases(
    a: &Tablebase,
    b: &Tablebase,
    subspaces: &[Subspace],
    mut progress: impl FnMut(usize, usize),
) -> Result<Diff, Error> {
    let board = a.rules().board();
    if board.all() != b.rules().board().all() {
        let (a, b) = (a.rules(), b.rules());
        return Err(Error::Input(format!(
            "{a} and {b} have boards with other points; compare two games of one board"
        )));
    }
    let both = |subspace: Subspace| {
        a.require_subspace(subspace).and_then(|()| b.require_subspace(subspace))
    };
    subspaces.iter().copied().try_for_each(both)?;
    let mut shared = a.rules().subspaces().to_vec();
    shared.retain(|one| {
        b.rules().subspaces().contains(one) && (subspaces.is_empty() || subspaces.contains(one))
    });
    let Some(&first) = shared.first() else {
        let (a, b) = (a.rules(), b.rules());
        return Err(Error::Input(format!(
            "{a} and {b} have no stone counts in common, so there is nothing to compare"
        )));
    };
    both(first)?;
    shared.retain(|&one| both(one).is_ok());
    shared.sort_by_key(|one| (one.mover, one.other));

    let (mut diff, mut done) = (Diff { counts: Some(Counts::Classes), ..Diff::default() }, 0);
    for group in shared.chunk_by(|one, next| (one.mover, one.other) == (next.mover, next.other)) {
        let symmetric = symmetric_classes(board, (group[0].mover, group[0].other));
        for &subspace in group {
            let pair = Pair::new([a, b], subspace)?;
            let (found, mut shortfalls) = (pair.compare()?, BTreeMap::<Change, u64>::new());
            if !found.is_empty() {
                let changes = pair.each(&symmetric, |class| pair.change(class.stones))?;
                for (class, change) in symmetric.iter().zip(changes) {
                    *shortfalls.entry(change).or_default() += u64::from(class.shortfall);
                }
            }
            let classes = |boards, shortfalls| {
                classes_of(board, boards, shortfalls).ok_or_else(|| {
                    Error::Unable(format!("a table of {subspace} gives mirror images different values; verify both databases"))
                })
            };
            let mut same = classes(
                subspace.boards_on(board),
                symmetric.iter().map(|class| u64::from(class.shortfall)).sum(),
            )?;
            for (change, (boards, stones)) in found {
                let changed = classes(boards, shortfalls.get(&change).copied().unwrap_or(0))?;
                diff.add(subspace, change, changed);
                diff.note(pair.position(0, stones), change, None);
                same -= changed;
            }
            diff.add(subspace, Change(Value::Draw, Value::Draw), same);
            done += 1;
            progress(done, shared.len());
        }
    }
    Ok(diff)
}

/// One subspace of both databases.
struct Pair<'a> {
    bases: [&'a Tablebase; 2],
    blanks: [Position; 2],
    /// `None` where values have to be probed: on a small board, and where a table is left out.
    files: Option<[TableFile; 2]>,
}

impl<'a> Pair<'a> {
    fn new(bases: [&'a Tablebase; 2], subspace: Subspace) -> Result<Pair<'a>, Error> {
        let blanks = bases.map(|base| {
            Position::new_unchecked(base.rules(), subspace, Points::NONE, Points::NONE)
        });
        // Mappings of their own, so that what has been read does not stay in memory.
        let [a, b] = bases.map(|base| match base.is_pocket() || base.rules().board().is_small() {
            true => Ok(None),
            false => base.tables().open_apart(subspace, Metric::Wdl),
        });
        Ok(Pair { bases, blanks, files: a?.zip(b?).map(Into::into) })
    }

    fn position(&self, side: usize, (mover, other): (Points, Points)) -> Position {
        self.blanks[side].with_stones_unchecked(mover, other)
    }

    fn compare(&self) -> Result<Found, Error> {
        let (board, subspace) = (self.blanks[0].board(), self.blanks[0].subspace());
        let numbering = board.is_small().then(|| Numbering::of(board, subspace));
        let shape = Shape::of(subspace.mover, subspace.other);
        let blocks =
            numbering.map_or(shape.blocks(), |order| order.entries().div_ceil(SMALL_BLOCK_ENTRIES));
        let found = self.each(&Vec::from_iter(0..blocks), |&block| {
            let mut found = Found::new();
            match numbering {
                Some(numbering) => self.compare_small(numbering, block, &mut found)?,
                None => self.compare_large(shape, block, &mut found)?,
            }
            Ok(found)
        })?;
        let mut all = Found::new();
        for (change, (boards, stones)) in found.into_iter().flatten() {
            all.entry(change).or_insert((0, stones)).0 += boards;
        }
        Ok(all)
    }

    /// Does some work for each item, on several threads.
    fn each<I: Sync, T: Send>(
        &self,
        items: &[I],
        work: impl Fn(&I) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let work = |items: &[I]| {
            let done = self.bases[0]
                .heed_cancel()
                .and_then(|()| items.iter().map(&work).collect::<Result<Vec<T>, _>>());
            if done.is_ok() { Continue(done) } else { Break(done) }
        };
        let shares = by_shares(self.bases[0].most_threads(), (items, SHARE), work, || Continue(()));
        Ok(shares.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }

    /// The values of one board.
    fn change(&self, stones @ (mover, other): (Points, Points)) -> Result<Change, Error> {
        let [a, b] = match &self.files {
            Some(files) => {
                files.each_ref().map(|file| file.value(file.shape().slot(Spot::of(mover, other))))
            }
            None => [0, 1].map(|side| self.bases[side].value(&self.position(side, stones))),
        };
        Ok(Change(a?, b?))
    }

    fn compare_small(
        &self,
        numbering: Numbering,
        block: usize,
        found: &mut Found,
    ) -> Result<(), Error> {
        for number in (block * SMALL_BLOCK_ENTRIES..numbering.entries()).take(SMALL_BLOCK_ENTRIES) {
            let Entry { mover, other, boards } = numbering.entry(number);
            count(found, self.change((mover, other))?, boards, || (mover, other));
        }
        Ok(())
    }

    fn compare_large(&self, shape: &Shape, block: usize, found: &mut Found) -> Result<(), Error> {
        let (middle, mut values) = (shape.middle_of(block), <[ValueBlock; 2]>::default());
        for (values, file) in values.iter_mut().zip(self.files.iter().flatten()) {
            values.read(file, middle, block)?;
        }
        let [a, b] = &values;
        if self.files.is_some() && (a.won(), a.lost()) == (b.won(), b.lost()) {
            return Ok(());
        }
        let mut outcome = Ok(());
        shape.each_run(middle, shape.units_of(middle, block), |row, h, rank, units| {
            for (unit, rank) in units.zip(rank..) {
                let differs = self.files.as_ref().map_or(u8::MAX, |_| {
                    a.won()[unit] ^ b.won()[unit] | a.lost()[unit] ^ b.lost()[unit]
                });
                if differs == 0 || outcome.is_err() {
                    continue;
                }
                let inner = row.inner.orbit(rank);
                for k in Symmetries(differs & inner.distinct().0).iter() {
                    let stones = || Spot { middle, outer: row.outer, inner, h, k }.stones();
                    let change = match self.files {
                        Some(_) => Ok(Change(a.value(unit, k), b.value(unit, k))),
                        None => self.change(stones()),
                    };
                    match change {
                        Ok(change) => count(found, change, row.boards(middle, h, inner), stones),
                        Err(error) => outcome = Err(error),
                    }
                }
            }
        });
        outcome
    }
}

fn count(found: &mut Found, change: Change, boards: u8, stones: impl FnOnce() -> (Points, Points)) {
    if change.0 != change.1 {
        found.entry(change).or_insert_with(|| (0, stones())).0 += u64::from(boards);
    }
}
