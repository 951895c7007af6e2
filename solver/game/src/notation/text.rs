//! Classes of characters, and users' text in messages.

/// A user's text for a message: quoted, cut short, and with control characters escaped.
pub(super) fn quote(text: &str) -> String {
    let shown: String = text.chars().take(60).collect();
    let cut = if shown.len() < text.len() { "..." } else { "" };
    format!("{:?}", shown + cut)
}

/// Whether a character only takes up room: any space, or one of no width.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}'..='\u{200f}')
}

/// Whether a character is a quotation mark, plain or from a word processor.
pub(super) fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”' | '„')
}

/// The words between blanks.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_blank).filter(|word| !word.is_empty())
}

/// A text without the blanks, quotation marks and separators that a paste leaves around it.
pub(super) fn unwrapped(text: &str) -> &str {
    text.trim_matches(|c| is_blank(c) || is_quote(c) || matches!(c, '\'' | '`' | ',' | ';'))
}

/// Whether a character steers the display of the text around it: a control, a line break, or a mark
/// that reorders. A record's tags may hold any, so a program that shows them should escape these.
pub fn steers_display(character: char) -> bool {
    let marks = matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}');
    let spans = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    character.is_control() || marks || spans
}
