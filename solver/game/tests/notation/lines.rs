use super::refused;
use encoding_rs::{WINDOWS_1251, WINDOWS_1252};
use merels_game::notation::{ByteLines, Lines, MAX_LINE_BYTES};
use std::io::{self, Read};

/// Gives its bytes a few at a time, and then fails as a pipe never does: by saying it would wait.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.is_empty() {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        let most = self.1.min(buffer.len());
        self.0.read(&mut buffer[..most])
    }
}

fn texts(source: impl Read, count: usize) -> Vec<String> {
    Lines::new(source).take(count).map(|line| line.unwrap().text.unwrap()).collect()
}

fn encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    vec![
        WINDOWS_1252.encode(text).0.into_owned(),
        text.into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}

#[test]
fn each_line_is_handed_over_without_waiting_for_more() {
    let lines = ["Mühle – 2", "", "d6 f4"];
    for end in ["\n", "\r\n", "\r"] {
        for file in encodings(&(lines.join(end) + end)) {
            for step in [1, 2, 3, 1000] {
                assert_eq!(texts(Trickle(&file, step), 3), lines, "{file:?} by {step}");
            }
            assert_eq!(texts(&file[..], 9), lines);
        }
    }
}

#[test]
fn a_first_line_shorter_than_a_byte_order_mark_is_not_waited_on() {
    /// Gives a line for each read, as a terminal does.
    struct Keyboard(Vec<&'static [u8]>);
    impl Read for Keyboard {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.pop().ok_or(io::ErrorKind::WouldBlock)?.read(buffer)
        }
    }
    assert_eq!(texts(Keyboard(vec![b"5\n"]), 1), ["5"]);
    assert_eq!(texts(Keyboard(vec![b"d6\n", b"\n", b"\n"]), 3), ["", "", "d6"]);
}

#[test]
fn utf16_is_known_by_its_byte_order_mark() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    assert_eq!(texts(&utf16("\u{feff}Мельница 🙂\nd6")[..], 9), ["Мельница 🙂", "d6"]);
    let unmarked = Lines::new(&utf16("d6 f4")[..]).next().unwrap().unwrap();
    refused(unmarked.text, &["not text", "UTF-8"]);
}

#[test]
fn joined_files_keep_their_own_encodings() {
    let file = b"\xef\xbb\xbfM\xc3\xbchle\n\xef\xbb\xbfa\nM\xfchle\x1a";
    assert_eq!(texts(&file[..], 9), ["Mühle", "a", "Mühle"]);
}

#[test]
fn only_whole_lines_are_buffered() {
    let mut lines = Lines::new(Trickle(b"one\nb\nc", 1000));
    assert!(lines.next_buffered().is_none());
    assert_eq!(lines.next().unwrap().unwrap().number, 1);
    assert_eq!(lines.next_buffered().unwrap().text.unwrap(), "b");
    assert!(lines.next_buffered().is_none());
    assert!(lines.next().unwrap().is_err());
    assert!(lines.next().is_none());
}

#[test]
fn a_bad_line_is_refused_and_the_next_is_read() {
    let full = "a".repeat(MAX_LINE_BYTES);
    let file = format!("{full}\n{full}a\r\n{full}{full}{full}\nx\0y\nlast");
    let mut lines = Lines::new(file.as_bytes()).map(Result::unwrap);
    assert_eq!(lines.next().unwrap().text.unwrap(), full);
    refused(lines.next().unwrap().text, &["limit of 1048576 bytes"]);
    refused(lines.next().unwrap().text, &["limit of 1048576 bytes"]);
    refused(lines.next().unwrap().text, &["not text"]);
    let last = lines.next().unwrap();
    assert_eq!((last.number, last.text.unwrap().as_str()), (5, "last"));
}

#[test]
fn an_endless_line_is_refused_at_the_limit() {
    refused(Lines::new(io::repeat(b'a')).next().unwrap().unwrap().text, &["limit"]);
}

#[test]
fn a_code_page_is_guessed_without_harm_to_the_notation() {
    for (encoding, line) in [
        (WINDOWS_1251, "[Event \"Мельница\"]"),
        (WINDOWS_1251, "1. d6 {хороший ход} a1–d1"),
        (WINDOWS_1252, "[White \"Åsa Öberg\"]"),
        (WINDOWS_1252, "d5×g4"),
        (WINDOWS_1252, "1. a1—d1 b2 2. b4—a4 g7×c3 3. f4—f6 e3×a7 4. f2—e4×a7 d7 5. d2×e3 ½–½"),
        (WINDOWS_1252, "1.\u{a0}d6\u{a0}f4"),
        (WINDOWS_1252, "…………………… w 9 9"),
    ] {
        assert_eq!(texts(&encoding.encode(line).0[..], 9), [line]);
    }
}

#[test]
fn bytes_and_line_ends_can_be_had_as_they_were() {
    let file = b"\xa3\xf3d\x9f\r\na\0\r\rb\n\nc";
    let lines = ByteLines::new(Trickle(file, 1).take(file.len() as u64)).map(Result::unwrap);
    let joined = lines.flat_map(|line| [line.break_before.to_vec(), line.bytes.unwrap()].concat());
    assert_eq!(joined.collect::<Vec<u8>>(), file);
}
