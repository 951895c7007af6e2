//! The sets of format 2, which are only read. Their lists are those of [`super::sets`], but each is
//! coded whole, under codes that the table's last block gives.

use super::huffman::{Decoder, Reader};
use super::runs::{self, MOST_BYTES, Misses, Tokens, padded};
use super::{sparse, split_numbers};

/// Those of the tokens, the tops, the mask and the misses.
pub(crate) struct Decoders(Box<[Decoder; 4]>);

impl Decoders {
    pub(crate) fn read(block: &[u8]) -> Option<Decoders> {
        Decoder::read_all(block).map(Decoders)
    }

    /// As [`super::sets::decode`].
    pub(crate) fn decode(&self, mut block: &[u8], buffer: &mut [u8]) -> Option<usize> {
        let [bytes, count, front] = split_numbers(&mut block)?;
        let buffer = buffer.get_mut(..2 * bytes).filter(|_| bytes <= MOST_BYTES)?;
        let (front, back) = block.split_at_checked(front)?;
        let mut streams = [front, back].map(Reader::new);
        let mut read = |list: usize, symbols: &mut [u8]| {
            let halves = symbols.split_at_mut(symbols.len() / 2);
            self.0[list].read_together(halves.into(), &mut streams)
        };

        self.0.iter().for_each(Decoder::warm);
        let (mut tokens, mut list, mut misses): (Tokens, Tokens, Misses) = ([0; _], [0; _], [0; _]);
        let (mut tops, mut mask) = ([0; MOST_BYTES / 32], [0; MOST_BYTES / 4]);
        read(0, tokens.get_mut(..count)?);
        read(1, &mut tops[..padded(bytes) / 32]);
        read(2, &mut list[..sparse::count(&tops)]);
        sparse::scatter(&tops, &list, &mut mask);
        read(3, &mut list[..sparse::count(&mask)]);
        sparse::scatter(&mask, &list, &mut misses);
        runs::restore(&tokens[..count], &misses, buffer)?;
        (streams.map(|stream| stream.bytes_read()) == [front.len(), back.len()])
            .then_some(2 * bytes)
    }
}
