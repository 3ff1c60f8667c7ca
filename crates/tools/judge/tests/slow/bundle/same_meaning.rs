//! A bundle prints what cargo's build prints, on inputs that no case has, or it is refused by name.

use crate::support::output::stdout;
use crate::support::scratch::Scratch;
use crate::support::shared_builds::compiled;
use crate::support::workspaces::{add_crate, add_problem};
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;
use std::path::Path;

/// A library's name, the rest of its manifest, and its source.
pub type Library<'a> = (&'a str, &'a str, &'a str);

/// The problem `mine`. Its case starts with 2, and any other `n` runs `body`.
pub fn problem(libraries: &[Library], items: &str, body: &str) -> Scratch {
    let scratch = Scratch::with(&[]);
    let mut dependencies = String::new();
    for (name, manifest, source) in libraries {
        let source = format!("#![allow(warnings)]{source}");
        add_crate(&scratch, name, manifest, &[("src/lib.rs", &source)]);
        dependencies += &format!("{name}.path = '../{name}'\n");
    }
    let solution = format!(
        "#![allow(warnings)]\n{items}\nfn main() {{
            let input = std::io::read_to_string(std::io::stdin()).unwrap();
            let n: u32 = input.split_whitespace().next().unwrap().parse().unwrap();
            if n != 2 {{ {body} }}
        }}"
    );
    add_problem(&scratch, &dependencies, &[("src/main.rs", &solution)], "");
    scratch
}

pub fn bundle(scratch: &Scratch, flags: &[&str]) -> Assert {
    scratch.judge(&[&["bundle", "mine", "--stdout"], flags].concat())
}

/// Both builds must print the same for each input, and `for_five` for 5.
fn assert_same(scratch: &Scratch, for_five: &str) {
    let text = stdout(&bundle(scratch, &[]).success().stderr(""));
    let is_2024 = scratch.read("crates/mine/Cargo.toml").contains("2024");
    let bundled = compiled(&text, if is_2024 { "2024" } else { "2021" });
    let by_cargo = scratch.path("target/release/mine");
    let print = |program: &Path, n: u32| {
        stdout(&assert_cmd::Command::new(program).write_stdin(n.to_string()).assert().success())
    };
    assert_eq!(print(&by_cargo, 5), for_five);
    for n in [0, 1, 5, 12, 1000] {
        assert_eq!(print(&bundled, n), print(&by_cargo, n), "for {n}:\n{text}");
    }
}

#[test]
fn a_macro_name_means_what_it_did_in_its_own_crate() {
    let library = r#"
        pub fn say() { println!("lib") }
        #[macro_export] macro_rules! say_here { () => { println!("here") } }
        pub mod private {
            macro_rules! modulus { () => { 3 } }
            pub fn rest(n: u32) -> u32 { n % modulus!() }
        }
        #[macro_export] macro_rules! modulus { () => { 7 } }
        #[macro_export] macro_rules! reduce { ($n:expr) => { $n % modulus!() } }
        pub fn rest(n: u32) -> u32 { n % modulus!() }
        pub fn in_block(n: u32) -> u32 {
            let first = { macro_rules! modulus { () => { 4 } } reduce!(n) };
            10 * first + reduce!(n)
        }
        pub mod a { macro_rules! step { () => { 1 } } pub(crate) use step; }
        pub mod b { macro_rules! step { () => { 20 } } pub(crate) use step; }
        pub fn steps(n: u32) -> u32 { n + a::step!() + b::step!() }
        macro_rules! unshared { () => { "library's" } }
        pub fn unshared() -> &'static str { unshared!() }"#;
    let items = r#"
        macro_rules! println { ($($t:tt)*) => { std::println!("> {}", format!($($t)*)) } }
        macro_rules! modulus { () => { 2 } }
        macro_rules! unshared { () => { "solution's" } }"#;
    let body = r#"lib::say(); lib::say_here!();
        println!("{} {} {} {}", lib::private::rest(n), lib::rest(n), lib::in_block(n), lib::reduce!(n));
        println!("{} {} {}", lib::steps(n), lib::unshared(), unshared!());"#;
    let scratch = problem(&[("lib", "", library)], items, body);
    assert_same(&scratch, "lib\n> here\n> 2 5 15 1\n> 26 library's solution's\n");
}

#[rstest]
#[case::in_plain_code(r#"writeln!(lib::Out, "{}", lib::name(n)).unwrap();"#)]
#[case::in_the_arguments_of_a_macro(
    r#"once!({ writeln!(lib::Out, "{}", lib::name(n)).unwrap(); });"#
)]
#[case::by_a_macro_that_is_handed_on(r#"call!(writeln, lib::Out, "{}", lib::name(n)).unwrap();"#)]
fn what_the_text_never_names_is_kept(#[case] statement: &str) {
    let library = r#"
        use std::{fmt, io};
        pub struct Out;
        impl Out { pub fn write_fmt(&mut self, text: fmt::Arguments) -> io::Result<()> { Ok(print!("own {text}")) } }
        impl io::Write for Out {
            fn write(&mut self, bytes: &[u8]) -> io::Result<usize> { io::stdout().write(bytes) }
            fn flush(&mut self) -> io::Result<()> { Ok(()) }
        }
        const ZERO: u32 = 0;
        pub fn name(n: u32) -> &'static str { match n { ZERO => "zero", _ => "more" } }
        pub struct Loud;
        macro_rules! loud { () => { impl Drop for Loud { fn drop(&mut self) { println!("dropped") } } } }
        fn unused() { loud!(); }"#;
    let items = "use std::io::Write;
        macro_rules! once { ($body:block) => { $body } }
        macro_rules! call { ($name:ident, $($rest:tt)*) => { $name!($($rest)*) } }";
    let body = format!("{statement} drop(lib::Loud);");
    assert_same(&problem(&[("lib", "", library)], items, &body), "own more\ndropped\n");
}

#[test]
fn a_trait_that_only_a_library_imports_still_takes_the_call() {
    let b = r#"pub trait Join { fn join(&self, _: &str) -> String; fn own(&self) -> u8 { 7 } }
        impl Join for Vec<&str> { fn join(&self, _: &str) -> String { "b's".into() } }"#;
    let a = r#"use b::Join; pub fn f() -> String { vec!["x", "y"].join("+") }
        pub fn g() -> u8 { vec!["x"].own() }"#;
    let libraries = [("b", "", b), ("a", "[dependencies]\nb.path = '../b'", a)];
    assert_same(&problem(&libraries, "", r#"print!("{} {}", a::f(), a::g())"#), "b's 7");
}

#[test]
fn a_macro_that_a_function_defines_calls_the_traits_of_its_caller() {
    let library = "pub trait Pow { fn pow(self, _: u32) -> u64; }
        impl Pow for &u64 { fn pow(self, _: u32) -> u64 { 7 } }";
    let body = r#"let x = &u64::from(n);
        macro_rules! square { () => { x.pow(2) } }
        let outside = square!();
        let inside = { use lib::Pow; square!() };
        print!("{outside} {inside}")"#;
    assert_same(&problem(&[("lib", "", library)], "", body), "25 7");
}

#[test]
fn an_import_may_have_the_name_of_a_crate() {
    let ways = [
        ("use ::lib::lib;", "lib::w()"),
        ("use lib::lib;", "lib::w() + ::lib::w()"),
        ("use ::lib::lib; use lib::w;", "w()"),
        ("", "{ use ::lib::lib::{self}; lib::w() } + lib::w()"),
        ("use ::lib::Other as lib;", "lib::w()"),
        ("use ::lib::values::lib;", "lib::w() + lib()"),
    ];
    let module =
        |(n, (items, call))| format!("mod m{n} {{ {items} pub fn f() -> u8 {{ 0 + {call} }} }}");
    let items: String = (0..).zip(ways).map(module).collect();
    let body = r#"print!("{:?}", [m0::f(), m1::f(), m2::f(), m3::f(), m4::f(), m5::f()])"#;
    let library = "pub fn w() -> u8 { 1 } pub mod lib { pub fn w() -> u8 { 2 } }
        pub struct Other; impl Other { pub fn w() -> u8 { 4 } }
        pub mod values { pub fn lib() -> u8 { 8 } }";
    assert_same(&problem(&[("lib", "", library)], &items, body), "[2, 3, 2, 3, 4, 9]");
}

#[rstest]
#[case::by_a_glob("pub use $name::*;", "top::size()")]
#[case::with_the_crate_itself("pub use $name::{self, *};", "top::size() * top::dsu::size() / 3")]
#[case::in_a_function("pub fn size() -> u32 { $name::size() }", "top::size()")]
fn the_name_of_a_crate_may_be_handed_to_a_macro(#[case] rule: &str, #[case] value: &str) {
    let dsu = "pub fn size() -> u32 { 3 } pub fn spare() {}";
    let top =
        format!("macro_rules! gather {{ ($($name:ident),*) => {{ $({rule})* }} }} gather!(dsu);");
    let libraries = [("dsu", "", dsu), ("top", "[dependencies]\ndsu.path = '../dsu'", &top)];
    let items = "macro_rules! size_of { ($name:ident) => { $name::size() } }";
    let scratch =
        problem(&libraries, items, &format!("print!(\"{{}} {{}}\", {value}, size_of!(dsu))"));
    assert_same(&scratch, "3 3");
}

#[test]
fn a_generic_parameter_hides_a_crate_of_its_name() {
    let library = "pub fn w() -> u8 { 1 } #[macro_export] macro_rules! w { () => { base::w() } }";
    let items = "trait W { fn w() -> u8; } impl W for u8 { fn w() -> u8 { 2 } }
        fn direct<base: W>() -> u8 { base::w() }
        fn by_a_macro<base: W>() -> u8 { ::base::w!() }";
    let calling = |items: &str, body| problem(&[("base", "", library)], items, body);
    let without_the_macro = items.rsplit_once('\n').unwrap().0;
    assert_same(
        &calling(without_the_macro, r#"print!("{} {}", direct::<u8>(), base::w())"#),
        "2 1",
    );
    let outcome = bundle(&calling(items, "by_a_macro::<u8>();"), &[]).code(1);
    outcome.stderr(contains("does not mean the same at each of its calls"));
}

fn in_2024(scratch: Scratch) -> Scratch {
    scratch.edit("crates/mine/Cargo.toml", "2021", "2024");
    scratch
}

#[test]
fn a_macro_sees_the_tokens_and_takes_the_rule_that_it_did() {
    let library = r#"
        macro_rules! documented { (#[doc = $d:literal] $f:ident) => { pub fn $f() -> &'static str { $d } };
            ($f:ident) => { pub fn $f() -> &'static str { "nothing" } } }
        documented! {
            /// Text.
            doc
        }
        pub fn f() {}
        pub fn first(pair: &(u32, u32)) -> u32 { let (ref a, _) = pair; *a }
        #[macro_export] macro_rules! count { () => { 0 }; ($h:tt $($t:tt)*) => { 1 + $crate::count!($($t)*) } }
        #[macro_export] macro_rules! named { (lib :: $x:ident) => { "lib's" }; ($($t:tt)*) => { "other" } }
        #[macro_export] macro_rules! kind { ($e:expr) => { "expr" }; (_) => { "blank" } }"#;
    let old = r#"#[macro_export] macro_rules! ways { ($p:pat) => { 1 }; ($($p:pat)|+) => { 2 } }"#;
    let body = r#"print!("{} {} {} {} ", lib::doc(), lib::count!(lib::f), lib::named!(lib::f), lib::kind!(_));
        print!("{} {}", old::ways!(1 | 2), lib::first(&(n, 0)))"#;
    let libraries = [("lib", "", library), ("old", "edition = '2018'", old)];
    assert_same(&in_2024(problem(&libraries, "", body)), " Text. 3 lib's blank 2 5");
}

#[rstest]
#[case::nested_variable("", "", "println!(\"{}\", env!(\"PATH\"))", "main.rs:6 has `env!`")]
#[case::by_its_path(
    "",
    "",
    "print!(\"{}\", std::include_str!(\"main.rs\"))",
    "main.rs:6 has `include_str!`"
)]
#[case::counted_path(
    "",
    "macro_rules! count { () => { 0 }; ($h:tt $($t:tt)*) => { 1 + count!($($t)*) } }
    pub fn f() -> u8 { count!(crate::f) }",
    "lib::f();",
    "lib.rs:2 hands a path"
)]
#[case::later_macro(
    "edition = '2024'",
    "#[macro_export] macro_rules! kind { ($e:expr) => { 1 }; (_) => { 2 } }",
    "lib::kind!(_);",
    "main.rs:6 hands `_`"
)]
fn what_would_differ_on_the_judge_is_refused_with_its_line(
    #[case] manifest: &str,
    #[case] library: &str,
    #[case] body: &str,
    #[case] says: &str,
) {
    bundle(&problem(&[("lib", manifest, library)], "", body), &[]).code(1).stderr(contains(says));
}

#[test]
fn a_generic_temporary_is_refused_only_if_its_drop_can_be_noticed() {
    let library =
        "pub fn either<T>(make: impl Fn() -> Option<T>, other: impl Fn() -> usize) -> usize {
        if let None = make() { 0 } else { other() } }";
    let calling = |body| in_2024(problem(&[("lib", "", library)], "use std::rc::Rc;", body));
    assert_same(&calling(r#"print!("{}", lib::either(|| Some(vec![n]), || 7))"#), "7");
    let counted = r#"let it = Rc::new(n); print!("{}", lib::either(|| Some(it.clone()), || Rc::strong_count(&it)))"#;
    bundle(&calling(counted), &[])
        .code(1)
        .stderr(contains("lib.rs:2").and(contains("if_let_rescope")));
}

#[test]
fn a_glob_that_brings_in_the_name_of_a_crate_is_never_misread() {
    let library = "pub fn w() -> u8 { 1 } pub mod lib { pub fn w() -> u8 { 2 } }";
    let scratch = problem(&[("lib", "", library)], "use ::lib::*;", "print!(\"{}\", lib::w())");
    assert_same(&scratch, "2");
}

#[test]
fn a_variable_of_cargos_is_refused_and_one_of_the_judges_is_not() {
    let library = r#"pub fn at_home() -> bool { option_env!("ONLINE_JUDGE").is_none() }
        pub fn name() { print!("{:?}", option_env!("CARGO_PKG_NAME")) }"#;
    let calling = |body| bundle(&problem(&[("lib", "", library)], "", body), &[]);
    calling("lib::name()").code(1).stderr(contains("cannot bundle lib").and(contains("lib.rs:2")));
    calling("lib::at_home();").success();
}

#[test]
fn quoted_code_keeps_its_spaces_and_paths() {
    let library = r#"
        #[macro_export] macro_rules! show { ($e:expr) => { println!("{} = {}", stringify!($e), $e) } }
        macro_rules! passed_on { ($($t:tt)*) => { show!($($t)*) } }
        pub fn twice(x: u32) -> u32 { show!(x * 2); passed_on!(x+ 1); x * 2 }
        pub fn text() -> &'static str { stringify!(crate::a + b) }"#;
    let body = r#"lib::show!(lib::twice(n)); println!("{}", lib::text());"#;
    let expected = "x * 2 = 10\nx+ 1 = 6\nlib::twice(n) = 10\ncrate::a + b\n";
    assert_same(&problem(&[("lib", "", library)], "", body), expected);
}

#[test]
fn extern_crate_works_in_each_form() {
    let base = r#"#![no_std]
        #[macro_use] extern crate alloc;
        extern crate alloc as heap;
        extern crate self as base;
        pub fn ones(n: u32) -> heap::vec::Vec<u32> { vec![base::ONE; n as usize % 7] }
        pub const ONE: u32 = 1;
        #[macro_export] macro_rules! wanted { () => { 30 } }
        #[macro_export] macro_rules! line { () => { "not std's" } }"#;
    let upper = r#"
        #[macro_use(wanted)] extern crate base as lower;
        extern crate std as standard;
        pub mod inner {
            use lower::ones;
            pub fn total(n: u32) -> u32 { standard::cmp::max(ones(n).len() as u32, lower::ONE) + wanted!() }
            pub fn is_std() -> bool { let _: u32 = line!(); true }
        }"#;
    let libraries = [("base", "", base), ("upper", "[dependencies]\nbase.path = '../base'", upper)];
    let body = r#"println!("{} {}", top::inner::total(n), top::inner::is_std());"#;
    assert_same(&problem(&libraries, "extern crate upper as top;", body), "35 true\n");
}

#[test]
fn a_library_of_another_edition_is_bundled_where_it_means_the_same() {
    let old = "pub fn sum(n: u32) -> u32 { [n, 1].iter().sum() }
        pub fn unused() -> usize { [5_u8].into_iter().map(|it| std::mem::size_of_val(&it)).sum() }";
    let new = "pub fn half(n: u32) -> u32 { if let Some(x) = n.checked_div(2) { x } else { 0 } }";
    let libraries = [("old", "edition = '2018'", old), ("new", "edition = '2024'", new)];
    let body = r#"for x in [old::sum(n), new::half(n)].into_iter() { println!("{}", x.pow(2)) }"#;
    assert_same(&problem(&libraries, "", body), "36\n4\n");
}

#[rstest]
#[case::temporary_of_if_let(
    "2024",
    "if_let_rescope",
    "let cell = std::cell::RefCell::new(None);
    let x = if let Some(x) = *cell.borrow() { x } else { *cell.borrow_mut() = Some(4); 4 }; x"
)]
#[case::array_items(
    "2018",
    "array_into_iter",
    "let sizes = |it| std::mem::size_of_val(&it);
    [5_u8].into_iter().map(sizes).sum()"
)]
#[case::closure_capture(
    "2018",
    "closure_captures",
    "struct D(usize); impl Drop for D { fn drop(&mut self) { println!() } }
    let pair = (D(1), D(2)); let first = move || pair.0.0; first()"
)]
#[case::panic_message(
    "2018",
    "non_fmt_panics",
    "let n = 1;
    panic!(\"{n}\")"
)]
fn what_another_edition_reads_otherwise_is_refused_with_its_line(
    #[case] edition: &str,
    #[case] lint: &str,
    #[case] code: &str,
) {
    let library = format!("pub fn value() -> usize {{ {code} }}");
    let manifest = format!("edition = '{edition}'");
    let scratch = problem(&[("lib", &manifest, &library)], "", "print!(\"{}\", lib::value())");
    let refusal = contains("cannot bundle lib").and(contains("lib.rs:2")).and(contains(lint));
    bundle(&scratch, &[]).code(1).stdout("").stderr(refusal.and(contains("Rewrite that line")));
}

#[test]
fn a_quoted_path_that_must_change_is_refused_with_its_line() {
    let library = "macro_rules! show { ($e:expr) => { println!(\"{} {}\", stringify!($e), $e) } }
        pub const X: u8 = 1; pub fn show() { show!(crate::X) }";
    let outcome = bundle(&problem(&[("lib", "", library)], "", "lib::show()"), &[]).code(1);
    outcome.stderr(contains("cannot bundle lib").and(contains("lib.rs:2")).and(contains("`use`")));
}

#[test]
fn a_bundle_that_does_not_compile_names_the_crate_of_its_first_error() {
    let library = "macro_rules! declare { () => {\n pub mod inner; } } declare!();";
    let scratch = problem(&[("lib", "", library)], "", "lib::inner::nothing()");
    scratch.write("crates/lib/src/inner.rs", "pub fn nothing() {}");
    let outcome = bundle(&scratch, &[]).code(1);
    let blame = contains("first error is in lib").and(contains("lib.rs:2"));
    outcome.stderr(blame.and(contains("`provided`").not()).and(contains("--edition").not()));
}

#[test]
fn an_exported_macro_means_what_its_caller_does() {
    let library = r#"
        pub const MOD: u32 = 2;
        #[macro_export] macro_rules! md { ($e:expr) => { $e % crate::MOD + $crate::MOD } }
        #[macro_export] macro_rules! start { () => { crate::solve() } }
        #[macro_export] macro_rules! declare { ($f:ident) => { pub(crate) fn $f() -> u8 { other::one() } } }
        #[macro_export] macro_rules! debug { () => { #[cfg(feature = "local")] print!("debug ") ; } }"#;
    let libraries = [
        ("lib", "[features]\ndefault = ['local']\nlocal = []", library),
        ("other", "", "pub fn one() -> u8 { 1 }"),
    ];
    let items = "const MOD: u32 = 3; fn solve() -> u8 { 9 } mod inner { lib::declare!(f); }";
    let body = r#"lib::debug!(); print!("{} {} {}", lib::md!(n), lib::start!(), inner::f())"#;
    assert_same(&problem(&libraries, items, body), "4 9 1");
}

#[rstest]
#[case::callers_disagree(
    "pub const X: u8 = 1; pub fn f() -> u8 { x!() }
    #[macro_export] macro_rules! x { () => { crate::X } }",
    "lib::f() + lib::x!();",
    "lib.rs:2 is in a macro, and does not mean the same"
)]
#[case::name_of_a_feature(
    "pub fn f() -> bool { has!(\"wide\") }
    #[macro_export] macro_rules! has { ($f:literal) => { cfg!(feature = $f) } }",
    "lib::f();",
    "lib.rs:2 has a condition on a feature"
)]
#[case::whole_condition(
    "macro_rules! when { ($m:meta) => { #[cfg($m)] return true; } }
    pub fn f() -> bool { when!(feature = \"wide\"); false }",
    "lib::f();",
    "lib.rs:2 has a condition on a feature"
)]
fn what_a_macro_leaves_undecided_is_refused_with_its_line(
    #[case] library: &str,
    #[case] body: &str,
    #[case] says: &str,
) {
    let manifest = "[features]\ndefault = ['wide']\nwide = []";
    let scratch = problem(&[("lib", manifest, library)], "const X: u8 = 2;", body);
    bundle(&scratch, &[]).code(1).stderr(contains(says));
}

#[test]
fn a_library_has_the_features_of_the_build_that_the_solution_links() {
    let library = r#"pub fn name() -> &'static str { if cfg!(feature = "host") { "host" } else { "target" } }"#;
    let on_both = "[dependencies]\nderive.path = '../derive'\nlib.path = '../lib'";
    let libraries = [("lib", "[features]\nhost = []", library), ("user", on_both, "")];
    let scratch = problem(&libraries, "", r#"print!("{}", lib::name())"#);
    let manifest =
        "[lib]\nproc-macro = true\n[dependencies]\nlib = { path = '../lib', features = ['host'] }";
    add_crate(&scratch, "derive", manifest, &[("src/lib.rs", "")]);
    assert_same(&scratch, "target");
}
