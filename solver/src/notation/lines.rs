//! Lines of text from bytes, however they were saved.

use crate::Error;
use encoding_rs::WINDOWS_1252;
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
    pub text: Result<String, Error>,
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

/// The lines of a stream in UTF-8, Windows-1252, or UTF-16 with a byte order mark, ended by LF, CRLF
/// or CR.
///
/// A line is handed over as soon as its end arrives, and memory does not grow with the input.
/// The iterator ends after an I/O error, and goes on after a bad line.
pub struct Lines<R> {
    source: DecodeReaderBytes<Typed<R>, Vec<u8>>,
    buffer: Vec<u8>,
    /// Where the next line begins in `buffer`.
    start: usize,
    /// How many bytes from `start` on are known to hold no line end.
    searched: usize,
    number: u64,
    after_cr: bool,
    /// The rest of a line that was too long is being dropped.
    skipping: bool,
    ended: bool,
}

impl<R: Read> Lines<R> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Lines<R> {
        let source = Typed { source, has_begun: false, pauses: false };
        Lines {
            source: DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source),
            buffer: Vec::new(),
            start: 0,
            searched: 0,
            number: 0,
            after_cr: false,
            skipping: false,
            ended: false,
        }
    }

    /// The next line if it has arrived already. This never waits for the source, so a program that
    /// answers through a pipe can gather lines until it gives `None`, and then reply.
    pub fn next_buffered(&mut self) -> Option<Line> {
        while self.start < self.buffer.len() {
            if std::mem::take(&mut self.after_cr) && self.buffer[self.start] == b'\n' {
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
            let text = (!self.skipping).then(|| decode(&waiting[..length]));
            self.after_cr = waiting.get(length) == Some(&b'\r');
            self.skipping = end.is_none();
            self.start += length + usize::from(end.is_some());
            self.searched = 0;
            if let Some(text) = text {
                self.number += 1;
                return Some(Line { number: self.number, text });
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

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<io::Result<Line>> {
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

fn decode(line: &[u8]) -> Result<String, Error> {
    if line.contains(&0) {
        return Err(Error::Input(
            "the line is not text; unpack the file, or save it as plain text in UTF-8".to_owned(),
        ));
    }
    if line.len() > MAX_LINE_BYTES {
        return Err(Error::Input(format!(
            "the line is longer than the limit of {MAX_LINE_BYTES} bytes; break it into lines"
        )));
    }
    // Joined files have byte order marks on later lines too, and DOS ends a file with Ctrl-Z.
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let line = line.strip_suffix(b"\x1a").unwrap_or(line);
    Ok(match std::str::from_utf8(line) {
        Ok(text) => text.to_owned(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(line).0.into_owned(),
    })
}
