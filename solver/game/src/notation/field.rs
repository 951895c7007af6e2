//! What the formats of a position share: fields that name themselves in their errors.

use super::error::{Cause, Field, ReadError};
use super::text::quote;
use crate::sanmill::namesake;
use crate::{Impossibility, MillReturn, NamedGame, Point, Position, Removals, Rules, Setup, Side};

/// A field as it was written, if it was.
#[derive(Clone, Copy)]
pub(super) struct FieldText<'a> {
    pub(super) field: Field,
    /// What its format calls it.
    pub(super) name: &'static str,
    pub(super) text: Option<&'a str>,
}

impl FieldText<'_> {
    pub(super) fn refuse(&self, mend: &str) -> ReadError {
        let shown = self.text.map_or_else(|| "missing".to_owned(), quote);
        ReadError::new(Cause::Field(self.field), format!("{} is {shown}; {mend}", self.name))
    }

    pub(super) fn is(&self, word: &str) -> bool {
        self.text.is_some_and(|text| text.eq_ignore_ascii_case(word))
    }

    pub(super) fn side(&self) -> Result<Side, ReadError> {
        if self.is("w") || self.is("white") {
            Ok(Side::White)
        } else if self.is("b") || self.is("black") {
            Ok(Side::Black)
        } else {
            Err(self.refuse("write w or b"))
        }
    }

    /// One of `letters`, in lower case.
    pub(super) fn letter(&self, letters: &str) -> Result<u8, ReadError> {
        match self.text.map(str::as_bytes) {
            Some([letter]) if letters.as_bytes().contains(&letter.to_ascii_lowercase()) => {
                Ok(letter.to_ascii_lowercase())
            }
            _ => {
                let letters: Vec<String> = letters.chars().map(String::from).collect();
                Err(self.refuse(&format!("write one of {}", letters.join(" "))))
            }
        }
    }

    pub(super) fn number<N>(&self, most: N) -> Result<N, ReadError>
    where
        N: std::str::FromStr + PartialOrd + std::fmt::Display,
    {
        let number = self.text.and_then(|text| text.parse().ok()).filter(|number| *number <= most);
        number.ok_or_else(|| self.refuse(&format!("write a whole number from 0 to {most}")))
    }

    /// Refuses a count of stones that is not what the board shows.
    pub(super) fn counts(&self, stones: u8) -> Result<(), ReadError> {
        if self.number(24)? == stones {
            return Ok(());
        }
        Err(self.refuse(&format!("the board shows {stones}, so mend one of them")))
    }

    /// A board whose cells are `symbols` for White, Black and empty, in the given order of points.
    pub(super) fn board(
        &self,
        symbols: [char; 3],
        order: impl Iterator<Item = Point>,
    ) -> Result<Setup, ReadError> {
        let order = Vec::from_iter(order);
        let size = order.len();
        let [white, black, empty] = symbols;
        let cells = || self.text.unwrap_or_default().chars().filter(|&cell| cell != '/');
        let refuse = |why: String| {
            self.refuse(&format!(
                "{why}write {size} cells: {white} for White, {black} for Black and {empty} for an \
                 empty point"
            ))
        };
        let mut setup = Setup::default();
        for (point, cell) in order.into_iter().zip(cells()) {
            match cell.to_ascii_uppercase() {
                cell if cell == white => setup.white = setup.white | point.into(),
                cell if cell == black => setup.black = setup.black | point.into(),
                cell if cell == empty => {}
                _ => return Err(refuse(format!("the cell for {point} is {cell:?}, so "))),
            }
        }
        match cells().count() {
            count if count == size => Ok(setup),
            0 => Err(refuse(String::new())),
            count => Err(refuse(format!("it has {count} cells, so "))),
        }
    }

    /// Refuses a board that is not three rings of eight cells.
    pub(super) fn rings(&self) -> Result<&Self, ReadError> {
        let lengths = self.text.unwrap_or_default().split('/').map(|ring| ring.chars().count());
        if lengths.eq([8; 3]) {
            return Ok(self);
        }
        Err(self.refuse("write three rings of eight cells, with / between them"))
    }
}

/// The mend for a last cell that would pass for a field of the position before it.
pub(super) const NEXT_CELL: &str = "it is set off like another cell of a table, so it may be an id; \
                                    leave it out, or part all the fields in one way";

/// Checks a setup, and names the rules that it needs if it has a ban or a removal that these do not give.
pub(super) fn settle(rules: Rules, setup: Setup) -> Result<Position, ReadError> {
    Position::new(rules, setup).map_err(|error| {
        let per_mill = Rules { removals: Removals::PerMill, ..rules };
        let sanmill = namesake(rules.variant)
            .map(NamedGame::rules)
            .filter(|own| own.hands() == rules.hands());
        let banned = Rules { mill_return: MillReturn::Banned, ..rules };
        let has_ban = matches!(error.reason, Impossibility::Ban(_));
        let others =
            [Some(per_mill), sanmill.filter(|_| has_ban), Some(banned)].into_iter().flatten();
        let needs = { others }.find(|&rules| Position::new(rules, setup).is_ok());
        ReadError::from(error).needing(needs)
    })
}

/// Whether the side to move has to place a stone, so that no game is in its moving phase.
pub(super) fn must_place(rules: Rules, setup: &Setup) -> bool {
    let hand = if setup.turn == Side::White { setup.white_hand } else { setup.black_hand };
    hand > 0 && !rules.mixes_phases()
}
