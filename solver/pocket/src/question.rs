//! What a pocket table is asked, and which subspaces have one.

use merels_game::Outcome;
use merels_game::{Hands, Points, Rules, Subspace, Variant};
use std::ops::RangeInclusive;

/// The model has an output for each of the first steps of an outcome. Later ones share the last.
const STEPS: usize = 16;
/// The model's outputs.
pub const HEADS: usize = 2 * STEPS;

/// Placements with fewer plies than this left are found by search.
const SEARCHED_PLIES: u8 = 6;

/// The winner's moves to a band, where both sides slide and where one flies. A search within a
/// band is as deep as that, and flying gives it several times as many branches.
const SLIDING_SPAN: u16 = 8;
const FLYING_SPAN: u16 = 2;

/// The mover's three rings, and then the other side's.
#[derive(Clone, Copy)]
pub struct Stones([u8; 6]);

impl Stones {
    /// From the mover's stones and the other side's.
    #[inline]
    pub fn new((mover, other): (Points, Points)) -> Stones {
        let ([a, b, c, _], [d, e, f, _]) =
            (mover.ring_bits().to_le_bytes(), other.ring_bits().to_le_bytes());
        Stones([a, b, c, d, e, f])
    }

    /// Whether two boards have the same outer and middle ring.
    #[inline]
    pub fn shares_two_rings(self, other: Stones) -> bool {
        [0, 1, 3, 4].iter().all(|&ring| self.0[ring] == other.0[ring])
    }

    /// The mover's stones and the other side's.
    #[inline]
    pub fn stones(self) -> (Points, Points) {
        let [a, b, c, d, e, f] = self.0;
        (
            Points::masked(u32::from_le_bytes([a, b, c, 0])),
            Points::masked(u32::from_le_bytes([d, e, f, 0])),
        )
    }
}

/// How many whole spans of moves the winner needs before the one in which it converts.
pub type Band = u8;

/// How a table of movement sorts distances to conversion into bands.
#[derive(Clone, Copy)]
pub struct Bands {
    /// The winner's moves to a band.
    pub(crate) span: u16,
    /// A `dtc` of just the no-capture limit has a band of its own. The tables that are left out are
    /// found from children with one ply on the clock, and so their values need no deeper search.
    limit: Option<u16>,
}

/// The greatest `dtc` at which the winner needs no more than so many moves of its own.
pub(crate) fn plies_for(outcome: Outcome, moves: u16) -> u16 {
    moves.saturating_mul(2).saturating_sub(u16::from(outcome == Outcome::Won))
}

impl Bands {
    /// The band of a position with this outcome and this `dtc`.
    pub fn of(self, outcome: Outcome, dtc: u16) -> Band {
        let is_at_limit = self.limit == Some(dtc);
        let plies = dtc - u16::from(is_at_limit);
        let spans = plies.saturating_sub(u16::from(outcome == Outcome::Lost)) / (2 * self.span);
        Band::try_from(spans + u16::from(is_at_limit)).unwrap_or(Band::MAX)
    }

    /// The least and the greatest `dtc` in a band. Any band gives some from 1 up, as a table's
    /// answer is arbitrary where a removal decides.
    pub(crate) fn plies(self, outcome: Outcome, band: Band) -> RangeInclusive<u16> {
        let end = |spans: u16| plies_for(outcome, spans * self.span);
        let (least, most) = (end(band.into()) + 1, end(u16::from(band) + 1));
        match self.limit {
            Some(limit) if least >= limit => limit..=limit,
            Some(limit) => least..=most.min(limit - 1),
            None => least..=most,
        }
    }
}

/// Step 0 asks whether the position has this outcome; a later one, whether its band is at least that.
#[derive(Clone, Copy)]
pub struct Question {
    outcome: Outcome,
    step: Band,
}

impl Question {
    pub(super) const KEY_BITS: u32 = 57;

    /// The output of the model that answers it.
    #[inline]
    pub fn head(self) -> usize {
        self.outcome as usize * STEPS + usize::from(self.step).min(STEPS - 1)
    }

    /// What the corrections know this question about a board by.
    #[inline]
    pub fn key(self, board: Stones) -> u64 {
        let [a, b, c, d, e, f] = board.0;
        u64::from_le_bytes([a, b, c, d, e, f, self.step, self.outcome as u8])
    }
}

/// What a table holds of a position that no removal wins.
#[derive(Clone, Copy)]
pub enum Verdict {
    /// It is won, in this band.
    Won(Band),
    /// It is lost, in this band.
    Lost(Band),
    /// It has none of the table's outcomes, though every removal loses.
    Neither,
    /// It is not won, and a removal draws.
    Escapes,
}

/// What the table of a subspace holds. Every table holds losses.
#[derive(Clone, Copy)]
pub struct Contents {
    /// With equal stones a win is one ply from a loss of the same table, so it is left out.
    pub has_wins: bool,
    /// `None` while stones are in hand, when every move is progress.
    pub bands: Option<Bands>,
}

/// Whether a pocket database can serve these rules. Its model knows one board, and its search
/// counts on placements coming first.
pub fn serves(rules: &Rules) -> bool {
    let Hands { white, black } = rules.hands();
    rules.variant == Variant::Standard && white.max(black) <= 9 && !rules.bans_returns()
}

/// Whether a pocket database has a table for a subspace. Where the mover has fewer stones, every
/// move leads to one that has.
pub fn has_table(subspace: Subspace) -> bool {
    if subspace.is_movement() {
        subspace.mover >= subspace.other
    } else {
        plies_of_placing(subspace) >= SEARCHED_PLIES
    }
}

/// Whether a value takes a search of several plies. The last table of placement holds no wins, so
/// it is one of these.
pub fn is_far_from_tables(subspace: Subspace) -> bool {
    (SEARCHED_PLIES - 2..=SEARCHED_PLIES).contains(&plies_of_placing(subspace))
}

/// The plies until the last stone has been placed.
fn plies_of_placing(subspace: Subspace) -> u8 {
    (2 * subspace.mover_hand).saturating_sub(1).max(2 * subspace.other_hand)
}

impl Contents {
    /// What a subspace's table holds under these rules.
    #[inline]
    pub fn of(subspace: Subspace, rules: &Rules) -> Contents {
        let flies = subspace.flies(rules) || subspace.after(false, 0).flies(rules);
        let span = if flies { FLYING_SPAN } else { SLIDING_SPAN };
        Contents {
            has_wins: subspace.is_movement() && subspace.mover > subspace.other,
            bands: subspace.is_movement().then_some(Bands { span, limit: subspace.limit(rules) }),
        }
    }

    /// Tells each question that the table must get right for a position, with its answer.
    #[inline(always)]
    pub fn questions(self, verdict: Verdict, mut tell: impl FnMut(Question, bool)) {
        let is_won = matches!(verdict, Verdict::Won(_));
        if self.has_wins {
            tell(Question { outcome: Outcome::Won, step: 0 }, is_won);
        }
        if matches!(verdict, Verdict::Lost(_) | Verdict::Neither) {
            tell(Question { outcome: Outcome::Lost, step: 0 }, matches!(verdict, Verdict::Lost(_)));
        }
        if let (Verdict::Won(band) | Verdict::Lost(band), Some(_)) = (verdict, self.bands) {
            let outcome = if is_won { Outcome::Won } else { Outcome::Lost };
            for step in 1..=band.saturating_add(1) {
                tell(Question { outcome, step }, step <= band);
            }
        }
    }

    /// The band of a position that has this outcome, else `None`. It holds unless a removal wins,
    /// or draws where a loss is asked for.
    #[inline]
    pub(crate) fn band(self, outcome: Outcome, ask: impl Fn(Question) -> bool) -> Option<Band> {
        let is_won = self.has_wins && ask(Question { outcome: Outcome::Won, step: 0 });
        let is_so = match outcome {
            Outcome::Won => is_won,
            Outcome::Lost => !is_won && ask(Question { outcome, step: 0 }),
        };
        let steps = 1..=if self.bands.is_some() { Band::MAX } else { 0 };
        is_so.then(|| steps.take_while(|&step| ask(Question { outcome, step })).count() as Band)
    }
}
