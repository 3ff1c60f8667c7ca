//! Pruning drops what a solution does not use, and never changes what it does.

use crate::support::output::stdout;
use crate::support::scratch::Scratch;
use crate::support::shared_builds::compiled;
use crate::support::workspaces::{add_crate, add_problem};
use predicates::str::contains;

/// Dropping any needed part of this would still compile, or else would fall back with a warning.
/// Each name that starts with `gone` is unused.
const LIBRARY: &str = r#"
use std::fmt::{self, Write};

pub struct Guard(pub u32);
impl Drop for Guard { fn drop(&mut self) { println!("dropped {}", self.0) } }
impl Guard { pub fn gone_method(&self) {} }
mod gone_module { pub fn gone_function() {} }
mod named_like_std { pub struct Drop; pub struct Range; }

pub struct Aliased;
type Alias = Aliased;
impl Drop for Alias { fn drop(&mut self) { println!("alias dropped") } }

pub struct Hidden;
fn never_called() { impl Drop for Hidden { fn drop(&mut self) { println!("hidden dropped") } } }

pub trait Greet { fn word(&self) -> &str { "default" } fn gone_default(&self) {} }
impl Greet for Guard { fn word(&self) -> &str { "override" } fn gone_default(&self) {} }
pub fn greeting(it: &dyn Greet) -> String { it.word().to_string() }

pub struct Counter;
impl Iterator for Counter {
    type Item = u32;
    fn next(&mut self) -> Option<u32> { None }
    fn size_hint(&self) -> (usize, Option<usize>) { (100, None) }
}

pub trait Kind { fn kind(&self) -> &str; }
impl Kind for std::ops::Range<u32> { fn kind(&self) -> &str { "range" } }
impl<T> Kind for &T { fn kind(&self) -> &str { "fallback" } }

const ONLY_IN_A_STRING: u32 = 42;
const WIDTH: usize = 4;
pub fn formatted() -> String {
    let mut text = String::new();
    write!(text, "{ONLY_IN_A_STRING:0WIDTH$}").unwrap();
    text
}

macro_rules! noisy {
    ($($name:ident),*) => { $(
        pub struct $name;
        impl fmt::Display for $name { fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { Ok(()) } }
    )* };
}
macro_rules! says_goodbye {
    ($type:ty) => { impl Drop for $type { fn drop(&mut self) { println!("macro dropped") } } };
}
noisy!(Made, Sibling);
says_goodbye!(Made);
noisy!(GoneMade);
pub fn gone_with_its_own_types() { noisy!(GoneInside); }

#[macro_export]
macro_rules! pick {
    (first) => { 1 };
    (gone_rule) => { $crate::gone_with_its_rule() };
    (rare) => { 2 };
    ($($other:tt)*) => { 3 };
}
pub fn gone_with_its_rule() -> u32 { 0 }
pub struct GoneType;
impl Drop for GoneType { fn drop(&mut self) {} }
"#;

/// The case passes no arguments, so it never reaches the second half.
const SOLUTION: &str = r#"
use traps::*;
fn main() {
    if std::env::args().len() == 1 {
        return println!("case");
    }
    println!("{}", greeting(&Guard(1)));
    drop((Aliased, Hidden, Made));
    println!("{} {}", Vec::from_iter(Some(1).into_iter().chain(Counter)).capacity() > 100, (&(0_u32..1)).kind());
    println!("{} {} {}", formatted(), traps::pick!(rare), traps::pick!(anything));
}
"#;

fn with_library(library: &str, solution: &str) -> Scratch {
    let scratch = Scratch::new();
    add_crate(&scratch, "traps", "", &[("src/lib.rs", &format!("#![allow(warnings)]{library}"))]);
    add_crate(&scratch, "gone-crate", "", &[("src/lib.rs", "pub fn formatted() {}")]);
    let dependencies = "traps = { path = '../traps' }\ngone-crate = { path = '../gone-crate' }
        proconio.workspace = true";
    add_problem(&scratch, dependencies, &[("src/main.rs", solution)], "case\n");
    scratch
}

fn bundle(scratch: &Scratch) -> String {
    stdout(&scratch.judge(&["bundle", "mine", "--stdout"]).success().stderr(""))
}

#[test]
fn paths_that_no_case_reaches_do_what_they_did() {
    let bundle = bundle(&with_library(LIBRARY, SOLUTION));
    assert!(!bundle.to_lowercase().contains("gone") && !bundle.contains("proconio"), "{bundle}");
    let expected =
        "override\ndropped 1\nalias dropped\nhidden dropped\nmacro dropped\ntrue range\n0042 2 3\n";
    assert_cmd::Command::new(compiled(&bundle, "2021")).arg("more").assert().stdout(expected);
}

#[test]
fn what_only_another_platform_uses_is_kept() {
    let solution = r#"fn main() {
        #[cfg(target_os = "none")]
        println!("{} {}", traps::pick!(first), traps::formatted());
        println!("case");
    }"#;
    let bundle = bundle(&with_library(LIBRARY, solution));
    assert!(bundle.contains("(first)=>{1}") && bundle.contains("fn formatted"), "{bundle}");
}

#[test]
fn a_macro_makes_only_the_impls_that_are_used() {
    let mut traits = String::new();
    let mut impls = String::new();
    for name in (0..19).map(|n| format!("Gone{n}")).chain(["Kept".into()]) {
        let method = format!("fn {}(self) -> u8", name.to_lowercase());
        traits += &format!("pub trait {name} {{ {method}; }}");
        impls += &format!("impl {name} for $t {{ {method} {{ 1 }} }}");
    }
    let library = format!(
        "{traits} macro_rules! all {{ ($($t:ty),*) => {{ $({impls})* }} }}
        all!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);"
    );
    let solution = "use traps::*; fn main() { assert!(1_u8.kept() == 1); println!(\"case\") }";
    let bundle = bundle(&with_library(&library, solution));
    assert!(!bundle.contains("Gone") && bundle.len() < 580, "{bundle}");
}

#[test]
fn a_shared_name_keeps_nothing_that_the_solution_cannot_mean() {
    let library = "pub mod used {
            pub struct Tree;
            impl Tree { pub fn get(&self) {} pub fn push(&self) { gone() } }
            fn gone() {}
        }
        pub mod gone_module {
            use std::collections::*;
            pub trait Gone { fn len(&self) -> usize { BTreeSet::<u8>::new().len() } }
            impl Gone for u8 {}
            pub struct Tree;
        }";
    let solution =
        "fn main() { traps::used::Tree.get(); println!(\"{}\", &\"case\"[..\"four\".len()]) }";
    let bundle = bundle(&with_library(library, solution));
    assert!(!bundle.to_lowercase().contains("gone"), "{bundle}");
}

#[test]
fn an_import_that_a_template_leaves_unused_costs_nothing() {
    let library = "pub trait Wide { fn len(&self) -> u8 { 1 } } impl<T> Wide for [T; 9] {} pub fn word() -> &'static str { \"case\" }";
    let solution = |imports: &str| {
        format!(
            "#![allow(unused_imports)]\n{imports}fn main() {{ println!(\"{{}}\", &word()[..\"four\".len()]) }}"
        )
    };
    let without = bundle(&with_library(library, &solution("use traps::{word};\n")));
    let scratch = with_library(library, &solution("use timing::fast;\nuse traps::{word, Wide};\n"));
    let attribute = "use proc_macro::TokenStream as T; #[proc_macro] pub fn fast(t: T) -> T { t }";
    add_crate(&scratch, "timing", "[lib]\nproc-macro = true", &[("src/lib.rs", attribute)]);
    scratch.edit(
        "crates/mine/Cargo.toml",
        "[dependencies]",
        "[dependencies]\ntiming.path = '../timing'",
    );
    // Each scratch workspace has a version of its own.
    let code = |file: &str| file.lines().filter(|line| !line.starts_with("//")).collect::<String>();
    assert_eq!(code(&bundle(&scratch)), code(&without));
}

#[test]
fn plain_input_stays_small() {
    let solution = "fn main() { proconio::input! { n: usize, _a: [u8; n] } println!(\"case\") }";
    let bytes = bundle(&with_library("", solution)).len();
    assert!(bytes < 14_000, "{bytes}");
}

#[test]
fn a_file_that_does_not_compile_once_pruned_goes_whole_with_a_warning() {
    // Only inference chooses `Never`, so nothing names it.
    let library =
        "pub fn spare() {} pub struct Wrap<T>(Option<T>); #[derive(Default)] pub struct Never;
        pub fn wrap<T: Default>() -> Wrap<T> { Wrap(None) }
        pub trait Text { fn text(&self) -> &str { \"case\" } } impl Text for Wrap<Never> {}";
    let scratch = with_library(
        library,
        "use traps::Text; fn main() { println!(\"{}\", traps::wrap().text()) }",
    );
    let outcome = scratch.judge(&["bundle", "mine", "--stdout"]).success();
    outcome
        .stdout(contains("fn spare"))
        .stderr(contains("warning: mine.rs holds its libraries whole"));
}
