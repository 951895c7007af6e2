//! Two sets of bits with no member in common, whose bytes come in *runs* that resemble one another.
//!
//! Each run names a guess, and only its *misses* are kept: the bytes in which it differs from that.
//!
//! ```text
//! run 1    ff 0f 00 33
//! run 2    ff 0f 01 33     guess: run 1
//! misses   00 00 01 00
//! ```

/// The most bytes in each set of a block.
pub(super) const MOST_BYTES: usize = 2048;
const LONGEST_RUN: u8 = 80;
/// Every run is handled as if it had this many bytes, which takes whole vectors and no loop.
const RUN: usize = 96;
/// In a token: the run's length follows, as it is not that of the run before.
const NEW_LENGTH: u8 = 0x80;
/// The bytes of both sets that the first three tokens stand for.
pub(super) const CONSTANTS: [[u8; 2]; 3] = [[0, 0], [!0, 0], [0, !0]];

/// Room for a block's tokens.
pub(super) type Tokens = [u8; 2 * MOST_BYTES];
/// The misses of the first set and then of the second, each [`padded`].
pub(super) type Misses = [u8; 2 * MOST_BYTES + RUN];

pub(super) fn padded(bytes: usize) -> usize {
    bytes.next_multiple_of(256)
}

/// What a run is expected to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Guess {
    /// No bit of either set.
    Neither,
    /// Every bit of the first set.
    First,
    /// Every bit of the second set.
    Second,
    /// The bytes that end where the run this many before it ends: from 1 to 125, within the block.
    Earlier(u8),
}

/// Some bytes of both sets, with their guess.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    /// From 1 to 80. The last run may reach past the end of its block.
    pub length: u8,
    /// What it is expected to hold. A poor guess costs only room.
    pub guess: Guess,
}

impl Guess {
    #[inline(always)]
    fn token(self) -> u8 {
        match self {
            Guess::Neither => 0,
            Guess::First => 1,
            Guess::Second => 2,
            Guess::Earlier(back) => 2 + back,
        }
    }
}

/// Takes the next run off some tokens. It gives the token of its guess, and updates `length`.
#[inline(always)]
pub(super) fn next_run(tokens: &mut &[u8], length: &mut u8) -> Option<u8> {
    let token = *tokens.split_off_first()?;
    if token & NEW_LENGTH != 0 {
        *length = *tokens.split_off_first()?;
    }
    (1..=LONGEST_RUN).contains(length).then_some(token & !NEW_LENGTH)
}

/// Both sets, with a run of zeros in front and one to spare behind; then the constant guesses.
pub(super) struct Sets {
    bytes: [[u8; Sets::CONSTANTS + 3 * RUN]; 2],
    /// Where each run so far ends.
    ends: [u16; MOST_BYTES],
}

impl Sets {
    const CONSTANTS: usize = RUN + MOST_BYTES + RUN;

    pub(super) fn new() -> Sets {
        let mut sets = Sets { bytes: [[0; _]; 2], ends: [0; _] };
        for (set, bytes) in sets.bytes.iter_mut().enumerate() {
            let runs = bytes[Sets::CONSTANTS..].chunks_mut(RUN);
            runs.zip(CONSTANTS).for_each(|(run, constant)| run.fill(constant[set]));
        }
        sets
    }

    #[inline(always)]
    fn run(&self, at: usize) -> Option<[&[u8; RUN]; 2]> {
        Some([self.bytes[0].get(at..)?.first_chunk()?, self.bytes[1].get(at..)?.first_chunk()?])
    }

    /// Notes where a run ends, and gives the place of what its token expects there.
    #[inline(always)]
    fn guess(&mut self, number: usize, start: usize, length: u8, token: u8) -> Option<usize> {
        let (length, token) = (usize::from(length), usize::from(token));
        *self.ends.get_mut(number)? = (start + length) as u16;
        Some(match token {
            0..=2 => Sets::CONSTANTS + token * RUN,
            _ => RUN + usize::from(self.ends[number.checked_sub(token - 2)?]) - length,
        })
    }

    /// Writes the tokens and the misses of two sets, and gives the number of tokens.
    #[inline(always)]
    pub(super) fn subtract(
        &mut self,
        ([first, second], runs): ([&[u8]; 2], &[Run]),
        tokens: &mut Tokens,
        misses: &mut Misses,
    ) -> usize {
        let (bytes, half) = (first.len(), padded(first.len()));
        assert!(bytes <= MOST_BYTES && second.len() == bytes);
        self.bytes[0][RUN..][..bytes].copy_from_slice(first);
        self.bytes[1][RUN..][..bytes].copy_from_slice(second);
        // The first set's last run may reach into where the second set's misses begin.
        let mut later = [0; MOST_BYTES + RUN];
        let (mut start, mut length, mut count) = (0, 0, 0);
        for (number, run) in runs.iter().enumerate() {
            let (token, is_new) = (run.guess.token(), run.length != length);
            assert!(token < NEW_LENGTH && start < bytes && (1..=LONGEST_RUN).contains(&run.length));
            tokens[count..count + 2]
                .copy_from_slice(&[token | (u8::from(is_new) * NEW_LENGTH), run.length]);
            (count, length) = (count + 1 + usize::from(is_new), run.length);
            let guess = self.guess(number, start, length, token).and_then(|at| self.run(at));
            let (guess, own) = guess.zip(self.run(RUN + start)).expect("a run of the block");
            let (mut of_first, mut of_second) = ([0; RUN], [0; RUN]);
            for at in 0..RUN {
                of_first[at] = own[0][at] ^ guess[0][at];
                // A member of the first set is known not to be in the second.
                of_second[at] = (own[1][at] ^ guess[1][at]) & !own[0][at];
            }
            misses[start..start + RUN].copy_from_slice(&of_first);
            later[start..start + RUN].copy_from_slice(&of_second);
            start += usize::from(length);
        }
        assert!(start >= bytes);
        misses[bytes..half].fill(0);
        misses[half..half + bytes].copy_from_slice(&later[..bytes]);
        misses[half + bytes..2 * half].fill(0);
        count
    }
}

/// Undoes [`Sets::subtract`] into the two halves of `buffer`. `None` if the tokens do not fit.
pub(super) fn restore(mut tokens: &[u8], misses: &Misses, buffer: &mut [u8]) -> Option<()> {
    let (mut sets, bytes) = (Sets::new(), buffer.len() / 2);
    let (mut number, mut start, mut length) = (0, 0, 0);
    while start < bytes {
        let token = next_run(&mut tokens, &mut length)?;
        let guess = sets.guess(number, start, length, token).and_then(|at| sets.run(at))?;
        let misses = [&misses[start..][..RUN], &misses[padded(bytes) + start..][..RUN]];
        let first: [u8; RUN] = std::array::from_fn(|at| guess[0][at] ^ misses[0][at]);
        let second: [u8; RUN] =
            std::array::from_fn(|at| (guess[1][at] ^ misses[1][at]) & !first[at]);
        sets.bytes[0][RUN + start..][..RUN].copy_from_slice(&first);
        sets.bytes[1][RUN + start..][..RUN].copy_from_slice(&second);
        (number, start) = (number + 1, start + usize::from(length));
    }
    buffer[..bytes].copy_from_slice(&sets.bytes[0][RUN..][..bytes]);
    buffer[bytes..].copy_from_slice(&sets.bytes[1][RUN..][..bytes]);
    tokens.is_empty().then_some(())
}
