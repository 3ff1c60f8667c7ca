//! C and C++, including the spellings of judges that run on Windows.

use super::{Source, native};
use crate::compile::{c_command, c_compiler, in_new_folder};
use crate::{program::Program, text::without_byte_order_mark};
use anyhow::Result;
use bstr::ByteSlice;

const SANITIZERS: [&str; 2] = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

pub(super) fn build(source: &mut Source, is_cpp: bool) -> Result<Program> {
    let compiler = c_compiler(is_cpp)?;
    let name = if is_cpp { "main.cpp" } else { "main.c" };
    let compile = |text: &[u8], flags: &[&str]| {
        in_new_folder(c_command(&compiler, name).args(flags), &[(name, text)])
    };
    let saved = fs_err::read(source.file)?;
    let mut text = without_byte_order_mark(&saved).to_vec();
    let file = std::path::absolute(source.file)?;
    let includes = format!("-I{}", file.with_file_name("").display());
    // Most judges define this, and solutions test for it before they open a local file.
    let mut flags = vec!["-DONLINE_JUDGE", &includes];

    let has_formats = replace_windows_formats(&mut text);
    let has_type = !compiler.is_like_msvc() && uses_windows_type(&text);
    flags.extend(has_type.then_some("-D__int64=long long"));
    if has_formats || has_type {
        source.notes.push("%I64d and __int64 work as on HDU and POJ; UVa has neither".to_string());
    }
    // Errors then name the user's file, not this copy.
    let shown = file.display().to_string().replace('\\', "/").replace(['"', '\n'], "?");
    let text = [format!("#line 1 \"{shown}\"\n").as_bytes(), &text].concat();

    if source.debug {
        if !compiler.is_like_msvc() && compile(b"int main(void){return 0;}\n", &SANITIZERS).is_ok()
        {
            flags.extend(SANITIZERS.iter().chain(&["-O1", "-g", "-D_GLIBCXX_ASSERTIONS"]));
        } else {
            source.notes.push("built without sanitizers, which this compiler lacks".to_string());
        }
    }
    let has_standard =
        compiler.args().iter().any(|arg| arg.as_encoded_bytes().starts_with(b"-std"));
    let standards = match is_cpp {
        true => ["-std=gnu++17", "-std=gnu++20", "-std=gnu++11"],
        false => ["-std=gnu17", "-std=gnu2x", "-std=gnu89"],
    };
    let compiled = if has_standard || compiler.is_like_msvc() {
        compile(&text, &flags)?
    } else {
        source.in_any_version(standards, |std| compile(&text, &[&flags[..], &[std]].concat()))?
    };
    Ok(Program::from(compiled).on(native(source.debug)))
}

/// Turns `%I64d`, `%020I64u` and the like into their `ll` forms. False if there were none.
fn replace_windows_formats(text: &mut Vec<u8>) -> bool {
    let is_format = |&at: &usize| {
        let before = text[..at].trim_end_with(|c| c.is_ascii_digit() || "-+ #.*".contains(c));
        let percents = before.iter().rev().take_while(|&&byte| byte == b'%').count();
        percents % 2 == 1 && text.get(at + 3).is_some_and(|kind| b"diouxX".contains(kind))
    };
    let places: Vec<usize> = text.find_iter("I64").filter(is_format).collect();
    for &at in places.iter().rev() {
        text.splice(at..at + 3, *b"ll");
    }
    !places.is_empty()
}

/// Whether the text uses `__int64` without a `typedef` of its own for it.
fn uses_windows_type(text: &[u8]) -> bool {
    let is_declared_at =
        |at: usize| text[at + "__int64".len()..].trim_ascii_start().starts_with(b";");
    let is_typedef = |at| {
        let line = text[..at].lines().next_back().unwrap_or_default();
        line.contains_str("typedef") && is_declared_at(at)
    };
    text.contains_str("__int64") && !text.find_iter("__int64").any(is_typedef)
}
