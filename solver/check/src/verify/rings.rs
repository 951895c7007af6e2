//! The states of one ring, in orbits and classes.
//!
//! Their order is written here from `docs/internals/format.md`, and not taken from the index.

use super::Stones;
use merels_game::Points;
use std::array;
use std::ops::Range;
use std::sync::LazyLock;

/// Numbers of stones: the mover's, and the other side's.
pub(super) type Counts = (u8, u8);

/// One of the eight symmetries of a square: four quarter turns, then the same after a reflection.
pub(super) type Turn = usize;

/// A ring's images, each on the outer ring.
pub(super) struct Orbit {
    pub(super) number: usize,
    /// By turn. The first is the representative.
    pub(super) images: [Stones; 8],
    /// For each image, the least turn that gives it.
    pub(super) firsts: [Turn; 8],
    /// How many of the images differ.
    pub(super) size: u64,
    pub(super) counts: Counts,
    /// The number of its class, and its own place there.
    pub(super) class: usize,
    pub(super) rank: usize,
}

/// The orbits with the same counts.
pub(super) struct Class {
    pub(super) number: usize,
    counts: Counts,
    orbits: Range<usize>,
}

/// Where a ring stands among all rings. It is small, so that they all stay in the cache.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub(super) orbit: u16,
    pub(super) class: u8,
    pub(super) rank: u8,
    /// The least turn of the representative that gives the ring.
    pub(super) turn: u8,
}

pub(super) const CLASSES: usize = 45;
/// The most orbits in one.
pub(super) const LARGEST_CLASS: usize = 76;

pub(super) struct Rings {
    pub(super) orbits: Vec<Orbit>,
    pub(super) classes: Vec<Class>,
    /// By [`code`].
    places: Vec<Place>,
    /// `[g][h]` is the turn that does `h`, and then undoes `g`.
    quotients: [[Turn; 8]; 8],
}

pub(super) static RINGS: LazyLock<Rings> = LazyLock::new(Rings::new);

/// The outer ring, as a number in base 3.
fn code(stones: Stones) -> usize {
    static DIGITS: [u16; 256] = {
        let (mut digits, mut points) = ([0; 256], 1);
        while points < 256 {
            digits[points] = 3 * digits[points / 2] + points as u16 % 2;
            points += 1;
        }
        digits
    };
    let digits = |points: u64| usize::from(DIGITS[usize::from(points as u8)]);
    digits(stones.0) + 2 * digits(stones.0 >> 32)
}

/// Rings go by their counts, then by the points of the side with more stones, then of the other.
fn order(ring: Stones) -> (Counts, u32, u32) {
    let (mover, other) = ring.sides();
    let (more, fewer) = if mover.len() >= other.len() { (mover, other) } else { (other, mover) };
    ((mover.len(), other.len()), more.ring_bits(), fewer.ring_bits())
}

fn turns(ring: Stones) -> [Stones; 8] {
    let images = ring.images();
    [0, 2, 4, 6, 1, 3, 5, 7].map(|place| images[place])
}

fn first_turn(images: &[Stones; 8], image: Stones) -> Turn {
    images.iter().take_while(|&&earlier| earlier != image).count()
}

impl Rings {
    fn new() -> Rings {
        let pairs = (0..256).flat_map(|mover| (0..256).map(move |other| (mover, other)));
        let apart = pairs.filter(|(mover, other)| mover & other == 0);
        let mut all: Vec<_> = apart
            .map(|(mover, other)| Stones::new(Points::masked(mover), Points::masked(other)))
            .collect();
        all.retain(|&ring| turns(ring).iter().all(|&image| order(image) >= order(ring)));
        all.sort_by_key(|&ring| order(ring));

        let (mut orbits, mut classes, mut places) =
            (Vec::new(), Vec::new(), vec![Place::default(); 3usize.pow(8)]);
        for (class, alike) in all.chunk_by(|&a, &b| order(a).0 == order(b).0).enumerate() {
            let (counts, first) = (order(alike[0]).0, orbits.len());
            classes.push(Class { number: class, counts, orbits: first..first + alike.len() });
            for (rank, &ring) in alike.iter().enumerate() {
                let (number, images) = (first + rank, turns(ring));
                let firsts = images.map(|image| first_turn(&images, image));
                for turn in firsts {
                    let [class, rank, first] = [class, rank, turn].map(|small| small as u8);
                    places[code(images[turn])] =
                        Place { orbit: number as u16, class, rank, turn: first };
                }
                let size = (0..8).filter(|&g| firsts[g] == g).count() as u64;
                orbits.push(Orbit { number, images, firsts, size, counts, class, rank });
            }
        }
        // Every turn gives another image of this ring, so it tells them apart.
        let lopsided = turns(Stones::new(Points::masked(0b1), Points::masked(0b10)));
        let quotient = |g: Turn, h: Turn| first_turn(&lopsided.map(|by| turns(by)[g]), lopsided[h]);
        let quotients = array::from_fn(|g| array::from_fn(|h| quotient(g, h)));
        Rings { orbits, classes, places, quotients }
    }

    /// The place of the outer ring of `stones`.
    #[inline]
    pub(super) fn place(&self, stones: Stones) -> Place {
        self.places[code(stones)]
    }

    /// The turn that does `h`, and then undoes `g`.
    #[inline]
    pub(super) fn undo(&self, g: Turn, h: Turn) -> Turn {
        self.quotients[g % 8][h % 8]
    }

    /// Each class of outer ring that a board can have round a middle ring, with the class that is
    /// then left for its inner ring.
    pub(super) fn splits(
        &self,
        board: Counts,
        middle: &Orbit,
    ) -> impl Iterator<Item = (&Class, &Class)> {
        self.classes.iter().filter_map(move |outer| {
            let mover = board.0.checked_sub(middle.counts.0 + outer.counts.0)?;
            let other = board.1.checked_sub(middle.counts.1 + outer.counts.1)?;
            let inner = self.classes.binary_search_by_key(&(mover, other), |class| class.counts);
            Some((outer, &self.classes[inner.ok()?]))
        })
    }
}

impl Class {
    pub(super) fn orbits(&self) -> &'static [Orbit] {
        &RINGS.orbits[self.orbits.clone()]
    }
}

impl Orbit {
    /// The turns whose images differ.
    pub(super) fn distinct(&self) -> impl Iterator<Item = Turn> {
        (0..8).filter(|&turn| self.firsts[turn] == turn)
    }
}
