//! Reading a position: telling the formats apart, our own, and MFEN.

use super::{is_blank, is_quote, quote, sanmill};
use crate::{Error, Point, Position, Rules, Setup, Side};

pub(super) const MAX_POSITION_BYTES: usize = 1000;
const EXAMPLE: &str = "\"........................ w 9 9\"";

/// Reads a position in Merels' own format, as a Sanmill FEN of any age, or as an MFEN.
pub fn read_position(text: &str, rules: Rules) -> Result<Position, Error> {
    let text = trim(text);
    if text.len() > MAX_POSITION_BYTES {
        return Err(Error::Input(format!(
            "the position is longer than the limit of {MAX_POSITION_BYTES} bytes; write one \
             position, such as {EXAMPLE}"
        )));
    }
    if text.contains('…') {
        // A word processor makes one character of three empty points.
        return read_position(&text.replace('…', "..."), rules);
    }
    let (format, setup) = match format_of(text) {
        Format::Own => ("position", own(text)),
        Format::Sanmill => ("Sanmill FEN", sanmill::read(text, rules)),
        Format::Mfen => ("MFEN", mfen(text, rules)),
    };
    Position::new(rules, setup.map_err(|why| Error::Input(format!("bad {format}: {why}")))?)
}

fn trim(text: &str) -> &str {
    text.trim_matches(|c| is_blank(c) || is_quote(c) || matches!(c, '\'' | '`' | ',' | ';'))
}

enum Format {
    Own,
    Sanmill,
    Mfen,
}

fn format_of(text: &str) -> Format {
    let first = text.split(is_blank).next().unwrap_or_default();
    if !first.contains('/') {
        Format::Own
    } else if first.contains(['*', '@']) {
        Format::Sanmill
    } else {
        Format::Mfen
    }
}

/// The fields of a position, each named in the error that it causes.
pub(super) struct Field<'a> {
    pub(super) name: &'static str,
    pub(super) text: Option<&'a str>,
}

impl Field<'_> {
    pub(super) fn refuse(&self, mend: &str) -> String {
        match self.text {
            Some(text) => format!("{} is {}; {mend}", self.name, quote(text)),
            None => format!("{} is missing; {mend}", self.name),
        }
    }

    pub(super) fn side(&self) -> Result<Side, String> {
        let is = |name: &str| self.text.is_some_and(|text| text.eq_ignore_ascii_case(name));
        if is("w") || is("white") {
            Ok(Side::White)
        } else if is("b") || is("black") {
            Ok(Side::Black)
        } else {
            Err(self.refuse("write w or b"))
        }
    }

    /// One of `letters`, in lower case.
    pub(super) fn letter(&self, letters: &str) -> Result<u8, String> {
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

    pub(super) fn number<N>(&self, most: N) -> Result<N, String>
    where
        N: std::str::FromStr + PartialOrd + std::fmt::Display,
    {
        let number = self.text.and_then(|text| text.parse().ok()).filter(|number| *number <= most);
        number.ok_or_else(|| self.refuse(&format!("write a whole number from 0 to {most}")))
    }

    /// A board whose cells are `symbols` for White, Black and empty, in the given order of points.
    pub(super) fn board(
        &self,
        symbols: [char; 3],
        order: impl Iterator<Item = Point>,
    ) -> Result<Setup, String> {
        let [white, black, empty] = symbols;
        let cells = || self.text.unwrap_or_default().chars().filter(|&cell| cell != '/');
        let refuse = |why: String| {
            self.refuse(&format!(
                "{why}write 24 cells: {white} for White, {black} for Black and {empty} for an \
                 empty point"
            ))
        };
        let mut setup = Setup::default();
        for (point, cell) in order.zip(cells()) {
            match cell.to_ascii_uppercase() {
                cell if cell == white => setup.white = setup.white | point.into(),
                cell if cell == black => setup.black = setup.black | point.into(),
                cell if cell == empty => {}
                _ => return Err(refuse(format!("the cell for {point} is {cell:?}, so "))),
            }
        }
        match cells().count() {
            24 => Ok(setup),
            0 => Err(refuse(String::new())),
            count => Err(refuse(format!("it has {count} cells, so "))),
        }
    }

    /// Refuses a board that is not three rings of eight cells.
    pub(super) fn rings(&self) -> Result<&Self, String> {
        let lengths = self.text.unwrap_or_default().split('/').map(|ring| ring.chars().count());
        if lengths.eq([8; 3]) {
            return Ok(self);
        }
        Err(self.refuse("write three rings of eight cells, with / between them"))
    }
}

fn own(text: &str) -> Result<Setup, String> {
    let separates = |c| is_blank(c) || is_quote(c) || matches!(c, ',' | ';');
    let mut fields = text.split(separates).filter(|field| !field.is_empty());
    let mut field = |name| Field { name, text: fields.next() };
    let board = field("the board").board(['W', 'B', '.'], Point::all());
    let mut setup = board.map_err(|why| format!("{why}, as in {EXAMPLE}"))?;
    setup.turn = field("the side to move").side()?;
    setup.white_hand = field("White's hand").number(12)?;
    setup.black_hand = field("Black's hand").number(12)?;
    let mut next = field("the count of plies since the last removal");
    if next.text.is_some_and(|text| !text.starts_with(['x', 'X'])) {
        setup.clock = next.number(u16::MAX)?;
        next = field("");
    }
    next.name = "the pending removal";
    setup.owed = match next.text {
        None => 0,
        Some("x" | "X") => 1,
        Some("xx" | "XX") => 2,
        Some(_) => return Err(next.refuse("write x or xx, or leave it out")),
    };
    let extra = field("the field after the pending removal");
    extra.text.map_or(Ok(setup), |_| Err(extra.refuse("leave it out")))
}

fn mfen(text: &str, rules: Rules) -> Result<Setup, String> {
    let mut fields = text.split(is_blank).filter(|field| !field.is_empty());
    let mut field = |name| Field { name, text: fields.next() };
    let mut board = field("the version");
    let version = board.text.unwrap_or_default().to_ascii_uppercase();
    if version.starts_with("MFEN/") {
        if !version.starts_with("MFEN/1.") {
            return Err(board.refuse("Merels reads MFEN/1.0"));
        }
        let profile = field("the state profile");
        if !profile.text.is_some_and(|text| text.eq_ignore_ascii_case("mill24-state-v1")) {
            return Err(profile.refuse("Merels reads mill24-state-v1"));
        }
        board = field("");
    }
    board.name = "the board";
    let mut setup = board.rings()?.board(['W', 'B', '.'], (0..24).map(Point))?;
    setup.turn = field("the side to move").side()?;
    // Our own cells with slashes put in would be in another order, so the rest must be MFEN too.
    let phase = field("the phase").letter("pmo");
    phase.map_err(|why| format!("{why}, or drop the slashes if the cells are in reading order"))?;
    let removes = field("the action").letter("pmro")? == b'r';
    let hands = field("the pair of hands");
    let pair = hands.text.and_then(|text| text.split_once(','));
    let (white, black) = pair.ok_or_else(|| hands.refuse("write White's and Black's, as 6,7"))?;
    setup.white_hand = Field { name: "White's hand", text: Some(white) }.number(12)?;
    setup.black_hand = Field { name: "Black's hand", text: Some(black) }.number(12)?;
    let pending = field("the pending removal");
    setup.owed = match (removes, pending.text.unwrap_or("-")) {
        (false, "-") => 0,
        (false, _) => return Err(pending.refuse("write -, or make the action r")),
        (true, "2") => 2,
        (true, "-" | "1") => 1,
        (true, _) if rules.most_removals() == 1 => 1,
        (true, _) => return Err(pending.refuse("write how many stones are owed, 1 or 2")),
    };
    let clock = field("the clock");
    setup.clock = clock.text.map_or(Ok(0), |_| clock.number(u16::MAX))?;
    let played = field("the count of plies played");
    played.text.map_or(Ok(0), |_| played.number(u32::MAX))?;
    // The outcome follows from the position, and extensions have the form key=value.
    if let Some(extra) = fields.skip(1).find(|field| !field.contains(['=', ':'])) {
        let extra = Field { name: "a field after the outcome", text: Some(extra) };
        return Err(extra.refuse("leave it out"));
    }
    Ok(setup)
}
