//! The ranks of draws, by plain iteration: every draw starts with the rank of its own ending, and
//! takes that of its best move until none changes.

use super::{Count, Counts, Solution, State, slot};

const FRESH: Count = Count::Conversion { clock: 0 };

pub struct Ranks<'a> {
    solution: &'a Solution,
    /// By [`slot`], then by the number of the position.
    ranks: Vec<Vec<i8>>,
}

impl Solution {
    /// Boards won, drawn and lost.
    pub fn boards(&self, counts: Counts) -> [usize; 3] {
        let mut boards = [0; 3];
        for state in self.states(counts) {
            let unmoved = (0..16).filter(|&by| self.image(by, state) == state).count();
            boards[(1 - self.score(state, FRESH).value()) as usize] += 16 / unmoved;
        }
        boards
    }

    /// The endings that score over a half for their mover, the poorest first.
    fn favourable_endings(&self) -> Vec<Counts> {
        let score = |[mover, other, ..]: Counts| {
            let ([won, drawn, lost], [_, also_drawn, also_won]) =
                (self.boards([mover, other, 0, 0]), self.boards([other, mover, 0, 0]));
            (2 * (won + also_won) + drawn + also_drawn) as f64 / (4 * (won + drawn + lost)) as f64
        };
        let endings = self.subspaces.iter().filter(|c| c[2..] == [0, 0] && c[0] != c[1]);
        let mut scores = Vec::from_iter(endings.map(|&ending| (score(ending), ending)));
        scores.sort_by(|a, b| a.0.total_cmp(&b.0));
        scores.into_iter().filter(|&(score, _)| score > 0.5).map(|(_, ending)| ending).collect()
    }

    pub fn ranks(&self) -> Ranks<'_> {
        let (order, mut ranks) =
            (self.favourable_endings(), Ranks { solution: self, ranks: vec![vec![]; 1 << 16] });
        let place = |ending| order.iter().position(|&at| at == ending).map_or(0, |at| at as i8 + 1);
        let turned = |[mover, other, hand, other_hand]: Counts| [other, mover, other_hand, hand];
        for &counts in &self.subspaces {
            ranks.ranks[slot(counts)] =
                vec![place(counts) - place(turned(counts)); self.numbering.size(counts)];
        }
        // The two subspaces of an ending stand together.
        for cycle in self.subspaces.chunk_by(|&a, &b| a[2..] == [0, 0] && b == turned(a)) {
            let states = cycle.iter().flat_map(|&counts| self.states(counts));
            let draws =
                Vec::from_iter(states.filter(|&state| self.score(state, FRESH).value() == 0));
            while ranks.improve(&draws) && cycle[0][2..] == [0, 0] {}
        }
        ranks
    }
}

impl Ranks<'_> {
    /// `None` unless it is a draw.
    pub fn of(&self, state: State) -> Option<i8> {
        let Solution { numbering, .. } = self.solution;
        let is_drawn = self.solution.score(state, FRESH).value() == 0;
        is_drawn.then(|| self.ranks[slot(state.counts())][numbering.number(state)])
    }

    /// Whether any rank changed.
    fn improve(&mut self, draws: &[State]) -> bool {
        let mut changed = false;
        for &state in draws {
            let mut best = None;
            self.solution
                .game
                .plies(state, |next, _| best = best.max(self.of(next).map(|rank| -rank)));
            let rank = &mut self.ranks[slot(state.counts())][self.solution.numbering.number(state)];
            changed |= best != Some(*rank);
            *rank = best.expect("a draw has a move that draws");
        }
        changed
    }
}
