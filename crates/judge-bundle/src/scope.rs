//! The names that change what the start of a path means.

use crate::text::is;
use proc_macro2::TokenTree;

#[derive(Clone)]
pub struct Scope {
    /// Modules declared here. They hide dependencies of the same name.
    pub modules: Vec<String>,
    /// Names from the enclosing blocks, which `self::` would not reach.
    pub block_names: Vec<String>,
}

impl Scope {
    pub fn of_module(tokens: &[TokenTree]) -> Scope {
        Scope { modules: declared(tokens, "mod"), block_names: Vec::new() }
    }

    pub fn with_block(&self, tokens: &[TokenTree]) -> Scope {
        let mut scope = self.clone();
        scope.block_names.extend([declared(tokens, "mod"), declared(tokens, "enum")].concat());
        for statement in tokens.split(|token| is(token, ";")) {
            if statement.iter().any(|token| is(token, "use")) {
                scope.block_names.extend(statement.last().map(TokenTree::to_string));
            }
        }
        scope
    }
}

fn declared(tokens: &[TokenTree], keyword: &str) -> Vec<String> {
    tokens.windows(2).filter(|pair| is(&pair[0], keyword)).map(|pair| pair[1].to_string()).collect()
}
