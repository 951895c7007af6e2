//! What the lexer makes of a line.

use crate::{Point, Value};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum TokenKind {
    /// A turn number.
    Turn(u32),
    /// Dots or a dash that stand for a move of White's which is not shown.
    Gap,
    /// A placement, slide or flight.
    Step {
        from: Option<Point>,
        to: Point,
    },
    Removal(Point),
    /// The result for White; `None` for `*`, and for a word that does not say who won.
    End(Option<Value>),
    Tag {
        name: String,
        value: String,
    },
    /// Has the shape of a move or a tag, and is none.
    Misspelt,
    /// Anything else.
    Word,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: TokenKind,
    /// As it was written.
    pub(super) text: String,
    pub(super) line: u64,
}

impl Token {
    pub(super) fn is_step(&self) -> bool {
        matches!(self.kind, TokenKind::Step { .. })
    }

    /// Whether it is written in digits, which makes it hard to tell from other numbers.
    pub(super) fn is_numeric(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_digit())
    }

    /// Whether it is a step that cannot be taken for a number.
    pub(super) fn is_named_step(&self) -> bool {
        self.is_step() && !self.is_numeric()
    }

    pub(super) fn is_placement(&self) -> bool {
        matches!(self.kind, TokenKind::Step { from: None, .. })
    }

    /// Whether it is a tag, well formed or not.
    pub(super) fn is_tag(&self) -> bool {
        let is_broken = self.kind == TokenKind::Misspelt && self.text.starts_with('[');
        is_broken || matches!(self.kind, TokenKind::Tag { .. })
    }

    pub(super) fn is_turn(&self) -> bool {
        matches!(self.kind, TokenKind::Turn(_))
    }

    /// The number that it is, if it is nothing more.
    pub(super) fn bare_number(&self) -> Option<u32> {
        self.text.parse().ok().filter(|_| !self.is_turn())
    }
}
