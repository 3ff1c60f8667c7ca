//! Each of our solutions against its model in judge-reference, on seeded inputs.

use judge_reference::{FULL_SIZE, Rng, find};
use judge_tests::{answer, assert_same};
use rstest::rstest;

#[rstest]
fn solutions_agree_with_their_references(
    #[values("uva101-blocks", "wiki3145", "hdu-hanoi8", "hdu2175", "hdu2511")] name: &str,
) {
    let (reference, mut rng) = (find(name).unwrap(), Rng::with_seed(101));
    let sizes = (1..=FULL_SIZE).flat_map(|size| [size; 2]);
    let mut inputs: Vec<String> = sizes.map(|size| reference.random(&mut rng, size)).collect();
    for input in &inputs {
        assert!(reference.within_statement(input), "{name} generated\n{input}");
    }
    // Long enough to span several reads and writes.
    inputs.push(reference.workload(&mut rng, 10_000));
    for input in inputs {
        let label = format!("{name} on\n{input:.2000}");
        assert_same(&label, reference.answer(&input).unwrap(), answer(name, &input));
    }
}
