//! Writing a pocket table, and holding what was written against the full tables.

use super::entries::Entries;
use super::kernels::correct;
use super::{Context, SolveError};
use merels_db::{Blocks, Compressor, Seal};
use merels_game::{Board, Position};
use merels_pocket::make::{Corrector, Lesson};
use merels_pocket::{Corrections, Model, Weights};
use merels_tables::Error;
use merels_tables::format::{TableFile, TableKind, from_disk, table_path};
use rayon::prelude::*;

/// Only the model compresses; zstd keeps corrections as they are.
const ZSTD_LEVEL: i32 = 3;

pub(super) fn write(
    context: &Context,
    entries: &Entries,
    weights: &Weights,
) -> Result<Seal, SolveError> {
    let (shape, subspace) = (entries.shape(), entries.subspace);
    let encode = |(listed, corrector): &mut (Vec<Lesson>, Corrector), block| {
        context.heed_stop()?;
        listed.clear();
        entries.list(context.simd, shape.covered_by(block), &mut |all| all, listed)?;
        let corrections = correct(context.simd, corrector, (entries.contents, listed), weights);
        let corrections = corrections.map_err(|wrong| {
            let (mover, other) = wrong.stones();
            SolveError::Inconsistent(Position::new_unchecked(entries.rules, subspace, mover, other))
        })?;
        context.advance(shape.covered_by(block).len());
        Ok::<_, SolveError>(corrections)
    };
    let blocks = (0..shape.pocket_blocks()).into_par_iter().with_max_len(16);
    let blocks: Vec<_> = blocks.map_init(Default::default, encode).collect::<Result<_, _>>()?;
    let block_bytes = blocks.iter().map(Corrections::size).max().unwrap_or(0);
    let model = Model { block_bytes, weights: weights.clone() };

    let path = table_path(context.directory, subspace, TableKind::Pocket);
    let mut packed = Blocks::default();
    let mut all = blocks.iter().map(Corrections::bytes).chain([model.bytes()]);
    Compressor::new(ZSTD_LEVEL)
        .and_then(|mut zstd| all.try_for_each(|block| zstd.push(&mut packed, &[&block])))
        .map_err(|source| Error::Io { file: path.clone(), source })?;
    let seal = merels_db::write_table(&path, &[packed]).map_err(from_disk)?;

    let file =
        TableFile::open(context.directory, (Board::Plain, subspace, TableKind::Pocket), &seal)?;
    for (number, block) in blocks.iter().enumerate() {
        if file.corrections(number, &model)? != *block {
            return Err(file.malformed(number).into());
        }
    }
    if file.model()? == model { Ok(seal) } else { Err(file.malformed(blocks.len()).into()) }
}
