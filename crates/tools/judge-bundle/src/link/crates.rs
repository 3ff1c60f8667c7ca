//! Rewriting the text of each crate for its place in the bundle.

use super::callers::Callers;
use super::contested::{Contested, types_declared_in, types_made_by_macros};
use super::paths::{self, AllCrates, Parsed};
use super::unit::Unit;
use super::{prelude, shared_macros};
use crate::load::Sources;
use crate::syntax::quoting::{Forwarding, Quoters};
use crate::syntax::resolve::settle_globs;
use crate::syntax::scopes::{ScopeId, Scopes};
use crate::syntax::tokens::tokenize;
use crate::syntax::use_trees::{self, VARIABLE};
use anyhow::Result;
use cargo_metadata::Edition;
use proc_macro2::TokenTree;
use std::collections::BTreeMap;

/// Returns each crate as it stands in the bundle, and the macros that then make text of their
/// arguments. Each unit comes after those that it uses.
pub(super) fn rewrite(units: &[Unit], sources: &Sources) -> Result<(Sources, Quoters)> {
    let mut tokens = Vec::new();
    for unit in units {
        tokens.push(tokenize(&sources[&unit.module])?);
    }
    let callers = &Callers::find(units, &tokens);
    let mut settled = Sources::new();
    let mut macros = BTreeMap::new();
    let mut declared_types = BTreeMap::new();
    for (unit, tokens) in units.iter().zip(&tokens) {
        let source = callers.with_their_features(unit, &sources[&unit.module], tokens);
        macros.insert(unit.module.clone(), shared_macros::find(&source, unit.module.as_deref())?);
        settled.insert(unit.module.clone(), source);
        declared_types.insert(unit.module.clone(), types_declared_in(tokens));
    }
    let tokens = tokens.concat();
    let all_macros: Vec<_> = macros.values().flatten().collect();
    let mut forwarding = Forwarding::of(&tokens);
    let quoters = &forwarding.quoters_of_values();
    let contested = &Contested::of(&tokens, &all_macros, quoters);
    let all = AllCrates {
        macros: &macros,
        callers,
        contested,
        quoters,
        made_types: types_made_by_macros(&tokens),
        has_re_exporting_macro: has_re_exporting_macro(&tokens),
        declared_types,
    };

    let mut scopes = Scopes::default();
    let mut roots = BTreeMap::new();
    let mut rewritten = Sources::new();
    for unit in units {
        let own = &macros[&unit.module];
        let source = shared_macros::rename(&settled[&unit.module], own, |name| contested.has(name));
        let parsed = parse(source, unit, &roots, &mut scopes)?;
        roots.insert(unit.module.clone(), parsed.root);
        let mut source = paths::rewrite(&parsed, unit, &all, &mut scopes)?;
        if unit.edition >= Edition::E2021 {
            source = prelude::import_prelude(&source)?;
        }
        rewritten.insert(unit.module.clone(), source + &shared_macros::re_exports(own));
    }
    for moved in all_macros {
        if let Some(unique) = &moved.unique {
            forwarding.add_alias(unique, &moved.name);
        }
    }
    Ok((rewritten, forwarding.quoters_of_any_text()))
}

fn has_re_exporting_macro(tokens: &[TokenTree]) -> bool {
    let imports = use_trees::all_in(tokens);
    imports.iter().any(|import| import.path == [VARIABLE] && import.alias.is_some())
}

/// Adds the crate to the scopes. `roots` has those of the crates before it.
fn parse(
    source: String,
    unit: &Unit,
    roots: &BTreeMap<Option<String>, ScopeId>,
    scopes: &mut Scopes,
) -> Result<Parsed> {
    let mut externs = Vec::new();
    for (name, module) in &unit.dependencies {
        externs.push((name.as_str(), roots[&Some(module.clone())]));
    }
    let root = scopes.add_crate(&externs, unit.edition == Edition::E2015);
    let tokens = tokenize(&source)?;
    scopes.add_items(root, &tokens);
    settle_globs(scopes, root);
    Ok(Parsed { source, tokens, root })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::marks::DISPUTED;
    use rstest::rstest;

    const LIBRARY: &str =
        "pub fn f() {} pub mod inner { pub mod lib {} } pub mod values { pub fn lib() {} }";

    fn unit(module: Option<&str>, dependencies: &[&str]) -> Unit {
        Unit {
            module: module.map(String::from),
            dependencies: dependencies
                .iter()
                .map(|name| (name.to_string(), name.to_string()))
                .collect(),
            provided: Vec::new(),
            edition: Edition::E2021,
            features: module.map(String::from).into_iter().collect(),
        }
    }

    /// The library `lib` and the solution once they are linked, with `LIB` for the library's new path.
    fn linked(library: &str, solution: &str) -> [String; 2] {
        let units = [unit(Some("lib"), &[]), unit(None, &["lib"])];
        let sources =
            Sources::from([(Some("lib".into()), library.into()), (None, solution.into())]);
        let (sources, _) = rewrite(&units, &sources).unwrap();
        units.map(|unit| sources[&unit.module].replace("crate::bundled::lib", "LIB"))
    }

    #[rstest]
    #[case::plain("fn a() { lib::f() }", "fn a() { LIB::f() }")]
    #[case::import("use lib::{f, inner::*};", "use LIB::{f, inner::*};")]
    #[case::bare_import("use lib;", "use LIB as lib;")]
    #[case::own_module("mod m {} use m::x;", "mod m {} use self::m::x;")]
    #[case::absolute("mod lib {} fn a() { ::lib::f() }", "mod lib {} fn a() { LIB::f() }")]
    #[case::module_in_a_function(
        "fn a() { mod lib {} lib::f() } fn b() { lib::f() }",
        "fn a() { mod lib {} lib::f() } fn b() { LIB::f() }"
    )]
    #[case::imported_in_a_function(
        "fn a() { enum lib { X } use lib::X; }",
        "fn a() { enum lib { X } use lib::X; }"
    )]
    #[case::type_of_that_name("struct lib; fn a() { lib::f() }", "struct lib; fn a() { lib::f() }")]
    #[case::generic_parameter(
        "fn a<A: Fn() -> B<u8>, lib: T>(_: lib::X) { lib::f() } fn b<A: T<u8, lib::X>>() { lib::f() }",
        "fn a<A: Fn() -> B<u8>, lib: T>(_: lib::X) { lib::f() } fn b<A: T<u8, LIB::X>>() { LIB::f() }"
    )]
    #[case::parameter_of_an_impl(
        "impl<'a, lib> S<lib> { fn a() { lib::f() } } fn b() { lib::f() }",
        "impl<'a, lib> S<lib> { fn a() { lib::f() } } fn b() { LIB::f() }"
    )]
    #[case::by_a_glob(
        "use ::lib::inner::*; fn a() { lib::f() }",
        "use LIB::inner::*; fn a() { lib::f() }"
    )]
    #[case::function_of_that_name(
        "use lib::values::lib; fn a() { lib::f() }",
        "use LIB::values::lib; fn a() { LIB::f() }"
    )]
    fn a_path_moves_only_if_it_names_the_crate(#[case] solution: &str, #[case] expected: &str) {
        assert_eq!(linked(LIBRARY, solution)[1], expected);
    }

    /// The library has the feature `lib`, and the solution has none.
    #[rstest]
    #[case::bare_crate("crate::X", "m!();", "crate::X")]
    #[case::own_crate("$crate::X", "m!();", "$LIB::X")]
    #[case::visibility("pub(crate) use crate::X;", "m!();", "pub(crate) use crate::X;")]
    #[case::feature(r#"cfg!(feature = "lib")"#, "m!();", "cfg!(any())")]
    #[case::dependency("lib::f()", "lib::m!();", "LIB::f()")]
    #[case::by_another_name("crate::X", "use lib::m as other; other!();", "crate::X")]
    #[case::hidden_by_its_own("crate::X", "macro_rules! m { () => {} } m!();", "LIB::X")]
    #[case::never_called(r#"cfg!(feature = "lib")"#, "", "cfg!(all())")]
    fn an_exported_macro_belongs_to_its_caller(
        #[case] rule: &str,
        #[case] solution: &str,
        #[case] expected: &str,
    ) {
        let [library, _] =
            linked(&format!("#[macro_export] macro_rules! m {{ () => {{ {rule} }} }}"), solution);
        assert!(library.contains(&format!("{{ {expected} }}")), "{library}");
    }

    #[rstest]
    #[case::bare_crate("crate::X", true)]
    #[case::visibility("pub(crate) fn f() {}", true)]
    #[case::feature(r#"cfg!(feature = "lib")"#, true)]
    #[case::feature_of_neither(r#"cfg!(feature = "other")"#, false)]
    #[case::own_crate("$crate::X", false)]
    fn what_two_callers_disagree_on_is_marked(#[case] rule: &str, #[case] is_disputed: bool) {
        let library = format!("#[macro_export] macro_rules! m {{ () => {{ {rule} }} }} m!();");
        assert_eq!(linked(&library, "lib::m!();")[0].contains(DISPUTED), is_disputed);
    }

    #[test]
    fn crate_means_the_library_inside_it() {
        let [library, _] = linked("pub(crate) fn f() { crate::g() } use crate::h;", "");
        assert_eq!(library, "pub(in LIB) fn f() { LIB::g() } use LIB::h;");
    }
}
