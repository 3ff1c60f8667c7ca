//! Our C twins on input that their judges should not send, but sometimes do.
//!
//! `scripts/portability.sh` runs this again with sanitizers in `CFLAGS`, where status 1 would also
//! be theirs, so stderr must stay empty.

use judge_core::cases::Kind;
use judge_reference::Rng;
use judge_tests::{OUR_FIVE, Program, cases_of, first_difference};
use rstest::rstest;

/// The twin's exit status, which is 0 or 1, and its output.
fn outcome(problem: &str, input: impl AsRef<[u8]>) -> (i32, String) {
    let run = Program::twin(problem).run(input).stderr("").code(&[0, 1] as &[i32]);
    let output = run.get_output();
    let text = String::from_utf8(output.stdout.clone()).unwrap();
    (output.status.code().unwrap(), text.replace("\r\n", "\n"))
}

#[rstest]
#[case("hdu2511", "3\n3 1\n3 2\n", 0, "1 1 3\n2 1 2\n")]
#[case("hdu2511", "3\n3 1\n3", 0, "1 1 3\n")]
#[case("hdu2511", "2\n3 1\n3 0\n", 1, "1 1 3\n")]
#[case("hdu2511", "1\n3 8\n", 1, "")]
#[case("hdu2511", "1\n0 1\n", 1, "")]
#[case("hdu2175", "3 4\n3 0\n0 0\n", 1, "3\n")]
#[case("hdu2175", "3 8\n0 0\n", 1, "")]
#[case("hdu2175", "3 -1\n0 0\n", 1, "")]
#[case("hdu2175", "3 1.5\n0 0\n", 1, "")]
#[case("hdu2175", "3 18446744073709551617\n0 0\n", 1, "")]
#[case("hdu2175", "4294967299 1\n0 0\n", 1, "")]
#[case("hdu2175", "3 4\x1a", 0, "3\n")]
#[case("hdu-hanoi8", "1\n64 0\n", 1, "")]
#[case("hdu-hanoi8", "2\n2 2\n2 4\n", 1, "0\n1 1\n1 2\n")]
#[case("hdu-hanoi8", "9\n2 2\n2", 0, "0\n1 1\n1 2\n")]
#[case("wiki3145", "1\x1a", 0, "1\n1 from A to C\n")]
#[case("wiki3145", "64\n", 1, "")]
#[case("uva101-blocks", "2\nquit\x1a", 0, "0: 0\n1: 1\n")]
#[case("uva101-blocks", "2\nmove 0 onto 1\nmove 1 on", 0, "0:\n1: 1 0\n")]
#[case("uva101-blocks", "3\nmove 3 onto 1\nquit\n", 1, "")]
#[case("uva101-blocks", "3\nmvoe 2 onto 1\nquit\n", 1, "")]
#[case("uva101-blocks", "1\nquit\n1\nquit\n101\nquit\n", 1, "0: 0\n0: 0\n")]
fn odd_input(
    #[case] problem: &str,
    #[case] input: &str,
    #[case] status: i32,
    #[case] output: &str,
) {
    let expected = (status, output.to_string());
    assert_eq!(outcome(problem, input), expected, "{problem}'s twin.c on {input:?}");
}

fn assert_answers_however_saved(problem: &str, input: &str) {
    let answer = judge_reference::find(problem).unwrap().answer(input).unwrap();
    let from_windows = format!("\u{feff}{}\x1a", input.trim_end().replace('\n', "\r\n"));
    let pasted = input.replace(' ', "\u{a0} ").replace('\n', "\n\n").to_uppercase();
    for saved in [input, &from_windows, &pasted] {
        Program::twin(problem).assert_answers(saved, &answer);
    }
}

#[test]
fn long_input_agrees_with_the_reference_however_it_was_saved() {
    for problem in OUR_FIVE {
        let model = judge_reference::find(problem).unwrap();
        let input = model.workload(&mut Rng::with_seed(1), 10_000);
        assert_answers_however_saved(problem, &input);
    }
    let hundred_blocks = "100\nmove 99 onto 0\npile 0 over 98\nquit\n25\nquit\n";
    assert_answers_however_saved("uva101-blocks", hundred_blocks);
}

/// A twin may refuse a lenient case that a user has added, but none of these.
const MUST_BE_ANSWERED: [&str; 12] = [
    "lenient/13-disks",
    "lenient/capital-letters",
    "lenient/cr-line-ends",
    "lenient/empty",
    "lenient/leftover-input",
    "lenient/no-disks",
    "lenient/no-queries",
    "lenient/no-quit",
    "lenient/no-terminator",
    "lenient/pasted-from-a-page",
    "lenient/saved-on-windows",
    "lenient/two-worlds",
];

#[test]
fn a_lenient_case_is_answered_or_refused_and_never_misread() {
    for problem in OUR_FIVE {
        for case in cases_of(problem).cases {
            let (status, output) = outcome(problem, case.stdin().unwrap());
            // On an invalid case, ending well is all that is asked.
            if case.kind == Kind::Invalid {
                continue;
            }
            let label = format!("crates/{problem}/twin.c, on {problem}/{},", case.name);
            let expected = case.expected().unwrap();
            let answer = expected.answer_or_empty();
            if status == 1 {
                let may_refuse =
                    case.kind == Kind::Lenient && !MUST_BE_ANSWERED.contains(&case.name.as_str());
                assert!(may_refuse, "{label} refuses the input");
                assert!(answer.starts_with(output.as_bytes()), "{label} starts wrongly");
            } else if let Some(difference) = first_difference(answer, output.as_bytes()) {
                panic!("{label} differs at {difference}");
            }
        }
    }
}

/// Cuts the input short, changes a byte, or puts in a long run of one digit.
fn damage(input: &mut Vec<u8>, rng: &mut Rng) {
    let place = rng.usize(..input.len());
    match rng.u8(..3) {
        0 => input.truncate(place),
        1 => input[place] = rng.u8(..),
        _ => {
            let digits = vec![rng.digit(10) as u8; rng.usize(..70_000)];
            input.splice(place..place, digits);
        }
    }
}

#[test]
fn damaged_input_never_hangs_or_crashes() {
    let mut rng = Rng::with_seed(10);
    for problem in OUR_FIVE {
        // One more digit asks wiki3145 for gigabytes, and rightly gets them.
        if problem == "wiki3145" {
            continue;
        }
        let model = judge_reference::find(problem).unwrap();
        for size in 1..=64 {
            let mut input = model.random(&mut rng, size).into_bytes();
            damage(&mut input, &mut rng);
            // It asserts the status, and that stderr is empty.
            outcome(problem, input);
        }
    }
}
