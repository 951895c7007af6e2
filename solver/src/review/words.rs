//! What the text and the annotated record both say.

use super::{Mistake, Ply, Review, Tally};
use crate::answer::counted;
use crate::{Side, Value};

impl Review {
    /// The mistake made at a ply, if one was.
    pub fn mistake_at(&self, ply: usize) -> Option<&Mistake> {
        let found = self.mistakes.binary_search_by_key(&ply, |mistake| mistake.ply);
        found.ok().map(|index| &self.mistakes[index])
    }

    /// A move's turn number, as `5.` for White and `5...` for Black.
    pub fn turn_of(&self, ply: &Ply) -> String {
        let black_begins = self.moves.first().is_some_and(|first| first.side == Side::Black);
        let dots = if ply.side == Side::White { "." } else { "..." };
        format!("{}{dots}", (ply.ply + usize::from(black_begins)).div_ceil(2))
    }

    /// A sentence for each side.
    pub fn summary_in_words(&self) -> [String; 2] {
        [(Side::White, &self.summary.white), (Side::Black, &self.summary.black)]
            .map(|(side, tally)| format!("{side}: {}", self.tally_in_words(tally)))
    }

    fn tally_in_words(&self, tally: &Tally) -> String {
        let moves = counted(tally.moves, "move", "moves");
        if tally.mistakes == 0 {
            return format!("no mistake in {moves}");
        }
        let kinds = [
            (tally.win_to_draw, "win to draw"),
            (tally.win_to_loss, "win to loss"),
            (tally.draw_to_loss, "draw to loss"),
        ];
        let kinds = kinds.iter().filter(|(count, _)| *count > 0);
        let kinds: Vec<String> = kinds.map(|(count, kind)| format!("{count} {kind}")).collect();
        let decisive = tally.decisive_ply.map(|ply| {
            let ply = &self.moves[ply - 1];
            let result =
                self.recorded.map(|result| if ply.side == Side::White { result } else { -result });
            // A game may be agreed drawn, or lost on time, whatever its position is worth.
            let cost = match (ply.after.value, result) {
                (Value::Loss, None | Some(Value::Loss)) => "lost the game with",
                (Value::Loss, _) => "had a lost position after",
                (_, Some(Value::Win)) => "had a drawn position after",
                _ => "lost the win with",
            };
            format!("; {cost} {} {}", self.turn_of(ply), ply.name)
        });
        let mistakes = counted(tally.mistakes, "mistake", "mistakes");
        format!("{mistakes} in {moves} ({}){}", kinds.join(", "), decisive.unwrap_or_default())
    }
}
