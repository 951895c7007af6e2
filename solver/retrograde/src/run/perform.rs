//! What each kind of task does with its planes.

use super::notes::Notes;
use super::pack::pack;
use super::planes::Lent;
use crate::bans::{Probes, Search, View, correct_exits, draw_the_slow};
use crate::cycle::long::{Long, saturated};
use crate::cycle::{Cycle, count_to_conversion, count_to_mate, rank_draws};
use crate::error::SolveError;
use crate::output::Solved;
use crate::packing::{stored_distances, unpack_codes, unpack_values};
use crate::plan::{Job, Name, Role, Set, Work};
use crate::planes::{Colour, Frame, Plane, Spare};
use crate::sides::Sides;
use crate::simd::Simd;
use crate::sweep::kernels::combine;
use crate::sweep::{ByMills, Mover, Pull, Removal, recolour, seen_by_mover};
use crate::workers::{Phase, Workers};
use crate::{mate_code, rank_code};
use merels_game::{Distance, Outcome, Points, Position, Rules, Value};
use merels_tables::format::{TableFile, TableKind};
use merels_tables::{Error, Tablebase};

/// What every task of a solve is told.
#[derive(Clone, Copy)]
pub(crate) struct Setting {
    pub(crate) rules: Rules,
    pub(crate) simd: Simd,
    pub(crate) compact: bool,
}

/// The tables that a plane is reloaded from.
pub(super) struct Files {
    pub(super) values: TableFile,
    /// For a plane of codes, their table and its kind.
    pub(super) codes: Option<TableFile>,
    pub(super) kind: TableKind,
    /// Whether they hold a distance too long for a code.
    pub(super) has_long: bool,
}

/// Does any work but a reload, and gives the tables that it packed.
pub(super) fn perform(
    workers: &Workers,
    Setting { rules, simd, compact }: Setting,
    (job, work): (&Job, &Work),
    planes: &Lent,
    (notes, probes, finished): (&Notes, &Probes, Option<Tablebase>),
) -> Result<Vec<Solved>, SolveError> {
    let finished = || finished.expect("a task that probes is given the tables");
    let mover = |colour| Mover { simd, board: rules.rings(), colour };
    let cycle = |names: Sides<Name>| Cycle {
        rules,
        simd,
        subspaces: names.map(|name| name.subspace),
        winner: names.winner.mover,
    };
    match *work {
        Work::Reload(..) => unreachable!("a reload is given its files"),
        Work::Recolour { from, into } => {
            recolour_into(workers, simd, planes.read(from), &mut planes.write(into), |_, new| new)
        }
        Work::Merge { from, into } => {
            recolour_into(workers, simd, planes.read(from), &mut planes.write(into), u8::min)
        }
        Work::Removal { taken, sheltered, into } => {
            let read = |name| planes.read(name);
            let removal = Removal {
                victim: mover(into.mover),
                taken: taken.map(read),
                sheltered: sheltered.map(|how| how.map(read)),
            };
            fill(
                workers,
                (Phase::Removals, simd),
                (&mut planes.write(into), !into.mover),
                |frame| removal.matrix(frame),
                |found| found,
            );
        }
        Work::Exits { placements, captures, into } => {
            let [placements, motion] = [placements, captures]
                .map(|names: ByMills<Name>| names.map(|name| planes.read(name)));
            let pull = Pull {
                mover: mover(into.mover),
                placements,
                motion,
                flies: into.subspace.flies(&rules),
                harmless: None,
            };
            let (plane, how) = ((&mut *planes.write(into), !into.mover), (Phase::Exits, simd));
            let make = |frame| pull.matrix(frame);
            match into.role {
                Role::Solved(Set::Mates) => fill(workers, how, plane, make, mate_code::before),
                Role::Solved(Set::Ranks) => fill(workers, how, plane, make, rank_code::before),
                _ => fill(workers, how, plane, make, |found| !found),
            }
        }
        Work::Clock { from, into } => {
            let Role::Clocked(set, ply) = into.role else {
                unreachable!("it makes a clocked plane")
            };
            let too_many = from
                .subspace
                .limit(&rules)
                .map_or(u16::MAX, |limit| limit.saturating_add(1).saturating_sub(ply));
            let outcome = if set == Set::Lost { Outcome::Lost } else { Outcome::Won };
            let slow = (from.subspace, outcome, Distance(too_many));
            draw_the_slow(
                workers,
                &finished(),
                slow,
                (planes.read(from), from.mover),
                &mut planes.write(into),
            )?;
        }
        Work::Bans { secure, planes: ref searched, ref after, into } => {
            let (motion, flies) =
                (secure.map(|name| planes.read(name)), into.subspace.flies(&rules));
            let secure = Pull {
                mover: mover(into.mover),
                placements: ByMills::NONE,
                motion,
                flies,
                harmless: None,
            };
            let view = |&name: &Name| View::new(name.subspace, name.mover, planes.read(name));
            probes.lend(finished(), after.iter().map(|name| name.subspace), |tablebase| {
                let search = Search {
                    blank: Position::new_unchecked(
                        rules,
                        into.subspace,
                        Points::NONE,
                        Points::NONE,
                    ),
                    // The would-be winner is the first colour.
                    goal: if into.mover == Colour::First { Value::Win } else { Value::Draw },
                    planes: searched.map(view),
                    tablebase,
                };
                correct_exits(workers, &secure, &search, &mut planes.write(into))
            })?;
        }
        Work::Conversions { planes: names, has_layers } => {
            let mut own = names.map(|name| planes.write(name));
            let layers =
                |outcome| names[outcome].layers(Set::of(outcome)).map(|name| planes.write(name));
            let mut layers = has_layers.then(|| Sides::from_fn(layers));
            let layers = layers.as_mut().map(|layers| {
                layers.as_mut().map(|bits| bits.each_mut().map(|plane| &mut **plane))
            });
            let exposed = planes.read(names.loser.with(Role::Exposed));
            let histories = count_to_conversion(
                workers,
                cycle(names),
                own.as_mut().map(|plane| &mut **plane),
                exposed,
                layers,
            );
            if has_layers {
                notes.keep_histories(names, histories);
            }
        }
        Work::Mates { codes: names } => {
            let mut codes = names.map(|name| planes.write(name));
            let mut reached = Sides::from_fn(|outcome| {
                planes.write(names[outcome].with(Role::Reached(Set::of(outcome))))
            });
            let [reached, codes] =
                [&mut reached, &mut codes].map(|sides| sides.as_mut().map(|plane| &mut **plane));
            count_to_mate(workers, cycle(names), reached, codes);
        }
        Work::Ranks { codes: names, .. } => {
            let mut codes = names.map(|name| planes.write(name));
            let mut values = Sides::from_fn(|outcome| {
                planes.write(names[outcome].with(Role::Solved(Set::of(outcome))))
            });
            let [values, codes] =
                [&mut values, &mut codes].map(|sides| sides.as_mut().map(|plane| &mut **plane));
            let (own, holds) = (notes.rank(names.winner.subspace), names.loser.with(Role::Holds));
            rank_draws(workers, (cycle(names), own), values, codes, &mut planes.write(holds));
        }
        Work::Pack { .. } => return pack(workers, (rules, simd, compact), job, planes, notes),
    }
    Ok(Vec::new())
}

/// Makes a plane matrix by matrix, by moves that leave one colour's stones still.
fn fill(
    workers: &Workers,
    (phase, simd): (Phase, Simd),
    (plane, still): (&mut Plane, Colour),
    make: impl Fn(Frame) -> Spare + Sync,
    finish: impl Fn(u8) -> u8 + Sync + Copy,
) {
    let layout = plane.layout;
    workers.each_sheet(phase, still, plane.sheets_mut(), |middle, sheet| {
        for matrix in layout.matrices(middle) {
            combine(simd, &mut sheet[matrix.vectors], &make(matrix.frame), move |_, found| {
                finish(found)
            });
        }
    });
}

fn recolour_into(
    workers: &Workers,
    simd: Simd,
    from: &Plane,
    into: &mut Plane,
    with: impl Fn(u8, u8) -> u8 + Sync + Copy,
) {
    workers.each_sheet(Phase::Exits, Colour::First, into.sheets_mut(), |middle, sheet| {
        combine(simd, sheet, &seen_by_mover(simd, from, Colour::Second, middle).vectors, with);
    });
}

pub(super) fn reload(
    workers: &Workers,
    simd: Simd,
    name: Name,
    files: &Files,
    planes: &Lent,
    notes: &Notes,
) -> Result<(), Error> {
    let plane = &mut *planes.write(name);
    let layout = if name.mover == Colour::First { plane.layout } else { plane.layout.recoloured() };
    let outcome = if name.role == Role::Solved(Set::Lost) { Outcome::Lost } else { Outcome::Won };
    let long = workers.each_sheet(
        Phase::Reloading,
        Colour::First,
        plane.sheets_mut(),
        |middle, target| {
            let stored = if name.mover == Colour::First { middle } else { middle.swapped() };
            let (mut sheet, mut long) = (
                match &files.codes {
                    None => unpack_values(simd, layout, (&files.values, outcome), stored)?,
                    Some(codes) => {
                        unpack_codes(simd, layout, &files.values, (codes, files.kind), stored)?
                    }
                },
                Vec::new(),
            );
            if let Some(mates) = files.codes.as_ref().filter(|_| files.has_long) {
                long = saturated(simd, &sheet);
                stored_distances((&files.values, mates), &mut long)?;
            }
            if name.mover == Colour::Second {
                sheet = recolour(simd, middle, &sheet);
            }
            target.copy_from_slice(&sheet.vectors);
            Ok(long)
        },
    );
    let mut long = long.into_iter().collect::<Result<Vec<_>, Error>>()?.concat();
    long.sort_unstable();
    notes.keep_long(name.subspace, Long(long));
    Ok(())
}
