//! Line numbers, for text that arrives in pieces.

/// Counts LF, CRLF and CR as one line break each.
#[derive(Default)]
pub struct LineCounter {
    breaks: u64,
    previous: u8,
}

impl LineCounter {
    pub fn pass(&mut self, text: &str) {
        for byte in text.bytes() {
            self.breaks += u64::from(byte == b'\r' || (byte == b'\n' && self.previous != b'\r'));
            self.previous = byte;
        }
    }

    pub fn line(&self) -> u64 {
        self.breaks + 1
    }
}
