//! Running a command that may loop, or print without end.

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use judge_replay::TIME_OUT;
use std::time::{Duration, Instant};

/// assert_cmd keeps all that a program prints, which can be a gigabyte a second. So the first run is
/// short, and only a program that has printed little gets a second, with time for a busy machine.
const TIME_OUTS: [Duration; 2] = [Duration::from_millis(250), TIME_OUT];

/// No test of ours expects this many bytes.
const ENDLESS_OUTPUT: usize = 16 << 20;

/// Like `command.assert()`, for a program that may not end. The error says why it was stopped.
pub fn assert_or_time_out(command: &mut Command) -> Result<Assert, String> {
    for time_out in TIME_OUTS {
        let started = Instant::now();
        let run = command.timeout(time_out).assert();
        let output = run.get_output();
        if output.stdout.len() + output.stderr.len() > ENDLESS_OUTPUT {
            return Err("it prints without end".into());
        }
        if started.elapsed() < time_out {
            return Ok(run);
        }
    }
    Err(format!("it is still running after {TIME_OUT:?}"))
}
