//! What the text of a C or C++ file shows of its dialect.

use bstr::ByteSlice;

/// Whether it has a line that only C++ has, such as `#include <iostream>`.
pub(super) fn looks_like_cpp(text: &[u8]) -> bool {
    for line in text.lines() {
        let line = line.trim_ascii();
        if line.starts_with(b"using namespace ") {
            return true;
        }
        if let Some(header) = system_header(line)
            && (!header.contains(&b'.') || header.ends_with(b"++.h"))
        {
            return true;
        }
    }
    false
}

/// `NAME`, from `#include <NAME>`.
fn system_header(line: &[u8]) -> Option<&[u8]> {
    let rest = line.strip_prefix(b"#include")?.trim_ascii().strip_prefix(b"<")?;
    rest.split_str(">").next()
}

/// Turns `%I64d`, `%020I64u` and the like into their `ll` forms. False if there were none.
pub(super) fn replace_windows_formats(text: &mut Vec<u8>) -> bool {
    let mut offsets: Vec<usize> = text.find_iter("I64").collect();
    offsets.retain(|&offset| is_in_a_format(text, offset));
    for &offset in offsets.iter().rev() {
        text.splice(offset..offset + "I64".len(), *b"ll");
    }
    !offsets.is_empty()
}

fn is_in_a_format(text: &[u8], offset: usize) -> bool {
    let before_flags = text[..offset].trim_end_with(|c| c.is_ascii_digit() || "-+ #.*".contains(c));
    // `%%` is a percent sign, and starts no format.
    let percents = before_flags.iter().rev().take_while(|&&byte| byte == b'%').count();
    let conversion = text.get(offset + "I64".len());
    percents % 2 == 1 && conversion.is_some_and(|letter| b"diouxX".contains(letter))
}

/// Whether the text uses `__int64` without a `typedef` of its own for it.
pub(super) fn uses_windows_type(text: &[u8]) -> bool {
    let mut is_used = false;
    for offset in text.find_iter("__int64") {
        let after = &text[offset + "__int64".len()..];
        if after.first().is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            continue;
        }
        let line = text[..offset].lines().next_back().unwrap_or_default();
        if line.contains_str("typedef") && after.trim_ascii_start().starts_with(b";") {
            return false;
        }
        is_used = true;
    }
    is_used
}
