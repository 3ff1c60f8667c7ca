//! The names that change what the start of a path means.

use crate::text::{is, list, words};
use proc_macro2::TokenTree;

#[derive(Clone)]
pub(super) struct Scope {
    /// Modules and enums declared here. They hide outside names that are spelt the same.
    pub declared: Vec<String>,
    /// Names from the enclosing blocks, which `self::` would not reach.
    pub block_names: Vec<String>,
    /// The words of the imports here. They hide the macros of a `#[macro_use] extern crate`.
    pub imported: Vec<String>,
    /// The names that the imports here bind, with `*` for a glob.
    pub bound: Vec<String>,
    pub context: Context,
}

/// What becomes of the tokens.
#[derive(Clone, Copy, Default)]
pub(crate) struct Context {
    pub(crate) rules: Option<Rules>,
    /// They are the arguments of a macro that may turn them into text.
    pub(crate) is_quoted: bool,
}

/// Where the rules of a macro look up the macros that they call.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rules {
    AtTheCall,
    InTheirOwnCrate,
}

impl Scope {
    pub(super) fn of_module(tokens: &[TokenTree], context: Context) -> Scope {
        let (declared, imported) = (declared(tokens), imported(tokens));
        Scope { declared, block_names: Vec::new(), imported, bound: bound(tokens), context }
    }

    pub(super) fn with_block(&self, tokens: &[TokenTree], context: Context) -> Scope {
        let mut scope = Scope { context, ..self.clone() };
        scope.imported.extend(imported(tokens));
        scope.bound.extend(bound(tokens));
        scope.block_names.extend(declared(tokens));
        for statement in tokens.split(|token| is(token, ";")) {
            if statement.iter().any(|token| is(token, "use")) {
                scope.block_names.extend(statement.last().map(TokenTree::to_string));
            }
        }
        scope
    }
}

fn declared(tokens: &[TokenTree]) -> Vec<String> {
    let declarations = tokens.windows(2).filter(|pair| is(&pair[0], "mod") || is(&pair[0], "enum"));
    declarations.map(|pair| pair[1].to_string()).collect()
}

fn use_trees(tokens: &[TokenTree]) -> impl Iterator<Item = &[TokenTree]> {
    let statements = tokens.split(|token| is(token, ";"));
    statements.filter_map(|it| it.split(|token| is(token, "use")).nth(1))
}

fn imported(tokens: &[TokenTree]) -> Vec<String> {
    use_trees(tokens).flat_map(words).collect()
}

fn bound(tokens: &[TokenTree]) -> Vec<String> {
    use_trees(tokens).flat_map(bound_by).collect()
}

pub(super) fn bound_by(tree: &[TokenTree]) -> Vec<String> {
    let paths = tree.split(|token| is(token, ","));
    let ends = paths.map(|path| match path {
        [.., parent, _, _, TokenTree::Group(group)]
            if words(&list(group.stream())).contains(&"self".into()) =>
        {
            [vec![parent.to_string()], bound_by(&list(group.stream()))].concat()
        }
        [.., TokenTree::Group(group)] => bound_by(&list(group.stream())),
        _ => Vec::from_iter(path.last().map(TokenTree::to_string)),
    });
    ends.flatten().collect()
}
