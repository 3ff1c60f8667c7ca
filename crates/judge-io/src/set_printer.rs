//! Printing a set of small numbers by copying ready-made text.

use crate::output::Output;

/// The longest text for one byte of a set: eight members such as " 64".
const PIECE_BYTES: usize = 24;

/// Text padded to a fixed size, which copies with no branch. Aligned, it lies in one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Piece {
    padded: [u8; PIECE_BYTES],
    len: u8,
}

impl Piece {
    fn new(text: &str) -> Piece {
        let mut padded = [0; PIECE_BYTES];
        padded[..text.len()].copy_from_slice(text.as_bytes());
        Piece { padded, len: text.len() as u8 }
    }
}

/// Prints sets of the numbers 1 to 64, given with bit k - 1 set for each member k.
///
/// It has the text for every value of each of a set's eight bytes, so a set takes nine copies.
///
/// ```
/// let mut printed = Vec::new();
/// judge_io::run_on(judge_io::Io::new(&b""[..], &mut printed, false), |io| {
///     judge_io::SetPrinter::default().print(0b1101, &mut io.out).end_line()
/// });
/// assert_eq!(printed, b"3 4 3 1\n");
/// ```
pub struct SetPrinter {
    sizes: [Piece; 65],
    members: [[Piece; 256]; 8],
}

impl Default for SetPrinter {
    fn default() -> SetPrinter {
        let mut members = [[Piece::default(); 256]; 8];
        for (place, pieces) in members.iter_mut().enumerate() {
            // A byte's text is its highest member, then the text of a smaller byte.
            let mut texts = vec![String::new()];
            for bit in 1..=8 {
                let highest = format!(" {}", 8 * place + bit);
                texts.extend(texts.clone().iter().map(|lower| [&highest[..], lower].concat()));
            }
            *pieces = std::array::from_fn(|byte| Piece::new(&texts[byte]));
        }
        SetPrinter { sizes: std::array::from_fn(|size| Piece::new(&size.to_string())), members }
    }
}

impl SetPrinter {
    /// Adds the size of `set`, then its members from the largest down, each after a space.
    #[inline(always)]
    pub fn print<'o, 'a>(&self, set: u64, out: &'o mut Output<'a>) -> &'o mut Output<'a> {
        // The longest line has 185 bytes. With a `u8` offset, no copy needs a bounds check.
        out.fill(256 + PIECE_BYTES, |room| {
            let mut len = 0_u8;
            let mut copy = |piece: &Piece| {
                room[usize::from(len)..][..PIECE_BYTES].copy_from_slice(&piece.padded);
                len += piece.len;
            };
            copy(&self.sizes[set.count_ones() as usize]);
            for place in (0..8).rev() {
                copy(&self.members[place][usize::from((set >> (8 * place)) as u8)]);
            }
            len.into()
        })
    }
}
