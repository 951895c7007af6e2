//! Lines of text from bytes, however they were saved.

use super::encoding::decode_text;
use super::error::{Cause, ReadError};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::{self, Read};

/// The longest line that [`Lines`] hands over.
pub const MAX_LINE_BYTES: usize = 1 << 20;

const CHUNK_BYTES: usize = 1 << 16;

/// One line of a stream.
#[derive(Debug)]
#[non_exhaustive]
pub struct Line {
    /// Its place, counted from 1, blank lines included.
    pub number: u64,
    /// Its text without the line end, or why it has none: it is too long, or it is not text.
    pub text: Result<String, ReadError>,
}

/// One line of a stream, not yet decoded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ByteLine {
    /// Its place, counted from 1, blank lines included.
    pub number: u64,
    /// Its bytes without the line end, or `None` if there are more than [`MAX_LINE_BYTES`].
    pub bytes: Option<Vec<u8>>,
    /// What ended the line before it: LF, CRLF, CR, or nothing on the first line. A line is handed
    /// over at a CR, before it is known whether an LF follows.
    pub break_before: &'static [u8],
}

impl ByteLine {
    /// Its text, or why it has none: it is too long, or it is not text.
    pub fn text(&self) -> Result<String, ReadError> {
        let cause = if self.bytes.is_some() { Cause::Malformed } else { Cause::TooLong };
        let problem = match &self.bytes {
            Some(bytes) if !bytes.contains(&0) => return Ok(decode_text(bytes).into_owned()),
            Some(_) => "the line is not text; unpack the file, or save it as plain text in UTF-8"
                .to_owned(),
            None => format!(
                "the line is longer than the limit of {MAX_LINE_BYTES} bytes; break it into lines, \
                 or unpack the file if it is not text"
            ),
        };
        Err(ReadError::new(cause, problem))
    }
}

impl From<ByteLine> for Line {
    fn from(line: ByteLine) -> Line {
        Line { number: line.number, text: line.text() }
    }
}

/// The decoder waits for three bytes to see if they are a byte order mark. Someone who has typed
/// `5` and Enter has sent two, so this ends that wait as the end of a file would.
struct Typed<R> {
    source: R,
    has_begun: bool,
    pauses: bool,
}

impl<R: Read> Read for Typed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.pauses) {
            return Ok(0);
        }
        let count = self.source.read(buffer)?;
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        self.pauses = is_first && count < buffer.len() && buffer[..count].ends_with(b"\n");
        Ok(count)
    }
}

/// The lines of a stream in UTF-8, a Windows code page, or UTF-16 with a byte order mark, ended by
/// LF, CRLF or CR.
///
/// A line is handed over as soon as its end arrives, and memory does not grow with the input.
/// The iterator ends after an I/O error, and goes on after a bad line.
pub struct Lines<R>(ByteLines<R>);

impl<R: Read> Lines<R> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Lines<R> {
        Lines(ByteLines::new(source))
    }

    /// The next line if it has arrived already. This never waits for the source, so a program that
    /// answers through a pipe can gather lines until it gives `None`, and then reply.
    pub fn next_buffered(&mut self) -> Option<Line> {
        self.0.next_buffered().map(Line::from)
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<io::Result<Line>> {
        Some(self.0.next()?.map(Line::from))
    }
}

/// As [`Lines`], for text that must be handed on as it is. Only UTF-16 is changed, to UTF-8.
pub struct ByteLines<R> {
    source: DecodeReaderBytes<Typed<R>, Vec<u8>>,
    buffer: Vec<u8>,
    /// Where the next line begins in `buffer`.
    start: usize,
    /// How many bytes from `start` on are known to hold no line end.
    searched: usize,
    number: u64,
    last_break: &'static [u8],
    /// The rest of a line that was too long is being dropped.
    skipping: bool,
    ended: bool,
}

impl<R: Read> ByteLines<R> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: R) -> ByteLines<R> {
        let source = Typed { source, has_begun: false, pauses: false };
        ByteLines {
            source: DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source),
            buffer: Vec::new(),
            start: 0,
            searched: 0,
            number: 0,
            last_break: b"",
            skipping: false,
            ended: false,
        }
    }

    /// As [`Lines::next_buffered`].
    pub fn next_buffered(&mut self) -> Option<ByteLine> {
        while self.start < self.buffer.len() {
            if self.last_break == b"\r" && self.buffer[self.start] == b'\n' {
                self.last_break = b"\r\n";
                self.start += 1;
                continue;
            }
            let waiting = &self.buffer[self.start..];
            let end = waiting[self.searched..].iter().position(|byte| b"\r\n".contains(byte));
            let length = end.map_or(waiting.len(), |end| self.searched + end);
            if end.is_none() && !self.ended && !self.skipping && length <= MAX_LINE_BYTES {
                self.searched = length;
                return None;
            }
            let line = (!self.skipping).then(|| ByteLine {
                number: self.number + 1,
                bytes: (length <= MAX_LINE_BYTES).then(|| unmarked(&waiting[..length]).to_vec()),
                break_before: self.last_break,
            });
            self.last_break = if waiting.get(length) == Some(&b'\r') { b"\r" } else { b"\n" };
            self.skipping = end.is_none();
            self.start += length + usize::from(end.is_some());
            self.searched = 0;
            if line.is_some() {
                self.number += 1;
                return line;
            }
        }
        None
    }

    fn fill(&mut self) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let fresh = self.buffer.len();
        self.buffer.resize(fresh + CHUNK_BYTES, 0);
        let read = self.source.read(&mut self.buffer[fresh..]);
        self.buffer.truncate(fresh + read.as_ref().map_or(0, |&bytes| bytes));
        self.ended = read? == 0;
        Ok(())
    }
}

impl<R: Read> Iterator for ByteLines<R> {
    type Item = io::Result<ByteLine>;

    fn next(&mut self) -> Option<io::Result<ByteLine>> {
        loop {
            let line = self.next_buffered();
            if line.is_some() || self.ended {
                return line.map(Ok);
            }
            match self.fill() {
                Err(error) if error.kind() != io::ErrorKind::Interrupted => {
                    self.buffer.clear();
                    self.ended = true;
                    return Some(Err(error));
                }
                _ => {}
            }
        }
    }
}

/// Joined files have byte order marks on later lines too, and DOS ends a file with Ctrl-Z.
fn unmarked(line: &[u8]) -> &[u8] {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    line.strip_suffix(b"\x1a").unwrap_or(line)
}
