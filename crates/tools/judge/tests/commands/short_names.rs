//! A letter for a problem of the same contest, and a contest's name for all of its problems.

use crate::common::{Scratch, add_crate};
use assert_cmd::Command;
use rstest::rstest;

/// No problem has cases, so `test` names each that it was asked for, and builds none.
#[rstest]
#[case::a_letter("abc-a", "test b", "abc-b has no cases")]
#[case::in_capitals("abc-a", "test B", "abc-b has no cases")]
#[case::a_contest("other-a", "test abc", "could not judge abc-a, abc-b, abc-c\n")]
#[case::parking_helps_only_a_run_of_all(
    "other-a",
    "test --workspace",
    "other-a; `unsolved = true`"
)]
#[case::another_command("abc-a", "stress b", "abc-b has no reference")]
#[case::an_exact_name_wins("abc-a", "test c", "judge-cases/c has no cases")]
#[case::outside_the_contest("other-a", "test b", "\"b\" names no problem")]
#[case::ambiguous("abc-b", "test a", "may be any of a-z, abc-a;")]
#[case::one_is_needed("other-a", "run abc", "name one of abc-a, abc-b, abc-c")]
fn a_word_means(#[case] inside: &str, #[case] call: &str, #[case] says: &str) {
    let scratch = Scratch::with(&[]);
    for name in ["abc-a", "abc-b", "abc-c", "abcd-a", "other-a", "c", "a-z"] {
        let metadata =
            "[package.metadata.judge]\ntitle = ''\ntime-limit-ms = 1\nmemory-limit-mb = 1";
        add_crate(&scratch, name, metadata, &[("src/main.rs", "")]);
        fs_err::create_dir_all(scratch.path(format!("judge-cases/{name}"))).unwrap();
    }
    let mut command = Command::from_std(scratch.command(&call.split(' ').collect::<Vec<_>>()));
    let outcome = command.current_dir(scratch.path(format!("crates/{inside}"))).assert();
    let said = String::from_utf8_lossy(&outcome.code(2).get_output().stderr).replace('\\', "/");
    assert!(said.contains(says), "{said}");
}
