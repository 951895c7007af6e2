//! The commonest case, which takes no search: one stone between two mills, and no other mill in sight.

use merels_game::{Board, MillReturn, Point, Points, Position};

/// The slides of a side's stones that close a mill on one of the `open` points.
#[inline(always)]
fn closing_slides(
    board: Board,
    stones: Points,
    open: Points,
) -> impl Iterator<Item = (Point, Point)> {
    (board.closing(stones) & open).iter().flat_map(move |to| {
        let near = (board.neighbours(to.into()) & stones).iter();
        near.filter(move |&from| board.closing(stones - from.into()).contains(to))
            .map(move |from| (from, to))
    })
}

/// Whether the mover can close a mill only by leaving another, and then only by going back,
/// whatever the reply. Its exits are then good only if they are secure: after any other, some reply
/// leaves it forced, and its one removal is banned.
#[inline(always)]
pub(super) fn is_lone_shuttle(position: &Position) -> bool {
    let (rules, board, own, enemy) =
        (position.rules(), position.board(), position.mover(), position.other());
    let limit = position.subspace().after(false, 1).limit(&rules);
    if rules.fly_at > 3 || rules.take_any || limit == Some(1) {
        return false;
    }
    let mut exits = closing_slides(board, own, position.empty());
    let (Some((from, to)), None) = (exits.next(), exits.next()) else { return false };
    let moved = (own - from.into()) | to.into();
    let (open, has_loose) =
        (board.all() - moved, |stones| !(stones - board.in_mills(stones)).is_empty());
    // A removal from a mill could open a way for the other side, or lift the mover's ban.
    let mills_stay =
        has_loose(enemy) && (rules.mill_return == MillReturn::Banned || has_loose(moved));
    let may_ban_enemy = !(board.in_mills(enemy)
        & board.neighbours(board.closing(enemy) & (open - enemy)))
    .is_empty();
    mills_stay
        && !may_ban_enemy
        && board.in_mills(own).contains(from)
        && closing_slides(board, moved, open).all(|slide| slide == (to, from))
}
