//! Finding Python for a script, and reporting a syntax error in that as a compile error.

use super::file::Source;
use crate::compiler::failure;
use crate::program::{Program, remove_personal_settings};
use anyhow::{Result, bail};
use std::process::Command;

/// `py` is the launcher that python.org's installer puts on the PATH of Windows.
const NAMES: &[&str] = if cfg!(windows) { &["python", "py", "python3"] } else { &["python3"] };

/// It prints the interpreter's own path, which skips a version manager's slow wrapper on every case.
const CHECK_SYNTAX: &str = "import os, sys
sys.stdout.buffer.write(b'python:' + os.fsencode(sys.executable))
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

pub(super) fn program(source: &Source) -> Result<Program> {
    let file = std::path::absolute(source.file)?;
    for name in NAMES {
        let mut check = Command::new(name);
        remove_personal_settings(&mut check);
        let Ok(output) = check.args(["-Xutf8", "-Ic", CHECK_SYNTAX]).arg(&file).output() else {
            continue;
        };
        // The Microsoft Store's placeholder starts, but runs no script.
        let Some(interpreter) = output.stdout.strip_prefix(b"python:") else { continue };
        if !output.status.success() {
            let report = String::from_utf8_lossy(&output.stderr);
            return Err(failure(&format!("{name} rejects it"), &report));
        }
        // A judge's streams are UTF-8, whatever the locale is here.
        let python = Program::new(str::from_utf8(interpreter)?).with_args(["-B", "-Xutf8"]);
        return Ok(python.with_args([file]));
    }
    bail!("found no Python 3 that runs as {}", NAMES.join(" or "))
}
