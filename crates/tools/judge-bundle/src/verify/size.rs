//! Holding a file to its judge's limit on size.

use crate::judges::rustc::refuse;
use crate::judges::sites::Site;
use crate::load::graph::HOME;
use crate::syntax::items::{Kind, items};
use crate::syntax::tokens::{span, tokenize};
use anyhow::Result;
use proc_macro2::TokenTree;

/// The size that every judge we know of takes.
const PORTABLE_BYTES: usize = 40_000;

/// How many modules a refusal names.
const LARGEST: usize = 5;

/// Returns a warning, or nothing.
pub(super) fn check_size(text: &str, site: Option<&Site>, problem: &str) -> Result<String> {
    match site.and_then(|site| site.bytes) {
        Some(limit) if text.len() > limit => {
            refuse!(
                "it has {} bytes, and the limit is {limit}. Most of it is:\n{}",
                text.len(),
                largest_modules(text)?
            )
        }
        None if text.len() >= PORTABLE_BYTES => Ok(format!(
            "warning: {problem}.rs is over {PORTABLE_BYTES} bytes; check your judge's limit\n"
        )),
        _ => Ok(String::new()),
    }
}

/// A line for each, with its bytes. Those of a module leave out the modules within it.
fn largest_modules(text: &str) -> Result<String> {
    let mut sizes = Vec::new();
    let mut of_the_solution = text.len();
    for item in items(&tokenize(text)?) {
        if item.kind == Kind::Module && item.name == HOME {
            of_the_solution -= add_modules(&item.body(), "", &mut sizes);
        }
    }
    sizes.push((of_the_solution, "the solution".into()));
    sizes.sort();
    let lines: Vec<String> = sizes
        .iter()
        .rev()
        .take(LARGEST)
        .map(|(bytes, name)| format!("{bytes:>9}  {name}"))
        .collect();
    Ok(lines.join("\n"))
}

/// Returns the bytes of all the modules among these tokens.
fn add_modules(tokens: &[TokenTree], prefix: &str, sizes: &mut Vec<(usize, String)>) -> usize {
    let mut total = 0;
    for module in items(tokens).iter().filter(|item| item.kind == Kind::Module) {
        let name = format!("{prefix}{}", module.name);
        let bytes = span(module.tokens).len();
        let within = add_modules(&module.body(), &format!("{name}::"), sizes);
        sizes.push((bytes - within, name));
        total += bytes;
    }
    total
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_module_counts_without_those_within_it() {
        let text = "fn main(){}mod bundled{mod a{mod b{const LONG_NAME:u8=1;}}}";
        let expected = "       28  a::b\n       24  the solution\n        7  a";
        assert_eq!(super::largest_modules(text).unwrap(), expected);
    }
}
