//! The names that change what the start of a path means.

use crate::text::is;
use proc_macro2::TokenTree;

#[derive(Clone)]
pub struct Scope {
    /// Modules and enums declared here. They hide outside names that are spelt the same.
    pub declared: Vec<String>,
    /// Names from the enclosing blocks, which `self::` would not reach.
    pub block_names: Vec<String>,
}

impl Scope {
    pub fn of_module(tokens: &[TokenTree]) -> Scope {
        Scope { declared: declared(tokens), block_names: Vec::new() }
    }

    pub fn with_block(&self, tokens: &[TokenTree]) -> Scope {
        let mut scope = self.clone();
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
