//! Buffered output that reports a failed write.

use crate::Result;
use std::io::{self, Write};

const FLUSH_BYTES: usize = 1 << 16;

/// Collects answers and sends them in large writes.
pub struct Output<'a> {
    writer: Box<dyn Write + 'a>,
    buffer: Vec<u8>,
    /// The first failed write. Nothing is sent after it.
    pub(crate) failure: Option<io::Error>,
}

impl<'a> Output<'a> {
    pub(crate) fn new(writer: Box<dyn Write + 'a>) -> Self {
        Output { writer, buffer: Vec::new(), failure: None }
    }

    /// Adds text to the current line.
    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.buffer.extend_from_slice(text.as_bytes());
        self
    }

    /// Adds a number in decimal.
    pub fn number(&mut self, number: u64) -> &mut Self {
        self.text(&number.to_string())
    }

    /// Ends the line. An error means that the output is lost and the solution should stop.
    #[inline]
    pub fn end_line(&mut self) -> Result {
        self.buffer.push(b'\n');
        if self.buffer.len() < FLUSH_BYTES {
            return Ok(());
        }
        self.flush()
    }

    pub(crate) fn flush(&mut self) -> Result {
        if self.failure.is_none() {
            let sent = self.writer.write_all(&self.buffer).and_then(|()| self.writer.flush());
            self.failure = sent.err();
        }
        self.buffer.clear();
        self.failure.as_ref().map_or(Ok(()), |error| Err(error.to_string().into()))
    }
}
