//! The failing input again, in a build with sanitizers or overflow checks.

use super::place::{at_line, located};
use crate::explain::hunt::{Failure, Hunt, LARGE};
use anyhow::Result;
use judge_core::{Runtime, Source, Verdict};
use std::path::Path;

/// What a check finds on the smaller input or, failing that, on the first.
pub(crate) fn checked_build(
    hunt: &Hunt,
    smaller: &Failure,
    first: &Failure,
) -> Result<Option<String>> {
    let (program, stderr) = (&hunt.subject.program, |it: &Failure| {
        String::from_utf8_lossy(&it.trial.run.stderr).into_owned()
    });
    let Some(source) = hunt.subject.source().filter(Source::has_checked_build) else {
        return Ok(None);
    };
    let file = std::path::absolute(source.file)?;
    // A panic or a --debug build has said it already.
    if program.runtime == Runtime::Debug || stderr(smaller).contains("panicked at ") {
        return Ok(None);
    }
    let checked = Source { is_checked: true, ..source }.program()?;
    // Such a run may not end, and with checks it could take seconds and gigabytes to find that out.
    let is_stopped = matches!(first.verdict(), Verdict::TLE | Verdict::MLE);
    let judge = if is_stopped { &hunt.judge.cut_off_at(2 * hunt.cut_off()) } else { hunt.judge };
    let is_other =
        smaller.probe.input != first.probe.input && !is_stopped && first.probe.input.len() < LARGE;
    let inputs = [
        Some((smaller, "the input below")),
        is_other.then_some((first, "the input before it was shrunk")),
    ];
    for (failure, which) in inputs.into_iter().flatten() {
        let run = judge.input(&checked, failure.probe.input.as_bytes(), &failure.expected)?.run;
        if let Some(finding) = finding(&String::from_utf8_lossy(&run.stderr), &file) {
            return Ok(Some(format!(
                "On {which}, a build with checks (--debug) stops here:\n{finding}"
            )));
        }
    }
    Ok(None)
}

/// The one or two lines that tell, from a panic or a sanitizer's report.
fn finding(stderr: &str, source: &Path) -> Option<String> {
    let lines: Vec<&str> = stderr.lines().collect();
    let after =
        |mark: &str| lines.iter().enumerate().find_map(|(n, it)| Some((n, it.split_once(mark)?.1)));
    let folder = source.parent()?;

    if let Some((index, place)) = after("panicked at ") {
        let (file, line, _) = located(place)?;
        // cargo gives a path from the workspace's root.
        let file = source
            .ancestors()
            .map(|root| root.join(file))
            .find(|it| it.is_file())
            .unwrap_or(file.into());
        return Some(at_line(&file, line, lines.get(index + 1)?));
    }
    if let Some((index, fault)) = after(": runtime error: ") {
        // The program's own words may come first on that line.
        let start = lines[index].find(&*folder.to_string_lossy()).unwrap_or(0);
        return located(&lines[index][start..]).map(|(file, line, _)| at_line(file, line, fault));
    }
    let kind = after("SUMMARY: AddressSanitizer: ")?.1.split(' ').next()?;
    let variable =
        after("<== Memory access").and_then(|(index, _)| lines[index].split('\'').nth(1));
    let variable = variable.or_else(|| after(" variable '")?.1.split('\'').next());
    let named = variable.map(|name| format!(" `{name}`")).unwrap_or_default();
    let access = if after("WRITE of size").is_some() { "writes" } else { "reads" };
    let fault = match (after("Assertion '"), kind) {
        (Some((_, check)), _) => format!("the C++ library's check '{check}"),
        // An `assert` or an exception ends the ordinary build in the same way.
        (_, "ABRT") => return None,
        (_, "global-buffer-overflow") => format!("it {access} outside the global array{named}"),
        (_, "heap-buffer-overflow") => format!("it {access} outside the memory that it allocated"),
        (_, "heap-use-after-free") => format!("it {access} memory that it has freed"),
        (_, "stack-overflow") => "its stack overflows".to_string(),
        (_, "SEGV") => "it uses an address that is not valid".to_string(),
        _ if kind.contains("stack-buffer-") => {
            format!("it {access} outside the local array{named}")
        }
        (_, "out-of-memory" | "allocation-size-too-big") => {
            "it asks for more memory than there is".into()
        }
        _ => format!("AddressSanitizer reports the fault `{kind}`"),
    };
    let mut frames = lines.iter().filter(|line| line.trim_start().starts_with('#'));
    let own = frames.find_map(|frame| {
        located(&frame[frame.find(&*folder.to_string_lossy())?..]).filter(|it| it.0.is_file())
    });
    Some(own.map_or(format!("    {fault}"), |(file, line, _)| at_line(file, line, &fault)))
}
