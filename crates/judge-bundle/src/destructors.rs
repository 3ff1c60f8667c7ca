//! Which lines of a bundle are in a function that drops a value whose destructor can be noticed.
//!
//! rustc's lints see only a type parameter, and see code that is never used too. Its unoptimised
//! output has each function once for each type that it is used with, and each call with its line.

use crate::{rustc::Rustc, trace::Files, trace::OPEN};
use anyhow::Result;
use std::collections::{BTreeSet, HashMap};

/// Their own destructors only free memory. What they hold is dropped by further calls.
const QUIET: [&str; 8] = [
    "<alloc::boxed::",
    "<alloc::collections::",
    "<alloc::raw_vec::",
    "<alloc::vec::Vec<",
    "<alloc::vec::into_iter::",
    "<core::array::",
    "<hashbrown::",
    "<std::io::error::",
];

/// Each as [`crate::trace::Origin`] prints it.
pub(crate) fn lines_near_one(
    marked: &str,
    files: &Files,
    rustc: Rustc,
) -> Result<BTreeSet<String>> {
    let (text, folder) = (marked.replace(OPEN, &format!("\n{OPEN}")) + "\n", tempfile::tempdir()?);
    let file = folder.path().join("main.ll");
    let emit = format!("--emit=llvm-ir={}", file.display());
    rustc.compile(
        &text,
        &[&emit, "-Copt-level=0", "-Cdebuginfo=1", "-Csymbol-mangling-version=v0"],
    )?;
    let code = fs_err::read_to_string(file)?;
    let nodes: HashMap<_, _> = code.lines().filter_map(|it| it.split_once(" = ")).collect();
    let node = |text: &str, key: &str| nodes.get(field(text, key)?).copied();
    // A comment names each function, and each that it calls.
    let functions = code.split("\n}\n").filter_map(|it| {
        let (heading, body) = it.rsplit_once("\ndefine ")?;
        Some((comments(heading).filter(|it| !it.starts_with("Function Attrs")).last()?, body))
    });
    let functions: HashMap<_, _> = functions.collect();
    let line_ends = Vec::from_iter(text.match_indices('\n').map(|(offset, _)| offset));
    let mut lines = BTreeSet::new();
    for body in functions.values() {
        let file = node(body, "!dbg ").and_then(|function| node(function, "file: "));
        if file.is_some_and(|it| it.contains("\"main.rs\"")) && drops_loudly(body, &functions) {
            let numbers =
                body.lines().filter_map(|it| field(node(it, "!dbg ")?, "line: ")?.parse().ok());
            let ends = numbers.filter_map(|line: usize| line_ends.get(line.checked_sub(1)?));
            lines.extend(ends.filter_map(|&end| Some(files.origin(&text, end)?.to_string())));
        }
    }
    Ok(lines)
}

fn field<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text.split_once(key)?.1.split([',', ' ', ')', '\n']).next()
}

fn comments(code: &str) -> impl Iterator<Item = &str> {
    code.lines().filter_map(|line| line.strip_prefix("; "))
}

fn drops_loudly(body: &str, functions: &HashMap<&str, &str>) -> bool {
    let is_destructor = |name: &str| name.ends_with(" as core::ops::drop::Drop>::drop");
    let (mut open, mut seen) = (vec![body], BTreeSet::new());
    while let Some(body) = open.pop() {
        let callees = comments(body).filter_map(|it| Some(it.split_once(' ')?.1));
        let drops = callees.filter(|it| it.starts_with("core::ptr::drop_") || is_destructor(it));
        open.extend(drops.filter(|it| seen.insert(*it)).filter_map(|it| functions.get(it)));
    }
    // A trait object may hold anything.
    let is_unknown = |name: &str| name.contains("Box<dyn ") && !name.contains("dyn core::error::");
    let is_loud = |name: &str| is_destructor(name) && !QUIET.iter().any(|it| name.starts_with(it));
    seen.iter().any(|name| is_loud(name) || is_unknown(name))
}
