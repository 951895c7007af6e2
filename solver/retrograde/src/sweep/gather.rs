//! The innermost loop of a solve: joining shuffled rows of one matrix into another.
//!
//! To *join* is to take the union of bits, or the greater of bytes.

use crate::planes::{BitRow, Cell, Frame};
use crate::simd::{Lanes, Shuffle, Simd, Vector, dispatch};
use merels_tables::index::Symmetry;

/// How many links before its use a source row is asked for. Rows come in no order that the
/// processor can foresee, and mostly from main memory.
const LEAD: usize = 3;

/// Joins one row of a source into one row of a target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub(crate) row: u8,
    pub(crate) source_row: u8,
    /// The target's ring, once edited, is the source's turned by this.
    pub(crate) turn: Symmetry,
    /// Which of the gather's gates it goes through.
    pub(crate) gate: u8,
}

impl Link {
    pub(crate) fn new(row: usize, source_row: usize, turn: Symmetry) -> Link {
        Link { row: row as u8, source_row: source_row as u8, turn, gate: 0 }
    }
}

/// What a gather reads. A *gate* is a row of bits that picks positions of a source's row.
#[derive(Clone, Copy)]
pub(crate) enum Reads<'a> {
    All(&'a [Vector]),
    Inside(&'a [BitRow], &'a [Vector]),
    Outside(&'a [BitRow], &'a [Vector]),
    Either { gates: &'a [BitRow], inside: &'a [Vector], outside: &'a [Vector] },
}

/// The rings that a move edits, which decide the shuffles that it takes.
#[derive(Clone, Copy)]
pub(crate) enum Edited {
    Rows,
    /// The target's middle ring, once edited, is the source's turned by this. So the other two
    /// rings must be turned back by it.
    Middle(Symmetry),
    Both(Symmetry),
}

/// For each link, joins position `(g⁻¹·h·turn, g⁻¹·k)` of the source's row into `(h, k)` of the
/// target's, which has this frame.
pub(crate) fn gather(
    simd: Simd,
    frame: Frame,
    target: &mut [Vector],
    edited: Edited,
    reads: Reads,
    links: &[Link],
) {
    let width = frame.width();
    // Each kind of loop is compiled apart, and for bits once for each common width of a row: rows
    // are so short that counting along them would take as long as the work.
    macro_rules! run {
        ($words:literal, $turn:expr, $gates:expr, $sources:expr, $pick:ident) => {
            dispatch!(simd, |lanes| {
                let (rows, pick) =
                    (Rows { target, gates: $gates, sources: $sources, links, turn: $turn }, $pick);
                match (frame.cell, if lanes.has_vectors() { width } else { 0 }) {
                    (Cell::Byte, _) => rows.join::<true, $words, _>(lanes, pick, width),
                    (_, 10) => rows.join::<false, $words, _>(lanes, pick, 10),
                    (_, 8) => rows.join::<false, $words, _>(lanes, pick, 8),
                    (_, 5) => rows.join::<false, $words, _>(lanes, pick, 5),
                    (_, 3) => rows.join::<false, $words, _>(lanes, pick, 3),
                    _ => rows.join::<false, $words, _>(lanes, pick, width),
                }
            })
        };
    }
    macro_rules! run_any {
        ($words:literal, $turn:expr) => {
            match reads {
                Reads::All(source) => run!($words, $turn, &[], [source; 2], All),
                Reads::Inside(gates, source) => run!($words, $turn, gates, [source; 2], Inside),
                Reads::Outside(gates, source) => run!($words, $turn, gates, [source; 2], Outside),
                Reads::Either { gates, inside, outside } => {
                    run!($words, $turn, gates, [inside, outside], Either)
                }
            }
        };
    }
    match (edited, reads) {
        (Edited::Rows | Edited::Both(Symmetry::IDENTITY), _) => run_any!(true, None),
        (Edited::Middle(g), _) => run_any!(false, Some(g)),
        (Edited::Both(g), Reads::All(source)) => run!(true, Some(g), &[], [source; 2], All),
        (Edited::Both(g), Reads::Inside(gates, source)) => {
            run!(true, Some(g), gates, [source; 2], Inside)
        }
        (Edited::Both(_), _) => unreachable!("a move that edits both rings closes no spoke"),
    }
}

/// What a kind of [`Reads`] makes of a gate and its sources.
trait Pick: Copy {
    const GATED: bool = true;
    const SOURCES: usize = 1;
    fn pick(self, lanes: impl Lanes, gate: Vector, first: Vector, second: Vector) -> Vector;
}

macro_rules! picks {
    ($($name:ident { $($constant:item)* } |$lanes:pat_param, $gate:pat_param, $first:pat_param, $second:pat_param| $body:expr;)*) => {$(
        #[derive(Clone, Copy)]
        struct $name;
        impl Pick for $name {
            $($constant)*
            #[inline(always)]
            fn pick(self, $lanes: impl Lanes, $gate: Vector, $first: Vector, $second: Vector) -> Vector {
                $body
            }
        }
    )*};
}

picks! {
    All { const GATED: bool = false; } |_, _, source, _| source;
    Inside {} |lanes, gate, source, _| lanes.and(source, gate);
    Outside {} |lanes, gate, source, _| lanes.without(source, gate);
    Either { const SOURCES: usize = 2; } |lanes, gate, inside, outside| lanes.select(gate, inside, outside);
}

struct Rows<'a> {
    target: &'a mut [Vector],
    gates: &'a [BitRow],
    sources: [&'a [Vector]; 2],
    links: &'a [Link],
    turn: Option<Symmetry>,
}

impl Rows<'_> {
    #[inline(always)]
    fn join<const BYTES: bool, const WORDS: bool, P: Pick>(
        self,
        lanes: impl Lanes,
        pick: P,
        width: usize,
    ) {
        let Rows { target, gates, sources: [first, second], links, turn } = self;
        let second = &second[..first.len()];
        for (number, link) in links.iter().enumerate() {
            let ahead = usize::from(links.get(number + LEAD).unwrap_or(link).source_row) * width;
            let ahead = [first.as_ptr().wrapping_add(ahead), second.as_ptr().wrapping_add(ahead)];
            let (row, source_row) =
                (usize::from(link.row) * width, usize::from(link.source_row) * width);
            let (target, source_row) =
                (&mut target[row..row + width], source_row..source_row + width);
            let (first, second) = (&first[source_row.clone()], &second[source_row]);
            let gate: &[Vector] = if P::GATED { &gates[usize::from(link.gate)] } else { first };
            let (gate, shuffle) = (
                &gate[..if BYTES { width.div_ceil(8) } else { width }],
                Shuffle::of(if WORDS { link.turn } else { Symmetry::IDENTITY }),
            );
            for at in 0..width {
                for row in &ahead[..P::SOURCES] {
                    lanes.prefetch(row.wrapping_add(at));
                }
                let gate = lanes.load(&gate[if BYTES { at / 8 } else { at }], shuffle);
                let gate = if BYTES { lanes.flag_bit(gate, at) } else { gate };
                let picked = pick.pick(
                    lanes,
                    gate,
                    lanes.load(&first[at], shuffle),
                    lanes.load(&second[at], shuffle),
                );
                let found = if WORDS { lanes.shuffle_words(picked, shuffle) } else { picked };
                let found = if let Some(g) = turn { lanes.turn_bytes(found, g) } else { found };
                target[at] = if BYTES {
                    lanes.max_bytes(target[at], found)
                } else {
                    lanes.or(target[at], found)
                };
            }
        }
    }
}
