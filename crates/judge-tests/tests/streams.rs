//! What a case file cannot express: pipes that stay open or close, terminals, and full disks.

use judge_replay::TIME_OUT;
use judge_tests::Program;
use rstest::rstest;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::{sync::mpsc, thread};

fn start(problem: &str, stdin: impl Into<Stdio>, stdout: impl Into<Stdio>) -> Child {
    let mut command = Command::new(Program::solution(problem).executable);
    command.stdin(stdin).stdout(stdout).stderr(Stdio::piped());
    command.spawn().unwrap()
}

fn without_hanging<T: Send + 'static>(wait: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(wait()));
    receiver.recv_timeout(TIME_OUT).expect("the program should not keep us waiting")
}

fn read_exactly(mut reader: impl Read + Send + 'static, length: usize) -> String {
    without_hanging(move || {
        let mut bytes = vec![0; length];
        reader.read_exact(&mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    })
}

/// The exit status and stderr.
fn ending(child: Child) -> (Option<i32>, String) {
    let output = without_hanging(|| child.wait_with_output().unwrap());
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[rstest]
#[case::uva101_blocks("uva101-blocks", "1\nquit\n", "0: 0\n")]
#[case::wiki3145("wiki3145", "1\n", "1\n1 from A to C\n")]
#[case::hdu_hanoi8("hdu-hanoi8", "1\n2 2\n", "0\n1 1\n1 2\n")]
#[case::hdu2175("hdu2175", "3 4\n0 0\n", "3\n")]
#[case::hdu2511("hdu2511", "1\n3 2\n", "2 1 2\n")]
#[cfg(unix)]
fn at_a_terminal_the_last_case_ends_the_program(
    #[case] problem: &str,
    #[case] typed: &str,
    #[case] answer: &str,
) {
    let terminal = nix::pty::openpty(None, None).unwrap();
    let mut child = start(problem, terminal.slave, Stdio::piped());
    let mut keyboard = std::fs::File::from(terminal.master);
    keyboard.write_all(typed.as_bytes()).unwrap();
    assert_eq!(read_exactly(child.stdout.take().unwrap(), answer.len()), answer);
    assert_eq!(ending(child), (Some(0), String::new()));
}

#[rstest]
#[case::uva101_blocks("uva101-blocks", "1\nquit\n", "0: 0\n")]
#[case::hdu_hanoi8("hdu-hanoi8", "2\n2 2\n", "0\n1 1\n1 2\n")]
#[case::hdu2175("hdu2175", "3 4\r\n", "3\n")]
#[case::hdu2511("hdu2511", "2\n3 2\n", "2 1 2\n")]
fn an_answer_shows_before_the_next_line_arrives(
    #[case] problem: &str,
    #[case] typed: &str,
    #[case] answer: &str,
) {
    let mut child = start(problem, Stdio::piped(), Stdio::piped());
    child.stdin.as_mut().unwrap().write_all(typed.as_bytes()).unwrap();
    assert_eq!(read_exactly(child.stdout.take().unwrap(), answer.len()), answer);
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn wiki3145_starts_on_30_disks_and_ends_quietly_when_the_pipe_closes() {
    let mut child = start("wiki3145", Stdio::piped(), Stdio::piped());
    child.stdin.take().unwrap().write_all(b"30\n").unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let head: Vec<String> = without_hanging(|| lines.take(3).map(Result::unwrap).collect());
    assert_eq!(head, ["1073741823", "1 from A to B", "2 from A to C"]);
    assert_eq!(ending(child), (Some(0), String::new()));
}

#[rstest]
#[case::uva101_blocks("uva101-blocks", "1 quit")]
#[case::wiki3145("wiki3145", "30")]
#[case::hdu_hanoi8("hdu-hanoi8", "1 2 2")]
#[case::hdu2175("hdu2175", "3 4 0 0 ")]
#[case::hdu2511("hdu2511", "1 3 2")]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error(#[case] problem: &str, #[case] input: &str) {
    let mut child = start(problem, Stdio::piped(), std::fs::File::create("/dev/full").unwrap());
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let message = "cannot write the output: No space left on device (os error 28)";
    assert_eq!(ending(child), (Some(1), format!("{problem}: {message}\n")));
}
