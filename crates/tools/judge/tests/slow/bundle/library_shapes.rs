//! `cargo judge bundle` on libraries as users write them.

use crate::support::scratch::Scratch;
use crate::support::workspaces::{add_crate, add_problem};
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

const BASE: &str = r#"
#![no_std]
#![deny(missing_docs)]
#![doc = include_str!("../Cargo.toml")]
extern crate alloc;
use core::ops::Add;
/// Doubles.
pub fn twice<T: Add<Output = T> + Copy>(x: T) -> T { x + x }
/// Lists.
pub fn listed(x: u32) -> alloc::vec::Vec<u32> { alloc::vec![x, ::core::cmp::max(x, 1)] }
/// Has the name of a macro in another library.
#[macro_export] macro_rules! sum { () => { 1000 } }
/// Calls a sibling with no path.
#[macro_export(local_inner_macros)] macro_rules! thousand { () => { sum!() } }
"#;

const SHAPES: &str = r#"
#[macro_use] pub extern crate base;
pub mod outer;
#[path = "../elsewhere/odd name.rs"] pub mod odd;
pub mod inline { pub mod deep; #[path = "other.rs"] pub mod named; }
mod only_impls;
#[cfg(feature = "off")] mod has_no_file;
#[cfg(test)] mod tests { fn test_only_marker() {} }
pub use {base as foundation, outer::inner::Wrapped};

#[macro_export] macro_rules! sum {
    () => { 0 };
    ($head:expr $(, $tail:expr)*) => { $crate::same($head) + $crate::sum!($($tail),*) };
}
#[macro_export] macro_rules! wrapped { ($x:expr) => {{ use $crate::Wrapped; Wrapped($x) }} }
#[cfg(target_os = "none")] #[macro_export] macro_rules! absent { () => {} }

macro_rules! gated { ($gate:meta, $item:item) => { #[$gate] $item } }
gated!(cfg(feature = "on"), pub fn same(x: u32) -> u32 { use Option::Some as Just; Just(x).unwrap() });
pub(crate) fn clash() -> u32 { thousand!() }
pub fn divided(by: &u32) -> u32 { crate::clash() / *by }
#[cfg(all(feature = "on", not(feature = "off")))]
pub fn features() -> (bool, bool) { (cfg!(feature = "on"), cfg!(any(test, feature = "off"))) }
#[cfg_attr(feature = "on", derive(Debug))]
pub struct Gated { pub on: u8, #[cfg(feature = "off")] pub off: u8 }
"#;

const OUTER: &str = r#"
pub mod inner;
#[path = "beside.rs"] pub mod beside;
macro_rules! five { () => { 5 } }
pub(crate) use five;
pub mod base { pub fn twice() -> u32 { 22 } }
pub fn shadowed() -> u32 { base::twice() + ::base::twice(1) }
"#;

const INNER: &str = r#"
use crate::outer::five;
use Side::*;
pub enum Side { Left, Right }
pub struct Wrapped(pub u32);
pub fn narrow(x: u32) -> u8 { match Left { Left => x.try_into().unwrap(), Right => five!() } }
"#;

const SOLUTION: &str = r#"
#![forbid(unsafe_code)]
// A comment that mentions crate::renamed::same.
use proconio::{input, marker::Usize1};
use renamed::{*, sum};
use helper::*;
mod helper;

fn main() {
    input! { n: usize, rest: [Usize1; n] }
    println!("{:?} {} {}", rest, sum!(1, 2, 3), renamed::wrapped!(4).tripled());
    println!("{} {} {} {}", odd::child::X, inline::deep::X, inline::named::X, outer::beside::X);
    println!("{:?} {:?} {}", features(), Gated { on: 1 }, "crate::renamed");
    println!("{} {} {} {}", clash(), outer::shadowed(), outer::inner::narrow(9), mine::own());
    println!("{:?}", foundation::listed(0));
}

#[cfg(test)]
mod tests { fn test_only_marker() {} }
"#;

#[test]
fn ordinary_shapes_work_in_every_edition() {
    let scratch = Scratch::new();
    add_crate(&scratch, "base", "", &[("src/lib.rs", BASE)]);
    let manifest = "[features]\non = []\noff = []\n[dependencies]\nbase = { path = '../base' }";
    let files = [
        ("src/lib.rs", SHAPES),
        ("src/outer.rs", OUTER),
        ("src/outer/inner/mod.rs", INNER),
        (
            "src/only_impls.rs",
            "impl crate::Wrapped { pub fn tripled(&self) -> u32 { 3 * self.0 } }",
        ),
        ("elsewhere/odd name.rs", "#![allow(unused)]\npub mod child; // No newline follows."),
        ("elsewhere/child.rs", "pub const X: u8 = 1;"),
        ("src/inline/deep.rs", "pub const X: u8 = 2;"),
        ("src/inline/other.rs", "pub const X: u8 = 3;"),
        ("src/beside.rs", "pub const X: u8 = 4;"),
    ];
    add_crate(&scratch, "my-shapes", manifest, &files);
    // A feature that only another member asks for must stay off.
    let bystander = "[dependencies]\nmy-shapes = { path = '../my-shapes', features = ['off'] }";
    add_crate(&scratch, "bystander", bystander, &[("src/lib.rs", "")]);

    let dependencies = "proconio.workspace = true
        renamed = { package = 'my-shapes', path = '../my-shapes', features = ['on'] }";
    let files = [
        ("src/main.rs", SOLUTION),
        ("src/helper.rs", "pub fn clash() -> u32 { renamed::divided(&8) }"),
        ("src/lib.rs", "pub fn own() -> u32 { renamed::same(6) }"),
    ];
    let answer =
        "[2, 3] 6 12\n1 2 3 4\n(true, false) Gated { on: 1 } crate::renamed\n125 24 9 6\n[0, 1]\n";
    add_problem(&scratch, dependencies, &files, answer);

    for edition in ["2015", "2018", "2021", "2024"] {
        scratch
            .judge(&["bundle", "mine", "--stdout", "--edition", edition])
            .success()
            .stderr("")
            .stdout(contains("// A comment that mentions crate::renamed::same."))
            .stdout(contains("test_only_marker").or(contains("Doubles")).not());
    }
}

#[rstest]
#[case::proc_macro(
    "[lib]\nproc-macro = true",
    "src/lib.rs",
    "use proc_macro::TokenStream as T; #[proc_macro] pub fn x(_: T) -> T { T::new() }",
    "it is a proc macro"
)]
#[case::build_script("", "build.rs", "fn main() {}", "it has a build script")]
#[case::include("", "src/lib.rs", "pub const x: &str = include_str!(\"lib.rs\");", "include_str!")]
fn what_cannot_be_bundled_is_refused_by_name(
    #[case] manifest: &str,
    #[case] path: &str,
    #[case] text: &str,
    #[case] reason: &str,
) {
    let scratch = Scratch::new();
    add_crate(&scratch, "awkward", manifest, &[("src/lib.rs", "pub fn x() {}"), (path, text)]);
    let usage = if reason.contains("proc macro") { "x!();" } else { "let _ = x;" };
    let solution = format!("use awkward::x; fn main() {{ {usage} }}");
    let files = [("src/main.rs", solution.as_str())];
    add_problem(&scratch, "awkward = { path = '../awkward' }", &files, "");
    let outcome = scratch.judge(&["bundle", "mine"]).code(1);
    outcome.stderr(contains("cannot bundle awkward").and(contains(reason)));
}

#[rstest]
#[case::cargo_variable("assert!(env!(\"CARGO_PKG_NAME\") != \"\");", "main.rs:1 has `env!`")]
#[case::newer_edition("let _ = async {};", "--edition")]
fn what_does_not_build_alone_is_not_handed_over(#[case] body: &str, #[case] cause: &str) {
    let scratch = Scratch::new();
    add_problem(&scratch, "", &[("src/main.rs", &format!("fn main() {{ {body} }}"))], "");
    let outcome = scratch.judge(&["bundle", "mine", "--stdout", "--edition", "2015"]);
    outcome.code(1).stdout("").stderr(contains(cause));
}

#[test]
fn a_new_problem_is_tested_in_its_own_edition_and_goes_alone_if_it_uses_no_library() {
    let solution = "fn main() {\n    let best: i64 = [3, 1, 2].into_iter().min().unwrap();\n    \
        println!(\"{}\", (best as u64).div_ceil(2));\n}\n";
    let scratch = Scratch::with_problem("", solution, ["", "1\n"]);
    scratch.judge(&["bundle", "mine", "--stdout"]).success().stderr("").stdout(solution);
}

#[test]
fn a_provided_crate_is_left_out_and_may_bring_a_proc_macro() {
    let scratch = Scratch::new();
    let attribute = "use proc_macro::TokenStream as T; #[proc_macro_attribute] pub fn fast(_: T, item: T) -> T { item }";
    add_crate(&scratch, "derive", "[lib]\nproc-macro = true", &[("src/lib.rs", attribute)]);
    let library = [("src/lib.rs", "pub use derive::fast; pub fn seven() -> u32 { 7 }")];
    let manifest = "[lib]\nname = 'on_judge'\n[dependencies]\nderive = { path = '../derive' }";
    add_crate(&scratch, "on-judge-rs", manifest, &library);
    let solution = "use theirs::fast;\n#[fast]\nfn main() { proconio::input!(n: u32); println!(\"{}\", n * theirs::seven()) }";
    let dependencies =
        "proconio.workspace = true\ntheirs = { package = 'on-judge-rs', path = '../on-judge-rs' }";
    add_problem(&scratch, dependencies, &[("src/main.rs", solution)], "14\n");
    let bundle = |flags: &[&str]| scratch.judge(&[&["bundle", "mine", "--stdout"], flags].concat());

    bundle(&[]).code(1).stderr(contains("proc macro").and(contains("`provided`")));
    let alone = format!("{solution}\nextern crate on_judge as theirs;\n");
    bundle(&["--provided", "on-judge-rs,proconio"]).success().stderr("").stdout(alone);
    // Libraries that are built in these ways cannot be linked as they are.
    scratch.edit(
        "Cargo.toml",
        "[workspace]",
        "[profile.release]\npanic = 'abort'\nlto = true\n[workspace]",
    );
    scratch.edit("crates/mine/Cargo.toml", "title", "provided = ['on_judge', 'itertool']\ntitle");
    let outcome = bundle(&[]).success().stderr(contains("\"itertool\" is provided, but"));
    outcome.stdout(contains("mod proconio").and(contains("fn seven").not()));
}

#[rstest]
#[case::by_a_feature("not(feature = \"off\")", 0, "")]
#[case::by_the_platform("unix", 1, "in crates/lib/src/lib.rs: line 2 chooses the file of a module")]
fn the_path_of_a_module_may_stand_in_cfg_attr(
    #[case] condition: &str,
    #[case] status: i32,
    #[case] says: &str,
) {
    let scratch = Scratch::new();
    let library = format!("\n#[cfg_attr({condition}, path = \"other.rs\")] pub mod m;");
    let files = [
        ("src/lib.rs", library.as_str()),
        ("src/m.rs", "pub const X: u8 = 1;"),
        ("src/other.rs", "pub const X: u8 = 2;"),
    ];
    add_crate(&scratch, "lib", "[features]\noff = []", &files);
    let solution = [("src/main.rs", "fn main() { println!(\"{}\", lib::m::X) }")];
    add_problem(&scratch, "lib.path = '../lib'", &solution, "2\n");
    scratch.judge(&["bundle", "mine"]).code(status).stderr(contains(says));
}

#[rstest]
#[case::by_its_path("rand::pick();", true)]
#[case::by_a_glob("use rand::*; pick();", true)]
#[case::about_something_else("lib::random!();", false)]
fn a_crate_is_blamed_only_for_an_error_about_it(#[case] body: &str, #[case] is_blamed: bool) {
    let scratch = Scratch::new();
    let files = [("build.rs", "fn main() {}"), ("src/lib.rs", "pub fn pick() {}")];
    add_crate(&scratch, "rand", "", &files);
    // The bundler misses a module that a macro declares, and so has no macro of that module either.
    let library = "use rand::*; pub fn spare() { pick() }
        macro_rules! declare { () => { #[macro_use] mod random; } } declare!();";
    let exported = "#[macro_export] macro_rules! random { () => {} }";
    let files = [("src/lib.rs", library), ("src/random.rs", exported)];
    add_crate(&scratch, "lib", "[dependencies]\nrand.path = '../rand'", &files);
    let solution = format!("fn main() {{ {body} }}");
    let dependencies = "lib.path = '../lib'\nrand.path = '../rand'";
    add_problem(&scratch, dependencies, &[("src/main.rs", &solution)], "");
    let report = crate::support::output::stderr(&scratch.judge(&["bundle", "mine"]).code(1));
    assert_eq!(report.contains("cannot bundle rand"), is_blamed, "{report}");
    assert!(report.contains("first error"), "{report}");
}
