//! What a player sees by looking a few moves ahead, with no database.
//!
//! A move *strikes* if it takes a stone or wins the game on the spot.

use super::{Move, Points, Position, Value};

/// What a stone adds to the [appeal](Position::appeal) of a move.
const STONE: i32 = 8;

/// The least likely move is chosen once in two to this power, beside the likeliest.
const LONGEST_ODDS: i32 = 20;

impl Position {
    /// The same stones with the other side to move. No rule allows that, so a game may be unable to
    /// reach the result, and a database may lack it.
    #[inline]
    #[must_use]
    pub fn passed(&self) -> Position {
        Position {
            mover: self.other,
            other: self.mover,
            counts: self.counts.after(false, 0),
            turn: !self.turn,
            owed: 0,
            bans: [self.bans[1], None],
            ..*self
        }
    }

    /// The points at which the side that waits could close a mill, if it were its turn.
    #[inline]
    pub fn threats(&self) -> Points {
        self.passed().open_mills()
    }

    /// Whether a legal move takes a stone or wins the game on the spot.
    #[inline]
    pub fn strikes(&self, ply: Move) -> bool {
        !ply.removed.is_empty() || self.play_unchecked(ply).outcome() == Some(Value::Loss)
    }

    /// Whether the side to move can take a stone, or win, within so many moves of its own,
    /// whatever the other side does. The search suits up to about four moves.
    pub fn can_force(&self, moves: u8) -> bool {
        moves > 0 && self.can_strike()
            || moves > 1 && self.moves().any(|ply| self.play_unchecked(ply).must_allow(moves - 1))
    }

    /// Whether every move lets the other side [force](Position::can_force) that much.
    pub fn must_allow(&self, moves: u8) -> bool {
        let mut has_move = false;
        self.moves().all(|ply| {
            has_move = true;
            self.play_unchecked(ply).can_force(moves)
        }) && has_move
    }

    /// The fewest moves, up to `most`, in which a legal move forces a stone or a win. It counts as one.
    pub fn moves_to_strike(&self, ply: Move, most: u8) -> Option<u8> {
        let after = self.play_unchecked(ply);
        (1..=most)
            .find(|&moves| if moves == 1 { self.strikes(ply) } else { after.must_allow(moves - 1) })
    }

    #[inline]
    fn can_strike(&self) -> bool {
        // One move fills one point, so it can block only a side that has no more room than that.
        let is_cramped = || {
            let waiting = self.counts.after(false, 0);
            let goes_anywhere = waiting.places() || waiting.flies(self.rules);
            let empty = self.empty();
            let room =
                if goes_anywhere { empty } else { self.board().neighbours(self.other) & empty };
            room.len() <= 1
        };
        self.owed > 0
            || !self.open_mills().is_empty()
            || is_cramped() && self.moves().any(|ply| self.strikes(ply))
    }

    /// How good a legal move looks to a player who sees `sight` of the opponent's moves ahead.
    /// Each point doubles the chance that such a player makes it.
    pub fn appeal(&self, ply: Move, sight: u8) -> i32 {
        let after = self.play_unchecked(ply);
        if after.outcome() == Some(Value::Loss) {
            return 4 * STONE;
        }
        let danger = match (1..=sight).find(|&moves| after.can_force(moves)) {
            // It is better to stop one of two mills than neither.
            Some(1) => STONE + 2 * i32::from(after.open_mills().len().saturating_sub(1)),
            Some(moves) => STONE - i32::from(moves),
            None => 0,
        };
        let mut appeal = STONE * i32::from(ply.removed.len()) - danger;
        if !after.threats().is_empty() {
            appeal += if sight >= 2 && after.must_allow(1) { STONE - 2 } else { 1 };
        }
        if sight >= 2 {
            let room = |stones| i32::from((self.board().neighbours(stones) & after.empty()).len());
            appeal += room(after.other) - room(after.mover);
        }
        appeal
    }

    /// For each of some legal moves, the odds that such a player chooses it. None is 0.
    pub fn odds(&self, moves: &[Move], sight: u8) -> Vec<u32> {
        let appeals = Vec::from_iter(moves.iter().map(|&ply| self.appeal(ply, sight)));
        let most = appeals.iter().copied().max().unwrap_or(0);
        appeals.iter().map(|appeal| 1 << (LONGEST_ODDS + appeal - most).max(0)).collect()
    }
}
