//! A chain with exits at random, against the definition at the top of `chain.rs`.

use super::chain::{Chain, Count, Cycle, Frontier, SheetCount};
use super::frontier::sift;
use crate::planes::testing::{noise, plane_of, spots};
use crate::planes::{Cell, Colour, Listing, Matrix, Plane};
use crate::sides::Sides;
use crate::simd::{Simd, Vector};
use crate::sweep::kernels::combine;
use crate::workers::Workers;
use merels_game::{Outcome, Points, Position, Rules, Subspace};
use merels_tables::index::{Orbit, Spot};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The winner's stones and the loser's, in one image.
type Board = (u32, u32);

/// The ply at which each board was decided.
type Plies = Sides<BTreeMap<Board, u16>>;

/// Few enough to try every board, with each colour in turn the one that has more.
const STONES: (u8, u8) = (3, 2);

fn board(stones: (Points, Points)) -> Board {
    let (first, second) = Spot::of(stones.0, stones.1).canonical().stones();
    (first.ring_bits(), second.ring_bits())
}

fn has_winning_exit(stones: (Points, Points)) -> bool {
    (1..=2).chain(4..=6).any(|salt| noise(salt, Cell::Bit, stones) != 0)
}

fn is_exposed(stones: (Points, Points)) -> bool {
    noise(3, Cell::Bit, stones) == 0
}

/// Writes down every decision, and can forbid the frontier.
struct Witness<'a> {
    simd: Simd,
    exposed: &'a Plane,
    always_sweeps: bool,
    sweeps: u16,
    plies: Plies,
}

struct Exposure<'a>(Simd, Option<&'a [Vector]>);

impl Count for Witness<'_> {
    fn entrants(&mut self, _: &Workers, _: u16, _: &Plane, _: usize) -> Option<Listing> {
        (!self.always_sweeps).then(Listing::default)
    }

    fn is_spent(&self, _: u16) -> bool {
        true
    }

    fn keep_exposed(&self, _: u16, spots: &mut Vec<Spot>) {
        sift(self.exposed, spots, |bit| bit != 0);
    }

    fn needs_list(&self, _: Outcome, _: u16) -> bool {
        true
    }

    fn sheets(&mut self, outcome: Outcome, _: u16) -> Vec<impl SheetCount> {
        self.sweeps += 1;
        let exposed = (outcome == Outcome::Lost).then_some(self.exposed);
        let sheet = |middle| Exposure(self.simd, exposed.map(|plane| plane.vectors(middle)));
        Orbit::all().map(sheet).collect()
    }

    fn record(&mut self, _: &Workers, outcome: Outcome, ply: u16, decided: &Arc<Listing>) {
        for spot in Orbit::all().flat_map(|middle| decided.spots(middle)) {
            let earlier = self.plies[outcome].insert(board(spot.stones()), ply);
            assert!(earlier.is_none_or(|earlier| earlier == ply), "decided twice: {spot:?}");
        }
    }
}

impl SheetCount for Exposure<'_> {
    fn judge(&self, matrix: &Matrix, found: &mut [Vector]) {
        if let Some(exposed) = self.1 {
            combine(self.0, found, &exposed[matrix.vectors.clone()], |escapes, exposed| {
                exposed & !escapes
            });
        }
    }

    fn mark(&mut self, _: &Matrix, _: &[Vector]) {}
}

/// The plies from the second on, by the move generator.
fn by_definition(cycle: &Cycle, every: &[Spot]) -> Plies {
    let children = |outcome: Outcome, stones: (Points, Points)| {
        let colour = if outcome == Outcome::Won { cycle.winner } else { !cycle.winner };
        let (mover, other) = colour.order(stones);
        // With two stones the game would be over, so the generator sees a side of four.
        let position =
            Position::new_unchecked(cycle.rules, Subspace::new(4, 4, 0, 0), mover, other);
        let quiet = position.moves().filter(|ply| ply.removed().is_empty());
        Vec::from_iter(
            quiet.map(|ply| board(colour.order((position.play_unchecked(ply).other(), other)))),
        )
    };
    let boards =
        BTreeMap::from_iter(every.iter().map(|spot| (board(spot.stones()), spot.stones())));
    let moves = |outcome| {
        Vec::from_iter(
            boards.iter().map(|(&board, &stones)| (board, stones, children(outcome, stones))),
        )
    };
    let (winners, losers) = (moves(Outcome::Won), moves(Outcome::Lost));
    let mut plies = Plies::default();
    plies.winner.extend(winners.iter().filter(|one| has_winning_exit(one.1)).map(|one| (one.0, 1)));
    for ply in (2..).step_by(2) {
        let known = plies.loser.len();
        for (board, stones, children) in &losers {
            if is_exposed(*stones) && children.iter().all(|child| plies.winner.contains_key(child))
            {
                plies.loser.entry(*board).or_insert(ply);
            }
        }
        if plies.loser.len() == known {
            break;
        }
        for (board, _, children) in &winners {
            if children.iter().any(|child| plies.loser.contains_key(child)) {
                plies.winner.entry(*board).or_insert(ply + 1);
            }
        }
    }
    plies.winner.retain(|_, ply| *ply > 1);
    plies
}

#[test]
fn sweeps_and_the_frontier_decide_each_position_once_and_at_its_ply() {
    let mut rules = Rules::default();
    rules.flying = false;
    for winner in Colour::BOTH {
        let (own, other) = winner.order(STONES);
        let subspaces = Sides {
            winner: Subspace::new(own, other, 0, 0),
            loser: Subspace::new(other, own, 0, 0),
        };
        let cycle = Cycle { rules, simd: Simd::available()[0], subspaces, winner };
        let exposed = plane_of(STONES, Cell::Bit, |stones| is_exposed(stones).into());
        let matrices = Orbit::all().flat_map(|middle| exposed.layout.matrices(middle));
        let every = Vec::from_iter(matrices.flat_map(|matrix| spots(matrix.frame)));
        let expected = by_definition(&cycle, &every);
        let longest = expected.winner.values().max().copied();
        assert!(longest > Some(7), "{longest:?}");

        let sweeps = [true, false].map(|always_sweeps| {
            let mut not_won =
                plane_of(STONES, Cell::Bit, |stones| (!has_winning_exit(stones)).into());
            let mut lost = plane_of(STONES, Cell::Bit, |_| 0);
            let count = Witness {
                simd: cycle.simd,
                exposed: &exposed,
                always_sweeps,
                sweeps: 0,
                plies: Plies::default(),
            };
            let planes = Sides { winner: &mut not_won, loser: &mut lost };
            let mut chain = Chain { cycle, workers: &Workers::of_one(), count, planes };
            chain
                .run(2, Sides { winner: Frontier::Dense(usize::MAX / 2), loser: Frontier::none() });
            let Witness { plies, sweeps, .. } = chain.count;
            assert!(plies.winner == expected.winner && plies.loser == expected.loser);

            // Every image of a board has the bit of its decision.
            for ((spot, not_won), lost) in
                every.iter().zip(not_won.read(&every)).zip(lost.read(&every))
            {
                let (stones, board) = (spot.stones(), board(spot.stones()));
                assert_eq!(
                    not_won == 0,
                    has_winning_exit(stones) || plies.winner.contains_key(&board)
                );
                assert_eq!(lost != 0, plies.loser.contains_key(&board));
            }
            sweeps
        });
        assert!(sweeps[1] < sweeps[0], "the frontier was never used");
    }
}
