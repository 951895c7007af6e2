//! The lines of a batch, with a look ahead that never has to wait.

use merels::notation::{Line, Lines};
use std::collections::VecDeque;
use std::io::{self, Read};

/// A line's number, and its text or why it has none.
pub type Numbered = (u64, Result<String, String>);

pub struct Source {
    lines: Lines<Box<dyn Read>>,
    ahead: VecDeque<Numbered>,
}

impl Source {
    pub fn new(bytes: Box<dyn Read>) -> Source {
        Source { lines: Lines::new(bytes), ahead: VecDeque::new() }
    }

    /// Whether a line that is not blank can be had without waiting. Drops the blank ones before it.
    pub fn has_arrived(&mut self) -> bool {
        loop {
            match self.ahead.pop_front().or_else(|| self.lines.next_buffered().map(numbered)) {
                Some(line) if is_blank(&line) => {}
                Some(line) => {
                    self.ahead.push_front(line);
                    return true;
                }
                None => return false,
            }
        }
    }

    /// Has these lines read again.
    pub fn put_back(&mut self, lines: impl DoubleEndedIterator<Item = Numbered>) {
        lines.rev().for_each(|line| self.ahead.push_front(line));
    }
}

impl Iterator for Source {
    type Item = io::Result<Numbered>;

    fn next(&mut self) -> Option<io::Result<Numbered>> {
        self.ahead.pop_front().map(Ok).or_else(|| Some(self.lines.next()?.map(numbered)))
    }
}

fn numbered(line: Line) -> Numbered {
    (line.number, line.text.map_err(|error| error.to_string()))
}

pub fn is_blank((_, text): &Numbered) -> bool {
    text.as_ref().is_ok_and(|text| text.trim().is_empty())
}
