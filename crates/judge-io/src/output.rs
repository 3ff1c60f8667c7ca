//! Buffered output that reports a failed write.

use crate::result::Result;
use std::io::{self, Write};

const FLUSH_BYTES: usize = 1 << 18;

/// Collects answers and sends them in large writes.
pub struct Output<'a> {
    writer: Box<dyn Write + 'a>,
    /// Never shortened, so that text can be written past `filled` before it counts.
    buffer: Vec<u8>,
    filled: usize,
    /// The first failed write. Nothing is sent after it.
    pub(crate) failure: Option<io::Error>,
}

impl<'a> Output<'a> {
    pub(crate) fn new(writer: Box<dyn Write + 'a>) -> Self {
        Output { writer, buffer: Vec::new(), filled: 0, failure: None }
    }

    /// Adds a string, or bytes.
    #[inline(always)]
    pub fn text(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        let text = text.as_ref();
        self.fill(text.len(), |room| {
            room.copy_from_slice(text);
            text.len()
        })
    }

    /// Adds a number in decimal.
    #[inline(always)]
    pub fn number(&mut self, number: u64) -> &mut Self {
        let digit = |digit: u64| b'0' + digit as u8;
        match number {
            0..=9 => self.text([digit(number)]),
            10..=99 => self.text([digit(number / 10), digit(number % 10)]),
            _ => self.text(number.to_string()),
        }
    }

    /// Ends the line. An error means that the output is lost and the solution should stop.
    #[inline(always)]
    pub fn end_line(&mut self) -> Result {
        if self.text("\n").filled < FLUSH_BYTES {
            return Ok(());
        }
        self.flush()
    }

    /// Lends `write` the next `room` bytes of the buffer, and keeps as many as it returns.
    #[inline(always)]
    pub(crate) fn fill(
        &mut self,
        room: usize,
        write: impl FnOnce(&mut [u8]) -> usize,
    ) -> &mut Self {
        let start = self.filled;
        self.filled = start
            + match self.buffer.get_mut(start..start + room) {
                Some(room) => write(room),
                None => write(&mut self.grown(start + room)[start..start + room]),
            };
        self
    }

    #[cold]
    fn grown(&mut self, len: usize) -> &mut [u8] {
        self.buffer.resize(len.next_power_of_two(), 0);
        &mut self.buffer
    }

    pub(crate) fn flush(&mut self) -> Result {
        let text = &self.buffer[..std::mem::take(&mut self.filled)];
        if self.failure.is_none() {
            self.failure = self.writer.write_all(text).and_then(|()| self.writer.flush()).err();
        }
        self.failure.as_ref().map_or(Ok(()), |error| Err(error.to_string().into()))
    }
}
