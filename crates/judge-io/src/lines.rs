//! Line numbers, for text that arrives in pieces.

/// A sum that fits a byte, with no branches, compiles to vector instructions. A block of 225 bytes
/// has 224 pairs of neighbours: under 256, and a multiple of the 32 that one round of those takes.
const BLOCK_BYTES: usize = 225;

/// Counts LF, CRLF and CR as one line break each.
#[derive(Default)]
pub struct LineCounter {
    breaks: u64,
    previous: u8,
}

impl LineCounter {
    pub fn pass(&mut self, text: &str) {
        let is_break =
            |previous: u8, byte: u8| (byte == b'\r') | ((byte == b'\n') & (previous != b'\r'));
        for block in text.as_bytes().chunks(BLOCK_BYTES) {
            let pairs = block.iter().zip(&block[1..]);
            let inner: u8 =
                pairs.map(|(&previous, &byte)| u8::from(is_break(previous, byte))).sum();
            self.breaks += u64::from(inner) + u64::from(is_break(self.previous, block[0]));
            self.previous = block[block.len() - 1];
        }
    }

    pub fn line(&self) -> u64 {
        self.breaks + 1
    }
}
