//! The analyzer and the move generator, against a reference solver with rules of its own, in `plain`.
//! `planes.rs` holds the analyzer against the product's plain solver.
//!
//! Three stones are enough for flying, protected mills and the limit to matter; four bring
//! removals that do not end the game. Two mills at once take five, which is too slow for every
//! run: one test looks only where they can be closed, and an ignored one looks everywhere.

#[path = "../../../game/tests/common.rs"]
mod common;
mod plain;
mod planes;

use merels_game::{
    AllInMills, DrawRank, Evaluation, Point, Points, Position, Removals, Rules, Value, Variant,
};
use merels_retrograde::SolveOptions;
use merels_tables::{DatabaseKind, Tablebase};
use plain::{Count, Game, Solution, State};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;
use std::sync::LazyLock;

static POINTS: LazyLock<Vec<Point>> = LazyLock::new(|| Point::all().collect());

/// With every metric that the rules allow.
fn solved(rules: Rules, draw_ranks: bool) -> tempfile::TempDir {
    let (directory, mut options) = (tempfile::tempdir().unwrap(), SolveOptions::new(rules));
    options.kind = match (rules.no_capture_limit, draw_ranks) {
        (Some(_), _) => DatabaseKind::Dtc,
        (None, false) => DatabaseKind::Dtm,
        (None, true) => DatabaseKind::DtmWithDrawRanks,
    };
    merels_retrograde::solve(&directory, &options, |_| std::ops::ControlFlow::Continue(()))
        .unwrap();
    directory
}

fn plain_rules(rules: Rules) -> plain::Rules {
    plain::Rules {
        stones: [rules.hands().white, rules.hands().black],
        lasker: rules.variant == Variant::Lasker,
        morabaraba: rules.variant == Variant::Morabaraba,
        no_flying: !rules.flying,
        per_mill: rules.removals == Removals::PerMill,
        protected: rules.all_in_mills == AllInMills::Protected,
        limit: rules.no_capture_limit,
        fly_at: rules.fly_at,
        fly_after_placing: rules.fly_after_placing,
        take_any: rules.take_any,
    }
}

fn position(rules: Rules, state: State, clock: u16) -> Position {
    let stones = |set| plain::points(set).map(|point| POINTS[point]).collect();
    let hands = [state.mover_hand, state.other_hand];
    common::position(rules, stones(state.mover), stones(state.other), hands, clock)
}

fn state(position: &Position) -> State {
    let set = |stones: Points| stones.iter().map(|point| 1 << (point.number() - 1)).sum();
    let (mover, other) = (position.turn(), !position.turn());
    State {
        mover: set(position.stones(mover)),
        other: set(position.stones(other)),
        mover_hand: position.hand(mover),
        other_hand: position.hand(other),
    }
}

/// The value as -1, 0 or 1, `dtc` and `dtm`.
fn parts(found: Evaluation) -> (i16, Option<u16>, Option<u16>) {
    let value = i16::from(found.value == Value::Win) - i16::from(found.value == Value::Loss);
    (value, found.dtc.map(|plies| plies.0), found.dtm.map(|plies| plies.0))
}

/// Compares every position at every clock, each in `images` of its 16 images.
fn agree(words: &str, images: usize) -> Solution {
    let rules = common::rules(words);
    let solution = plain::solve(plain_rules(rules));
    let subspaces =
        rules.subspaces().iter().map(|s| [s.mover, s.other, s.mover_hand, s.other_hand]);
    assert_eq!(BTreeSet::from_iter(subspaces), BTreeSet::from_iter(solution.subspaces.clone()));

    let is_ranked = rules.variant != Variant::Lasker && rules.no_capture_limit.is_none();
    let ranks = is_ranked.then(|| solution.ranks());
    let directory = solved(rules, is_ranked);
    let tablebase = Tablebase::open(directory.path()).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for &counts in &solution.subspaces {
        let has_dtc = rules.variant == Variant::Lasker || counts[2..] == [0, 0];
        let [mover, other, hand, other_hand] = counts;
        let follows_slide =
            other_hand == 0 && solution.subspaces.contains(&[other, mover, 0, hand]);
        let last_clock = rules
            .no_capture_limit
            .map_or(0, |limit| if has_dtc { limit } else { follows_slide.into() });
        for state in solution.states(counts) {
            for clock in 0..=last_clock {
                let score = solution.score(state, Count::Conversion { clock });
                let mate =
                    rules.no_capture_limit.is_none().then(|| solution.score(state, Count::Mate));
                let dtm = mate.and_then(|score| score.plies());
                let expected =
                    (score.value(), score.plies().filter(|&plies| has_dtc || plies == 0), dtm);
                let rank = ranks.as_ref().and_then(|ranks| ranks.of(state)).map(DrawRank);
                let first = rng.random_range(0..16);
                for symmetry in first..first + images {
                    let position = position(rules, solution.image(symmetry % 16, state), clock);
                    let found = tablebase.probe(&position).unwrap();
                    assert_eq!((parts(found), found.draw_rank), (expected, rank), "{position}");
                }
            }
        }
    }
    solution
}

/// Boards won, drawn and lost, and the longest `dtc`.
fn census(solution: &Solution, counts: plain::Counts) -> ([usize; 3], Option<u16>) {
    let plies = |state| solution.score(state, Count::Conversion { clock: 0 }).plies();
    (solution.boards(counts), solution.states(counts).filter_map(plies).max())
}

macro_rules! games {
    ($($(#[$attribute:meta])* $name:ident: $words:literal, $images:literal;)*) => {$(
        #[test]
        $(#[$attribute])*
        fn $name() {
            agree($words, $images);
        }
    )*};
}

games! {
    every_board_of_three_stones: "stones=3", 16;
    no_flying: "stones=3 no-flying", 2;
    protected_mills: "stones=3 protected", 2;
    a_limit_at_every_clock: "stones=3 limit=7", 1;
    a_limit_of_one_ply: "stones=3 limit=1", 1;
    all_options_but_the_limit: "stones=3 no-flying per-mill protected", 1;
    all_options: "stones=3 no-flying per-mill protected limit=3", 1;
    lasker: "lasker stones=3", 2;
    lasker_with_all_options: "lasker stones=3 no-flying per-mill protected limit=4", 1;
    morabaraba: "morabaraba stones=3", 2;
    morabaraba_with_all_options: "morabaraba stones=3 no-flying protected limit=4", 1;
    #[ignore = "slow"] black_a_stone_ahead: "stones=3-4", 1;
    white_a_stone_ahead: "stones=4-3 no-flying", 1;
    black_a_stone_ahead_with_all_options: "stones=3-4 no-flying per-mill protected limit=2", 1;
    #[ignore = "slow"] five_stones_against_three: "stones=5-3", 1;
    #[ignore = "slow"] five_stones_for_black_with_protected_mills: "stones=3-5 no-flying protected", 1;
    #[ignore = "slow"] a_handicap_in_lasker: "lasker stones=4-3", 1;
    #[ignore = "slow"] a_handicap_in_morabaraba: "morabaraba stones=3-4", 1;
    #[ignore = "slow"] five_stones_against_four: "stones=4-5 no-flying", 1;
    #[ignore = "slow"] four_stones_without_flying: "stones=4 no-flying", 1;
    #[ignore = "slow"] four_stones_with_all_but_the_limit: "stones=4 no-flying per-mill protected", 1;
    #[ignore = "slow"] four_stones_with_protected_mills: "stones=4 protected", 1;
    #[ignore = "slow"] four_stones_with_a_limit: "stones=4 limit=6", 1;
    #[ignore = "slow"] four_stones_with_all_options: "stones=4 no-flying per-mill protected limit=5", 1;
    #[ignore = "slow"] four_stones_of_lasker: "lasker stones=4", 1;
    #[ignore = "slow"] four_stones_of_morabaraba: "morabaraba stones=4", 1;
    #[ignore = "slow"] five_stones_with_a_removal_for_each_mill: "stones=5-3 per-mill", 1;
}

macro_rules! planes {
    ($($(#[$attribute:meta])* $name:ident: $words:literal, $up_to:expr;)*) => {$(
        #[test]
        $(#[$attribute])*
        fn $name() {
            assert!(planes::compare($words, $up_to) > 0);
        }
    )*};
}

planes! {
    flying_only_after_placing: "sanmill-lasker stones=3", None;
    an_endgame_limit_beside_the_other: "morabaraba stones=3 endgame-limit=4 limit=9", None;
    #[ignore = "slow"] taking_any_stone: "stones=4-3 take-any", None;
    #[ignore = "slow"] a_ban_where_four_stones_fly: "eleven banned endgame-limit=3", Some((4, 4));
    #[ignore = "slow"] a_ban_without_flying: "morabaraba no-flying banned-while-whole", Some((5, 4));
}

#[test]
#[ignore = "slow"]
fn four_stones_also_have_the_counts_of_a_third_solver() {
    let solution = agree("stones=4", 1);
    assert_eq!(census(&solution, [3, 3, 0, 0]), ([2_232_160, 4_112, 455_648], Some(26)));
    assert_eq!(census(&solution, [4, 3, 0, 0]), ([1_201_560, 10_863_360, 48_720], Some(10)));
    assert_eq!(census(&solution, [4, 4, 0, 0]), ([2_456, 51_480_175, 339], Some(9)));
}

/// Every position of five stones in which a placement closes two mills, against its plain plies.
#[test]
fn two_mills_at_once() {
    let sets = |size| (0..1u32 << 24).filter(|set| set.count_ones() == size).collect::<Vec<_>>();
    let sets = [sets(3), sets(4), sets(5)];
    for words in ["stones=5 per-mill", "stones=5 per-mill protected"] {
        let rules = common::rules(words);
        let (game, directory) = (Game::new(plain_rules(rules)), solved(rules, false));
        let tablebase = Tablebase::open(directory.path()).unwrap();
        let probe = |state| parts(tablebase.probe(&position(rules, state, 0)).unwrap());
        let forks = |mover: &&u32| {
            plain::points(!**mover & 0xff_ffff).any(|to| game.mills(**mover | 1 << to, to) == 2)
        };
        let mut compared = 0;
        for &mover in sets[1].iter().filter(forks) {
            for (others, other_hand) in [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1)] {
                for &other in sets[others].iter().filter(|&other| mover & other == 0) {
                    let state = State { mover, other, mover_hand: 1, other_hand };
                    let mut best = None;
                    game.plies(state, |next, _| {
                        let (value, _, dtm) = probe(next);
                        best = best.max(Some((-value, dtm.map(|dtm| value * (dtm as i16 + 1)))));
                    });
                    let (value, dtm) = best.unwrap();
                    assert_eq!(
                        probe(state),
                        (value, None, dtm.map(i16::unsigned_abs)),
                        "{state:?}"
                    );
                    compared += 1;
                }
            }
        }
        // Each of the 24 points has two lines, and they leave 20 points to the other side.
        assert_eq!(compared, 24 * (2 * 1_140 + 2 * 4_845 + 15_504));
    }
}

#[test]
fn both_generators_give_the_same_plies_in_random_games() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let others = ["eleven", "sanmill-lasker", "lasker fly-at=5 take-any", "fly-at=6"];
    let variants = ["standard", "stones=12", "lasker", "morabaraba", "stones=6-9", "stones=12-7"];
    for variant in variants.into_iter().chain(others) {
        let may_be_grounded = !variant.contains("fly-at");
        for options in (0..8).filter(|options| may_be_grounded || options % 2 == 0) {
            let chosen = ["no-flying", "per-mill", "protected"].into_iter().enumerate();
            let chosen = chosen.filter(|(bit, _)| options >> bit & 1 == 1).map(|(_, word)| word);
            let rules = common::rules(&format!("{variant} {}", Vec::from_iter(chosen).join(" ")));
            let game = Game::new(plain_rules(rules));
            for _ in 0..if rules.check().is_ok() { 60 } else { 0 } {
                let mut position = Position::start(rules).unwrap();
                for _ in 0..200 {
                    let moves = position.moves();
                    let children: Vec<_> = moves.map(|ply| position.play(ply).unwrap()).collect();
                    let mut found: Vec<_> = children
                        .iter()
                        .map(|next| (state(next), next.setup().clock == 0))
                        .collect();
                    let mut expected = Vec::new();
                    game.plies(state(&position), |next, converts| expected.push((next, converts)));
                    found.sort();
                    expected.sort();
                    assert_eq!(found, expected, "{rules}: {position}");
                    assert_eq!(Position::new(rules, position.setup()).unwrap(), position);
                    let Some(next) = children.choose(&mut rng) else { break };
                    position = *next;
                }
            }
        }
    }
}
