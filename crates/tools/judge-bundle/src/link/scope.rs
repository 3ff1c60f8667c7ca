//! The names that change what the start of a path means.

use crate::syntax::tokens::{is, is_any, list, words};
use proc_macro2::TokenTree;
use std::borrow::Cow;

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
#[derive(Clone, Copy, Default, PartialEq)]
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
        Scope {
            declared: declared(tokens),
            block_names: Vec::new(),
            imported: imported(tokens),
            bound: bound(tokens),
            context,
        }
    }

    /// The scope inside a group that has these tokens.
    pub(super) fn with_block(&self, tokens: &[TokenTree], context: Context) -> Cow<'_, Scope> {
        let declares_names = tokens.iter().any(|token| is_any(token, &["use", "mod", "enum"]));
        if !declares_names && context == self.context {
            return Cow::Borrowed(self);
        }
        let mut scope = Scope { context, ..self.clone() };
        scope.imported.extend(imported(tokens));
        scope.bound.extend(bound(tokens));
        scope.block_names.extend(declared(tokens));
        for statement in tokens.split(|token| is(token, ";")) {
            if statement.iter().any(|token| is(token, "use")) {
                scope.block_names.extend(statement.last().map(TokenTree::to_string));
            }
        }
        Cow::Owned(scope)
    }
}

fn declared(tokens: &[TokenTree]) -> Vec<String> {
    let declarations = tokens.windows(2).filter(|pair| is(&pair[0], "mod") || is(&pair[0], "enum"));
    declarations.map(|pair| pair[1].to_string()).collect()
}

fn use_trees(tokens: &[TokenTree]) -> impl Iterator<Item = &[TokenTree]> {
    let statements = tokens.split(|token| is(token, ";"));
    statements.filter_map(|statement| statement.split(|token| is(token, "use")).nth(1))
}

fn imported(tokens: &[TokenTree]) -> Vec<String> {
    use_trees(tokens).flat_map(words).collect()
}

fn bound(tokens: &[TokenTree]) -> Vec<String> {
    use_trees(tokens).flat_map(bound_by).collect()
}

/// The names that the tree of a `use` binds.
pub(super) fn bound_by(tree: &[TokenTree]) -> Vec<String> {
    let mut names = Vec::new();
    for path in tree.split(|token| is(token, ",")) {
        let Some(TokenTree::Group(group)) = path.last() else {
            names.extend(path.last().map(TokenTree::to_string));
            continue;
        };
        let inside = list(group.stream());
        // `parent::{self}` binds the parent.
        if let [.., parent, _, _, _] = path
            && words(&inside).contains(&"self".into())
        {
            names.push(parent.to_string());
        }
        names.extend(bound_by(&inside));
    }
    names
}
