//! A program's processes: all are measured, and none outlives its case or the tool.

use crate::support::misbehave::{SHORT_LIMIT, misbehave};
use crate::support::scratch::Scratch;
#[cfg(unix)]
use nix::sys::signal::{SIGHUP, SIGINT, SIGKILL, SIGTERM, Signal, kill};
use predicates::str::contains;
#[cfg(unix)]
use rstest::rstest;
#[cfg(unix)]
use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

fn soon(holds: impl Fn() -> bool) -> bool {
    (0..1000).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        holds()
    })
}

/// Whether the process that ran `hold-file held` is gone.
fn is_released(scratch: &Scratch) -> bool {
    // On Windows, a file that is locked cannot be read.
    let is_free = std::fs::File::open(scratch.path("held")).unwrap().try_lock().is_ok();
    is_free && scratch.read("held") == "held\n"
}

#[cfg(unix)]
#[rstest]
#[case::reopened_stdout("echo debug; echo 1 >/dev/stdout", "WA")]
#[case::one_child_is_within_the_limit("$M hold-30-mb </dev/null; cat", "AC")]
#[case::children_at_once("for i in 1 2 3 4; do $M hold-30-mb & done; wait; cat", "MLE")]
#[case::child_left_behind("$M grow & sleep 20; cat", "MLE")]
#[case::time_of_a_child_left_behind("$M spin & sleep 20; cat", "TLE")]
fn all_that_a_program_does_counts(#[case] script: &str, #[case] verdict: &str) {
    let script = script.replace("$M", &misbehave(""));
    let time = if verdict == "TLE" { SHORT_LIMIT } else { "3s" };
    let flags = ["--run", &script, "--memory-limit", "48", "--time-limit", time, "--json"];
    let case =
        crate::support::output::json(&Scratch::with_case("1", "1").test(&flags))["cases"][0].take();
    assert_eq!(case["verdict"], verdict, "{case}");
    assert!(!case["detail"].as_str().unwrap().contains("by the clock"), "{case}");
}

#[test]
#[cfg(not(target_os = "macos"))]
fn the_stack_grows_to_the_memory_limit() {
    Scratch::with_case("1", "1").test(&["--run", &misbehave("recurse")]).success();
}

#[test]
fn a_child_that_is_left_behind_ends_with_the_case() {
    let scratch = Scratch::with_case("1", "1");
    scratch.test(&["--run", &misbehave("leave-child held")]).success();
    assert!(soon(|| is_released(&scratch)));
}

#[test]
fn a_dialogue_is_judged_and_no_process_outlives_it() {
    let scratch = Scratch::with_case("2", "");
    let interactor = format!("interactor{}", std::env::consts::EXE_SUFFIX);
    let copy = judge_core::Program::copy_of(&crate::support::misbehave::MISBEHAVE).unwrap();
    fs_err::rename(copy.path(), copy.path().with_file_name(&interactor)).unwrap();
    let interactor = copy.path().with_file_name(interactor).display().to_string();
    let talk = |how| scratch.test(&["--interactor", &interactor, "--run", &misbehave(how)]);
    talk("reply wrong").code(1).stdout(contains("interactor: 2\n    solution:   3"));
    talk("reply leave-child held").success();
    assert!(soon(|| is_released(&scratch)));
}

#[test]
fn a_time_out_ends_the_children_too() {
    let scratch = Scratch::with_case("1", "1");
    let flags = ["--run", &misbehave("start-child held"), "--time-limit", SHORT_LIMIT, "--json"];
    scratch.test(&flags).code(1).stdout(contains("TLE"));
    assert!(soon(|| is_released(&scratch)));
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_in_a_session_of_its_own_ends_with_the_case() {
    let scratch = Scratch::with_case("1", "1");
    let holder = misbehave("hold-file held");
    let script = format!("setsid {holder} & until [ -s held ]; do sleep 0.05; done; cat");
    scratch.test(&["--run", &script]).success().stdout(contains("AC  a"));
    assert!(is_released(&scratch));
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_ends_all_that_run_has_started() {
    let scratch = Scratch::empty();
    scratch.path_with(
        "deaf",
        &format!("trap '' INT; {} </dev/null; true", misbehave("start-child held")),
    );
    let mut tool = scratch.command(&["run", "--source=bin/deaf"]).spawn().unwrap();
    assert!(soon(|| std::fs::read(scratch.path("held")).is_ok_and(|text| text == b"held\n")));
    kill(nix::unistd::Pid::from_raw(tool.id() as i32), SIGINT).unwrap();
    assert_eq!(tool.wait().unwrap().signal(), Some(SIGINT as i32));
    assert!(is_released(&scratch));
}

#[cfg(unix)]
#[rstest]
fn a_signal_ends_the_program_and_the_tool(
    #[values(SIGHUP, SIGINT, SIGTERM, SIGKILL)] signal: Signal,
) {
    // Under `nohup` the tool would inherit an ignored SIGHUP, but a handled one starts as usual.
    signal_hook::flag::register(SIGHUP as i32, std::sync::Arc::default()).unwrap();
    let scratch = Scratch::with_case("1", "1");
    let temporary = tempfile::tempdir().unwrap();
    let holder = misbehave("start-child held");
    let mut command =
        scratch.command(&["test", "--cases=cases", "--time-limit=60", "--run", &holder]);
    let tool = command.env("TMPDIR", temporary.path()).stdout(std::process::Stdio::piped());
    let tool = tool.spawn().unwrap();
    assert!(soon(|| std::fs::read(scratch.path("held")).is_ok_and(|text| text == b"held\n")));

    kill(nix::unistd::Pid::from_raw(tool.id() as i32), signal).unwrap();
    assert!(soon(|| is_released(&scratch)));
    let output = tool.wait_with_output().unwrap();
    assert_eq!((output.status.signal(), &output.stdout[..]), (Some(signal as i32), &b""[..]));
    // Nothing can tidy up after SIGKILL, and only on Linux is it safe to catch SIGHUP.
    let left = temporary.path().read_dir().unwrap().count();
    assert_eq!(
        left,
        usize::from(signal == SIGKILL || (signal == SIGHUP && !cfg!(target_os = "linux")))
    );
}
