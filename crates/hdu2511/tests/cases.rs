judge_tests::cases!();
