//! A file compiles on its judge, and a right solution always gets one.

use crate::support::scratch::Scratch;
use crate::support::workspaces::add_crate;
use predicates::prelude::*;
use predicates::str::{contains, is_match};
use rstest::rstest;

const MANIFEST: &str = "crates/mine/Cargo.toml";

const FILE: &str = "target/submissions/mine.rs";

/// A crate of edition 2021 that names no Rust version, whose case has an empty answer.
fn made_before(url: &str, body: &str) -> Scratch {
    let scratch = Scratch::with_problem("", &format!("fn main() {{\n{body}\n}}"), ["", ""]);
    scratch.edit(MANIFEST, "\"2024\"\nrust-version = \"1.88\"", "\"2021\"");
    scratch.edit(MANIFEST, "url = \"\"", &format!("url = '{url}'"));
    scratch
}

/// Bundles as on a machine whose rustup has no judge's toolchain.
fn bundle_with_one_rust(scratch: &Scratch, flags: &[&str]) -> assert_cmd::assert::Assert {
    #[cfg(unix)]
    let variables = [("PATH", &*scratch.path_with("rustup", ""))];
    #[cfg(not(unix))]
    let variables = [];
    scratch.judge_with(&variables, &[&["bundle", "mine"], flags].concat())
}

#[rstest]
#[case::edition(
    "https://atcoder.jp/a",
    "let _ = [(1, &2)].iter().filter(|(_, &c)| c > 1);",
    r"(?s)main.rs:2\. It compiles in edition 2021.*AtCoder: Rust 1.89, edition 2024"
)]
#[case::version(
    "https://cses.fi/1",
    "let _ = [1].first_chunk::<1>();",
    r"(?s)main.rs:2 uses `first_chunk::<1>`, which needs Rust 1.77.*CSES: Rust 1.75"
)]
#[case::size(
    "https://codeforces.com/a",
    &format!("// {}", "x".repeat(70_000)),
    r"(?s)has 70018 bytes, and the limit is 65536.*Codeforces"
)]
fn what_the_judge_would_refuse_is_not_written(
    #[case] url: &str,
    #[case] body: &str,
    #[case] says: &str,
) {
    let scratch = made_before(url, body);
    bundle_with_one_rust(&scratch, &["--force"]).code(1).stderr(is_match(says).unwrap());
    assert!(!scratch.path(FILE).exists());
}

#[test]
fn the_problems_own_version_goes_before_the_row_and_success_says_what_was_checked() {
    let scratch = made_before("https://cses.fi/1", "let _ = [1].first_chunk::<1>();");
    scratch.edit(MANIFEST, "license", "rust-version = '1.80'\nlicense");
    let outcome =
        bundle_with_one_rust(&scratch, &[]).success().stderr(contains("last known, 1.75"));
    let caveat = "[1]\n[1] Only std's functions were checked; `rustup toolchain install 1.80`";
    outcome.stdout(contains(format!("CSES: Rust 1.80, edition 2021 {caveat}")));
    #[cfg(unix)]
    {
        let path = scratch.path_with("clippy-driver", "echo 'error: not installed' >&2; exit 1");
        let outcome = scratch.judge_with(&[("PATH", &path)], &["bundle", "mine"]).success();
        outcome.stdout(contains("The version was not checked"));
    }
}

#[rstest]
#[case("https://atcoder.jp/a", "atcoder")]
#[case("https://codeforces.com/a", "ONLINE_JUDGE")]
fn a_file_is_tested_under_its_judges_conditions(#[case] url: &str, #[case] flag: &str) {
    let scratch = made_before(url, &format!("#[cfg({flag})] println!(\"on the judge\");"));
    scratch.judge(&["bundle", "mine"]).code(1).stderr(contains("found    \"on the judge"));
}

#[test]
fn library_checker_sets_no_condition() {
    let scratch = made_before(
        "https://judge.yosupo.jp/a",
        "#[cfg(ONLINE_JUDGE)] println!();\n#[cfg(ONLINE_JUDGE)] panic!();",
    );
    scratch.judge(&["bundle", "mine"]).success();
}

#[test]
fn a_crate_that_the_judge_may_lack_is_named() {
    let scratch = made_before("https://codeforces.com/a", "proconio::input! {}");
    let outcome = scratch.judge(&["bundle", "mine", "--provided=proconio"]).success();
    outcome.stdout(contains("It needs proconio, which Codeforces is not known to have"));
}

#[test]
fn debug_output_that_the_judge_never_runs_gets_no_warning() {
    let solution = "#![allow(unused)]
        mod local { #![cfg(debug_assertions)] fn show() { eprintln!() } }
        macro_rules! inner { () => { eprintln!() } }
        macro_rules! spare { () => { inner!(); dbg!() } }
        macro_rules! deep { () => { eprint!(\"\") } }
        macro_rules! used { () => { deep!() } }
        fn main() { used!() }";
    let outcome =
        Scratch::with_problem("", solution, ["", ""]).judge(&["bundle", "mine"]).success();
    outcome.stderr(is_match("^warning: [^\n]*main.rs:5: `eprint!`[^\n]*\n$").unwrap());
}

#[test]
#[cfg(unix)]
fn the_version_is_that_of_the_compiler_that_cargo_is_told_to_use() {
    let scratch = made_before("", "");
    let real = std::path::Path::new(env!("CARGO")).with_file_name("rustc");
    let script = format!("[ $1 = -V ] && echo 'rustc 1.84.1' || exec '{}' \"$@\"", real.display());
    scratch.path_with("other", &script);
    let other = scratch.path("bin/other");
    let outcome = scratch.judge_with(&[("RUSTC", other.to_str().unwrap())], &["bundle", "mine"]);
    outcome.success().stdout(contains("Rust 1.84, edition 2021"));
}

#[test]
#[cfg(unix)]
fn new_writes_no_rust_above_the_users() {
    let scratch = Scratch::new();
    let real = std::path::Path::new(env!("CARGO")).with_file_name("rustc");
    let script = format!("[ $1 = -V ] && echo 'rustc 1.84.1' || exec '{}' \"$@\"", real.display());
    let path = scratch.path_with("rustc", &script);
    scratch.judge_with(&[("PATH", &path)], &["new", "mine", "--url=judge.yosupo.jp"]).success();
    assert!(scratch.read(MANIFEST).contains("edition = \"2021\"\nrust-version = \"1.84\""));
}

#[test]
fn a_dependency_costs_nothing_until_it_is_used_and_is_then_named_as_it_was_written() {
    let scratch = Scratch::with_problem("", "fn main() { outer::plain() }", ["", ""]);
    add_crate(&scratch, "derive", "[lib]\nproc-macro = true", &[("src/lib.rs", "")]);
    add_crate(
        &scratch,
        "system",
        "",
        &[("build.rs", "fn main() {}"), ("src/lib.rs", "pub fn call() {}")],
    );
    let library = "#[allow(unused)] pub use derive::*; pub fn plain() {} fn spare() {} pub fn random() { system::call() }";
    let manifest = "[dependencies]\nderive.path = '../derive'\nsystem.path = '../system'";
    add_crate(&scratch, "outer", manifest, &[("src/lib.rs", library)]);
    scratch.edit(
        MANIFEST,
        "[dependencies]",
        "[dependencies]\nouter.path = '../outer'\nsystem.path = '../system'",
    );
    scratch.judge(&["bundle", "mine"]).success().stderr("");
    scratch.write("crates/mine/src/main.rs", "fn main() { outer::random() }");
    let named =
        contains("cannot bundle system: it has a build script").and(contains("derive").not());
    scratch.judge(&["bundle", "mine"]).code(1).stderr(named);
}

#[test]
fn force_writes_a_file_that_fails_a_case_or_has_none_and_still_fails() {
    let scratch = Scratch::with_problem("unsolved = true", "fn main() {}", ["", "1"]);
    scratch.judge(&["bundle", "mine"]).code(1).stderr(contains("--force"));
    for why in ["WA on mine/a", "no case folder"] {
        let outcome = scratch.judge(&["bundle", "mine", "--force"]).code(1);
        outcome.stdout(contains("forced")).stderr(contains(why));
        assert_eq!(scratch.read(FILE), "fn main() {}\n");
        let _ = fs_err::remove_dir_all(scratch.path("judge-cases/mine"));
    }
    assert!(scratch.read(MANIFEST).contains("unsolved = true"));
}

#[test]
fn the_solutions_warnings_come_once_and_so_does_each_line_of_debug_output() {
    let solution = "fn main() {\nlet spare = 1;\ndbg!(1);\n#[cfg(debug_assertions)]\neprintln!();\neprintln!();\n}";
    let scratch = Scratch::with_problem("", solution, ["", ""]);
    let outcome = scratch.judge(&["bundle", "mine"]).success();
    let said = crate::support::output::stderr(&outcome);
    assert_eq!(said.matches("warning: ").count(), 3, "{said}");
    assert!(
        said.contains("main.rs:3: `dbg!`") && said.contains("main.rs:6: `eprintln!`"),
        "{said}"
    );
}

#[test]
fn a_twin_in_gbk_is_submitted_as_it_is() {
    let scratch = made_before("", "");
    let twin = b"/* \xba\xba */ int main(void) { return 0; }\n";
    scratch.write("crates/mine/twin.c", twin);
    scratch.judge(&["bundle", "mine", "--lang=c", "--stdout"]).success().stdout(&twin[..]);
}

#[test]
fn a_copy_outside_the_crate_is_told_why_it_has_no_proconio() {
    let scratch = made_before("", "");
    scratch.write("copy.rs", "use proconio::input;\nfn main() {}");
    let outcome = scratch.judge(&["test", "mine", "--source=copy.rs"]).code(1);
    outcome.stdout(contains(
        "CE  copy.rs\n    a file outside the crate gets none of its dependencies",
    ));
}

#[test]
fn an_attribute_that_the_judge_lacks_is_to_be_deleted() {
    let scratch = made_before("https://codeforces.com/a", "");
    let attribute = "use proc_macro::TokenStream as T;
        #[proc_macro_attribute] pub fn fastout(_: T, item: T) -> T { item }";
    add_crate(&scratch, "derive", "[lib]\nproc-macro = true", &[("src/lib.rs", attribute)]);
    let manifest = "[dependencies]\nderive.path = '../derive'";
    add_crate(&scratch, "io", manifest, &[("src/lib.rs", "pub use derive::*;")]);
    scratch.edit(MANIFEST, "[dependencies]", "[dependencies]\nio.path = '../io'");
    for solution in ["use io::fastout;\n#[fastout]\nfn main() {}", "\n#[io::fastout]\nfn main() {}"]
    {
        scratch.write("crates/mine/src/main.rs", solution);
        let said = contains("Delete the attribute `#[fastout]` at crates/mine/src/main.rs:2");
        scratch.judge(&["bundle", "mine"]).code(1).stderr(said.and(contains("provided").not()));
    }
}

#[test]
fn an_unstable_feature_is_refused_though_the_users_compiler_takes_it() {
    let scratch = Scratch::with_problem("", "#![feature(never_type)]\nfn main() {}", ["", ""]);
    let outcome = scratch.judge_with(&[("RUSTC_BOOTSTRAP", "1")], &["bundle", "mine"]).code(1);
    outcome.stderr(contains("main.rs:1 has `#![feature]`, and judges run stable Rust"));
}

#[test]
fn one_text_suits_each_judge_of_the_problem() {
    let scratch = made_before("", "old::first(&(1, 2)); old::count(&[(1, &2)]);");
    let library = "pub fn first(pair: &(u8, u8)) -> u8 { let (ref a, _) = pair; *a }
        pub fn count(all: &[(u8, &u8)]) -> usize { all.iter().filter(|(_, &c)| c > 1).count() }";
    add_crate(&scratch, "old", "", &[("src/lib.rs", library)]);
    let keys = "submit = { 'Codeforces 1A' = 'rust', 'Luogu P1' = 'rust' }\n[dependencies]";
    scratch.edit(MANIFEST, "[dependencies]", &format!("{keys}\nold.path = '../old'"));
    let outcome = scratch.judge(&["bundle", "mine"]).success();
    outcome.stdout(contains("Codeforces 1A: Rust 1.89, edition 2021; Luogu P1"));
    for edition in ["2021", "2024"] {
        crate::support::shared_builds::compiled(&scratch.read(FILE), edition);
    }
}
