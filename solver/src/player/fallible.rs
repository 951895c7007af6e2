//! The levels that err as people do: never within what they see, and often beyond it.

use super::{Level, Ties, best};
use crate::{Error, Move, Position, Tablebase, Value};
use fastrand::Rng;
use merels_game::Game;
use merels_tables::tablebase::gather;

/// What a level is able to do on one turn.
pub(super) struct Skill {
    /// The moves of each side that it sees ahead.
    sight: u8,
    /// Whether it senses a best move, however far off the reason lies.
    has_insight: bool,
    /// Whether it knows which stone to take.
    judges_removals: bool,
}

impl Skill {
    /// `None` for the levels that do not look ahead.
    pub(super) fn of(level: Level, chance: &mut Rng) -> Option<Skill> {
        let mut one_in = |turns: u32| chance.u32(..turns) == 0;
        let (sight, has_insight) = match level {
            Level::Hard => (3, !one_in(4)),
            Level::Medium => (2, one_in(4)),
            Level::Easy => (u8::from(!one_in(4)), false),
            Level::Perfect | Level::Random => return None,
        };
        Some(Skill { sight, has_insight, judges_removals: level == Level::Hard })
    }

    pub(super) fn choose(
        &self,
        tablebase: &Tablebase,
        game: &Game,
        chance: &mut Rng,
    ) -> Result<Option<Move>, Error> {
        let (position, moves) = (game.position(), self.candidates(tablebase, game)?);
        let odds = position.odds(&moves, self.sight);
        let mut lot = chance.u32(..odds.iter().sum::<u32>().max(1));
        let drawn =
            odds.iter().position(|&odds| lot.checked_sub(odds).map(|rest| lot = rest).is_none());
        Ok(drawn.map(|place| moves[place]))
    }

    /// The moves that are as good as any, as far as it can tell.
    fn candidates(&self, tablebase: &Tablebase, game: &Game) -> Result<Vec<Move>, Error> {
        let position = game.position();
        if self.sight < 2 {
            // A mill is all that it sees, and it needs no database for that.
            return Ok(position.moves().collect());
        }
        let value = tablebase.value(position)?;
        let mut sees_win = false;
        if value == Value::Win {
            let forcing = |most| {
                position.moves().filter(move |&ply| position.moves_to_strike(ply, most).is_some())
            };
            let at_once = with_value(tablebase, position, forcing(1), Value::Win)?;
            if !at_once.is_empty() {
                return Ok(at_once);
            }
            sees_win =
                !with_value(tablebase, position, forcing(self.sight), Value::Win)?.is_empty();
        }
        if sees_win || self.has_insight && value != Value::Loss {
            return best(tablebase, game, Ties::Random);
        }
        let shows = |ply: &Move| {
            self.judges_removals && !ply.removed().is_empty()
                || position.play_unchecked(*ply).can_force(self.sight)
        };
        let suspects = position.moves().filter(|ply| value != Value::Loss && shows(ply));
        let losing = with_value(tablebase, position, suspects, Value::Loss)?;
        Ok(position.moves().filter(|ply| !losing.contains(ply)).collect())
    }
}

fn with_value(
    tablebase: &Tablebase,
    position: &Position,
    moves: impl Iterator<Item = Move>,
    value: Value,
) -> Result<Vec<Move>, Error> {
    let mut found = Vec::new();
    gather(moves, |ply| {
        found.extend((tablebase.value(&position.play_unchecked(ply))? == -value).then_some(ply));
        Ok(())
    })?;
    Ok(found)
}
