//! Our C twins on input that their judges should not send, but sometimes do.
//!
//! `scripts/portability.sh` runs this again with sanitizers in `CFLAGS`, where status 1 would also
//! be theirs, so stderr must stay empty.

use judge_core::cases::{Kind, discover};
use judge_core::{Source, text::as_clean_file};
use judge_reference::{Rng, find};
use judge_replay::WORKSPACE;
use judge_tests::{OUR_FIVE, assert_same, run};
use rstest::rstest;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

fn twin(problem: &str) -> PathBuf {
    static BUILT: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());
    let build = || {
        let text = fs_err::read(WORKSPACE.problem(problem).unwrap().twin().unwrap()).unwrap();
        let folder = &WORKSPACE.folders.target.join("tmp/twins");
        fs_err::create_dir_all(folder).unwrap();
        Source::alone(Path::new("twin.c"), &as_clean_file(&text), None).kept_in(folder).unwrap()
    };
    BUILT.lock().unwrap().entry(problem.into()).or_insert_with(build).clone()
}

/// The exit status, which is 0 or 1, and the output.
fn outcome(twin: &Path, input: impl AsRef<[u8]>) -> (i32, String) {
    let outcome = run(twin, input).stderr("").code(&[0, 1] as &[i32]);
    let output = outcome.get_output();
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
    assert_eq!(outcome(&twin(problem), input), (status, output.to_string()));
}

#[test]
fn long_input_agrees_with_the_reference_however_it_was_saved() {
    let hundred_blocks = "100\nmove 99 onto 0\npile 0 over 98\nquit\n25\nquit\n".to_string();
    let workload = |name| (name, find(name).unwrap().workload(&mut Rng::with_seed(1), 10_000));
    for (name, input) in
        OUR_FIVE.map(workload).into_iter().chain([("uva101-blocks", hundred_blocks)])
    {
        let twin = twin(name);
        let answer = find(name).unwrap().answer(&input).unwrap();
        let from_windows = format!("\u{feff}{}\x1a", input.trim_end().replace('\n', "\r\n"));
        let pasted = input.replace(' ', "\u{a0} ").replace('\n', "\n\n").to_uppercase();
        for saved in [input, from_windows, pasted] {
            let (status, output) = outcome(&twin, saved);
            assert_eq!(status, 0, "{name}");
            assert_same(name, &answer, output);
        }
    }
}

#[test]
fn a_lenient_case_is_answered_or_refused_and_never_misread() {
    // A twin may refuse one that a user has added, but none of these.
    let answered = "13-disks capital-letters cr-line-ends \
        empty leftover-input no-disks no-queries no-quit no-terminator pasted-from-a-page \
        saved-on-windows two-worlds";
    let is_ours = |name: &str| answered.split(' ').any(|it| name == format!("lenient/{it}"));
    for name in OUR_FIVE {
        let twin = twin(name);
        for case in discover(&WORKSPACE.problem(name).unwrap()).unwrap() {
            let (status, output) = outcome(&twin, case.stdin().unwrap());
            let (answer, label) = (
                case.expected().unwrap().answer.unwrap_or_default(),
                case.input.display().to_string(),
            );
            match (case.kind, status) {
                // Ending well is all that is asked here.
                (Kind::Invalid, _) => {}
                (Kind::Lenient, 1) if !is_ours(&case.name) => {
                    assert!(answer.starts_with(output.as_bytes()), "{label}")
                }
                (_, 0) => assert_same(&label, answer, output),
                _ => panic!("{label} is refused"),
            }
        }
    }
}

#[test]
fn damaged_input_never_hangs_or_crashes() {
    let mut rng = Rng::with_seed(10);
    for name in OUR_FIVE.into_iter().filter(|&name| name != "wiki3145") {
        let twin = twin(name);
        for size in 1..=64 {
            let mut input = find(name).unwrap().random(&mut rng, size).into_bytes();
            let place = rng.usize(..input.len());
            match rng.u8(..3) {
                0 => input.truncate(place),
                1 => input[place] = rng.u8(..),
                _ => {
                    drop(input.splice(place..place, vec![rng.digit(10) as u8; rng.usize(..70_000)]))
                }
            }
            outcome(&twin, input);
        }
    }
}
