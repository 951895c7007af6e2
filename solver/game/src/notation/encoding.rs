//! Text from bytes that do not say what their encoding is.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, WINDOWS_1252};
use std::borrow::Cow;

/// The detector takes a country's domain as its hint. Any Western European one favours Windows-1252.
const WESTERN: &[u8] = b"de";

/// Decodes UTF-8, or else the Windows code page that the bytes most likely are in.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    // Nearly every line is ASCII, and a detector is slow to set up.
    if bytes.is_ascii() {
        return String::from_utf8_lossy(bytes);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let guess = detector.guess(Some(WESTERN), Utf8Detection::Allow);
    // Moves are no language: `a1–d1×g7` passes for Big5. The Windows code pages agree on dashes.
    let is_likely = guess == UTF_8 || guess.name().starts_with("windows-");
    let encoding = if is_likely { guess } else { WINDOWS_1252 };
    encoding.decode_without_bom_handling(bytes).0
}
