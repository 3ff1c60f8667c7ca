//! Building and running our five solutions, for the tests in `tests/`.

use assert_cmd::assert::{Assert, OutputAssertExt};
use judge_core::{Comparison, MB, Source, text::as_clean_file};
use judge_replay::{TIME_OUT, WORKSPACE};
use std::collections::BTreeMap;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{sync::Mutex, thread};
use wait_timeout::ChildExt;

/// The problems that ship with the repository. Each must keep its reference, its other forms and
/// its mistakes, which are optional for any other, and none can be parked.
pub const OUR_FIVE: [&str; 5] = ["hdu-hanoi8", "hdu2175", "hdu2511", "uva101-blocks", "wiki3145"];

/// The problem's binary, built from the source as it is now, since `cargo test` does not build other
/// packages' binaries. It has overflow checks: ours must not overflow, even where that is harmless.
pub fn binary(name: &str) -> PathBuf {
    static BUILT: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());
    let build = || {
        let problem = WORKSPACE.problem(name).unwrap();
        let source = Source { is_checked: true, ..Source::solution(&problem).unwrap() };
        // A program in a static would never remove its folder, so it moves to one that is reused.
        let (program, folder) = (source.program().unwrap(), WORKSPACE.folders.target.join("tmp"));
        let kept = folder.join(program.path().file_name().unwrap());
        fs_err::rename(program.path(), &kept).map(|()| kept).unwrap()
    };
    let mut built = BUILT.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    built.entry(name.into()).or_insert_with(build).clone()
}

/// Runs a program once. Unlike assert_cmd's own `Command`, it stops one that prints without end.
pub fn run(program: &Path, input: impl AsRef<[u8]>) -> Assert {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_ref()).and_then(|()| stdin.rewind()).unwrap();
    let mut command = Command::new(program);
    let mut child =
        command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (stdout, stderr) =
        (capped(child.stdout.take().unwrap()), capped(child.stderr.take().unwrap()));
    child.wait_timeout(TIME_OUT).and_then(|_| child.kill()).unwrap();
    let (status, [stdout, stderr]) =
        (child.wait().unwrap(), [stdout, stderr].map(|it| it.join().unwrap()));
    assert!(((stdout.len() + stderr.len()) as u64) < 16 * MB, "it prints without end");
    Output { status, stdout, stderr }.assert()
}

fn capped(pipe: impl Read + Send + 'static) -> thread::JoinHandle<Vec<u8>> {
    let mut bytes = Vec::new();
    thread::spawn(move || pipe.take(16 * MB).read_to_end(&mut bytes).map(|_| bytes).unwrap())
}

/// The text of a case's file, however it was saved, or nothing if there is no such file.
pub fn text_of(file: &Path) -> String {
    String::from_utf8(as_clean_file(&std::fs::read(file).unwrap_or_default()).into()).unwrap()
}

/// What the problem's binary prints for an input that it must take without complaint.
pub fn answer(problem: &str, input: &str) -> String {
    let outcome = run(&binary(problem), input).success().stderr("");
    String::from_utf8(outcome.get_output().stdout.clone()).expect("the output should be text")
}

/// Like `assert_eq!`, but by the judge's exact rule, and showing only the first difference.
#[track_caller]
pub fn assert_same(label: &str, expected: impl AsRef<[u8]>, found: impl AsRef<[u8]>) {
    if let Some(difference) = Comparison::default().difference(expected.as_ref(), found.as_ref()) {
        panic!("{label} differs at {}", difference.detail);
    }
}
