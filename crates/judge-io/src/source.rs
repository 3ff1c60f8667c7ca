//! The proconio source.

use crate::{decoder::Decoder, output::Output, readers::quoted, scanner::Scanner};
use proconio::source::Source;
use std::io::{Empty, Read, Write};

/// The longest token. A longer one is refused without being read to its end.
pub const MAX_TOKEN_BYTES: usize = 1024;

/// A solution's input and output, in constant memory.
///
/// The two are one object so that answers are sent before each wait for more input.
pub struct Io<'a> {
    /// Where the answers go.
    pub out: Output<'a>,
    decoder: Decoder<'a>,
    pub(crate) scanner: Scanner,
    /// Why the input stopped early. `Source` has no way to return this.
    pub(crate) failure: Option<String>,
    ended: bool,
    at_terminal: bool,
}

impl<'a> Io<'a> {
    /// Reads from `input` and writes to `output`. `at_terminal` says that a person is typing.
    pub fn new(input: impl Read + 'a, output: impl Write + 'a, at_terminal: bool) -> Self {
        Io {
            out: Output::new(Box::new(output)),
            decoder: Decoder::new(Box::new(input)),
            scanner: Scanner::new(),
            failure: None,
            ended: false,
            at_terminal,
        }
    }

    /// The source for `input! { from io.input(), .. }`.
    #[inline]
    pub fn input(&mut self) -> Input<'_, 'a> {
        Input(self)
    }

    /// Whether the input is over, waiting for more if need be. A failed input is not over: the
    /// next read reports it.
    #[inline]
    pub fn at_end(&mut self) -> bool {
        !self.scanner.at_plain_token() && self.await_token().is_none() && self.failure.is_none()
    }

    /// Whether a number comes next, for input that may go on after a complete case.
    pub fn number_follows(&mut self) -> bool {
        let is_number = |token: &str| {
            let digits = token.strip_prefix('+').unwrap_or(token);
            !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
        };
        self.peek_after_case().is_some_and(is_number)
    }

    /// The next token, if any. A person at a terminal is done, and is not asked for more.
    pub(crate) fn peek_after_case(&mut self) -> Option<&str> {
        if self.at_terminal && self.scanner.peek().0.is_empty() {
            return None;
        }
        self.await_token()?;
        Some(self.scanner.peek().0)
    }

    #[cold]
    fn take_any(&mut self) -> Option<&str> {
        let len = self.await_token()?;
        Some(self.scanner.take(len))
    }

    /// Reads until a whole token is at the cursor, and returns its length.
    #[cold]
    fn await_token(&mut self) -> Option<usize> {
        while self.failure.is_none() {
            let (token, is_whole) = self.scanner.peek();
            if token.len() > MAX_TOKEN_BYTES {
                let found = quoted(token);
                self.failure = Some(format!(
                    "expected a token of at most {MAX_TOKEN_BYTES} bytes, found {found}"
                ));
            } else if is_whole || self.ended {
                return Some(token.len()).filter(|&len| len > 0);
            } else {
                self.failure = self.read_more().err();
            }
        }
        None
    }

    fn read_more(&mut self) -> Result<(), String> {
        if self.decoder.may_wait {
            self.out.flush().map_err(|error| error.to_string())?;
        }
        self.scanner.discard_passed();
        self.ended = !self.decoder.read(&mut self.scanner.text)?;
        Ok(())
    }
}

/// What `input!` reads from; see [`Io::input`].
///
/// Reading from `&mut Io` itself would go through a proconio wrapper that is not inlined.
pub struct Input<'io, 'a>(&'io mut Io<'a>);

// `Source` names a reader type that it never uses, so any will do.
impl Source<Empty> for Input<'_, '_> {
    #[inline(always)]
    fn next_token(&mut self) -> Option<&str> {
        let io = &mut *self.0;
        if let Some(len) = io.scanner.peek_tiny() {
            return Some(io.scanner.take_plain(len));
        }
        match io.scanner.peek_plain() {
            Some(len) => Some(io.scanner.take_plain(len)),
            None => io.take_any(),
        }
    }

    fn is_empty(&mut self) -> bool {
        self.0.at_end()
    }
}
