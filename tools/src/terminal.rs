//! Writing for people and for programs. `println!` is never used, since a closed pipe panics it.

use merels::notation::steers_display;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

/// Buffered standard output. Flush it at the end, or a full disk goes unnoticed.
pub fn output() -> BufWriter<StdoutLock<'static>> {
    BufWriter::new(io::stdout().lock())
}

/// Writes a value as one line of JSON that cannot steer a terminal.
pub fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut Serializer::with_formatter(&mut *out, Escaping))?;
    writeln!(out)
}

/// JSON asks only that the first 32 characters be escaped, and allows it of any.
struct Escaping;

impl Formatter for Escaping {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let mut written = 0;
        for (place, letter) in text.char_indices().filter(|&(_, letter)| steers_display(letter)) {
            write!(out, "{}\\u{:04x}", &text[written..place], u32::from(letter))?;
            written = place + letter.len_utf8();
        }
        out.write_all(&text.as_bytes()[written..])
    }
}

/// Writes one line to standard error, made [`safe`].
pub fn note(message: impl Display) {
    // There is nowhere left to report that this failed.
    let _ = try_note(message);
}

/// As [`note`], for a command that must not go on for ever with nobody listening.
pub fn try_note(message: impl Display) -> io::Result<()> {
    writeln!(io::stderr(), "{}", safe(&message.to_string()))
}

/// Text on one line that cannot steer a terminal: controls are spelled out, such as `\u{1b}`.
pub fn safe(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        if steers_display(letter) {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// A count with commas between its thousands.
pub fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// A count with its noun: `counted(2, "ply", "plies")`.
pub fn counted(count: impl Into<u64>, one: &str, many: &str) -> String {
    let count = count.into();
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}
