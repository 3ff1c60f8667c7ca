//! Tokens in the text that has arrived so far.

use crate::{lines::LineCounter, wide::visible_prefix};
use std::convert::TryInto;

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

    /// Moves past the `len` bytes that `peek` showed.
    pub fn take(&mut self, len: usize) -> &str {
        self.cursor += len;
        &self.text[self.cursor - len..self.cursor]
    }

    /// A short cut to `peek` for a token of one or two ASCII characters that starts at the cursor,
    /// and has a space or a newline after it. Returns its length.
    #[inline(always)]
    pub fn peek_tiny(&self) -> Option<usize> {
        let window = self.text.as_bytes()[self.cursor..].get(..3)?;
        let len = 1 + usize::from(window[1] > b' ');
        let is_tiny = window[0].is_ascii_graphic() && matches!(window[len], b' ' | b'\n');
        (is_tiny && window[1].is_ascii()).then_some(len)
    }

    /// A short cut to `peek` for the usual token: short, ASCII, and with a blank after it.
    /// Returns its length.
    #[inline(always)]
    pub fn peek_plain(&mut self) -> Option<usize> {
        loop {
            let window = self.text.as_bytes()[self.cursor..].get(..24)?;
            let len = visible_prefix(window.try_into().ok()?);
            if !window.get(len)?.is_ascii_whitespace() {
                return None;
            } else if len > 0 {
                return Some(len);
            }
            self.cursor += 1;
        }
    }

    /// Moves past the `len` bytes that a short cut showed, and the blank after them.
    #[inline(always)]
    pub fn take_plain(&mut self, len: usize) -> &str {
        let token = &self.text[self.cursor..][..len];
        self.cursor += len + 1;
        token
    }

    /// Skips ASCII white space. True if a token surely starts there; false says nothing.
    #[inline(always)]
    pub fn at_plain_token(&mut self) -> bool {
        loop {
            match self.text.as_bytes().get(self.cursor) {
                Some(byte) if byte.is_ascii_graphic() => return true,
                Some(byte) if byte.is_ascii_whitespace() => self.cursor += 1,
                _ => return false,
            }
        }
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

#[cfg(test)]
mod tests {
    use super::Scanner;

    #[test]
    fn the_short_cut_takes_plain_tokens_and_leaves_the_rest() {
        let mut scanner = Scanner::new();
        scanner.text = format!("move\r\n\t24 caf\u{e9}{}", " ".repeat(24));
        for token in ["move", "24"] {
            assert_eq!(scanner.peek_plain(), Some(token.len()));
            assert_eq!(scanner.take_plain(token.len()), token);
        }
        assert_eq!(scanner.peek_plain(), None);
        assert_eq!(scanner.peek(), ("caf\u{e9}", true));
    }

    #[test]
    fn a_tiny_token_is_ascii_and_has_a_space_or_a_newline_after_it() {
        let taken =
            [("7 8", 1), ("7\n8", 1), ("24 ", 2), ("24\n", 2)].map(|(t, len)| (t, Some(len)));
        let left = ["7 ", " 7 ", "123", "7\r\n", "7\u{a0}", "7\x1a "].map(|text| (text, None));
        for (text, len) in taken.into_iter().chain(left) {
            assert_eq!(
                Scanner { text: text.into(), ..Scanner::new() }.peek_tiny(),
                len,
                "{text:?}"
            );
        }
    }

    #[test]
    fn the_short_cuts_leave_the_cursor_on_the_next_token() {
        let mut scanner = Scanner::new();
        scanner.text = "\r\n12 34".to_string();
        assert!(scanner.at_plain_token());
        assert_eq!(scanner.take_plain(2), "12");
        assert_eq!(scanner.cursor, 5);
    }
}
