//! Retrograde analysis itself, on a graph of numbered positions. It knows nothing of Morris.

use crate::Score;
use merels_game::Value;

/// The moves among some positions, kept by where they lead.
pub(crate) struct Graph {
    /// How many of these moves each position has.
    moves: Vec<u8>,
    /// Position `n` can be reached from `parents[starts[n]..starts[n + 1]]`.
    starts: Vec<usize>,
    parents: Vec<u32>,
}

impl Graph {
    /// `children` has where each move leads, position by position.
    pub(crate) fn new(moves: Vec<u8>, children: impl Iterator<Item = u32> + Clone) -> Graph {
        let mut starts = vec![0; moves.len() + 1];
        children.clone().for_each(|child| starts[child as usize] += 1);
        (1..starts.len()).for_each(|next| starts[next] += starts[next - 1]);
        let mut parents = vec![0; starts[moves.len()]];
        let movers = (0..)
            .zip(&moves)
            .flat_map(|(parent, &count)| std::iter::repeat_n(parent, count.into()));
        for (parent, child) in movers.zip(children) {
            starts[child as usize] -= 1;
            parents[starts[child as usize]] = parent;
        }
        Graph { moves, starts, parents }
    }

    /// The score of every position. `exits` has that of its best move out of the graph, or of its
    /// ending. What takes more than `limit` plies is a draw.
    ///
    /// It works back from the end, a ply at a time. The parents of a lost position are won. A
    /// position is lost once all its moves lead to won ones. What is never decided is a draw,
    /// since either side can then keep the game going for ever.
    pub(crate) fn solve(&self, exits: &[Score], limit: u16) -> Vec<Score> {
        let (mut scores, mut open_moves) = (vec![Score::DRAW; exits.len()], self.moves.clone());
        let mut agenda = Agenda::default();
        for (position, &exit) in exits.iter().enumerate() {
            if exit.value() == Value::Win || open_moves[position] == 0 {
                agenda.offer(position, exit);
            }
        }
        for ply in 0..=usize::from(limit) {
            let Some(due) = agenda.0.get_mut(ply).map(std::mem::take) else { break };
            for (position, score) in
                due.into_iter().map(|(position, score)| (position as usize, score))
            {
                // The first offer is the quickest win.
                if scores[position] != Score::DRAW {
                    continue;
                }
                scores[position] = score;
                for &parent in &self.parents[self.starts[position]..self.starts[position + 1]] {
                    let parent = parent as usize;
                    if scores[parent] != Score::DRAW {
                        continue;
                    }
                    if score.value() == Value::Loss {
                        agenda.offer(parent, score.before());
                        continue;
                    }
                    open_moves[parent] -= 1;
                    if open_moves[parent] == 0 && exits[parent].value() == Value::Loss {
                        agenda.offer(parent, score.before().max(exits[parent]));
                    }
                }
            }
        }
        scores
    }
}

/// Wins and losses that wait for their ply.
#[derive(Default)]
struct Agenda(Vec<Vec<(u32, Score)>>);

impl Agenda {
    fn offer(&mut self, position: usize, score: Score) {
        let Some(ply) = score.distance().map(|plies| usize::from(plies.0)) else { return };
        if self.0.len() <= ply {
            self.0.resize(ply + 1, Vec::new());
        }
        self.0[ply].push((position as u32, score));
    }
}
