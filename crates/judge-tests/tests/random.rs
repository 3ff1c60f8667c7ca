//! Every solution that has a model in judge-reference, against it, on seeded inputs.

mod common;

use judge_reference::{FULL_SIZE, Rng};
use judge_tests::{answer, assert_same};

#[test]
fn solutions_agree_with_their_references() {
    for (problem, reference) in common::modelled_problems() {
        let mut rng = Rng::with_seed(101);
        let sizes = (1..=FULL_SIZE).flat_map(|size| [size; 2]);
        let mut inputs: Vec<String> = sizes.map(|size| reference.random(&mut rng, size)).collect();
        for input in &inputs {
            assert!(reference.within_statement(input), "{} generated\n{input}", problem.name);
        }
        // Long enough to span several reads and writes.
        inputs.push(reference.workload(&mut rng, 10_000));
        for input in inputs {
            let label = format!("{} on\n{input:.2000}", problem.name);
            assert_same(&label, reference.answer(&input).unwrap(), answer(&problem.name, &input));
        }
    }
}
