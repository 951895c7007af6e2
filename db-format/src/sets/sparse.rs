//! Bytes that are mostly zero, as a bit for each and a list of those that are not.

/// Sets a bit of `mask` for each byte that is not zero, lists those, and gives their number.
/// `bytes` has a multiple of 64.
pub(super) fn gather(bytes: &[u8], mask: &mut [u8], list: &mut [u8]) -> usize {
    const TOPS: u64 = 0x8080_8080_8080_8080;
    let mut count = 0;
    for (bytes, mask) in bytes.as_chunks::<64>().0.iter().zip(mask.as_chunks_mut::<8>().0) {
        if bytes.iter().fold(0, |any, byte| any | byte) == 0 {
            *mask = [0; 8];
            continue;
        }
        for (&word, mask) in bytes.as_chunks().0.iter().zip(mask.iter_mut()) {
            let word = u64::from_le_bytes(word);
            let tops = (word | ((word & !TOPS) + !TOPS)) & TOPS;
            *mask = (tops.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8;
        }
        let mut left = u64::from_le_bytes(*mask);
        while left != 0 {
            list[count] = bytes[left.trailing_zeros() as usize % 64];
            count += 1;
            left &= left - 1;
        }
    }
    count
}

/// How long the list of a mask is.
pub(super) fn count(mask: &[u8]) -> usize {
    mask.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word).count_ones() as usize).sum()
}

/// Undoes [`gather`], into bytes that are zero.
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
