//! Running a program that may loop, sleep, or print without end.

use assert_cmd::assert::{Assert, OutputAssertExt};
use judge_replay::TIME_OUT;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::thread::{self, JoinHandle};
use wait_timeout::ChildExt;

/// No test of ours expects this many bytes.
const ENDLESS_OUTPUT: u64 = 16 << 20;

/// Runs the program on `input`, ready for assertions. The error says why it was stopped.
///
/// assert_cmd's own `Command` does not suit: it writes all of stdin before its time-out starts, and
/// keeps all that a program prints, which can be a gigabyte a second.
pub fn assert_or_time_out(executable: &Path, input: &[u8]) -> Result<Assert, String> {
    let mut command = Command::new(executable);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().expect("the machine should start a program");
    write_in_the_background(child.stdin.take().unwrap(), input.to_vec());
    let stdout = read_in_the_background(child.stdout.take().unwrap());
    let stderr = read_in_the_background(child.stderr.take().unwrap());

    let status = child.wait_timeout(TIME_OUT).unwrap();
    if status.is_none() {
        child.kill().unwrap();
    }
    child.wait().unwrap();
    let stdout = stdout.join().unwrap();
    let stderr = stderr.join().unwrap();
    if (stdout.len() + stderr.len()) as u64 >= ENDLESS_OUTPUT {
        return Err("it prints without end".into());
    }
    match status {
        Some(status) => Ok(Output { status, stdout, stderr }.assert()),
        None => Err(format!("it is still running after {TIME_OUT:?}")),
    }
}

fn write_in_the_background(mut pipe: impl Write + Send + 'static, bytes: Vec<u8>) {
    // The write fails if the program ends before it has read all, which it is free to do.
    thread::spawn(move || pipe.write_all(&bytes));
}

/// The pipe is closed after [`ENDLESS_OUTPUT`] bytes.
fn read_in_the_background(pipe: impl Read + Send + 'static) -> JoinHandle<Vec<u8>> {
    thread::spawn(move || {
        let mut bytes = Vec::new();
        pipe.take(ENDLESS_OUTPUT).read_to_end(&mut bytes).unwrap();
        bytes
    })
}
