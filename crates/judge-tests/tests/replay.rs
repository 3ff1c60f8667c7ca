//! Replays cases by name. Each problem's manifest names this file too, so that a filter works with
//! `cargo test -p`.

fn main() -> std::process::ExitCode {
    judge_tests::replay_by_name(env!("CARGO_PKG_NAME"))
}
