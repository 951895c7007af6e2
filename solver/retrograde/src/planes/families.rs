//! The sheets that moves lead between.

use super::colour::Colour;
use merels_tables::index::{ORBITS, Orbit, Symmetry};
use std::sync::LazyLock;

/// The sheets whose middle rings have the same stones of one colour, up to symmetry, are a *family*.
/// While that colour stands still, no move leaves a family: so it can be worked on without any
/// other, and is small enough to stay in the cache meanwhile.
pub(crate) struct Families {
    pub(crate) members: Vec<Vec<Orbit>>,
    /// By orbit: its place among the members of its family.
    places: [u8; ORBITS],
}

impl Families {
    pub(crate) fn of(still: Colour) -> &'static Families {
        static BOTH: LazyLock<[Families; 2]> = LazyLock::new(|| Colour::BOTH.map(Families::new));
        &BOTH[still as usize]
    }

    fn new(still: Colour) -> Families {
        let key = |orbit: &Orbit| {
            let images = Symmetry::all().map(|g| orbit.ring().turned(g));
            let keys = images.map(|ring| (still.of(ring), (!still).of(ring)));
            let (standing, moving) = keys.min().unwrap_or_default();
            // The largest families come first, so that the last pieces of a round are small.
            (
                (symmetries_of(standing), standing.count_ones().abs_diff(2), standing),
                moving.count_ones(),
                moving,
            )
        };
        let mut orbits: Vec<Orbit> = Orbit::all().collect();
        orbits.sort_by_cached_key(key);
        let members: Vec<Vec<Orbit>> =
            orbits.chunk_by(|a, b| key(a).0 == key(b).0).map(Vec::from).collect();
        let mut places = [0; ORBITS];
        for (place, orbit) in members.iter().flat_map(|family| family.iter().enumerate()) {
            places[orbit.index()] = place as u8;
        }
        Families { members, places }
    }

    #[inline(always)]
    pub(crate) fn place(&self, middle: Orbit) -> usize {
        self.places[middle.index()].into()
    }

    /// Sorts an item for each orbit into the families.
    pub(crate) fn deal<T>(&self, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let mut items: Vec<Option<T>> = items.into_iter().map(Some).collect();
        let family = |members: &Vec<Orbit>| {
            members.iter().filter_map(|middle| items[middle.index()].take()).collect()
        };
        self.members.iter().map(family).collect()
    }
}

/// How many symmetries leave these points as they are. The more, the smaller their family.
fn symmetries_of(points: u8) -> usize {
    Symmetry::all().filter(|g| g.of_points(points) == points).count()
}
