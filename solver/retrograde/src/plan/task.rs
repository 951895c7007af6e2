//! The pieces of a job, each with the planes that it touches.

use super::name::{Name, Role, Set};
use crate::bans::Searched;
use crate::cycle::LAYER_BITS;
use crate::sides::Sides;
use crate::sweep::{ByMills, Sheltered, Source};
use merels_tables::format::TableKind;

#[derive(Clone, Debug)]
pub(crate) struct Task {
    /// Its place among the jobs.
    pub(crate) job: usize,
    pub(crate) work: Work,
}

#[derive(Clone, Debug)]
pub(crate) enum Work {
    /// Makes a solved plane from its table.
    Reload(Name, Set),
    /// Makes a plane in the other colours.
    Recolour {
        from: Name,
        into: Name,
    },
    /// Gives each position the better of its two codes. `from` is in the other colours.
    Merge {
        from: Name,
        into: Name,
    },
    Removal {
        taken: Source<Name>,
        sheltered: Option<Sheltered<Name>>,
        into: Name,
    },
    /// Pulls a subspace's placements and captures. Without a cycle `captures` has the quiet slides
    /// and flights too, and that solves it.
    Exits {
        placements: ByMills<Name>,
        captures: ByMills<Name>,
        into: Name,
    },
    /// Makes a solved plane as it is with plies on the clock, from its table of `dtc`.
    Clock {
        from: Name,
        into: Name,
    },
    /// Corrects what `Exits` made for the bans. It probes the tables that it comes `after`.
    Bans {
        secure: ByMills<Name>,
        planes: Searched<Name>,
        after: Vec<Name>,
        into: Name,
    },
    /// Runs a chain on the winner's `NotWon` and the loser's `Lost`.
    Conversions {
        planes: Sides<Name>,
        has_layers: bool,
    },
    /// Runs a chain on the two sides' mate codes.
    Mates {
        codes: Sides<Name>,
    },
    /// Runs a chain on the two sides' rank codes, once the tables that rank the endings are made.
    Ranks {
        codes: Sides<Name>,
        after: Vec<Name>,
    },
    /// Packs the job's tables. It waits for those of its children, so that whatever a manifest
    /// records can be played on from.
    Pack {
        planes: Vec<Name>,
        after: Vec<Name>,
        tables: Vec<Name>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Use {
    Read,
    Edit,
    Make,
}

impl Name {
    /// The planes that hold the layers of a solved set.
    pub(crate) fn layers(self, set: Set) -> [Name; LAYER_BITS] {
        std::array::from_fn(|bit| self.with(Role::Layer(set, bit as u8)))
    }
}

impl Work {
    pub(crate) fn uses(&self) -> Vec<(Name, Use)> {
        let planes = |sources: &[Option<Source<Name>>]| {
            Vec::from_iter(sources.iter().filter_map(|&source| source?.plane()))
        };
        let (mut reads, edits, makes) = match self {
            &Work::Reload(into, set) => {
                let tables =
                    [TableKind::Wdl, set.kind()].map(|kind| Name::tables(into.subspace, kind));
                (tables.to_vec(), vec![], vec![into])
            }
            &Work::Recolour { from, into } => (vec![from], vec![], vec![into]),
            &Work::Merge { from, into } => (vec![from], vec![into], vec![]),
            &Work::Removal { taken, sheltered, into } => {
                let untouched = if let Some(Sheltered::TakesNone(source)) = sheltered {
                    Some(source)
                } else {
                    None
                };
                (planes(&[Some(taken), untouched]), vec![], vec![into])
            }
            &Work::Exits { placements, captures, into } => {
                (planes([placements.all(), captures.all()].as_flattened()), vec![], vec![into])
            }
            &Work::Clock { from, into } => {
                (vec![from, Name::tables(from.subspace, TableKind::Wdl)], vec![], vec![into])
            }
            Work::Bans { secure, planes: searched, after, into } => {
                let searched = Vec::from_iter(searched.all().copied());
                ([&planes(&secure.all())[..], &searched, after].concat(), vec![*into], vec![])
            }
            &Work::Conversions { planes: Sides { winner, loser }, has_layers } => {
                let layers = [winner.layers(Set::NotWon), loser.layers(Set::Lost)];
                let layers = layers.into_iter().flatten().filter(|_| has_layers);
                (vec![loser.with(Role::Exposed)], vec![winner], layers.chain([loser]).collect())
            }
            &Work::Mates { codes: Sides { winner, loser } } => {
                let reached = vec![
                    winner.with(Role::Reached(Set::NotWon)),
                    loser.with(Role::Reached(Set::Lost)),
                ];
                (vec![], vec![winner, loser], reached)
            }
            &Work::Ranks { codes: Sides { winner, loser }, ref after } => {
                let values =
                    [winner.with(Role::Solved(Set::NotWon)), loser.with(Role::Solved(Set::Lost))];
                (after.clone(), [values, [winner, loser]].concat(), vec![loser.with(Role::Holds)])
            }
            Work::Pack { planes, after, tables } => {
                ([&planes[..], after].concat(), vec![], tables.clone())
            }
        };
        reads.sort();
        reads.dedup();
        let uses = [(reads, Use::Read), (edits, Use::Edit), (makes, Use::Make)].into_iter();
        uses.flat_map(|(names, how)| names.into_iter().map(move |name| (name, how))).collect()
    }
}
