//! A game in progress, with the draws that depend on its history.

use super::{
    DrawRules, Ending, GameOver, IllegalMove, Illegality, Move, Position, Rules, Side, Step,
};
use std::collections::HashMap;

/// A start and the moves from it. Its last move may be half made, with a removal still owed.
///
/// ```
/// use merels_game::Game;
/// use merels_game::{Position, Rules, notation::read_move};
///
/// let mut game = Game::new(Position::start(Rules::default())?);
/// game.play(read_move("d6", game.position())?)?;
/// assert_eq!((game.moves().len(), game.ending()), (1, None));
/// assert_eq!(game.undo().map(|ply| ply.to_string()).as_deref(), Some("d6"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    draws: DrawRules,
    /// The start, and the position after each whole move.
    positions: Vec<Position>,
    moves: Vec<Move>,
    /// The steps made so far of the next move, and the position that owes the rest.
    half_made: Option<(Move, Position)>,
    /// How often each key is among the positions.
    times: HashMap<u64, usize>,
    /// The numbers of the moves that led to a position that had stood before.
    returns: Vec<usize>,
    /// A resignation or an agreed draw.
    settled: Option<Ending>,
}

impl Game {
    /// A game under the rules of its start, which a third repetition also draws.
    pub fn new(start: Position) -> Game {
        Game {
            draws: DrawRules::of(start.rules),
            positions: vec![start],
            moves: Vec::new(),
            half_made: None,
            times: HashMap::from([(start.key(), 1)]),
            returns: Vec::new(),
            settled: None,
        }
    }

    /// The game that these moves make. They may pass a draw, which nobody then claimed.
    pub fn replay(start: Position, moves: &[Move]) -> Result<Game, IllegalMove> {
        let mut game = Game::new(start);
        for &ply in moves {
            game.advance(ply, game.position().play(ply)?);
        }
        Ok(game)
    }

    /// The draws in force.
    pub fn draw_rules(&self) -> DrawRules {
        self.draws
    }

    /// Changes the draws, which may be done at any time.
    pub fn set_draw_rules(&mut self, draws: DrawRules) {
        let limits = [draws.no_capture_limit, self.start().rules.no_capture_limit];
        self.draws = DrawRules { no_capture_limit: limits.into_iter().flatten().min(), ..draws };
    }

    /// The rules that a database must be solved under to play this game exactly, if they are not
    /// its own. Without that database, a win may need more plies than the game's limit allows.
    pub fn exact_rules(&self) -> Option<Rules> {
        let rules = self.start().rules();
        let exact = Rules { no_capture_limit: self.draws.no_capture_limit, ..rules };
        (exact != rules).then_some(exact)
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The position on the board.
    pub fn position(&self) -> &Position {
        self.half_made.as_ref().map_or(&self.positions[self.moves.len()], |(_, owing)| owing)
    }

    /// The start, and the position after each whole move.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The whole moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// As much of the next move as has been made, if it still owes a removal.
    pub fn half_made(&self) -> Option<Move> {
        self.half_made.map(|(begun, _)| begun)
    }

    /// The whole move that a move of [`Game::position`] makes: itself, unless one is half made.
    pub fn whole(&self, rest: Move) -> Move {
        let join = |begun: Move| Move { removed: begun.removed | rest.removed, ..begun };
        self.half_made().map_or(rest, join)
    }

    /// Makes a move of [`Game::position`], unless the game has ended.
    pub fn play(&mut self, ply: Move) -> Result<(), IllegalMove> {
        self.refuse_if_over(ply)?;
        self.position().play(ply).map(|after| self.advance(ply, after))
    }

    /// Makes a move that is known to be legal in [`Game::position`], even if the game has ended.
    pub fn play_unchecked(&mut self, ply: Move) {
        self.advance(ply, self.position().play_unchecked(ply));
    }

    /// Makes one step, unless the game has ended. The last step of a move adds it to the moves.
    pub fn step(&mut self, step: Step) -> Result<(), IllegalMove> {
        self.refuse_if_over(step.into())?;
        self.position().step(step).map(|after| self.advance(step.into(), after))
    }

    /// Ends the game as a loss for this side.
    pub fn resign(&mut self, side: Side) -> Result<(), GameOver> {
        self.settle(Ending::Resignation(side))
    }

    /// Ends the game as a draw that both sides have agreed to.
    pub fn agree_draw(&mut self) -> Result<(), GameOver> {
        self.settle(Ending::Agreement)
    }

    fn settle(&mut self, ending: Ending) -> Result<(), GameOver> {
        if let Some(earlier) = self.ending() {
            return Err(GameOver(earlier));
        }
        self.settled = Some(ending);
        Ok(())
    }

    /// Takes back a resignation or an agreed draw, and gives it.
    pub fn resume(&mut self) -> Option<Ending> {
        self.settled.take()
    }

    fn refuse_if_over(&self, ply: Move) -> Result<(), IllegalMove> {
        let Some(ending) = self.ending() else { return Ok(()) };
        Err(IllegalMove { position: *self.position(), ply, reason: Illegality::GameOver(ending) })
    }

    /// Adds a move, or a part of one, that is known to lead to `after`.
    pub(crate) fn advance(&mut self, part: Move, after: Position) {
        let ply = self.whole(part);
        self.settled = None;
        self.half_made = (after.owed > 0).then_some((ply, after));
        if after.owed == 0 {
            self.moves.push(ply);
            self.positions.push(after);
            let times = self.times.entry(after.key()).or_default();
            *times += 1;
            self.returns.extend((*times > 1).then_some(self.moves.len()));
        }
    }

    /// Takes back the half-made move, or else the last whole one, and gives it. A resignation or an
    /// agreed draw goes with it.
    pub fn undo(&mut self) -> Option<Move> {
        self.settled = None;
        if let Some((begun, _)) = self.half_made.take() {
            return Some(begun);
        }
        self.returns.pop_if(|number| *number == self.moves.len());
        let ply = self.moves.pop()?;
        self.times.entry(self.positions.pop()?.key()).and_modify(|times| *times -= 1);
        Some(ply)
    }

    /// How often a position has stood on the board, whatever its clock.
    pub fn occurrences(&self, position: &Position) -> usize {
        self.times.get(&position.key()).copied().unwrap_or(0)
    }

    /// The positions since the last removal or placement. No earlier one can come up again.
    pub fn recent_positions(&self) -> &[Position] {
        let first = self.moves.len().saturating_sub(self.position().clock.into());
        &self.positions[first..]
    }

    /// Whether a position that can come up again has stood twice, so that repetition may decide
    /// the game. If one has stood three times, the players do not heed that rule.
    pub fn may_repeat(&self) -> bool {
        let most = self.recent_positions().iter().map(|at| self.occurrences(at)).max();
        self.draws.repetition && self.half_made.is_none() && most == Some(2)
    }

    /// Whether repetition draws, and a position that has stood twice may be within so many plies.
    /// Each stone that is out of place takes its side a move.
    pub fn nears_repetition(&self, plies: u8) -> bool {
        let now = self.position();
        let is_recent = |&&number: &&usize| self.moves.len() - number < now.clock.into();
        let is_near = |&number: &usize| {
            let then = &self.positions[number];
            let astray = |side| (now.stones(side) - then.stones(side)).len();
            (1..=plies).any(|plies| {
                (plies % 2 == 0) == (then.turn == now.turn)
                    && astray(now.turn) <= plies.div_ceil(2)
                    && astray(!now.turn) <= plies / 2
            })
        };
        self.draws.repetition && self.returns.iter().rev().take_while(is_recent).any(is_near)
    }

    /// How many more plies without a removal draw the game, if there is a limit.
    pub fn plies_left(&self) -> Option<u16> {
        self.limit().map(|limit| limit.saturating_sub(self.position().clock))
    }

    /// The game's own limit, or the one that its rules have for the stones on the board if that is lower.
    fn limit(&self) -> Option<u16> {
        self.draws.no_capture_limit.into_iter().chain(self.position().limit()).min()
    }

    /// The result with its reason, if the game is over.
    pub fn ending(&self) -> Option<Ending> {
        let on_board = self.position().ending().filter(|&ending| !self.is_overruled(ending));
        self.settled.or(on_board).or_else(|| self.draws_in_force().next())
    }

    /// Whether an ending is a block that comes too late for the limit.
    fn is_overruled(&self, ending: Ending) -> bool {
        matches!(ending, Ending::Blocked(_))
            && self.draws.limit_beats_block
            && self.plies_left() == Some(0)
    }

    /// The draws that the [`DrawRules`] give the position on the board.
    pub fn draws_in_force(&self) -> impl Iterator<Item = Ending> + use<> {
        let position = self.position();
        let repeats = self.draws.repetition && self.occurrences(position) >= 3;
        let is_won = |ending: Ending| ending.winner().is_some() && !self.is_overruled(ending);
        let is_reached =
            |&limit: &u16| position.clock >= limit.max(1) && !position.ending().is_some_and(is_won);
        let limit = self.limit().filter(is_reached);
        repeats.then_some(Ending::Repetition).into_iter().chain(limit.map(Ending::NoCapture))
    }
}
