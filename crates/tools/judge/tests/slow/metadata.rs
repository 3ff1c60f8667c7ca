//! `test` and `bundle` both take the rule and the solution from a problem's manifest.

use crate::support::scratch::Scratch;
use predicates::str::contains;
use rstest::rstest;

/// Takes any order of 1 to 5 in which no neighbours differ by 1.
const ORDER_CHECKER: &str = r#"fn main() {
    let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    let order: Vec<i32> = output.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let whole = order.len() == 5 && (1..=5).all(|number| order.contains(&number));
    let apart = order.windows(2).all(|pair| (pair[0] - pair[1]).abs() > 1);
    std::process::exit(if whole && apart { 0 } else { 1 })
}"#;

#[rstest]
#[case::lines_from_new("", "1 2\n", "1 2 \n\n", "1  2\n")]
#[case::tolerance("tolerance = 1e-6", "2.236067977499790\n", "2.23606797749979\n", "2.23\n")]
#[case::checker("checker = 'src/bin/check.rs'", "4 2 5 3 1\n", "2 4 1 3 5\n", "1 2 4 3 5\n")]
fn test_and_bundle_follow_the_metadata(
    #[case] metadata: &str,
    #[case] answer: &str,
    #[case] right: &str,
    #[case] wrong: &str,
) {
    let printing = |text: &str| format!("fn main() {{ print!({text:?}) }}");
    let scratch = Scratch::with_problem(metadata, &printing(right), ["5\n", answer]);
    scratch.write("crates/mine/src/bin/check.rs", ORDER_CHECKER);
    scratch.judge(&["test", "mine"]).success().stderr("");
    scratch.judge(&["bundle", "mine"]).success().stderr("");
    scratch.judge(&["test", "mine", "--compare", "exact"]).code(1);

    scratch.write("crates/mine/src/main.rs", printing(wrong));
    scratch.judge(&["test", "mine"]).code(1);
    scratch.judge(&["bundle", "mine"]).code(1).stderr(contains("on mine/a"));
}

#[test]
fn main_rs_is_the_solution_whatever_stands_beside_it() {
    let scratch = Scratch::with_problem("", "fn main() { println!(\"0\") }", ["", "1\n"]);
    for name in ["a", "brute", "z"] {
        scratch.write(format!("crates/mine/src/bin/{name}.rs"), "fn main() { println!(\"1\") }");
    }
    scratch.write("crates/mine/src/bin/unfinished.rs", "broken");
    scratch.judge(&["test", "mine"]).code(1).stdout(contains("WA"));
    scratch.judge(&["bundle", "mine", "--stdout"]).code(1).stdout("");
    scratch.judge(&["test", "mine", "--source", "crates/mine/src/bin/brute.rs"]).success();

    scratch.write("judge-cases/mine/a.out", "0\n");
    scratch.judge(&["bundle", "mine", "--stdout"]).success().stdout(contains("(\"0\")"));
    fs_err::remove_file(scratch.path("crates/mine/src/main.rs")).unwrap();
    scratch.edit("crates/mine/Cargo.toml", "default-run = \"mine\"", "");
    scratch.judge(&["test", "mine"]).code(2).stderr(contains("has no src/main.rs"));
}
