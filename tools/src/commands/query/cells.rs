//! Cells that neither a spreadsheet nor a terminal will obey.

use crate::terminal::safe;
use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, UTF_8};
use merels::notation::decode_text;

const SIGNS: &[u8] = b"=+-@";
const FULL_WIDTH_SIGNS: [char; 4] = ['＝', '＋', '－', '＠'];

/// Whether a spreadsheet would run a cell. It does not run a number, or a sign on its own.
pub fn is_formula(cell: &[u8]) -> bool {
    match cell.trim_ascii() {
        [] | [_] => false,
        cell @ [first, ..] if first.is_ascii() => SIGNS.contains(first) && !is_number(cell),
        // The code page is not known, and these are the ones that have such signs.
        cell => [UTF_8, SHIFT_JIS, GBK, BIG5, EUC_KR].iter().any(|encoding| {
            let start = &cell[..cell.len().min(3)];
            encoding.decode_without_bom_handling(start).0.starts_with(FULL_WIDTH_SIGNS)
        }),
    }
}

fn is_number(cell: &[u8]) -> bool {
    let number = String::from_utf8_lossy(cell).replacen(',', ".", 1);
    number.trim_end_matches('%').parse::<f64>().is_ok_and(f64::is_finite)
}

/// The cell, with the apostrophe that marks it as text if a spreadsheet would run it.
pub fn as_text(cell: Vec<u8>) -> Vec<u8> {
    if is_formula(&cell) { [&b"'"[..], &cell].concat() } else { cell }
}

/// A cell of the user's as a terminal should show it.
pub fn for_terminal(cell: &[u8]) -> Vec<u8> {
    let mut shown = String::new();
    for piece in decode_text(cell).split_inclusive(['\n', '\t']) {
        let words = piece.trim_end_matches(['\r', '\n', '\t']);
        shown.extend([&safe(words), piece[words.len()..].trim_start_matches('\r')]);
    }
    shown.into()
}

/// A cell of Merels' own in plain ASCII, which reads the same in whatever code page the table has.
pub fn in_ascii(text: &str) -> Vec<u8> {
    let mut ascii = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            ' '..='~' => ascii.push(letter),
            _ => ascii.extend(letter.escape_default()),
        }
    }
    ascii.into()
}
