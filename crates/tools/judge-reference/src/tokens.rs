//! An input's tokens, read so that an error names its line.

use anyhow::{Error, Result, anyhow};
use std::collections::VecDeque;
use std::ops::RangeInclusive;

pub struct Tokens {
    /// Each with its line.
    rest: VecDeque<(usize, String)>,
    /// The line of the last token taken.
    line: usize,
}

impl Tokens {
    pub fn new(input: &str) -> Tokens {
        let text = input.replace("\r\n", "\n").replace(['\u{feff}', '\x1a'], " ");
        let lines = (1..).zip(text.split(['\n', '\r']));
        let rest = lines.flat_map(|(number, line)| {
            line.split_whitespace().map(move |token| (number, token.to_string()))
        });
        Tokens { rest: rest.collect(), line: 1 }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn number_follows(&self) -> bool {
        self.rest.front().is_some_and(|(_, token)| token.parse::<u64>().is_ok())
    }

    pub fn number(&mut self, name: &str, range: RangeInclusive<u64>) -> Result<u64> {
        let token = self.take();
        let value = token.as_ref().and_then(|token| token.parse().ok());
        let expected = || format!("{name} (a number from {} to {})", range.start(), range.end());
        value.filter(|value| range.contains(value)).ok_or_else(|| self.error(expected(), token))
    }

    /// One of `words`, in any letter case.
    pub fn word(&mut self, words: &[&'static str]) -> Result<&'static str> {
        let token = self.take();
        let word = words.iter().find(|word| token.iter().any(|it| it.eq_ignore_ascii_case(word)));
        word.copied().ok_or_else(|| self.error(words.join(" or "), token))
    }

    /// A warning about any text after the last case.
    pub fn leftover(&self) -> Option<String> {
        let (line, token) = self.rest.front()?;
        Some(format!("line {line}: ignored input after the last case, from {} on", quoted(token)))
    }

    fn take(&mut self) -> Option<String> {
        let token;
        (self.line, token) = self.rest.pop_front()?;
        Some(token)
    }

    fn error(&self, expected: String, found: Option<String>) -> Error {
        let found = found.as_deref().map_or("the end of the input".to_string(), quoted);
        anyhow!("line {}: expected {expected}, found {found}", self.line)
    }
}

fn quoted(token: &str) -> String {
    format!("{:?}", token.chars().take(24).collect::<String>())
}

pub fn same_tokens(a: &str, b: &str) -> bool {
    a.split_whitespace().eq(b.split_whitespace())
}
