//! `judge new` for one problem, by hand or from the browser.

use crate::support::companion::message;
use crate::support::scratch::Scratch;
use judge_core::files::visible_files;
use predicates::str::contains;
use rstest::rstest;
use serde_json::{Value, json};
use std::net::TcpListener;

#[test]
fn a_message_saved_on_windows_reads_the_same() {
    let scratch = Scratch::new();
    scratch.write("saved.json", format!("\u{feff}{:#}", message()).replace('\n', "\r\n"));
    scratch.judge(&["new", "a-plus-b", "--from", "saved.json"]).success();
    scratch.judge(&["new", "--from", "saved.json", "named-last"]).success();
    assert_eq!(scratch.read("judge-cases/a-plus-b/sample-1.out"), "3\n");
}

#[test]
fn a_character_that_turns_the_direction_of_text_is_escaped() {
    let scratch = Scratch::new();
    let mut message = message();
    message["name"] = json!("a\u{202e}b");
    message["url"] = json!("https://example.com/\u{2066}");
    scratch.write("saved.json", message.to_string());
    scratch.judge(&["new", "fresh", "--from", "saved.json"]).success();
    let manifest = scratch.read("crates/fresh/Cargo.toml");
    assert!(manifest.contains(r#"title = "a\u202Eb""#) && manifest.is_ascii(), "{manifest}");
    assert!(scratch.read("crates/fresh/src/main.rs").is_ascii());
}

#[test]
fn a_crate_declines_the_lints_of_a_workspace_that_has_any() {
    for (scratch, lints) in [(Scratch::new(), Some(0)), (Scratch::empty(), None)] {
        scratch.judge(&["new", "fresh"]).success();
        let manifest: toml::Table = scratch.read("crates/fresh/Cargo.toml").parse().unwrap();
        assert_eq!(manifest.get("lints").map(|table| table.as_table().unwrap().len()), lints);
    }
}

#[rstest]
#[case::whole_numbers("3\n", "Next:\n  1. Solve it")]
#[case::a_dot_in_a_word("Case 1. yes\n", "Next:\n  1. Solve it")]
#[case::decimals("2.236\n", "`tolerance = 1e-6`.\n  2. Solve it")]
fn only_the_steps_that_remain_are_printed(#[case] answer: &str, #[case] steps: &str) {
    let scratch = Scratch::new();
    let mut message = message();
    message["tests"][1]["output"] = json!(answer);
    scratch.write("saved.json", message.to_string());
    scratch.judge(&["new", "fresh", "--from", "saved.json"]).success().stdout(contains(steps));
}

pub fn assert_refused(scratch: &Scratch, args: &[&str], cause: &str) {
    let files = || visible_files(&scratch.path(".")).unwrap();
    let before = files();
    scratch.judge(&[&["new"], args].concat()).code(2).stderr(contains(cause));
    assert_eq!(files(), before);
    assert!(!scratch.path("crates/fresh").exists());
}

#[rstest]
#[case("input", json!({ "type": "file", "fileName": "in.txt" }), "use stdin")]
#[case("output", json!({ "type": "file", "fileName": "out.txt" }), "use stdout")]
#[case("timeLimit", json!(-1), "impossible limit")]
#[case("tests", json!("none"), "not a Competitive Companion message")]
fn an_unfit_message_is_refused(#[case] field: &str, #[case] value: Value, #[case] cause: &str) {
    let scratch = Scratch::new();
    let mut message = message();
    message[field] = value;
    scratch.write("saved.json", message.to_string());
    assert_refused(&scratch, &["fresh", "--from", "saved.json"], cause);
}

#[test]
fn an_unfit_name_is_refused() {
    let scratch = Scratch::new();
    assert_refused(&scratch, &["../up"], "is not a crate name");
    scratch.judge(&["new", "my-p"]).success();
    for name in ["hdu2175", "Judge_replay", "proconio", "MY_P"] {
        assert_refused(&scratch, &[name], "exists already");
    }
    scratch.write("judge-cases/fresh/mine.in", "");
    assert_refused(&scratch, &["fresh"], "judge-cases/fresh exists already");
}

#[test]
fn an_empty_folder_takes_no_name() {
    let scratch = Scratch::new();
    fs_err::create_dir_all(scratch.path("judge-cases/fresh/lenient")).unwrap();
    scratch.judge(&["new", "fresh"]).success();
}

#[test]
#[cfg(unix)]
fn a_full_disk_leaves_the_lockfile_as_it_was() {
    let scratch = Scratch::new();
    let before = scratch.read("Cargo.lock");
    let cargo = env!("CARGO");
    let full = "echo '[[pack' >Cargo.lock; echo 'No space left on device' >&2; exit 101";
    scratch.path_with("full", &format!("[ $1 = update ] || exec '{cargo}' \"$@\"; {full}"));
    let outcome = scratch
        .judge_with(&[("CARGO", scratch.path("bin/full").to_str().unwrap())], &["new", "fresh"]);
    outcome.code(2).stderr(contains("No space left"));
    assert_eq!(scratch.read("Cargo.lock"), before);
}

#[test]
fn a_failure_half_way_leaves_nothing() {
    let scratch = Scratch::new();
    fs_err::remove_dir_all(scratch.path("judge-cases")).unwrap();
    scratch.write("judge-cases", "a file in the way");
    assert_refused(&scratch, &["fresh"], "judge-cases");
}

#[test]
fn a_port_in_use_is_named() {
    let holder = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = holder.local_addr().unwrap().port().to_string();
    let cause = format!("port {port} is in use");
    assert_refused(&Scratch::new(), &["fresh", "--listen", "--port", &port], &cause);
}
