//! The ban on going straight back from one mill to another.
//!
//! A ban is born with a removal and dies with its side's next move, so planes hold only positions
//! that have none. All that changes is the worth of the exits that leave one mill for another. A
//! ban can only harm its side, so the usual pull finds every exit that *may* reach the mover's goal,
//! a win or at least a draw. Three steps then take out those that do not:
//!
//! ```text
//!   P ----exit, which sets a ban----> Q ----any reply----> R ----quiet move----> the goal
//! ```
//!
//! 1. Pulls find each R that is *forced*: no quiet move reaches the goal. And then each Q that is
//!    *secure*: no reply leads to a forced R. No ban can spoil an exit to a secure Q.
//! 2. The positions whose only good exits are not secure, and that have a move from mill to mill,
//!    are listed. In Morabaraba they are about one in a hundred.
//! 3. `search.rs` tries each of those with the move generator, unless `shuttle.rs` can tell at a glance.
//!
//! `plan/bans.rs` has the pulls of the first step. Under a limit on plies they read the planes of `clock.rs`.

mod clock;
mod probes;
mod search;
mod shuttle;

pub(crate) use clock::draw_the_slow;
pub(crate) use probes::{Probes, probing_bytes};
pub(crate) use search::{Search, Searched, View};

use crate::planes::{Plane, list_all};
use crate::simd::{Vector, dispatch};
use crate::sweep::Pull;
use crate::sweep::kernels::combine;
use crate::workers::{Phase, Workers};
use merels_tables::Error;
use search::Room;

/// Corrects `failing`, the positions in which no exit reaches the goal, for the bans. `secure` pulls
/// the exits that reach it in spite of any.
pub(crate) fn correct_exits(
    workers: &Workers,
    secure: &Pull,
    search: &Search,
    failing: &mut Plane,
) -> Result<(), Error> {
    let (simd, colour, layout) = (secure.mover.simd, secure.mover.colour, failing.layout);
    let is_stopped = workers.stop_signal();
    // The search changes few of the mover's stones, so it goes by their families.
    let sheets = workers.each_sheet(Phase::Bans, colour, failing.sheets_mut(), |middle, sheet| {
        let (mut doubtful, mut room) = (Vec::new(), Room::default());
        for matrix in layout.matrices(middle).filter(|_| !is_stopped()) {
            let mut found = secure.matrix(matrix.frame);
            combine(simd, &mut found, &sheet[matrix.vectors], |secure, failing| {
                !(secure | failing)
            });
            list_all(simd, matrix.frame, &found, &mut doubtful);
        }
        dispatch!(simd, |lanes| {
            for spot in doubtful.iter().map(|entry| entry.spot(middle)) {
                if !search.has_good_exit(colour.order(spot.stones()), &mut room)? {
                    spot.each_copy(|copy, places| {
                        let ((byte, bit), places) =
                            (layout.bit(copy), lanes.for_plane(&lanes.flag_bytes(places)));
                        let vector: &mut Vector = &mut sheet[byte / 64];
                        *vector = lanes.or(*vector, lanes.and(places, lanes.splat(bit)));
                    });
                }
            }
            Ok(())
        })
    });
    sheets.into_iter().collect()
}
