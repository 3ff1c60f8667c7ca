//! Tokens in the text that has arrived so far.

use crate::lines::LineCounter;
use std::ops::Range;

pub struct Scanner {
    pub text: String,
    cursor: usize,
    lines: LineCounter,
    token_line: u64,
}

/// Unicode's white space, the byte-order mark and Ctrl-Z.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}' || c == '\x1a'
}

impl Scanner {
    pub fn new() -> Self {
        Scanner { text: String::new(), cursor: 0, lines: LineCounter::default(), token_line: 1 }
    }

    /// Skips to the next token. Returns as much of it as has arrived, and whether that is all.
    pub fn peek(&mut self) -> (&str, bool) {
        let rest = self.text[self.cursor..].trim_start_matches(is_separator);
        self.cursor = self.text.len() - rest.len();
        match rest.split_once(is_separator) {
            Some((token, _)) => (token, true),
            None => (rest, false),
        }
    }

    /// Moves past the `len` bytes that `peek` showed, and returns their place in `text`.
    pub fn take(&mut self, len: usize) -> Range<usize> {
        self.cursor += len;
        self.cursor - len..self.cursor
    }

    /// Drops the text behind the cursor. Lines are counted here, in bulk, not token by token.
    pub fn discard_passed(&mut self) {
        let passed = &self.text[..self.cursor];
        let (tokens, blanks) = passed.split_at(passed.trim_end_matches(is_separator).len());
        if !tokens.is_empty() {
            self.lines.pass(tokens);
            self.token_line = self.lines.line();
        }
        self.lines.pass(blanks);
        self.text.drain(..self.cursor);
        self.cursor = 0;
    }

    /// The line of the last token taken.
    pub fn token_line(&mut self) -> u64 {
        self.discard_passed();
        self.token_line
    }

    pub fn cursor_line(&mut self) -> u64 {
        self.discard_passed();
        self.lines.line()
    }
}
