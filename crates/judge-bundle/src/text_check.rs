//! What can be seen in the text of a bundle, before any compiler runs.

use crate::bundle::Bundle;
use crate::fragments::in_edition;
use crate::quoting::MISQUOTED;
use crate::rustc::{Rustc, refuse};
use crate::text::{calls, ends, groups, is, lists, mentions, place, tokenize};
use anyhow::Result;
use proc_macro2::{Delimiter, TokenTree};

/// The macros that read the machine on which they are compiled.
const OUTWARD: [&str; 4] = ["env", "include", "include_bytes", "include_str"];

impl Bundle {
    /// Refuses, by its line, what would not do on a judge what it does here. `whole` is not pruned.
    pub(crate) fn check_text(&self, whole: &Bundle, rustc: Rustc) -> Result<()> {
        let (text, all) = (self.marked()?, whole.marked()?);
        let tokens = tokenize(&text)?;
        let lists = lists(&tokens);
        let aliases =
            Vec::from_iter(lists.iter().flat_map(|it| it.windows(3)).filter(|it| is(&it[1], "as")));
        let is_outward = |name: &str| {
            let is_alias = |of: &str| aliases.iter().any(|it| is(&it[0], of) && is(&it[2], name));
            OUTWARD.iter().any(|known| *known == name || is_alias(known))
        };
        let outward = calls(&tokens).into_iter().find_map(|(name, arguments)| {
            let first = arguments.first()?;
            let is_cargos = name == "option_env" && first.to_string().contains("\"CARGO");
            let why = format!("has `{name}!`, which needs something that a judge will not have.");
            (is_cargos || is_outward(&name)).then(|| (place(first).start, why))
        });
        let misquoted = text.find(MISQUOTED).map(|offset| {
            let why = "hands a path to a macro that may `stringify!` it or take it apart, and that \
                path changes in a bundle. Import the item with `use`, and pass its name.";
            (offset, why.to_string())
        });
        // Pruning has dropped the rules that this edition does not take.
        let (_, contested) = in_edition(rustc.edition, &all, &whole.files, &tokens)?;
        let contested = contested.map(|offset| {
            let why = "hands `_`, `const {}` or `a | b` to a macro of a later edition, which may \
                take another rule in a bundle. Give its crate the edition of your judge.";
            (offset, why.to_string())
        });
        let Some((offset, why)) = outward.or(misquoted).or(contested) else { return Ok(()) };
        let Some(origin) = self.files.origin(&text, offset) else { refuse!("the solution {why}") };
        let (package, providable) = (&origin.file.package, origin.file.providable.as_ref());
        let name = providable.unwrap_or(package);
        refuse!("cannot bundle {name}: {origin} {why}{}", rustc.provided_hint(providable))
    }

    /// A line for each place where the solution writes to stderr whatever its `cfg`.
    pub(crate) fn debug_output(&self) -> Result<String> {
        let warning = |(name, offset)| {
            let origin = self.files.origin(&self.solution, offset)?;
            Some(format!(
                "warning: {origin}: `{name}!` is left in, and takes time on the judge too\n"
            ))
        };
        Ok(writes_to_stderr(&tokenize(&self.solution)?).into_iter().filter_map(warning).collect())
    }
}

fn writes_to_stderr(tokens: &[TokenTree]) -> Vec<(&'static str, usize)> {
    let ends_statement = |token: &TokenTree| {
        is(token, ";")
            || matches!(token, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace)
    };
    let mut found = Vec::new();
    for (before, inside) in groups(tokens) {
        if !mentions(before.rsplit(ends_statement).next().unwrap_or_default(), &["cfg"]) {
            let name =
                ["dbg", "eprint", "eprintln"].into_iter().find(|it| ends(before, &[it, "!"]));
            found.extend(name.map(|name| (name, place(&tokens[before.len()]).start)));
            found.extend(writes_to_stderr(&inside));
        }
    }
    found
}
