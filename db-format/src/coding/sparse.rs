//! Bytes that are mostly the usual ones, as three short lists.
//!
//! ```text
//! kept   the bytes that are not the usual ones
//! mask   a bit for each byte, set if it is kept. Only those of its own bytes are listed that are not 0
//! tops   a bit for each byte of the mask, set if it is listed
//! ```

/// The inner loop of coding a block, which the caller supplies so that it can be vector code.
pub trait Sieve: Copy {
    /// Moves the bytes that differ from their fellows in `usual` to the front of `kept`, whose rest
    /// may hold anything. Gives a bit for each of the 64, set if it was kept.
    fn sift(self, bytes: &[u8; 64], usual: &[u8; 64], kept: &mut [u8; 64]) -> u64;
}

pub(super) const ZEROS: &[u8; 64] = &[0; 64];

/// The lists of some bytes, in room that is used again.
#[derive(Default)]
pub(super) struct Sparse {
    /// The tops, the mask and the kept bytes.
    lists: [Vec<u8>; 3],
    lengths: [usize; 3],
    whole_mask: Vec<u8>,
}

impl Sparse {
    /// Takes bytes 64 at a time, each with the usual ones.
    #[inline(always)]
    pub(super) fn fill<'a>(
        &mut self,
        sieve: impl Sieve,
        chunks: impl ExactSizeIterator<Item = (&'a [u8; 64], &'a [u8; 64])>,
    ) {
        let ([tops, mask, kept], count) = (&mut self.lists, chunks.len());
        let room = count.next_multiple_of(8);
        for (list, bytes) in [(&mut *tops, room), (mask, 8 * room), (kept, 64 * room)] {
            list.resize(list.len().max(bytes), 0);
        }
        self.whole_mask.resize(8 * room, 0);
        self.whole_mask[8 * count..].fill(0);
        let kept = gather(sieve, chunks, &mut self.whole_mask, kept);
        let chunks = self.whole_mask.as_chunks().0.iter().map(|bytes| (bytes, ZEROS));
        self.lengths = [count, gather(sieve, chunks, tops, mask), kept];
    }

    pub(super) fn lists(&self) -> [&[u8]; 3] {
        std::array::from_fn(|list| &self.lists[list][..self.lengths[list]])
    }
}

#[inline(always)]
fn gather<'a>(
    sieve: impl Sieve,
    chunks: impl Iterator<Item = (&'a [u8; 64], &'a [u8; 64])>,
    mask: &mut [u8],
    list: &mut [u8],
) -> usize {
    let mut count = 0;
    for ((bytes, usual), mask) in chunks.zip(mask.as_chunks_mut::<8>().0) {
        let kept = sieve.sift(bytes, usual, &mut list[count..count + 64].as_chunks_mut().0[0]);
        *mask = kept.to_le_bytes();
        count += kept.count_ones() as usize;
    }
    count
}

/// How long the list of a mask is.
#[inline]
pub(super) fn count(mask: &[u8]) -> usize {
    let (words, rest) = mask.as_chunks();
    let words = words.iter().map(|&word| u64::from_le_bytes(word).count_ones());
    (words.sum::<u32>() + rest.iter().map(|byte| byte.count_ones()).sum::<u32>()) as usize
}

/// Deals a list out to the places of its mask, among bytes that are zero. The mask is whole words.
pub(super) fn scatter(mask: &[u8], list: &[u8], bytes: &mut [u8]) {
    let mut next = 0;
    for (bytes, &mask) in bytes.as_chunks_mut::<64>().0.iter_mut().zip(mask.as_chunks().0) {
        let mut left = u64::from_le_bytes(mask);
        while left != 0 {
            bytes[left.trailing_zeros() as usize % 64] = list[next];
            next += 1;
            left &= left - 1;
        }
    }
}

/// A [`Sieve`] that goes byte by byte.
#[cfg(test)]
#[derive(Clone, Copy)]
pub(super) struct Plain;

#[cfg(test)]
impl Sieve for Plain {
    fn sift(self, bytes: &[u8; 64], usual: &[u8; 64], kept: &mut [u8; 64]) -> u64 {
        kept.fill(0xaa);
        let places = (0..64).filter(|&at| bytes[at] != usual[at]);
        places.zip(kept).fold(0, |mask, (at, kept)| {
            *kept = bytes[at];
            mask | 1 << at
        })
    }
}
