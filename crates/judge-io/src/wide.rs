//! Eight bytes at a time, as one `u64` whose lowest byte is the first.
//!
//! A loop over single bytes is long, and ends at a place that the processor cannot predict.

use std::convert::TryInto;

/// 1 in every byte, so that `EACH * x` is x in every byte.
const EACH: u64 = u64::MAX / 0xff;
const TOP_BITS: u64 = EACH * 0x80;

#[inline(always)]
fn first_eight(bytes: &[u8]) -> u64 {
    u64::from_le_bytes(bytes[..8].try_into().unwrap())
}

#[inline(always)]
fn first_four(bytes: &[u8]) -> u64 {
    u32::from_le_bytes(bytes[..4].try_into().unwrap()).into()
}

/// How many of `bytes`, from the first, are ASCII above the space.
#[inline(always)]
pub fn visible_prefix(bytes: &[u8; 24]) -> usize {
    let stops = |start: usize| {
        let word = first_eight(&bytes[start..]);
        // A byte has its top bit set if it is not ASCII, or gets it by borrowing if it is too low.
        (word | word.wrapping_sub(EACH * 0x21)) & TOP_BITS
    };
    let bits = match stops(0) {
        0 => 64 + (u128::from(stops(16)) << 64 | u128::from(stops(8))).trailing_zeros(),
        first => first.trailing_zeros(),
    };
    bits as usize / 8
}

/// The value of a token of up to 19 digits, which cannot overflow. `None` for any other token,
/// and for three digits, which are not worth a case of their own.
#[inline(always)]
pub fn parse_digits(token: &[u8]) -> Option<u64> {
    let len = token.len();
    let from_end = |back: usize| value_of_first(8, first_eight(&token[len - back..]));
    match len {
        1..=2 => {
            let digit = |byte: u8| Some(u64::from(byte.wrapping_sub(b'0'))).filter(|&d| d < 10);
            Some(digit(token[0])? * 10 * (len as u64 - 1) + digit(token[len - 1])?)
        }
        4..=8 => {
            // The two halves overlap, and agree where they do.
            let word = first_four(token) | first_four(&token[len - 4..]) << (8 * (len - 4));
            value_of_first(len, word)
        }
        9..=16 => Some(value_of_first(len - 8, first_eight(token))? * 100_000_000 + from_end(8)?),
        17..=19 => {
            let high = value_of_first(len - 16, first_eight(token))? * 100_000_000 + from_end(16)?;
            Some(high * 100_000_000 + from_end(8)?)
        }
        _ => None,
    }
}

/// The number that the first `count` bytes of `word` spell, if they are digits. 1 <= count <= 8.
#[inline(always)]
fn value_of_first(count: usize, word: u64) -> Option<u64> {
    // The shift drops the other bytes and brings in leading zeros.
    let digits = (word ^ (EACH * b'0' as u64)) << (8 * (8 - count));
    // Adding 118 takes a byte of 10 or more to 128.
    if (digits | digits.wrapping_add(EACH * 118)) & TOP_BITS != 0 {
        return None;
    }
    // Each product joins neighbours: 1 2 3 4 5 6 7 8, then 12 34 56 78, then 1234 5678.
    let pairs = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
    Some(fours.wrapping_mul((10_000 << 32) + 1) >> 32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parse_digits_takes_every_digit_and_no_other_byte_at_every_place() {
        for len in 1..=20 {
            for (place, byte) in (0..len).flat_map(|place| (0..=255).map(move |byte| (place, byte)))
            {
                let mut token = b"98765432109876543210"[..len].to_vec();
                token[place] = byte;
                let is_handled = byte.is_ascii_digit() && len != 3 && len != 20;
                let value = is_handled.then(|| String::from_utf8_lossy(&token).parse().unwrap());
                assert_eq!(parse_digits(&token), value, "{token:?}");
            }
        }
    }

    #[test]
    fn visible_prefix_stops_at_the_first_other_byte() {
        for (place, byte) in (0..24).flat_map(|place| (0..=255).map(move |byte| (place, byte))) {
            for filler in [b'!', 0x7f] {
                let mut window = [filler; 24];
                window[place] = byte;
                let expected = if (0x21..0x80).contains(&byte) { 24 } else { place };
                assert_eq!(visible_prefix(&window), expected, "{byte} at {place}");
            }
        }
    }
}
