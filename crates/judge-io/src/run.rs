//! How a solution's ending becomes a message and an exit status.

use crate::{readers::quoted, result::Result, source::Io};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

/// Runs `solve` on the standard streams, as the program called `name`.
///
/// | ending | stderr | status |
/// |---|---|---|
/// | solved, or the reader of the output has gone | nothing | 0 |
/// | solved with input left over | one warning | 0 |
/// | bad input, or a failed read or write | one error | 1 |
///
/// Answers written before an error are still sent.
pub fn run(name: &str, solve: impl FnOnce(&mut Io) -> Result) -> ExitCode {
    let io = Io::new(io::stdin().lock(), io::stdout().lock(), io::stdin().is_terminal());
    let (status, message) = run_on(io, solve);
    if let Some(message) = message {
        // If stderr fails too, there is nowhere left to say so.
        let _ = writeln!(io::stderr(), "{name}: {message}");
    }
    ExitCode::from(status)
}

/// [`run()`] on any streams. Returns the exit status and the line for stderr.
pub fn run_on(mut io: Io, solve: impl FnOnce(&mut Io) -> Result) -> (u8, Option<String>) {
    let solved = solve(&mut io);
    let _ = io.out.flush(); // A failure stays in `io.out.failure`.
    let (status, line, message) = match (io.out.failure.take(), io.failure.take(), solved) {
        (Some(error), _, _) if error.kind() == ErrorKind::BrokenPipe => return (0, None),
        (Some(error), _, _) => return (1, Some(format!("cannot write the output: {error}"))),
        (None, Some(failure), _) => (1, io.scanner.cursor_line(), failure),
        (None, None, Err(error)) => (1, io.scanner.token_line(), error.to_string()),
        (None, None, Ok(())) => match (io.peek_after_case().map(quoted), io.failure.take()) {
            (_, Some(failure)) => (1, io.scanner.cursor_line(), failure),
            (Some(found), None) => {
                let warning =
                    format!("warning: ignored input after the last case, from {found} on");
                (0, io.scanner.cursor_line(), warning)
            }
            (None, None) => return (0, None),
        },
    };
    (status, Some(format!("line {line}: {message}")))
}
