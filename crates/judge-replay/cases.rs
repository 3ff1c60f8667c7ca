//! The test target of every problem, whose manifest names this file.

fn main() -> std::process::ExitCode {
    judge_replay::replay_cases(env!("CARGO_PKG_NAME"))
}
