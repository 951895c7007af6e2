//! The tables of a pocket database, as its search reads them.

use super::Tablebase;
use super::cache::{BlockKey, Cache};
use crate::Error;
use crate::format::{TableFile, TableKind, damaged};
use crate::index::{Shape, Spot};
use merels_game::{Metric, Outcome, Position};
use merels_pocket::{
    Bounds, Contents, Corrections, Countdown, Memo, Model, PocketTables, Question, Search, Stones,
    has_table,
};
use std::sync::OnceLock;

/// What a block of corrections usually takes where play stays longest.
const BLOCK_BYTES: usize = 3 << 10;

/// What is kept in memory of a pocket database.
pub(super) struct Pocket {
    /// By record.
    models: Vec<OnceLock<Box<Model>>>,
    blocks: Cache<Corrections>,
    memo: Memo,
}

/// A pocket database, for its search.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    base: &'a Tablebase,
    pocket: &'a Pocket,
}

impl Tablebase {
    /// `None` unless it is a pocket database.
    #[inline]
    pub(crate) fn pocket(&self) -> Option<Search<'_, Reader<'_>>> {
        let pocket = self.tables.pocket.as_ref()?;
        Some(Search::new(Reader { base: self, pocket }, &pocket.memo))
    }

    /// The same, but `None` also if it was opened for values alone.
    pub(crate) fn pocket_with_bands(&self) -> Option<Search<'_, Reader<'_>>> {
        self.pocket().filter(|_| self.tables.has_bands())
    }

    /// `None` unless it is a pocket database, and a move can waste time.
    pub fn countdown(
        &self,
        position: &Position,
    ) -> Result<Option<Countdown<'_, Reader<'_>>>, Error> {
        self.pocket_with_bands().map_or(Ok(None), |search| search.countdown(position))
    }
}

impl Pocket {
    pub(super) fn new(records: usize, cache_bytes: usize) -> Pocket {
        Pocket {
            models: (0..records).map(|_| OnceLock::new()).collect(),
            blocks: Cache::new(cache_bytes / BLOCK_BYTES),
            memo: Memo::default(),
        }
    }

    fn model(&self, place: usize, file: &TableFile) -> Result<&Model, Error> {
        if let Some(model) = self.models[place].get() {
            return Ok(model);
        }
        let model = Box::new(file.model()?);
        Ok(self.models[place].get_or_init(|| model))
    }
}

impl PocketTables for Reader<'_> {
    type Error = Error;

    fn stored(&self, at: &Position, outcome: Outcome) -> Result<Bounds, Error> {
        self.base.heed_cancel()?;
        let (tables, subspace) = (&self.base.tables, at.subspace());
        let place = tables.place(subspace, Metric::Wdl)?;
        let contents = Contents::of(subspace, &at.rules());
        if outcome == Outcome::Won && !contents.has_wins {
            return Ok(Bounds::UNKNOWN);
        }
        let Some(file) = tables.file(place, TableKind::Pocket)? else { return Ok(Bounds::UNKNOWN) };
        let model = self.pocket.model(place, file)?;
        let spot = Spot::of(at.mover(), at.other());
        let block = Shape::covering(file.shape().slot(spot).block);
        let board = Stones::new(spot.as_kept().stones());
        let network = model.weights.look_at(board);
        let fill = |old: &mut _| file.corrections(block, model).map(|new| *old = new);
        self.pocket.blocks.with(BlockKey::new(place, block), fill, |corrections| {
            let ask = |asked: Question| corrections.answer(asked.key(board), network.guess(asked));
            Bounds::from_table(contents, outcome, ask)
        })
    }

    fn endless(&self, at: &Position) -> Error {
        let own = at.subspace();
        let kept = if has_table(own) { own } else { own.after(false, 0) };
        let why = format!("its bands never bring {at} to an end");
        damaged(self.base.tables.path(kept, TableKind::Pocket), why)
    }
}
