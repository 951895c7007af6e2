//! Writing a pocket table, and holding what was written against the full tables.

use super::entries::{Entries, Entry};
use super::equations::ribbon;
use super::{Context, SolveError};
use crate::format::pocket::{Board, Corrections, Guess, Model, Weights};
use crate::format::{Kind, TableFile, from_disk, table_name, table_path};
use crate::retrograde::simd::dispatch;
use crate::{Error, Position};
use merels_db::{Blocks, Compressor, Seal};
use rayon::prelude::*;

/// Only the model compresses; zstd keeps corrections as they are.
const ZSTD_LEVEL: i32 = 3;

/// A question about a position, as the model and as the full tables answer it.
struct Asked {
    key: u64,
    board: Board,
    guess: Guess,
    truth: bool,
}

pub(super) fn write(
    context: &Context,
    entries: &Entries,
    weights: &Weights,
) -> Result<Seal, SolveError> {
    let (shape, subspace) = (entries.shape(), entries.subspace);
    let encode = |(listed, asked): &mut (Vec<Entry>, Vec<Asked>), block| {
        context.heed_stop()?;
        listed.clear();
        entries.list(shape.covered_by(block), |all| all, listed)?;
        let corrections = dispatch!(context.simd, |_lanes| {
            ask(entries, listed, weights, asked);
            correct(asked)
        });
        let is_wrong = |one: &&Asked| corrections.answer(one.key, one.guess) != one.truth;
        if let Some(wrong) = asked.iter().find(is_wrong) {
            let (mover, other) = wrong.board.stones();
            let position = Position::within(entries.rules, subspace, mover, other);
            return Err(SolveError::Inconsistent(position));
        }
        context.advance(shape.covered_by(block).len());
        Ok(corrections)
    };
    let blocks = (0..shape.pocket_blocks()).into_par_iter().with_max_len(16);
    let blocks: Vec<_> = blocks.map_init(Default::default, encode).collect::<Result<_, _>>()?;
    let block_bytes = blocks.iter().map(Corrections::size).max().unwrap_or(0);
    let model = Model { block_bytes, weights: weights.clone() };

    let path = table_path(context.directory, subspace, Kind::Pocket);
    let mut packed = Blocks::default();
    let mut all = blocks.iter().map(Corrections::bytes).chain([model.bytes()]);
    Compressor::new(ZSTD_LEVEL)
        .and_then(|mut zstd| all.try_for_each(|block| zstd.push(&mut packed, &[&block])))
        .map_err(|source| Error::Io { file: path.clone(), source })?;
    let seal = merels_db::write_table(&path, &[packed]).map_err(from_disk)?;

    let name = table_name(subspace, Kind::Pocket);
    let file = TableFile::open(context.directory, &name, &seal, shape, Kind::Pocket)?;
    for (number, block) in blocks.iter().enumerate() {
        if Corrections::read(&file, number, block_bytes)? != *block {
            return Err(file.malformed(number).into());
        }
    }
    if Model::read(&file)? == model { Ok(seal) } else { Err(file.malformed(blocks.len()).into()) }
}

#[inline(always)]
fn ask(entries: &Entries, listed: &[Entry], weights: &Weights, asked: &mut Vec<Asked>) {
    asked.clear();
    for &Entry { board, verdict } in listed {
        let network = weights.look_at(board);
        entries.contents.questions(
            verdict,
            #[inline(always)]
            |question, truth| {
                let (key, guess) = (question.key(board), network.guess(question));
                asked.push(Asked { key, board, guess, truth });
            },
        );
    }
}

#[inline(always)]
fn correct(asked: &[Asked]) -> Corrections {
    let misses = asked.iter().filter(|one| one.guess.yes != one.truth);
    let tests = misses.flat_map(|miss| Corrections::tests(miss.key, miss.guess));
    let filter = ribbon(&Vec::from_iter(tests.map(|test| (test, true))));
    let filtered = Corrections { filter, flips: Vec::new() };
    let mut doubted = Vec::new();
    for one in asked {
        if filtered.doubts(one.key, one.guess) {
            doubted.push((one.key, one.guess.yes != one.truth));
        }
    }
    Corrections { flips: ribbon(&doubted), ..filtered }
}
