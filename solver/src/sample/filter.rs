//! An order as it applies to each subspace, and what the manifest's counts say of it.

use super::demands::Demands;
use super::{Distances, Order, Owing, Sample, SampleError, Selection};
use crate::{Distance, Error, Evaluation, Metric, Points, Position, Rules, Side, Subspace};
use crate::{Tablebase, Value};
use fastrand::Rng;
use merels_db::MANIFEST;
use merels_tables::format::{Record, damaged};
use std::collections::BTreeSet;

/// The distances that are wanted under one metric.
type Range = (Metric, Distances);

/// The positions of one subspace that an order asks for.
///
/// The manifest counts boards by value and by one distance at a time. Those with the value and the
/// first range are the *candidates*; a second range or the demands may turn some of them away.
///
/// The manifest knows no position that owes a removal. But with the other side to move, such a board
/// is one that it counts. So where those are wanted, every board is a candidate and is judged late.
pub(super) struct Filter {
    pub(super) subspace: Subspace,
    /// Any position of the subspace, with the side to move that samples have.
    blank: Position,
    pub(super) values: Vec<Value>,
    /// The one that fewer boards have comes first.
    pub(super) ranges: Vec<Range>,
    demands: Demands,
    /// The values and ranges that are judged late, if they are.
    late: Option<(Vec<Value>, Vec<Range>)>,
    /// Whether a board stands for the position in which the side that waits owes a removal.
    owes: bool,
    pub(super) candidates: u64,
    /// The subspace's boards for each candidate, rounded down.
    pub(super) rarity: u64,
}

/// The filters that have candidates, and the subspaces that are not solved far enough to tell.
pub(super) fn survey(
    base: &Tablebase,
    order: &Order,
) -> Result<(Vec<Filter>, Vec<Subspace>), SampleError> {
    let (rules, ranges) = (base.rules(), ranges(order)?);
    let nothing = |why: &str| Err(SampleError::NothingFits(why.to_owned()));
    if order.value == Some(Value::Draw) && !ranges.is_empty() {
        return nothing("a draw has no distance");
    }
    if order.zugzwang && order.owing == Owing::Only {
        return nothing("a side that owes a removal has moved already, so it cannot pass");
    }
    if order.owing == Owing::Only && order.dtc.is_some_and(|dtc| !dtc.contains(Distance(1))) {
        return nothing("a position that owes a removal has a dtc of 1");
    }
    if order.owing == Owing::Only && rules.first_line_wins() {
        return nothing("no stone is ever removed in this game");
    }
    if order.dtm.is_some() && rules.has_limit() {
        return nothing("under a limit on plies there is no dtm; ask for dtc");
    }
    if let Some(&stray) = order.subspaces.iter().find(|named| !rules.subspaces().contains(named)) {
        base.require_subspace(stray)?;
    }
    let is_named = |subspace| order.subspaces.is_empty() || order.subspaces.contains(subspace);
    let metric = ranges.last().map_or(Metric::Wdl, |&(metric, _)| metric);
    let whites = whites_turns(rules)?;
    let (mut filters, mut solved, mut unsolved) = (Vec::new(), Vec::new(), Vec::new());
    for subspace in rules.subspaces().iter().filter(|&subspace| is_named(subspace)).copied() {
        if order.dtc.is_some() && !subspace.has_dtc(&rules) {
            continue;
        }
        let passed = subspace.after(false, 0);
        if order.zugzwang && !rules.subspaces().contains(&passed) {
            if order.subspaces.is_empty() {
                continue;
            }
            return nothing(&format!(
                "a pass in {subspace} would lead to stone counts that no game has, so its value is not known"
            ));
        }
        let needs_passed = order.zugzwang && base.require_subspace(passed).is_err();
        let is_deep =
            !needs_passed && base.tables().depth(subspace).is_ok_and(|depth| depth >= metric);
        let Some(record) = base.tables().manifest().record(subspace).filter(|_| is_deep) else {
            unsolved.push(subspace);
            continue;
        };
        let turn = if whites.contains(&subspace) { Side::White } else { Side::Black };
        let filter = Filter::new(rules, turn, record, order, &ranges).allowing_for_removals(order);
        filters.extend(filter.filter(|filter| filter.candidates > 0));
        solved.push(record);
    }
    match unsolved.last() {
        Some(&subspace) if solved.is_empty() || !order.subspaces.is_empty() => {
            Err(base.tables().not_solved(subspace, metric).into())
        }
        _ if solved.is_empty() => nothing("there is no dtc while stones are in hand"),
        _ if filters.is_empty() => nothing(&why_none(order, &solved, unsolved.len())),
        _ => Ok((filters, unsolved)),
    }
}

/// The order's ranges, cut down to the distances that can occur with the rest of it.
fn ranges(order: &Order) -> Result<Vec<Range>, Error> {
    let mut dtc = order.dtc.map(Distances::check).transpose()?;
    let mut dtm = order.dtm.map(Distances::check).transpose()?;
    if let (Some(dtc), Some(dtm)) = (&mut dtc, &mut dtm) {
        // No game ends before its next conversion.
        (dtc.most, dtm.least) = (dtc.most.min(dtm.most), dtm.least.max(dtc.least));
    }
    // A finished game has no move.
    let least = Distance(order.only_move.into());
    let cut = |range: Distances| Distances { least: range.least.max(least), ..range };
    let ranges = [(Metric::Dtc, dtc), (Metric::Dtm, dtm)].into_iter();
    Ok(ranges.filter_map(|(metric, range)| Some((metric, cut(range?)))).collect())
}

/// The subspaces in which White can be to move, in a game that White began.
fn whites_turns(rules: Rules) -> Result<BTreeSet<Subspace>, Error> {
    let mut seen = Side::BOTH.map(|_| BTreeSet::new());
    let mut waiting = vec![(Position::start(rules)?.subspace(), Side::White)];
    while let Some((subspace, turn)) = waiting.pop() {
        if seen[turn as usize].insert(subspace) {
            waiting.extend(subspace.children(&rules).into_iter().map(|child| (child, !turn)));
        }
    }
    let [whites, _] = seen;
    Ok(whites)
}

fn why_none(order: &Order, solved: &[&Record], unsolved: usize) -> String {
    let mut why = match solved {
        [only] => format!("subspace {} has no such board", only.subspace),
        _ if unsolved > 0 => format!("the {} solved subspaces have no such board", solved.len()),
        _ => format!("the {} subspaces have no such board", solved.len()),
    };
    for (metric, range) in [(Metric::Dtc, order.dtc), (Metric::Dtm, order.dtm)] {
        let histograms = solved.iter().flat_map(|record| {
            let values = values(order).into_iter();
            values.map(move |value| histogram(record, metric, value))
        });
        let longest = histograms.filter_map(|boards| boards.iter().rposition(|&n| n > 0)).max();
        if let Some((range, longest)) = range.zip(longest)
            && usize::from(range.least.0) > longest
        {
            why += &format!("; the longest {metric} is {longest}");
        }
    }
    why
}

fn values(order: &Order) -> Vec<Value> {
    order.value.map_or(vec![Value::Loss, Value::Draw, Value::Win], |value| vec![value])
}

/// Boards by distance.
fn histogram(record: &Record, metric: Metric, value: Value) -> &[u64] {
    match (record.distances(metric), value) {
        (Some(distances), Value::Win) => &distances.wins,
        (Some(distances), Value::Loss) => &distances.losses,
        _ => &[],
    }
}

impl Filter {
    fn new(rules: Rules, turn: Side, record: &Record, order: &Order, ranges: &[Range]) -> Filter {
        let (subspace, only_move, mut values) = (record.subspace, order.only_move, values(order));
        let goes_anywhere = subspace.places() || subspace.flies(&rules);
        if only_move && goes_anywhere && subspace.mover + subspace.other + 1 < rules.board().size()
        {
            // Every move holds a loss, and here there are always several.
            values.retain(|&value| value != Value::Loss);
        }
        values.retain(|&value| {
            !(order.critical && value == Value::Loss || order.zugzwang && value == Value::Win)
        });
        let all = subspace.boards_on(rules.board());
        let count = |&(metric, range): &Range| {
            let rows = |&value| histogram(record, metric, value).iter().zip(0..=u16::MAX);
            let rows = values.iter().flat_map(rows);
            let rows = rows.filter(|&(_, plies)| range.contains(Distance(plies)));
            rows.fold(0u64, |sum, (&boards, _)| sum.saturating_add(boards)).min(all)
        };
        let mut ranges = ranges.to_vec();
        ranges.sort_by_key(count);
        let by_value = |&value| [record.losses, record.draws, record.wins][value as usize];
        let candidates = ranges.first().map_or_else(|| values.iter().map(by_value).sum(), count);
        let rarity = all / candidates.max(1);
        let blank = Position::new_unchecked(rules, subspace, Points::NONE, Points::NONE);
        let blank = blank.seen_as(turn).unwrap_or(blank);
        let demands = Demands::of(order);
        Filter {
            subspace,
            blank,
            values,
            ranges,
            demands,
            late: None,
            owes: false,
            candidates,
            rarity,
        }
    }

    /// `None` if removals must be owed, and no move here can close a mill.
    fn allowing_for_removals(mut self, order: &Order) -> Option<Filter> {
        let in_games = matches!(order.selection, Selection::FromGames { .. });
        if order.owing == Owing::Never || order.owing == Owing::InGames && !in_games {
            return Some(self);
        }
        if !in_games {
            let (rules, landed) =
                (self.blank.rules(), self.subspace.after(self.subspace.places(), 0));
            if landed.other < 3 || landed.mover == 0 || !rules.subspaces().contains(&landed) {
                return None;
            }
            self.blank = Position::new_unchecked(rules, landed, Points::NONE, Points::NONE)
                .seen_as(!self.blank.turn())?;
            (self.subspace, self.owes) = (landed, true);
        }
        self.late = Some((values(order), std::mem::take(&mut self.ranges)));
        self.values = vec![Value::Loss, Value::Draw, Value::Win];
        (self.candidates, self.rarity) = (self.subspace.boards_on(self.blank.board()), 1);
        Some(self)
    }

    /// Whether it takes a look at each candidate, beyond its bits in the tables, to tell if it fits.
    pub(super) fn is_demanding(&self) -> bool {
        self.demands != Demands::default() || self.late.is_some()
    }

    /// Whether every candidate fits.
    pub(super) fn is_plain(&self) -> bool {
        self.ranges.len() < 2 && !self.is_demanding()
    }

    pub(super) fn position(&self, (mover, other): (Points, Points)) -> Position {
        self.blank.with_stones_unchecked(mover, other)
    }

    /// Any board of the subspace, each as likely as the next.
    pub(super) fn any_board(&self, chance: &mut Rng) -> Position {
        let mut empty: [u8; 24] = std::array::from_fn(|bit| bit as u8);
        let board = self.blank.board();
        let mut left = u32::from(board.size());
        let mut take = |stones: u8| {
            let bits = (0..stones).fold(0, |taken, _| {
                let place = chance.u32(..left) as usize;
                left -= 1;
                empty.swap(place, left as usize);
                taken | 1 << empty[left as usize]
            });
            board.points_of(bits).unwrap_or_default()
        };
        self.position((take(self.subspace.mover), take(self.subspace.other)))
    }

    /// A position with its worth, if it is a candidate.
    pub(super) fn candidate(
        &self,
        base: &Tablebase,
        position: Position,
    ) -> Result<Option<Sample>, Error> {
        let Some(evaluation) = base.probe_if(&position, &self.values)? else { return Ok(None) };
        let is_near = self.ranges.iter().take(1).all(|&range| is_within(&evaluation, range));
        Ok(is_near.then_some(Sample { position, evaluation }))
    }

    /// Whether a board's distances are within all the ranges.
    pub(super) fn is_in_range(
        &self,
        base: &Tablebase,
        stones: (Points, Points),
    ) -> Result<bool, Error> {
        let found =
            (!self.ranges.is_empty()).then(|| base.probe(&self.position(stones))).transpose()?;
        Ok(found.is_none_or(|found| self.ranges.iter().all(|&range| is_within(&found, range))))
    }

    /// A position with its worth, if it fits.
    pub(super) fn sample(
        &self,
        base: &Tablebase,
        position: Position,
    ) -> Result<Option<Sample>, Error> {
        self.candidate(base, position)?.map_or(Ok(None), |candidate| self.admit(base, candidate))
    }

    /// Whether a board of this value, which is within the ranges, fits.
    pub(super) fn meets_demands(
        &self,
        base: &Tablebase,
        position: Position,
        value: Value,
    ) -> Result<bool, Error> {
        let sample = Sample { position, evaluation: Evaluation::of(value) };
        if self.owes {
            Ok(self.admit(base, sample)?.is_some())
        } else {
            self.demands.are_met(base, &sample)
        }
    }

    /// A candidate, if it fits.
    pub(super) fn admit(
        &self,
        base: &Tablebase,
        candidate: Sample,
    ) -> Result<Option<Sample>, Error> {
        let mut sample = candidate;
        if self.owes {
            let mut setup = candidate.position.passed().setup();
            setup.owed = 1;
            let Ok(position) = Position::new(base.rules(), setup) else { return Ok(None) };
            sample = Sample { position, evaluation: base.probe(&position)? };
        }
        let (values, ranges) = self
            .late
            .as_ref()
            .map_or((&self.values, &self.ranges), |(values, ranges)| (values, ranges));
        let fits = values.contains(&sample.evaluation.value)
            && ranges.iter().all(|&range| is_within(&sample.evaluation, range))
            && self.demands.are_met(base, &sample)?;
        Ok(fits.then_some(sample))
    }

    /// For a table that turns out not to hold the candidates that were counted.
    pub(super) fn miscounted(&self, base: &Tablebase) -> Error {
        let why = format!("its counts of subspace {} are not those of the tables", self.subspace);
        damaged(base.tables().storage().path(MANIFEST), why)
    }
}

fn is_within(evaluation: &Evaluation, (metric, range): Range) -> bool {
    let distance = if metric == Metric::Dtm { evaluation.dtm } else { evaluation.dtc };
    distance.is_some_and(|distance| range.contains(distance))
}
