//! What a pocket table is asked, and which subspaces have one.

use crate::format::Outcome;
use crate::{Hands, Points, Rules, Subspace, Variant};

/// The model has an output for each of the first steps of an outcome. Later ones share the last.
const STEPS: usize = 16;
pub(crate) const HEADS: usize = 2 * STEPS;

/// Placements with fewer plies than this left are found by search.
const SEARCHED_PLIES: u8 = 6;

/// The winner's moves to a band, where both sides slide and where one flies. A search within a
/// band is as deep as that, and flying gives it several times as many branches.
const SLIDING_SPAN: u16 = 8;
const FLYING_SPAN: u16 = 2;

/// The mover's three rings, and then the other side's.
#[derive(Clone, Copy)]
pub(crate) struct Board([u8; 6]);

impl Board {
    #[inline]
    pub(crate) fn new((mover, other): (Points, Points)) -> Board {
        let ([a, b, c, _], [d, e, f, _]) = (mover.0.to_le_bytes(), other.0.to_le_bytes());
        Board([a, b, c, d, e, f])
    }

    #[inline]
    pub(crate) fn stones(self) -> (Points, Points) {
        let [a, b, c, d, e, f] = self.0;
        (Points(u32::from_le_bytes([a, b, c, 0])), Points(u32::from_le_bytes([d, e, f, 0])))
    }
}

/// How many whole spans of moves the winner needs before the one in which it converts.
pub(crate) type Band = u8;

/// Step 0 asks whether the position has this outcome; a later one, whether its band is at least that.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    outcome: Outcome,
    step: Band,
}

impl Question {
    pub(super) const KEY_BITS: u32 = 57;

    #[inline]
    pub(crate) fn head(self) -> usize {
        self.outcome as usize * STEPS + usize::from(self.step).min(STEPS - 1)
    }

    #[inline]
    pub(crate) fn key(self, board: Board) -> u64 {
        let [a, b, c, d, e, f] = board.0;
        u64::from_le_bytes([a, b, c, d, e, f, self.step, self.outcome as u8])
    }
}

/// What a table holds of a position that no removal wins.
#[derive(Clone, Copy)]
pub(crate) enum Verdict {
    Won(Band),
    Lost(Band),
    /// It has none of the table's outcomes, though every removal loses.
    Neither,
    /// It is not won, and a removal draws.
    Escapes,
}

/// What the table of a subspace holds. Every table holds losses.
#[derive(Clone, Copy)]
pub(crate) struct Contents {
    /// With equal stones a win is one ply from a loss of the same table, so it is left out.
    pub(crate) has_wins: bool,
    /// The winner's moves to a band. `None` while stones are in hand, when every move is progress.
    pub(crate) span: Option<u16>,
}

impl Rules {
    /// Whether a pocket database can serve them. Its model knows one board, and its search counts
    /// on placements coming first and on values that no clock changes.
    pub(crate) fn fits_pocket(&self) -> bool {
        let Hands { white, black } = self.hands();
        self.variant == Variant::Standard
            && self.no_capture_limit.is_none()
            && white.max(black) <= 9
    }
}

impl Subspace {
    /// Whether a pocket database has a table for it. Where the mover has fewer stones, every move
    /// leads to one that has.
    pub(crate) fn is_kept_pocket(self) -> bool {
        if self.is_movement() {
            self.mover >= self.other
        } else {
            self.plies_of_placing() >= SEARCHED_PLIES
        }
    }

    /// Whether a value takes a pocket database a search of several plies. The last table of
    /// placement holds no wins, so it is one of these.
    pub(crate) fn is_far_from_pocket_tables(self) -> bool {
        (SEARCHED_PLIES - 2..=SEARCHED_PLIES).contains(&self.plies_of_placing())
    }

    /// The plies until the last stone has been placed.
    fn plies_of_placing(self) -> u8 {
        (2 * self.mover_hand).saturating_sub(1).max(2 * self.other_hand)
    }
}

impl Contents {
    #[inline]
    pub(crate) fn of(subspace: Subspace, rules: &Rules) -> Contents {
        let flies = subspace.flies(rules) || subspace.after(false, 0).flies(rules);
        Contents {
            has_wins: subspace.is_movement() && subspace.mover > subspace.other,
            span: subspace.is_movement().then_some(if flies { FLYING_SPAN } else { SLIDING_SPAN }),
        }
    }

    /// Tells each question that the table must get right for a position, with its answer.
    #[inline(always)]
    pub(crate) fn questions(self, verdict: Verdict, mut tell: impl FnMut(Question, bool)) {
        let is_won = matches!(verdict, Verdict::Won(_));
        if self.has_wins {
            tell(Question { outcome: Outcome::Won, step: 0 }, is_won);
        }
        if matches!(verdict, Verdict::Lost(_) | Verdict::Neither) {
            tell(Question { outcome: Outcome::Lost, step: 0 }, matches!(verdict, Verdict::Lost(_)));
        }
        if let (Verdict::Won(band) | Verdict::Lost(band), Some(_)) = (verdict, self.span) {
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
        let steps = 1..=if self.span.is_some() { Band::MAX } else { 0 };
        is_so.then(|| steps.take_while(|&step| ask(Question { outcome, step })).count() as Band)
    }
}
