//! Which lines of a bundle are in a function that drops a value whose destructor can be noticed.
//!
//! rustc's lints see only a type parameter, and see code that is never used too. Its unoptimised
//! output has each function once for each type that it is used with, and each call with its line.

use crate::judges::rustc::Rustc;
use crate::syntax::marks::Files;
use crate::syntax::marks::OPEN;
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

/// Each line as [`crate::syntax::marks::Origin`] prints it.
pub(crate) fn lines_near_one(
    marked: &str,
    files: &Files,
    rustc: &Rustc,
) -> Result<BTreeSet<String>> {
    // Each line of the sources gets a line of its own.
    let text = marked.replace(OPEN, &format!("\n{OPEN}")) + "\n";
    let code = unoptimised_code(&text, rustc)?;
    let ir = Ir::parse(&code);
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let mut lines = BTreeSet::new();
    for body in ir.functions.values() {
        if !ir.is_from_the_bundle(body) || !ir.drops_noticeably(body) {
            continue;
        }
        for instruction in body.lines() {
            if let Some(index) = ir.line_index_of(instruction)
                && let Some(&end) = line_ends.get(index)
                && let Some(origin) = files.origin(&text, end)
            {
                lines.insert(origin.to_string());
            }
        }
    }
    Ok(lines)
}

fn unoptimised_code(text: &str, rustc: &Rustc) -> Result<String> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("main.ll");
    let emit = format!("--emit=llvm-ir={}", file.display());
    rustc.compile(
        text,
        &[&emit, "-Copt-level=0", "-Cdebuginfo=1", "-Csymbol-mangling-version=v0"],
    )?;
    Ok(fs_err::read_to_string(file)?)
}

/// A program in LLVM's text form.
struct Ir<'a> {
    /// The body of each function, by its name in Rust.
    functions: HashMap<&'a str, &'a str>,
    /// The debug information, by the number that refers to it.
    nodes: HashMap<&'a str, &'a str>,
}

impl<'a> Ir<'a> {
    fn parse(code: &'a str) -> Ir<'a> {
        let mut functions = HashMap::new();
        for function in code.split("\n}\n") {
            let Some((heading, body)) = function.rsplit_once("\ndefine ") else { continue };
            // A comment names each function, and each that it calls.
            let names = comments(heading).filter(|comment| !comment.starts_with("Function Attrs"));
            if let Some(name) = names.last() {
                functions.insert(name, body);
            }
        }
        Ir { functions, nodes: code.lines().filter_map(|line| line.split_once(" = ")).collect() }
    }

    /// The node that follows `key` in the text.
    fn node(&self, text: &str, key: &str) -> Option<&'a str> {
        self.nodes.get(field(text, key)?).copied()
    }

    fn is_from_the_bundle(&self, body: &str) -> bool {
        let file = self.node(body, "!dbg ").and_then(|function| self.node(function, "file: "));
        file.is_some_and(|file| file.contains("\"main.rs\""))
    }

    /// From 0.
    fn line_index_of(&self, instruction: &str) -> Option<usize> {
        let line: usize = field(self.node(instruction, "!dbg ")?, "line: ")?.parse().ok()?;
        line.checked_sub(1)
    }

    fn drops_noticeably(&self, body: &'a str) -> bool {
        let mut pending = vec![body];
        let mut seen = BTreeSet::new();
        while let Some(body) = pending.pop() {
            for comment in comments(body) {
                let Some((_call, callee)) = comment.split_once(' ') else { continue };
                let is_a_drop = callee.starts_with("core::ptr::drop_") || is_destructor(callee);
                if is_a_drop && seen.insert(callee) {
                    pending.extend(self.functions.get(callee));
                }
            }
        }
        seen.into_iter().any(can_be_noticed)
    }
}

fn field<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text.split_once(key)?.1.split([',', ' ', ')', '\n']).next()
}

fn comments(code: &str) -> impl Iterator<Item = &str> {
    code.lines().filter_map(|line| line.strip_prefix("; "))
}

fn is_destructor(function: &str) -> bool {
    function.ends_with(" as core::ops::drop::Drop>::drop")
}

fn can_be_noticed(function: &str) -> bool {
    // A trait object may hold anything.
    if function.contains("Box<dyn ") && !function.contains("dyn core::error::") {
        return true;
    }
    is_destructor(function) && !QUIET.iter().any(|quiet| function.starts_with(quiet))
}
