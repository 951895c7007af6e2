//! A plain, slow solver that works one position at a time.
//!
//! It has its own board, moves, symmetries and numbering, and uses nothing of `merels`, so that a
//! mistake would have to be made twice to go unnoticed. A set of points has bit 0 for point 1.

pub mod ranks;

use std::collections::BTreeMap;

const POINTS: &str = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1";
const LINES: &str = "a7 d7 g7,b6 d6 f6,c5 d5 e5,a4 b4 c4,e4 f4 g4,c3 d3 e3,b2 d2 f2,a1 d1 g1,\
                     a7 a4 a1,b6 b4 b2,c5 c4 c3,d7 d6 d5,d3 d2 d1,e5 e4 e3,f6 f4 f2,g7 g4 g1";
const DIAGONALS: &str = "a7 b6 c5,g7 f6 e5,a1 b2 c3,g1 f2 e3";
const BOARD: u32 = (1 << 24) - 1;

/// The default, with some stones and `fly_at` set to 3, is Gasser's game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rules {
    /// The first player's, and the second's.
    pub stones: [u8; 2],
    pub lasker: bool,
    pub morabaraba: bool,
    pub no_flying: bool,
    pub per_mill: bool,
    pub protected: bool,
    pub limit: Option<u16>,
    pub fly_at: u8,
    pub fly_after_placing: bool,
    pub take_any: bool,
}

/// A position, seen by the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    pub mover: u32,
    pub other: u32,
    pub mover_hand: u8,
    pub other_hand: u8,
}

/// The mover's stones, the other's, the mover's hand and the other's.
pub type Counts = [u8; 4];

impl State {
    fn counts(self) -> Counts {
        let [mover, other] = [self.mover, self.other].map(|set| set.count_ones() as u8);
        [mover, other, self.mover_hand, self.other_hand]
    }

    fn stones(self) -> u8 {
        self.mover.count_ones() as u8 + self.mover_hand
    }

    fn turned(self) -> State {
        let State { mover, other, mover_hand, other_hand } = self;
        State { mover: other, other: mover, mover_hand: other_hand, other_hand: mover_hand }
    }
}

/// Greater is better: `END - n` wins in n plies, `n - END` loses in n, and 0 draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(i16);

impl Score {
    const END: i16 = 1000;
    const DRAW: Score = Score(0);
    const LOST: Score = Score(-Score::END);
    const BEST: Score = Score(Score::END - 1);

    /// 1 for a win, 0 for a draw and -1 for a loss.
    pub fn value(self) -> i16 {
        self.0.signum()
    }

    pub fn plies(self) -> Option<u16> {
        (self != Score::DRAW).then(|| (Score::END - self.0.abs()) as u16)
    }

    fn a_ply_earlier(self) -> Score {
        Score(self.value() - self.0)
    }
}

pub fn points(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let point = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        point
    })
}

fn point(name: &str) -> usize {
    POINTS.split(' ').position(|known| known == name).expect("a point of the board")
}

pub struct Game {
    rules: Rules,
    lines_through: [Vec<u32>; 24],
    neighbours: [u32; 24],
}

impl Game {
    pub fn new(rules: Rules) -> Game {
        let mut game = Game { rules, lines_through: Default::default(), neighbours: [0; 24] };
        for line in LINES.split(',').chain(DIAGONALS.split(',').filter(|_| rules.morabaraba)) {
            let line: Vec<usize> = line.split(' ').map(point).collect();
            for &on in &line {
                game.lines_through[on].push(line.iter().map(|point| 1 << point).sum());
            }
            for pair in line.windows(2) {
                game.neighbours[pair[0]] |= 1 << pair[1];
                game.neighbours[pair[1]] |= 1 << pair[0];
            }
        }
        game
    }

    pub fn mills(&self, stones: u32, through: usize) -> usize {
        self.lines_through[through].iter().filter(|&&line| stones & line == line).count()
    }

    fn removable(&self, stones: u32) -> u32 {
        let loose =
            points(stones).filter(|&stone| self.rules.take_any || self.mills(stones, stone) == 0);
        match loose.map(|stone| 1 << stone).sum() {
            0 if !self.rules.protected => stones,
            loose => loose,
        }
    }

    /// What `removals` removals, one after the other, can leave of `stones`.
    fn leavings(&self, stones: u32, removals: usize) -> Vec<u32> {
        if removals == 0 || self.removable(stones) == 0 {
            return vec![stones];
        }
        let take = |stone: usize| self.leavings(stones & !(1 << stone), removals - 1);
        let mut left: Vec<u32> = points(self.removable(stones)).flat_map(take).collect();
        left.sort_unstable();
        left.dedup();
        left
    }

    pub fn slides(&self, [mover, _, hand, _]: Counts) -> bool {
        mover > 0 && (hand == 0 || self.rules.lasker)
    }

    /// Calls `step` with the mover's stones after each slide or flight, and where the stone landed.
    fn steps(&self, state: State, mut step: impl FnMut(u32, usize)) {
        let waits = self.rules.fly_after_placing && state.mover_hand > 0;
        let flies = !self.rules.no_flying && state.stones() <= self.rules.fly_at && !waits;
        for from in points(if self.slides(state.counts()) { state.mover } else { 0 }) {
            let reach = if flies { BOARD } else { self.neighbours[from] };
            for to in points(reach & !state.mover & !state.other) {
                step(state.mover ^ 1 << from ^ 1 << to, to);
            }
        }
    }

    /// Calls `visit` with the position after each ply, and whether the ply placed or removed.
    pub fn plies(&self, state: State, mut visit: impl FnMut(State, bool)) {
        let mut land = |mover: u32, to: usize, placed: bool| {
            let next = State { mover, mover_hand: state.mover_hand - u8::from(placed), ..state };
            let mills = self.mills(mover, to);
            if mills == 0 {
                return visit(next.turned(), placed);
            }
            for other in self.leavings(state.other, if self.rules.per_mill { mills } else { 1 }) {
                visit(State { other, ..next }.turned(), placed || other != state.other);
            }
        };
        if state.stones() < 3 {
            return;
        }
        if state.mover_hand > 0 {
            for to in points(BOARD & !state.mover & !state.other) {
                land(state.mover | 1 << to, to, true);
            }
        }
        self.steps(state, |mover, to| land(mover, to, false));
    }

    /// The counts that a placement or a removal might lead to, if the game goes on.
    fn conversions(&self, counts @ [mover, other, hand, other_hand]: Counts) -> Vec<Counts> {
        let mut found = Vec::new();
        for (placed, allowed) in [(0, self.slides(counts)), (1, hand > 0)] {
            let stones = mover + placed;
            let most = u8::from(stones >= 3) + u8::from(stones >= 5 && self.rules.per_mill);
            for taken in (1 - placed..=most.min(other)).filter(|_| allowed) {
                found.push([other - taken, stones, other_hand, hand - placed]);
            }
        }
        found.retain(|[mover, _, hand, _]| mover + hand >= 3);
        found
    }
}

/// Numbers the positions of a subspace, one number for all the images of a position.
struct Numbering {
    /// For each symmetry and each byte of a set, the image of that byte.
    images: Vec<[[u32; 256]; 3]>,
    /// By size, every set in increasing order.
    sets: Vec<Vec<u32>>,
    /// By set, its place in `sets`.
    places: Vec<u32>,
    /// By size, the sets that have no smaller image.
    leaders: Vec<Vec<u32>>,
    /// In step with `sets`: the place of its leader, and a bit for each symmetry that takes it there.
    orbits: Vec<Vec<(u32, u32)>>,
}

/// Where one of the 16 symmetries takes a point, by its coordinates from the centre.
fn image_of_point(symmetry: usize, from: usize) -> usize {
    let name = &POINTS.as_bytes()[3 * from..];
    let (mut x, mut y) = (name[0] as i8 - b'd' as i8, name[1] as i8 - b'4' as i8);
    for _ in 0..symmetry % 4 {
        (x, y) = (-y, x);
    }
    let ring = if symmetry & 8 == 0 { x.abs().max(y.abs()) } else { 4 - x.abs().max(y.abs()) };
    let (x, y) = (if symmetry & 4 == 0 { x } else { -x }.signum() * ring, y.signum() * ring);
    point(&format!("{}{}", (b'd' as i8 + x) as u8 as char, 4 + y))
}

impl Numbering {
    fn new(stones: u8) -> Numbering {
        let images = (0..16).map(|symmetry| {
            let to: Vec<usize> = (0..24).map(|from| image_of_point(symmetry, from)).collect();
            let image = |set: usize| points(set as u32).map(|from| 1 << to[from]).sum();
            [0, 8, 16].map(|shift| std::array::from_fn(|byte| image(byte << shift)))
        });
        let (mut sets, mut places) = (vec![Vec::new(); usize::from(stones) + 1], vec![0; 1 << 24]);
        for set in (0..=BOARD).filter(|set| set.count_ones() <= stones.into()) {
            let of_its_size = &mut sets[set.count_ones() as usize];
            places[set as usize] = of_its_size.len() as u32;
            of_its_size.push(set);
        }
        let mut numbering =
            Numbering { images: images.collect(), sets, places, leaders: vec![], orbits: vec![] };
        for size in 0..=usize::from(stones) {
            let (mut leaders, mut orbits) = (Vec::new(), Vec::new());
            for &set in &numbering.sets[size] {
                let least = (0..16).map(|by| numbering.image(by, set)).min().unwrap();
                leaders.extend((least == set).then_some(set));
                let ways = (0..16).filter(|&by| numbering.image(by, set) == least);
                let leader = leaders.binary_search(&least).unwrap() as u32;
                orbits.push((leader, ways.map(|by| 1 << by).sum()));
            }
            numbering.leaders.push(leaders);
            numbering.orbits.push(orbits);
        }
        numbering
    }

    fn image(&self, symmetry: usize, set: u32) -> u32 {
        let ([low, middle, high], bytes) = (&self.images[symmetry], set.to_le_bytes());
        low[bytes[0] as usize] | middle[bytes[1] as usize] | high[bytes[2] as usize]
    }

    fn size(&self, [mover, other, ..]: Counts) -> usize {
        self.leaders[mover as usize].len() * self.sets[other as usize].len()
    }

    /// The leader's place, and the least image of the other's stones that goes with it.
    fn least(&self, state: State) -> (usize, u32) {
        let place = self.places[state.mover as usize] as usize;
        let (leader, ways) = self.orbits[state.counts()[0] as usize][place];
        (leader as usize, points(ways).map(|by| self.image(by, state.other)).min().unwrap())
    }

    fn number(&self, state: State) -> usize {
        let (leader, least) = self.least(state);
        leader * self.sets[state.counts()[1] as usize].len() + self.places[least as usize] as usize
    }

    fn states(&self, counts: Counts) -> impl Iterator<Item = State> {
        let [movers, others, mover_hand, other_hand] = counts;
        self.leaders[movers as usize].iter().flat_map(move |&mover| {
            let apart = self.sets[others as usize].iter().filter(move |&other| mover & other == 0);
            let states = apart.map(move |&other| State { mover, other, mover_hand, other_hand });
            states.filter(|&state| self.least(state).1 == state.other)
        })
    }
}

/// What a score counts plies to.
#[derive(Clone, Copy, PartialEq)]
pub enum Count {
    /// The next placement or removal, with this many plies on the clock. Only a limit reads it.
    Conversion { clock: u16 },
    /// The end of the game. There is no such score under a limit.
    Mate,
}

pub struct Solution {
    pub game: Game,
    numbering: Numbering,
    /// In the order that they were solved.
    pub subspaces: Vec<Counts>,
    /// By [`slot`], then by [`Solution::layer`], then by the number of the position.
    scores: Vec<Vec<Vec<Score>>>,
}

fn slot(counts: Counts) -> usize {
    counts.iter().fold(0, |slot, &count| slot * 16 + usize::from(count))
}

/// Solves a whole game: seconds for three or four stones, and minutes for five.
pub fn solve(rules: Rules) -> Solution {
    let [first, second] = rules.stones;
    let (game, numbering) = (Game::new(rules), Numbering::new(first.max(second)));
    let mut solution =
        Solution { game, numbering, subspaces: vec![], scores: vec![vec![]; 1 << 16] };
    solution.solve([0, 0, first, second]);
    solution
}

impl Solution {
    /// The positions of a subspace, one of each set of symmetric images.
    pub fn states(&self, counts: Counts) -> impl Iterator<Item = State> {
        self.numbering.states(counts)
    }

    /// One of the 16 images of a position.
    pub fn image(&self, symmetry: usize, state: State) -> State {
        let image = |set| self.numbering.image(symmetry, set);
        State { mover: image(state.mover), other: image(state.other), ..state }
    }

    pub fn score(&self, state: State, count: Count) -> Score {
        *self.find(state, count)
    }

    fn find(&self, state: State, count: Count) -> &Score {
        if state.stones() < 3 {
            return &Score::LOST;
        }
        &self.scores[slot(state.counts())][self.layer(count)][self.numbering.number(state)]
    }

    fn layer(&self, count: Count) -> usize {
        match count {
            Count::Conversion { clock } => clock.min(self.game.rules.limit.unwrap_or(0)).into(),
            Count::Mate => 1,
        }
    }

    fn set(&mut self, state: State, count: Count, score: Score) {
        let (layer, number) = (self.layer(count), self.numbering.number(state));
        self.scores[slot(state.counts())][layer][number] = score;
    }

    /// The best ply by the scores so far, in which whatever is undecided stands as a draw.
    /// It may stop at a ply that scores `enough`.
    fn best(&self, state: State, count: Count, enough: Score) -> Score {
        // All are found before any is read, so that the waits for memory overlap.
        let (mut children, mut has_enough) = (Vec::with_capacity(64), false);
        let worth = |(&score, converts): (&Score, bool)| {
            if converts { Score(score.value() * Score::END) } else { score }.a_ply_earlier()
        };
        self.game.plies(state, |next, converts| {
            if has_enough {
                return;
            }
            let child = match count {
                Count::Mate => (self.find(next, count), false),
                Count::Conversion { clock } => {
                    let clock = if converts { 0 } else { clock + 1 };
                    (self.find(next, Count::Conversion { clock }), converts)
                }
            };
            has_enough = enough < Score::BEST && worth(child) >= enough;
            children.push(child);
        });
        let best = children.into_iter().map(worth).max();
        match (best, count, self.game.rules.limit) {
            (None, ..) => Score::LOST,
            (_, Count::Conversion { clock }, Some(limit)) if clock >= limit => Score::DRAW,
            (Some(best), ..) => best,
        }
    }

    fn solve(&mut self, counts @ [mover, other, hand, other_hand]: Counts) {
        // A side with an empty hand may slide while the other must still place, and that never
        // comes round again.
        let (turned, slides) = ([other, mover, other_hand, hand], self.game.slides(counts));
        let may_return = other_hand == 0 || self.game.rules.lasker;
        if slides && !may_return {
            self.solve(turned);
        }
        let mut cycle = vec![counts];
        cycle.extend((slides && may_return).then_some(turned));
        cycle.dedup();
        if self.subspaces.contains(&counts) {
            return;
        }
        cycle.retain(|counts| !self.subspaces.contains(counts));
        let later: Vec<Counts> = cycle.iter().flat_map(|&c| self.game.conversions(c)).collect();
        later.into_iter().for_each(|counts| self.solve(counts));

        let layers = self.game.rules.limit.map_or(2, |limit| usize::from(limit) + 1);
        for &counts in &cycle {
            let draws = vec![Score::DRAW; self.numbering.size(counts)];
            self.scores[slot(counts)] = vec![draws; layers];
            self.subspaces.push(counts);
        }
        let mut states: Vec<State> = cycle.iter().flat_map(|&counts| self.states(counts)).collect();
        if let Some(limit) = self.game.rules.limit {
            // With the clock as part of the position, play has no cycles.
            let runs = hand + other_hand == 0 || self.game.rules.lasker;
            let last = if runs { limit } else { u16::from(other_hand == 0) };
            for count in (0..=last).rev().map(|clock| Count::Conversion { clock }) {
                for &state in &states {
                    self.set(state, count, self.best(state, count, Score::BEST));
                }
            }
        } else {
            let fresh = Count::Conversion { clock: 0 };
            self.work_backward(&cycle, &states, fresh);
            states.retain(|&state| self.score(state, fresh) != Score::DRAW);
            self.work_backward(&cycle, &states, Count::Mate);
        }
    }

    /// Decides positions in order of distance. Each is looked at first, then at the ply that its
    /// best move so far promises, and again after any position that it can slide to is decided.
    fn work_backward(&mut self, cycle: &[Counts], states: &[State], count: Count) {
        let first_look = states.iter().map(|&state| (state, Score::BEST));
        let mut due = BTreeMap::from([(0, Vec::from_iter(first_look))]);
        let nothing = |&counts| vec![Score::DRAW; self.numbering.size(counts)];
        let mut last_news: Vec<_> = cycle.iter().map(nothing).collect();
        while let Some((ply, states)) = due.pop_first() {
            for (state, enough) in states {
                if self.score(state, count) != Score::DRAW {
                    continue;
                }
                let best = self.best(state, count, enough);
                let Some(plies) = best.plies() else { continue };
                if plies > ply {
                    due.entry(plies).or_default().push((state, best.max(Score::DRAW)));
                    continue;
                }
                self.set(state, count, best);
                // A slide taken back is a slide too, so this finds every way here and a few more.
                let (before, news) = (state.turned(), best.a_ply_earlier());
                let Some(side) = cycle.iter().position(|&c| c == before.counts()) else { continue };
                self.game.steps(before, |mover, _| {
                    let earlier = State { mover, ..before };
                    let last = &mut last_news[side][self.numbering.number(earlier)];
                    if std::mem::replace(last, news) != news {
                        due.entry(ply + 1).or_default().push((earlier, news.max(Score::DRAW)));
                    }
                });
            }
        }
    }
}
