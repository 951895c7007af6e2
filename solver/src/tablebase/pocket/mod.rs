//! Answers from a pocket database, whose tables hold only what a short search cannot find.

mod memo;
mod pace;
mod search;

pub(crate) use search::Search;

use super::Tables;
use super::cache::{BlockKey, Cache};
use crate::format::pocket::{Board, Contents, Corrections, Model, Question};
use crate::format::{Kind, Outcome, TableFile};
use crate::index::{Shape, Spot};
use crate::{Error, Metric, Position};
use memo::{Bounds, EVER, Memo};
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

impl Pocket {
    pub(super) fn new(records: usize, cache_bytes: usize) -> Pocket {
        Pocket {
            models: (0..records).map(|_| OnceLock::new()).collect(),
            blocks: Cache::new(cache_bytes / BLOCK_BYTES),
            memo: Memo::new(),
        }
    }

    /// What its own table says of a position, which holds unless a removal decides otherwise.
    fn stored(&self, tables: &Tables, at: &Position, outcome: Outcome) -> Result<Bounds, Error> {
        let place = tables.place(at.counts, Metric::Wdl)?;
        let contents = Contents::of(at.counts, &at.rules);
        if outcome == Outcome::Won && !contents.has_wins {
            return Ok(Bounds::UNKNOWN);
        }
        let Some(file) = tables.file(place, Kind::Pocket)? else { return Ok(Bounds::UNKNOWN) };
        let model = self.model(place, file)?;
        let spot = Spot::of(at.mover, at.other);
        let (block, board) = (Shape::covering(file.shape.slot(spot).block), spot.as_kept());
        let board = Board::new(board.stones());
        let network = model.weights.look_at(board);
        let fill =
            |old: &mut _| Corrections::read(file, block, model.block_bytes).map(|new| *old = new);
        let band = self.blocks.with(BlockKey::new(place, block), fill, |corrections| {
            let ask = |asked: Question| corrections.answer(asked.key(board), network.guess(asked));
            contents.band(outcome, ask)
        })?;
        let Some(band) = band else { return Ok(Bounds::NEVER) };
        let plies = contents.bands.map_or(1..=EVER, |bands| bands.plies(outcome, band));
        Ok(Bounds { too_few: EVER.min(*plies.start()) - 1, enough: EVER.min(*plies.end()) })
    }

    fn model(&self, place: usize, file: &TableFile) -> Result<&Model, Error> {
        if let Some(model) = self.models[place].get() {
            return Ok(model);
        }
        let model = Box::new(Model::read(file)?);
        Ok(self.models[place].get_or_init(|| model))
    }
}
