//! What `input!` can read with `with`. Each gives a `Result` where proconio's own would panic.

use crate::{result::Result, wide::parse_digits};
use proconio::source::{RuntimeReadable, Source};
use std::{convert::TryFrom, error::Error, fmt::Display, io::BufRead, ops::RangeInclusive};

/// An unsigned number: its name for error messages, and its range. `+5` and `007` are numbers.
///
/// ```
/// use judge_io::{Io, Number};
/// let mut io = Io::new(&b"007 9"[..], Vec::new(), false);
/// proconio::input! { from io.input(), a: with Number("a", 1..=8), b: with Number("b", 1..=8) }
/// assert_eq!(a.unwrap(), 7);
/// assert_eq!(b.unwrap_err().to_string(), "expected b (a number from 1 to 8), found \"9\"");
/// ```
pub struct Number<T>(pub &'static str, pub RangeInclusive<T>);

impl<T: TryFrom<u64> + PartialOrd + Display> RuntimeReadable for Number<T> {
    type Output = Result<T>;

    #[inline(always)]
    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Result<T> {
        let Number(name, range) = self;
        let token = source.next_token();
        let number =
            token.and_then(|token| parse_digits(token.as_bytes()).or_else(|| token.parse().ok()));
        match number.map(T::try_from) {
            Some(Ok(value)) if range.contains(&value) => Ok(value),
            _ => Err(not_in_range(name, range, token)),
        }
    }
}

#[cold]
fn not_in_range<T: Display>(
    name: &str,
    range: RangeInclusive<T>,
    token: Option<&str>,
) -> Box<dyn Error> {
    unexpected(format!("{name} (a number from {} to {})", range.start(), range.end()), token)
}

/// One of a few words, in any letter case, each with the value that it stands for.
///
/// ```
/// use judge_io::{Io, Word};
/// let mut io = Io::new(&b"NO"[..], Vec::new(), false);
/// proconio::input! { from io.input(), agreed: with Word([("yes", true), ("no", false)]) }
/// assert!(!agreed.unwrap());
/// ```
pub struct Word<T, const N: usize>(pub [(&'static str, T); N]);

impl<T: Copy, const N: usize> RuntimeReadable for Word<T, N> {
    type Output = Result<T>;

    #[inline(always)]
    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Result<T> {
        let token = source.next_token();
        let found = token.and_then(|token| {
            // The spelling as given is tried first, in a way that needs no branch.
            let words = self.0.iter().enumerate();
            let exact = words
                .fold(N, |found, (index, (word, _))| if *word == token { index } else { found });
            self.0
                .get(exact)
                .or_else(|| self.0.iter().find(|(word, _)| word.eq_ignore_ascii_case(token)))
        });
        match found {
            Some(&(_, value)) => Ok(value),
            None => Err(unexpected(self.0.map(|(word, _)| quoted(word)).join(" or "), token)),
        }
    }
}

#[cold]
fn unexpected(expected: String, token: Option<&str>) -> Box<dyn Error> {
    let found = token.map_or("the end of the input".to_string(), quoted);
    format!("expected {expected}, found {found}").into()
}

/// A token fit for a message: shortened, with invisible characters escaped.
pub fn quoted(token: &str) -> String {
    match token.char_indices().nth(24) {
        Some((cut, _)) => format!("{:?}...", &token[..cut]),
        None => format!("{token:?}"),
    }
}
