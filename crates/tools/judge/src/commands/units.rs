//! Times and sizes, as people type them.

use judge_core::MB;
use std::time::Duration;

pub(super) fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let millis = quantity(text, |unit| match unit {
        "ms" => Some(1),
        "" | "s" => Some(1000),
        _ => None,
    });
    millis.map(Duration::from_millis).ok_or("expected a time above 0, such as 2, 1.5s or 500ms")
}

pub(super) fn parse_memory(text: &str) -> Result<u64, &'static str> {
    let bytes = quantity(text, |unit| match unit {
        "k" | "kb" | "kib" => Some(MB >> 10),
        "" | "m" | "mb" | "mib" => Some(MB),
        "g" | "gb" | "gib" => Some(MB << 10),
        _ => None,
    });
    bytes.ok_or("expected a size above 0, such as 64, 10000KB or 1GB")
}

fn quantity(text: &str, scale_of: fn(&str) -> Option<u64>) -> Option<u64> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let scaled = number.trim().parse::<f64>().ok()? * scale_of(&unit.to_lowercase())? as f64;
    let rounded = scaled.round() as u64;
    if rounded > 0 { Some(rounded) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_take_the_units_that_judges_print() {
        for text in ["1.5", "1.5s", "1500 MS"] {
            assert_eq!(parse_time(text), Ok(Duration::from_millis(1500)));
        }
        for text in ["32", "32MB", "32768 K", "0.03125GiB"] {
            assert_eq!(parse_memory(text), Ok(33_554_432));
        }
        for text in ["", "0", "-1", "nan", "inf", "1h", "1,5"] {
            assert!(parse_time(text).is_err() && parse_memory(text).is_err(), "{text:?}");
        }
    }
}
