//! The crates that a judge has, and its compiler.

use crate::support::output::stdout;
use crate::support::scratch::Scratch;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

const MANIFEST: &str = "crates/mine/Cargo.toml";

/// Stands in for the registry. The names and versions are real, and each crate can tell its version.
/// Only `rand` has a build script, and only versions that AtCoder lacks have `unlike_the_judges`.
const PUBLISHED: [(&str, &str, bool); 11] = [
    ("proconio", "0.5.0", true),
    ("indexmap", "2.11.0", true),
    ("indexmap", "2.15.0", false),
    ("itertools", "0.13.0", false),
    ("itertools", "0.14.0", true),
    ("nalgebra", "0.34.0", true),
    ("rand", "0.8.4", false),
    ("rand", "0.9.2", true),
    ("rand", "0.10.0", false),
    ("rustc-hash", "2.1.1", true),
    ("proconio", "0.6.0", false),
];

fn publish(scratch: &Scratch) {
    let config =
        "[source.crates-io]\nreplace-with = 'here'\n[source.here]\ndirectory = 'published'";
    scratch.write(".cargo/config.toml", config);
    for (name, version, is_the_judges) in PUBLISHED {
        let write = |file: &str, text: &str| {
            scratch.write(format!("published/{name}-{version}/{file}"), text)
        };
        let package =
            format!("[package]\nname = '{name}'\nversion = '{version}'\nedition = '2021'");
        let default = if is_the_judges { "['small_rng']" } else { "[]" };
        let features = format!("default = {default}\nderive = []\nrand = []\nsmall_rng = []");
        write("Cargo.toml", &format!("{package}\n[features]\n{features}"));
        write(".cargo-checksum.json", r#"{"files": {}}"#);
        let mut source = format!(
            "pub fn version() -> &'static str {{ {version:?} }} #[cfg(feature = \"rand\")] pub fn by_feature() {{}}"
        );
        if !is_the_judges {
            source += "pub fn unlike_the_judges() {}";
        }
        write("src/lib.rs", &source);
        if name == "rand" {
            write("build.rs", "fn main() {}");
        }
    }
}

fn problem(url: &str, dependency: &str, body: &str, answer: &str) -> Scratch {
    let scratch = Scratch::empty();
    scratch.write("Cargo.toml", "[workspace]\nmembers = ['crates/*']\nresolver = '2'");
    publish(&scratch);
    scratch.judge(&["new", "mine", "--url", url]).success();
    scratch.write(MANIFEST, scratch.read(MANIFEST) + dependency);
    scratch.write("crates/mine/src/main.rs", format!("fn main() {{ {body} }}"));
    scratch.write("judge-cases/mine/a.in", "");
    scratch.write("judge-cases/mine/a.out", answer);
    scratch
}

fn bundle(scratch: &Scratch, variables: &[(&str, &str)], flags: &[&str]) -> Assert {
    // Cargo would take the crates of one test for those of another.
    let builds = scratch.path("target").display().to_string();
    let variables = [variables, &[("CARGO_BUILD_BUILD_DIR", &builds)]].concat();
    scratch.judge_with(&variables, &[&["bundle", "mine"], flags].concat())
}

#[rstest]
#[case::later_but_compatible("atcoder.jp", "indexmap = '2'", "2.11.0", true)]
#[case::as_the_judge_has_it("atcoder.jp", "nalgebra = '0.34'", "0.34.0", true)]
#[case::from_cargo_add("atcoder.jp", "rand = '0.10'", "0.9.2", true)]
#[case::older_and_chosen("atcoder.jp", "itertools = '0.13'", "0.13.0", false)]
#[case::older_and_not_to_be_bundled("atcoder.jp", "rand = '0.8'", "0.9.2", true)]
#[case::of_another_judge("cses.fi", "rand = '0.8'", "0.8.4", true)]
fn a_crate_is_tested_as_the_judge_will_have_it(
    #[case] url: &str,
    #[case] dependency: &str,
    #[case] version: &str,
    #[case] is_left_out: bool,
) {
    let name = dependency.split(' ').next().unwrap();
    let scratch =
        problem(url, dependency, &format!("println!(\"{{}}\", {name}::version())"), version);
    let file = stdout(&bundle(&scratch, &[], &["--stdout"]).success());
    assert_eq!(!file.contains("fn version"), is_left_out, "{file}");
}

#[rstest]
#[case(
    "indexmap = '2'",
    "indexmap::unlike_the_judges()",
    "2.11.0, and you have 2.15.0: write `indexmap = \"=2.11.0\"`"
)]
#[case("rand = '0.10'", "rand::unlike_the_judges()", "write `rand = \"0.9.2\"`")]
#[case(
    "rustc-hash = { version = '2', features = ['rand'] }",
    "rustc_hash::by_feature()",
    "take `rand` out"
)]
fn what_the_judges_crate_lacks_is_refused_in_a_line(
    #[case] dependency: &str,
    #[case] body: &str,
    #[case] says: &str,
) {
    let outcome = bundle(&problem("atcoder.jp", dependency, body, ""), &[], &[]).code(1);
    let said = String::from_utf8_lossy(&outcome.get_output().stderr);
    assert!(
        said.contains(says) && said.contains("main.rs:1") && said.lines().count() == 2,
        "{said}"
    );
}

#[test]
fn a_default_feature_of_the_judges_version_is_not_said_to_be_missing() {
    let dependency = "rand = { version = '0.8', features = ['small_rng'] }";
    let scratch = problem("atcoder.jp", dependency, "rand::unlike_the_judges()", "");
    let said = contains("AtCoder has rand 0.9.2").and(contains("lacks a feature").not());
    bundle(&scratch, &[], &[]).code(1).stderr(said);
}

#[test]
fn where_only_the_file_fails_a_case_the_versions_that_differ_come_first() {
    let body = r#"println!("{}", indexmap::version())"#;
    let outcome =
        bundle(&problem("atcoder.jp", "indexmap = '2'", body, "2.15.0"), &[], &[]).code(1);
    let said = r"(?s)cargo's build passes.*AtCoder has indexmap 2.11.0, and you have 2.15.0.*WA on";
    outcome.stderr(predicates::str::is_match(said).unwrap());
}

#[test]
fn new_gives_a_crate_its_judges_rust_and_proconio() {
    let manifest = problem("https://atcoder.jp/contests/a", "", "", "").read(MANIFEST);
    assert!(manifest.contains("edition = \"2024\"\nrust-version = \"1.89\""), "{manifest}");
    assert!(
        manifest.contains("proconio = { version = \"=0.5.0\", features = [\"derive\"] }"),
        "{manifest}"
    );
}

/// The tool's check.sh names a folder that has Rust 1.70. A rustup of the test's own gets it, with ours as its default.
fn rustup_with_an_old_rust(scratch: &Scratch) -> [(&'static str, String); 3] {
    let old = std::env::var("OLD_RUST").expect("OLD_RUST should name the folder of Rust 1.70");
    let home = scratch.path("rustup").display().to_string();
    let ours =
        std::path::Path::new(env!("CARGO")).ancestors().nth(2).unwrap().display().to_string();
    for args in [
        &["toolchain", "link", "old", &old][..],
        &["toolchain", "link", "ours", &ours],
        &["default", "ours"],
    ] {
        let mut rustup = assert_cmd::Command::new("rustup");
        rustup
            .args(args)
            .env("RUSTUP_HOME", &home)
            .env_remove("RUSTUP_TOOLCHAIN")
            .assert()
            .success();
    }
    [
        ("RUSTUP_HOME", home),
        ("OLD_RUSTC", format!("{old}/bin/rustc")),
        ("RUSTUP_AUTO_INSTALL", "0".into()),
    ]
}

#[rstest]
#[ignore = "needs rustup and Rust 1.70"]
#[case::by_rustup(false)]
#[ignore = "needs rustup and Rust 1.70"]
#[case::by_the_flag(true)]
fn another_compiler_builds_the_file_and_the_crates_that_are_left_out(#[case] is_by_flag: bool) {
    let scratch = problem("", "nalgebra = '0.34'", "nalgebra::version();", "");
    scratch.edit(
        MANIFEST,
        "\"2024\"\nrust-version = \"1.88\"",
        "\"2021\"\nrust-version = \"1.70\"",
    );
    let variables = rustup_with_an_old_rust(&scratch);
    let variables = variables.each_ref().map(|(name, value)| (*name, value.as_str()));
    let mut flags = vec!["--provided=nalgebra"];
    if is_by_flag {
        flags.extend(["--rustc", variables[1].1]);
    }
    bundle(&scratch, &variables, &flags).success().stdout(contains("Rust 1.70, edition 2021\n"));
    // Clippy does not know that the prelude has gained this name.
    scratch.edit("crates/mine/src/main.rs", "();", "(); let _ = size_of::<u8>();");
    let said = contains("cannot find function `size_of`").and(contains("E0514").not());
    bundle(&scratch, &variables, &flags).code(1).stderr(said);
}

#[test]
#[ignore = "needs rustup and Rust 1.70"]
fn an_edition_is_checked_by_a_compiler_that_has_it() {
    let scratch = Scratch::new();
    let variables = rustup_with_an_old_rust(&scratch);
    let variables = variables.each_ref().map(|(name, value)| (*name, value.as_str()));
    scratch.edit("crates/hdu2175/Cargo.toml", "= \"c\"", "= \"rust\"");
    let call = ["bundle", "hdu2175", "--lang=rust", "--edition=2024"];
    scratch.judge_with(&variables, &call).success().stdout(contains("Rust 1.85, edition 2024"));
    let outcome = scratch.judge(&[&call[..], &["--rustc", variables[1].1]].concat());
    outcome.code(2).stderr(contains("--edition needs Rust 1.85, and --rustc is 1.70"));
}

#[test]
#[ignore = "needs rustup and Rust 1.70"]
fn a_toolchain_file_counts_for_the_file_and_its_crates_alike() {
    let scratch = problem("", "nalgebra = '0.34'", "nalgebra::version();", "");
    scratch.edit(MANIFEST, "\"2024\"\nrust-version = \"1.88\"", "\"2021\"");
    let [(_, home), ..] = rustup_with_an_old_rust(&scratch);
    scratch.write("rust-toolchain.toml", "[toolchain]\nchannel = 'old'");
    fs_err::remove_file(scratch.path("Cargo.lock")).unwrap();
    // As an installed tool is called: through rustup's stand-ins, with no toolchain chosen.
    let mut command = assert_cmd::Command::new(crate::support::shared_builds::tool());
    command.args(["bundle", "mine", "--provided=nalgebra"]).current_dir(scratch.path("."));
    for name in ["CARGO", "CARGO_TARGET_DIR", "RUSTC", "RUSTUP_TOOLCHAIN", "LD_LIBRARY_PATH"] {
        command.env_remove(name);
    }
    command.env("RUSTUP_HOME", home).assert().success().stdout(contains("Rust 1.70"));
}
