#[test]
fn cases() {
    judge_tests::replay_problem(env!("CARGO_PKG_NAME"));
}
