//! The ways in which a block is made small, other than zstd. `docs/internals/format.md` has the layouts.
//!
//! | File | Job |
//! |---|---|
//! | `sets` | Two sets of bits, as values are. Start here |
//! | `runs` | The guesses that those are stored against |
//! | `one_byte` | One byte of each set, without decoding their block |
//! | `format_2` | Reading the sets of format 2 |
//! | `changes` | Bytes that often repeat the one before, as distances to conversion do |
//! | `sparse`, `groups`, `huffman` | Leaving out what is usual; lists that can be entered midway; their codes |

pub(crate) mod changes;
pub(crate) mod format_2;
mod groups;
mod huffman;
pub(crate) mod one_byte;
pub(crate) mod runs;
pub(crate) mod sets;
pub(crate) mod sparse;

/// Takes some 16-bit numbers off the front of a block.
fn split_numbers<const N: usize>(block: &mut &[u8]) -> Option<[usize; N]> {
    let (numbers, _) = block.split_off(..2 * N)?.as_chunks();
    Some(std::array::from_fn(|at| u16::from_le_bytes(numbers[at]).into()))
}
