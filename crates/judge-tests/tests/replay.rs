//! A test for each case of the problems that have no test target of their own.

fn main() -> std::process::ExitCode {
    judge_replay::replay_cases(env!("CARGO_PKG_NAME"))
}
