//! Each of our solutions against its model in judge-reference, on seeded inputs.

use judge_reference::{FULL_SIZE, Rng};
use judge_tests::Program;
use rstest::rstest;

const INPUTS_PER_SIZE: usize = 2;

#[rstest]
#[case::uva101_blocks("uva101-blocks")]
#[case::wiki3145("wiki3145")]
#[case::hdu_hanoi8("hdu-hanoi8")]
#[case::hdu2175("hdu2175")]
#[case::hdu2511("hdu2511")]
fn agrees_with_its_reference(#[case] problem: &str) {
    let solution = Program::solution(problem);
    let model = judge_reference::find(problem).unwrap();
    let mut rng = Rng::with_seed(101);
    for size in 1..=FULL_SIZE {
        for _ in 0..INPUTS_PER_SIZE {
            let input = model.random(&mut rng, size);
            assert!(model.within_statement(&input), "{problem} generated\n{input}");
            solution.assert_answers(&input, &model.answer(&input).unwrap());
        }
    }
    // This one is long enough to span several reads and writes.
    let input = model.workload(&mut rng, 10_000);
    solution.assert_answers(&input, &model.answer(&input).unwrap());
}
