//! One byte of each set, without decoding the rest of their block.
//!
//! A byte is its guess with its miss applied, and its guess is one byte of an earlier run. So it
//! rests on a short *chain* of bytes that ends in a constant, and only their misses are looked up.
//!
//! ```text
//! run 1   . . . a . .   guess: all ones     a = ff ^ its miss
//! run 2   . . . . . .
//! run 3   . . . b . .   guess: run 1        b = a ^ its miss
//! run 4   . . . c . .   guess: run 3        c = b ^ its miss
//! ```

use super::runs::{CONSTANTS, Tokens, next_run, padded};
use super::sets::Opened;
use super::sparse;
use std::cell::RefCell;

/// Kept from probe to probe, as clearing it would take a tenth of one.
struct Room {
    tokens: Box<Tokens>,
    /// Where each run ends, and the token of its guess.
    runs: Vec<(usize, u8)>,
    chain: Vec<usize>,
}

thread_local! {
    static ROOM: RefCell<Room> =
        RefCell::new(Room { tokens: Box::new([0; _]), runs: Vec::new(), chain: Vec::new() });
}

/// `None` if the block is malformed, or has no such byte.
pub(crate) fn read(block: &[u8], at: usize) -> Option<[u8; 2]> {
    ROOM.with_borrow_mut(|Room { tokens, runs, chain }| {
        let block = Opened::new(block, tokens).filter(|block| at < block.bytes)?;
        runs.clear();
        let (mut tokens, mut length, mut end) = (block.tokens, 0, 0);
        while end <= at {
            let token = next_run(&mut tokens, &mut length)?;
            end += usize::from(length);
            runs.push((end, token));
        }
        let [mut first, mut second] = follow(runs, at, chain)?;
        let misses = Misses::of(&block);
        for &at in chain.iter().rev() {
            first ^= misses.at(at)?;
            second = (second ^ misses.at(padded(block.bytes) + at)?) & !first;
        }
        Some([first, second])
    })
}

/// Lists the chain of a byte of the last run, and gives the constant that it ends in.
fn follow(runs: &[(usize, u8)], mut at: usize, chain: &mut Vec<usize>) -> Option<[u8; 2]> {
    chain.clear();
    let mut number = runs.len() - 1;
    loop {
        chain.push(at);
        let (end, token) = runs[number];
        if let Some(&constant) = CONSTANTS.get(usize::from(token)) {
            return Some(constant);
        }
        number = number.checked_sub(usize::from(token) - 2)?;
        // Before the block's start there are zeros.
        let Some(earlier) = runs[number].0.checked_sub(end - at) else { return Some([0, 0]) };
        at = earlier;
        while number > 0 && runs[number - 1].0 > at {
            number -= 1;
        }
    }
}

/// A block's misses, by the place of their byte.
struct Misses<'a> {
    block: &'a Opened<'a>,
    /// Each word of the tops, with the number of bits set before it.
    tops: [(u64, usize); 8],
}

impl<'a> Misses<'a> {
    fn of(block: &'a Opened<'a>) -> Misses<'a> {
        let (words, mut ones) = (block.tops.as_chunks().0, 0);
        let tops = std::array::from_fn(|word| {
            let (word, before) = (u64::from_le_bytes(words[word]), ones);
            ones += word.count_ones() as usize;
            (word, before)
        });
        Misses { block, tops }
    }

    #[inline(always)]
    fn at(&self, at: usize) -> Option<u8> {
        let ((tops, before), top) = (self.tops[at / 512], 1 << (at / 8 % 64));
        if tops & top == 0 {
            return Some(0);
        }
        let listed = before + (tops & (top - 1)).count_ones() as usize;
        let (mask, bit) = (self.block.mask[listed], 1 << (at % 8));
        if mask & bit == 0 {
            return Some(0);
        }
        let within = (mask & (bit - 1)).count_ones() as usize;
        self.block.miss(sparse::count(&self.block.mask[..listed]) + within)
    }
}
