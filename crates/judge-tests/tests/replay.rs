//! A test for each case of every problem. The manifests that an earlier release wrote name this
//! file too, so it stays here.

fn main() -> std::process::ExitCode {
    judge_tests::replay_by_name(env!("CARGO_PKG_NAME"))
}
