//! The names of planes.

use crate::planes::{Cell, Colour, Layout};
use merels_game::Outcome;
use merels_game::Subspace;
use merels_tables::format::TableKind;

/// A plane of a solved subspace, as its parents read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Set {
    NotWon,
    Lost,
    /// The mate code of each position.
    Mates,
    /// The rank code of each position.
    Ranks,
}

impl Set {
    pub(crate) fn of(outcome: Outcome) -> Set {
        if outcome == Outcome::Won { Set::NotWon } else { Set::Lost }
    }

    pub(crate) fn cell(self) -> Cell {
        if self.kind() == TableKind::Wdl { Cell::Bit } else { Cell::Byte }
    }

    /// The table that it is rebuilt from, along with that of values.
    pub(crate) fn kind(self) -> TableKind {
        match self {
            Set::NotWon | Set::Lost => TableKind::Wdl,
            Set::Mates => TableKind::Dtm,
            Set::Ranks => TableKind::Rank,
        }
    }

    /// The set of its children that this one is made from. A position is not won unless it can move
    /// to a lost one, and lost unless it can move to one that is not won.
    pub(super) fn of_children(self) -> Set {
        match self {
            Set::NotWon => Set::Lost,
            Set::Lost => Set::NotWon,
            Set::Mates | Set::Ranks => self,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Role {
    /// Until its chain has run, it knows only of exits.
    Solved(Set),
    /// The boards on which the side to move is about to lose `owed` stones, and the best choice of
    /// them leads into a set.
    Removal { into: Set, owed: u8 },
    /// The positions that no exit saves.
    Exposed,
    /// A bit of the number of each position's layer, for the wins or the losses of a set.
    Layer(Set, u8),
    /// What a chain that counts to mate has reached of a set.
    Reached(Set),
    /// How long each draw that resists holds out.
    Holds,
    /// A solved set as it is with this many plies on the clock.
    Clocked(Set, u16),
    /// The positions in which no quiet move reaches the goal. It would be the clock's ply of this number.
    Forced(u16),
    /// The boards on which the side to move is about to lose a stone, and some choice leaves it forced.
    RemovalToForced,
    /// The positions in which no move leaves the other side forced.
    Secure,
    /// The boards on which the side to move is about to lose a stone, and some choice is secure.
    RemovalToSecure,
    /// No plane, but the subspace's tables, so that tasks can wait for those in the same way.
    Tables(TableKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Name {
    pub(crate) subspace: Subspace,
    pub(crate) role: Role,
    /// The colour of the side to move.
    pub(crate) mover: Colour,
}

impl Name {
    /// A pull keeps the colours of its sources, so these are chosen to be what parents need.
    /// For values the would-be winner is always first. For codes the side with more stones is.
    pub(crate) fn solved(subspace: Subspace, set: Set) -> Name {
        let Subspace { mover, other, mover_hand, other_hand } = subspace;
        let is_first = match set {
            Set::NotWon => true,
            Set::Lost => false,
            Set::Mates | Set::Ranks => (mover + mover_hand, mover) >= (other + other_hand, other),
        };
        Name {
            subspace,
            role: Role::Solved(set),
            mover: if is_first { Colour::First } else { Colour::Second },
        }
    }

    pub(crate) fn tables(subspace: Subspace, kind: TableKind) -> Name {
        Name { subspace, role: Role::Tables(kind), mover: Colour::First }
    }

    /// The same plane as the loser's in a chain. Where one subspace is both sides' in turn, it is
    /// needed in both colours.
    pub(crate) fn as_loser(self) -> Name {
        let is_both = self.subspace == self.subspace.after(false, 0);
        Name { mover: if is_both { !self.mover } else { self.mover }, ..self }
    }

    /// Another plane of the same positions, in the same colours.
    pub(crate) fn with(self, role: Role) -> Name {
        Name { role, ..self }
    }

    pub(crate) fn layout(self) -> Option<&'static Layout> {
        let cell = match self.role {
            Role::Solved(set) | Role::Removal { into: set, .. } => set.cell(),
            Role::Holds => Cell::Byte,
            Role::Tables(_) => return None,
            _ => Cell::Bit,
        };
        Some(Layout::of(self.mover.order((self.subspace.mover, self.subspace.other)), cell))
    }

    pub(crate) fn bytes(self) -> u64 {
        self.layout().map_or(0, Layout::bytes)
    }
}
