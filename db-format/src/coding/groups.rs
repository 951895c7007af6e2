//! A list of bytes under a Huffman code, in *groups* of `N` that each begin on a byte.
//!
//! First comes a byte for each group, with its size, and then the groups. So a reader can enter at
//! any of them, or work on several at once.

use super::huffman::{Decoder, Encoder, LONGEST, Reader};
use std::array::from_fn;

/// A block that is being written, in room that is used again.
#[derive(Default)]
pub(super) struct Draft {
    room: Vec<u8>,
    end: usize,
}

impl Draft {
    /// Begins anew, with some 16-bit numbers.
    pub(super) fn begin(&mut self, numbers: &[usize]) {
        self.end = 0;
        for &number in numbers {
            self.push(&u16::try_from(number).expect("a block is small").to_le_bytes());
        }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.room[..self.end]
    }

    #[inline]
    fn rest(&mut self, least: usize) -> &mut [u8] {
        self.room.resize(self.room.len().max(self.end + least), 0);
        &mut self.room[self.end..]
    }

    pub(super) fn push(&mut self, bytes: &[u8]) {
        self.rest(bytes.len())[..bytes.len()].copy_from_slice(bytes);
        self.end += bytes.len();
    }

    #[inline(always)]
    pub(super) fn push_groups<const N: usize>(&mut self, encoder: &Encoder, symbols: &[u8]) {
        const { assert!(N * LONGEST as usize <= 8 * 255) };
        let groups = symbols.len().div_ceil(N);
        let (sizes, coded) = self.rest(groups + 2 * symbols.len() + 8).split_at_mut(groups);
        let mut end = 0;
        for (group, size) in symbols.chunks(N).zip(sizes) {
            *size = encoder.write(group, &mut coded[end..]) as u8;
            end += usize::from(*size);
        }
        self.end += groups + end;
    }
}

/// A list that is being read.
#[derive(Clone, Copy)]
pub(super) struct Groups<'a, const N: usize> {
    sizes: &'a [u8],
    /// To the end of the block, so that few loads come near an end.
    coded: &'a [u8],
}

fn sum(sizes: &[u8]) -> usize {
    sizes.iter().map(|&size| usize::from(size)).sum()
}

impl<'a, const N: usize> Groups<'a, N> {
    /// Takes a list of so many bytes off the front of a block.
    #[inline]
    pub(super) fn split_off(block: &mut &'a [u8], count: usize) -> Option<Self> {
        let (sizes, coded) = (block.split_off(..count.div_ceil(N))?, *block);
        block.split_off(..sum(sizes)).map(|_| Groups { sizes, coded })
    }

    /// Decodes the whole list. `None` if a group has not the size that it should.
    pub(super) fn read(mut self, decoder: &Decoder, mut symbols: &mut [u8]) -> Option<()> {
        while symbols.len() >= 4 * N {
            self.read_next::<4>(decoder, &mut symbols)?;
        }
        while symbols.len() > N {
            self.read_next::<2>(decoder, &mut symbols)?;
        }
        if symbols.is_empty() { Some(()) } else { self.read_next::<1>(decoder, &mut symbols) }
    }

    fn read_next<const K: usize>(
        &mut self,
        decoder: &Decoder,
        symbols: &mut &mut [u8],
    ) -> Option<()> {
        let sizes = self.sizes.split_off(..K)?;
        let lists = from_fn(|_| symbols.split_off_mut(..symbols.len().min(N)).unwrap_or_default());
        let mut streams: [_; K] = from_fn(|group| Reader::new(&self.coded[sum(&sizes[..group])..]));
        decoder.read_together(lists, &mut streams);
        self.coded = &self.coded[sum(sizes)..];
        streams
            .iter()
            .zip(sizes)
            .all(|(read, &size)| read.bytes_read() == usize::from(size))
            .then_some(())
    }

    /// One byte of the list.
    #[inline]
    pub(super) fn get(&self, decoder: &Decoder, place: usize) -> Option<u8> {
        let (mut group, start) = ([0; N], sum(self.sizes.get(..place / N)?));
        decoder.read(&mut group[..=place % N], &mut Reader::new(&self.coded[start..]));
        Some(group[place % N])
    }
}
