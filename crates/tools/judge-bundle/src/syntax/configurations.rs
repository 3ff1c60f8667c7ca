//! The conditions that are left to the judge's compiler, and how far rustc can see past them here.
//!
//! rustc knows only the code that is switched on. So a flag such as `debug_assertions` is tried both
//! ways, and the code under a condition that cannot be tried is listed.

use crate::syntax::cfg::holds_a_condition;
use crate::syntax::tokens::{
    ends, groups, is, is_any, is_block, mentions, starts_attribute, words,
};
use proc_macro2::TokenTree;

/// With more flags than this, there are too many combinations to try.
const MOST_FLAGS: usize = 2;

#[derive(Default)]
pub(crate) struct Conditions {
    flags: Vec<String>,
    /// The code under a condition that cannot be tried here, as one about the platform.
    pub(crate) unseen_code: Vec<TokenTree>,
}

impl Conditions {
    /// `None` if a macro puts such a condition on its arguments, which may be any code.
    pub(crate) fn of(tokens: &[TokenTree]) -> Option<Conditions> {
        let mut conditions = Conditions::default();
        conditions.collect(tokens);
        if mentions(&conditions.unseen_code, &["$"]) { None } else { Some(conditions) }
    }

    /// The flags of rustc for each combination.
    pub(crate) fn configurations(&self) -> Vec<Vec<String>> {
        let mut configurations = vec![Vec::new()];
        for flag in &self.flags {
            let option = match flag.as_str() {
                "debug_assertions" => "-Cdebug-assertions".to_string(),
                _ => format!("--cfg={flag}"),
            };
            for mut configuration in configurations.clone() {
                configuration.push(option.clone());
                configurations.push(configuration);
            }
        }
        configurations
    }

    fn collect(&mut self, tokens: &[TokenTree]) {
        for (before, inside) in groups(tokens) {
            let is_attribute = starts_attribute(before);
            // An attribute may be handed to a macro without its `#[]`.
            let can_be_tried = if is_attribute {
                self.can_try_all_in(&inside)
            } else {
                !holds_a_condition(before) || self.can_try(&inside)
            };
            if can_be_tried {
                if !is_attribute {
                    self.collect(&inside);
                }
            } else if ends(before, &["#"]) {
                self.unseen_code.extend_from_slice(item_or_statement(&tokens[before.len()..]));
            } else {
                self.unseen_code.extend_from_slice(tokens);
            }
        }
    }

    fn can_try_all_in(&mut self, attribute: &[TokenTree]) -> bool {
        groups(attribute).all(|(before, inside)| {
            (!holds_a_condition(before) || self.can_try(&inside)) && self.can_try_all_in(&inside)
        })
    }

    /// Adds the flags of the condition that these arguments start with, if that is enough to try it.
    fn can_try(&mut self, arguments: &[TokenTree]) -> bool {
        let condition = arguments.split(|token| is(token, ",")).next().unwrap_or_default();
        if mentions(condition, &["="]) || mentions(condition, &["$"]) {
            return false;
        }
        for word in words(condition) {
            if ["all", "any", "not", "true", "false"].contains(&word.as_str())
                || self.flags.contains(&word)
            {
                continue;
            }
            if word == "unix" || word == "windows" || self.flags.len() == MOST_FLAGS {
                return false;
            }
            self.flags.push(word);
        }
        true
    }
}

/// The tokens up to the end of the item or statement that they begin with, or some more.
fn item_or_statement(tokens: &[TokenTree]) -> &[TokenTree] {
    let mut ends_with_its_block = false;
    for (index, token) in tokens.iter().enumerate() {
        if is_any(token, &["=", "if", "match", "let"]) && !ends_with_its_block {
            return tokens.split(|token| is(token, ";")).next().unwrap_or_default();
        }
        ends_with_its_block |= is_any(token, &["fn", "impl", "mod", "struct", "enum", "trait"]);
        if is(token, ";") || (ends_with_its_block && is_block(token)) {
            return &tokens[..=index];
        }
    }
    tokens
}
