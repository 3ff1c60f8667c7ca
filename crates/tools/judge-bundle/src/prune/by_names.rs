//! Dropping the parts of the libraries that the solution cannot reach. It is text in, text out.
//!
//! - An item stays if code that stays looks its name up in its module, in a format string too.
//! - A trait also stays, and so does an import of it, if code that has it in scope mentions one of
//!   its methods.
//! - An impl stays if its trait and its types do, wherever it stands. One of a trait from std, such
//!   as `Drop`, keeps every method. Any other method stays if its name is mentioned as a method's.
//! - A macro call among items stays if anything that it makes is needed. An item in the macro's rules
//!   goes if no call needs it.
//!
//! This keeps too much rather than too little, and does not depend on the platform.

use super::hidden_impls::add_hidden_impls;
use super::matcher::Repetition;
use super::outline::outline;
use super::reach::kept_places;
use crate::link::code::Code;
use crate::syntax::tokens::{Edits, list, span, tokenize};
use crate::syntax::use_trees;
use anyhow::Result;
use proc_macro2::TokenTree;

/// With `has_unseen_macros`, those of a crate that is left out may call any method of a type.
pub(super) fn without_unreached_parts(code: &Code, has_unseen_macros: bool) -> Result<Code> {
    let mut outline = outline(&tokenize(&code.marked)?, code.place_of_libraries());
    add_hidden_impls(&mut outline);
    let kept = kept_places(&mut outline, has_unseen_macros);

    let mut edits = Edits::default();
    for place in outline.parts.into_iter().filter_map(|part| part.place) {
        if !kept.contains(&place) && !place.is_empty() {
            edits.remove(place);
        }
    }
    for tree in &outline.use_trees {
        let rest =
            use_trees::retain(tree, &mut |import| kept.contains(&(import.offset..import.offset)));
        if let Some(rest) = rest {
            edits.replace(span(tree), format!(" {rest}"));
        }
    }
    let edited = edits.apply(&code.marked);
    code.with_libraries(without_empty_repetitions(code.libraries_in(&edited))?)
}

/// rustc refuses a `$()*` that has lost all its items.
fn without_empty_repetitions(source: &str) -> Result<String> {
    let mut edits = Edits::default();
    remove_empty_repetitions(&tokenize(source)?, &mut edits);
    Ok(edits.apply(source))
}

/// Returns whether nothing is left of the tokens.
fn remove_empty_repetitions(mut tokens: &[TokenTree], edits: &mut Edits) -> bool {
    let mut is_empty = true;
    while let Some(token) = tokens.first() {
        let mut length = 1;
        if let Some(repetition) = Repetition::at(tokens) {
            length = repetition.length;
            if remove_empty_repetitions(&repetition.inside, edits) {
                edits.remove(span(&tokens[..length]));
            } else {
                is_empty = false;
            }
        } else {
            is_empty = false;
            if let TokenTree::Group(group) = token {
                remove_empty_repetitions(&list(group.stream()), edits);
            }
        }
        tokens = &tokens[length..];
    }
    is_empty
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    /// In each library, all that has `gone` in its name must go, and all that has `kept` must stay.
    #[rstest]
    #[case::by_path(
        "pub mod a { pub fn kept() {} pub fn gone() {} } pub mod gone_too { pub fn f() {} }",
        "a::kept()"
    )]
    #[case::namesake("pub mod a { pub struct T(kept); } pub mod b { pub struct T(gone); }", "a::T")]
    #[case::methods(
        "pub struct T { field: u8 } impl T { fn kept(&self) {} fn gone(&self) {} fn field(&self) { gone() } }",
        "T.kept(); T.field"
    )]
    #[case::overrides(
        "pub struct T; impl Iterator for T { fn kept_by_std() {} } pub struct Gone; impl Drop for Gone {}",
        "T"
    )]
    #[case::trait_in_scope(
        "pub trait Kept { fn len(&self); fn gone(&self); } impl Kept for u8 { fn len(&self) {} fn gone(&self) {} }
        mod m { pub trait Gone { fn len(&self); } }",
        "1.len()"
    )]
    #[case::what_a_call_defines(
        "macro_rules! map { ($name:ident, $bound:ident) => { pub struct $name<K: $bound>(K); } }
        map!(Gone, Ord); map!(Kept, Ord);",
        "Kept; Ord"
    )]
    #[case::in_a_rule(
        "pub trait Kept { fn a(); } pub trait Gone {}
        macro_rules! all { ($($t:ty)*) => { $(impl Gone for $t {})* $(impl Kept for $t { fn a() {} })* } } all!(u8 i8);",
        "Kept"
    )]
    #[case::calls_among_methods(
        "macro_rules! get { ($name:ident) => { fn $name(&self) {} } } pub struct T; impl T { get!(kept); get!(gone); }",
        "T.kept()"
    )]
    #[case::impl_in_a_function(
        "pub struct T; fn kept() { impl Drop for T {} } fn gone() { struct Own; impl Drop for Own {} }",
        "T"
    )]
    #[case::through_an_alias(
        "pub struct T; struct Gone; type Kept = T; impl Drop for Kept {} type GoneToo = Gone; impl Drop for GoneToo {}",
        "T"
    )]
    #[case::path_from_a_macro(
        "pub mod a { pub fn kept() {} pub fn gone() {} }
        #[macro_export] macro_rules! call { ($f:ident) => { $crate::bundled::lib::a::$f() } }",
        "call!(kept)"
    )]
    #[case::chosen_by_inference(
        "pub struct G<E>(E); struct Kept; impl G<Kept> { fn make() {} }",
        "G::make()"
    )]
    #[case::format_string(
        "pub const KEPT: u8 = 1; pub const GONE: u8 = 2;",
        r#"print!("{KEPT:>3}")"#
    )]
    fn only_what_is_reached_stays(#[case] library: &str, #[case] body: &str) {
        let solution = format!("use crate::bundled::lib::*; fn main() {{ {body} }}");
        let code = Code::new(solution, format!("pub mod lib {{ {library} }}")).unwrap();
        let pruned = without_unreached_parts(&code, false).unwrap().libraries.to_lowercase();
        assert!(!pruned.contains("gone") && !pruned.contains("$()"), "{pruned}");
        assert_eq!(
            pruned.matches("kept").count(),
            library.to_lowercase().matches("kept").count(),
            "{pruned}"
        );
    }
}
