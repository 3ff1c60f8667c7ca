//! Running the failing input again, in a build with sanitizers or overflow checks.

use super::panic::{Panic, Rerun};
use super::place::Place;
use crate::explain::investigation::{Failure, Investigation, LARGE};
use crate::inputs::Input;
use crate::subject::Subject;
use anyhow::Result;
use bstr::ByteSlice;
use judge_core::cases::Expected;
use judge_core::{Judge, Runtime, Source, Verdict};
use std::path::Path;

const UNDEFINED_BEHAVIOUR: &str = ": runtime error: ";

/// How a build with checks did on one input.
pub(crate) enum DebugRun {
    /// The language has no such build, or the program is one already.
    NotMade,
    Clean,
    /// It failed, and no check said why.
    Unfinished(Verdict),
    /// The place at which a check stopped it.
    Finding(String),
}

/// For an input on which the judge's build has ended well.
pub(crate) fn run_debug_build(subject: &Subject, judge: &Judge, input: &Input) -> Result<DebugRun> {
    let Some(source) = subject.source().filter(Source::has_debug_build) else {
        return Ok(DebugRun::NotMade);
    };
    if subject.program.runtime == Runtime::Debug {
        return Ok(DebugRun::NotMade);
    }
    let program = Source { is_debug: true, ..source }.program()?;
    let expected = &Expected::without_answer();
    let trial = judge.run(&program, input.bytes(), expected)?;
    if trial.passed() {
        return Ok(DebugRun::Clean);
    }
    let rerun = Rerun { subject, judge, input, expected };
    match finding(&trial.run.stderr, &rerun, &std::path::absolute(source.file)?)? {
        Some(finding) => Ok(DebugRun::Finding(finding)),
        None => Ok(DebugRun::Unfinished(trial.verdict)),
    }
}

/// What a check finds on the smaller input or, failing that, on the first.
pub(crate) fn debug_finding(
    investigation: &Investigation,
    smaller: &Failure,
    first: &Failure,
) -> Result<Option<String>> {
    let subject = investigation.subject;
    let Some(source) = subject.source().filter(Source::has_debug_build) else {
        return Ok(None);
    };
    let file = std::path::absolute(source.file)?;
    // A panic or a --debug build has said it already.
    let has_panicked = Panic::in_stderr(&smaller.trial.run.stderr, &file).is_some();
    if subject.program.runtime == Runtime::Debug || has_panicked {
        return Ok(None);
    }
    let program = Source { is_debug: true, ..source }.program()?;

    let mut judge = investigation.judge.clone();
    let mut failures = vec![(smaller, "A build")];
    if first.verdict().is_over_limit() {
        // Such a run may not end, and with checks it could take seconds and gigabytes to find that out.
        judge = judge.cut_off_at(2 * investigation.cut_off());
    } else if smaller.input.text != first.input.text && first.input.text.len() < LARGE {
        failures.push((first, "On the whole input, a build"));
    }
    for (failure, build) in failures {
        let trial = failure.rerun(&judge, &program)?;
        let Failure { input, expected, .. } = failure;
        let rerun = Rerun { subject, judge: &judge, input, expected };
        if let Some(finding) = finding(&trial.run.stderr, &rerun, &file)? {
            let heading = format!("{build} with checks (--debug) stops here:");
            return Ok(Some(format!("{heading}\n{finding}")));
        }
    }
    Ok(None)
}

/// The few lines that tell, from a panic or a sanitizer's report.
fn finding(stderr: &[u8], rerun: &Rerun, source: &Path) -> Result<Option<String>> {
    match Panic::in_stderr(stderr, source) {
        Some(panic) => Ok(Some(panic.described(rerun, source)?)),
        None => Ok(sanitizers_finding(&stderr.to_str_lossy(), source)),
    }
}

fn sanitizers_finding(stderr: &str, source: &Path) -> Option<String> {
    let folder = source.parent()?.to_string_lossy();
    if let Some(line) = stderr.lines().find(|line| line.contains(UNDEFINED_BEHAVIOUR)) {
        // The program's own words may come first on that line.
        let start = line.find(&*folder).unwrap_or(0);
        let (place, _) = Place::parse(&line[start..])?;
        return Some(place.with_remark(rest_of_line(line, UNDEFINED_BEHAVIOUR)?));
    }
    let fault = address_fault(stderr)?;
    for frame in stderr.lines().filter(|line| line.trim_start().starts_with('#')) {
        if let Some(start) = frame.find(&*folder)
            && let Some((place, _)) = Place::parse(&frame[start..])
            && place.file.is_file()
        {
            return Some(place.with_remark(&fault));
        }
    }
    Some(format!("    {fault}"))
}

/// What AddressSanitizer reports, in words.
fn address_fault(stderr: &str) -> Option<String> {
    let kind = rest_of_line(stderr, "SUMMARY: AddressSanitizer: ")?.split(' ').next()?;
    if let Some(check) = rest_of_line(stderr, "Assertion '") {
        return Some(format!("the C++ library's check '{check}"));
    }
    let access = if stderr.contains("WRITE of size") { "writes" } else { "reads" };
    let name = variable(stderr).map(|name| format!(" `{name}`")).unwrap_or_default();
    Some(match kind {
        // An `assert` or an exception ends the ordinary build in the same way.
        "ABRT" => return None,
        "global-buffer-overflow" => format!("it {access} outside the global array{name}"),
        "heap-buffer-overflow" => format!("it {access} outside the memory that it allocated"),
        "heap-use-after-free" => format!("it {access} memory that it has freed"),
        "stack-overflow" => "its stack overflows".into(),
        "SEGV" => "it uses an address that is not valid".into(),
        "out-of-memory" | "allocation-size-too-big" => {
            "it asks for more memory than there is".into()
        }
        _ if kind.contains("stack-buffer-") => format!("it {access} outside the local array{name}"),
        _ => format!("AddressSanitizer reports the fault `{kind}`"),
    })
}

/// The local or global variable that AddressSanitizer names.
fn variable(stderr: &str) -> Option<&str> {
    if let Some(line) = stderr.lines().find(|line| line.contains("<== Memory access"))
        && let Some(name) = line.split('\'').nth(1)
    {
        return Some(name);
    }
    rest_of_line(stderr, " variable '")?.split('\'').next()
}

/// What follows the first `mark` on its line.
fn rest_of_line<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
    let (_, rest) = text.split_once(mark)?;
    rest.lines().next()
}
