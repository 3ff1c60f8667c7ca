//! `cargo judge new` with the user's own template.

use crate::new::one_problem::assert_refused;
use crate::support::companion::message;
use crate::support::scratch::Scratch;
use crate::support::workspaces::add_crate;
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

const MAIN: &str =
    "fn main() { proconio::input! { a: i64, b: i64 } println!(\"{}\", my_lib::sum(a, b)) }\n";

fn with_template() -> Scratch {
    let scratch = Scratch::new();
    scratch.write(
        "Cargo.toml",
        scratch.read("Cargo.toml") + "\n[workspace.metadata.judge]\ntemplate = 'my/start'",
    );
    add_crate(
        &scratch,
        "my-lib",
        "",
        &[("src/lib.rs", "pub fn sum(a: i64, b: i64) -> i64 { a + b }")],
    );
    scratch.write("my/start/src/main.rs", MAIN);
    scratch.write("my/start/tools/gen.c", "#include <stdio.h>\nint main() { puts(\"1 2\"); }");
    let manifest = "\u{feff}[package]\r\nname = 'start'\r\n[package.metadata.judge]\r\ngenerator = 'tools/gen.c'\r\n\
        time-limit-ms = 700\r\n[dependencies]\r\nmy-lib = { path = '../../crates/my-lib' }";
    scratch.write("my/start/Cargo.toml", manifest);
    scratch
}

#[test]
fn its_files_keys_and_library_serve_with_no_edit() {
    let scratch = with_template();
    scratch.write("saved.json", message().to_string());
    scratch.judge(&["new", "sum", "--from", "saved.json"]).success().stdout(contains("(9500 ms"));
    assert_eq!(scratch.read("crates/sum/src/main.rs"), MAIN);
    let bundle = scratch.judge(&["bundle", "sum", "--stdout"]).success();
    bundle.stdout(contains("mod my_lib").and(contains("fn sum")));
    let adding = r#"int a, b; scanf("%d%d", &a, &b); printf("%d\n", a + b);"#;
    scratch.write("sum.c", format!("#include <stdio.h>\nint main() {{ {adding} }}"));
    scratch.judge(&["stress", "sum", "--runs=1", "--reference=sum.c"]).success();
    scratch.judge(&["new", "blank"]).success().stdout(contains("(700 ms"));
}

#[test]
fn a_copy_of_a_problem_brings_none_of_its_names() {
    let scratch = with_template();
    scratch.judge(&["new", "first"]).success();
    let more = "[[example]]\nname = 'first-plain'\npath = 'src/plain.rs'";
    let copied =
        scratch.read("crates/first/Cargo.toml").replace("../my-lib", "../../crates/my-lib");
    scratch.write("my/start/Cargo.toml", copied + more);
    scratch.write("my/start/src/plain.rs", "fn main() {}");
    scratch.judge(&["new", "second"]).success();
    let workspace = judge_core::Workspace::open(&scratch.path(".")).unwrap();
    let targets = workspace.packages["second"].targets.iter().map(|target| &*target.name);
    assert_eq!(targets.collect::<Vec<_>>(), ["second", "second-cases", "second-plain"]);
}

#[rstest]
#[case::missing(
    "Cargo.toml",
    "my/start",
    "my/end",
    "cannot use the template \"my/end\": there is no file"
)]
#[case::misspelt("Cargo.toml", "template =", "templat =", "unknown key")]
#[case::syntax("my/start/src/main.rs", "fn main", "fn", "main.rs: line 1")]
#[case::not_toml("my/start/Cargo.toml", "= 700", "700", "Cargo.toml")]
#[case::no_such_library("my/start/Cargo.toml", "crates/my-lib", "nowhere", "check the template")]
#[case::no_such_feature(
    "my/start/Cargo.toml",
    "{ path",
    "{ features = ['x'], path",
    "check the template"
)]
#[case::no_generator("my/start/Cargo.toml", "gen.c", "gen.py", "gen.py")]
fn a_broken_template_creates_nothing(
    #[case] file: &str,
    #[case] old: &str,
    #[case] new: &str,
    #[case] cause: &str,
) {
    let scratch = with_template();
    scratch.edit(file, old, new);
    assert_refused(&scratch, &["fresh"], cause);
}
