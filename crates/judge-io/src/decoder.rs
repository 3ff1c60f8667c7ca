//! Bytes to text, a chunk at a time.

use std::io::{ErrorKind, Read};

/// More than the 64 KB that a pipe holds, so that a full chunk is the sign of a file.
const CHUNK_BYTES: usize = 66 << 10;

pub struct Decoder<'a> {
    reader: Box<dyn Read + 'a>,
    chunk: Vec<u8>,
    /// How many bytes at the front of `chunk` begin a character that the next read completes.
    carried: usize,
    /// The text is good up to a bad byte. Its tokens are answered before the error is raised.
    malformed: bool,
    /// The last read did not fill the chunk, so the next may have to wait for the sender.
    pub may_wait: bool,
}

impl<'a> Decoder<'a> {
    pub fn new(reader: Box<dyn Read + 'a>) -> Self {
        Decoder {
            reader,
            chunk: vec![0; CHUNK_BYTES],
            carried: 0,
            malformed: false,
            may_wait: true,
        }
    }

    /// Appends the text of one more read, if any. Returns false at the end of the input.
    pub fn read(&mut self, text: &mut String) -> Result<bool, String> {
        let not_utf8 = || "expected UTF-8 text, found bytes that are not UTF-8".to_string();
        if self.malformed {
            return Err(not_utf8());
        }
        let filled = match self.reader.read(&mut self.chunk[self.carried..]) {
            Ok(0) if self.carried > 0 => return Err(not_utf8()),
            Ok(0) => return Ok(false),
            Ok(count) => self.carried + count,
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(true),
            Err(error) => return Err(format!("cannot read the input: {error}")),
        };
        self.may_wait = filled < CHUNK_BYTES;
        let mut valid = filled;
        loop {
            match std::str::from_utf8(&self.chunk[..valid]) {
                Ok(decoded) => break text.push_str(decoded),
                Err(error) => {
                    self.malformed = error.error_len().is_some();
                    valid = error.valid_up_to();
                }
            }
        }
        self.chunk.copy_within(valid..filled, 0);
        self.carried = filled - valid;
        Ok(true)
    }
}
