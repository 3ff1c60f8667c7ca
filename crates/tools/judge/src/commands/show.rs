//! `cargo judge show`: drawing the right steps for an input of one of our five.

use super::outcome::Outcome;
use super::problems::find;
use crate::terminal::{paint, read_file_or_stdin, say};
use anyhow::{Context, Result, ensure};
use judge_core::{Workspace, tell, text::decoded};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

/// The most steps that one call draws.
const MOST_STEPS: u64 = 10_000;

#[derive(clap::Args)]
pub struct Args {
    /// A problem's name or number, such as hdu2184. Inside a contest, a letter will do, and . is the
    /// problem of this folder
    #[arg(default_value = ".")]
    problem: String,
    /// The input [default: stdin]
    file: Option<PathBuf>,
    /// The commands, moves or queries to draw: one, or a range of up to 10000
    #[arg(long, value_name = "FIRST-LAST", default_value = "1-20", value_parser = parse_steps)]
    steps: RangeInclusive<u64>,
}

pub(super) fn run(workspace: &Workspace, args: &Args) -> Result<Outcome> {
    let (problem, file) = problem_and_file(workspace, args)?;
    let reference = judge_reference::find(problem)
        .with_context(|| format!("{problem} has no pictures; the blocks and Hanoi problems do"))?;
    let saved = read_file_or_stdin(file)?;
    let input = String::from_utf8(decoded(&saved).into()).context("the input is not UTF-8 text")?;
    let drawing = reference.draw(&input, args.steps.clone(), paint)?;
    if let Some(warning) = &drawing.warning {
        tell!("warning: {warning}");
    }
    let first = *args.steps.start();
    let total = drawing.total;
    ensure!(first <= total.max(1), "there is no step {first}: the last is {total}");
    if total == 0 {
        say("The input has no steps to draw.")?;
        return Ok(Outcome::Passed);
    }
    say(drawing.steps.join("\n"))?;
    say(drawing.legend)?;
    if (drawing.steps.len() as u64) < total {
        let last = total.min(*args.steps.end());
        say(format!("Drew {first} to {last} of {total} steps; --steps FIRST-LAST picks others."))?;
    }
    Ok(Outcome::Passed)
}

fn problem_and_file<'a>(workspace: &'a Workspace, args: &'a Args) -> Result<(&'a str, &'a Path)> {
    let error = match find(workspace, &args.problem) {
        Ok(problem) => return Ok((problem, args.file.as_deref().unwrap_or("-".as_ref()))),
        Err(error) => error,
    };
    // In a problem's folder, a lone word may be the file.
    let file = Path::new(&args.problem);
    match find(workspace, ".") {
        Ok(current) if args.file.is_none() && file.exists() => Ok((current, file)),
        _ => Err(error),
    }
}

fn parse_steps(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once('-').or(text.split_once("..")).unwrap_or((text, text));
    match (first.trim().parse::<u64>(), last.trim().parse::<u64>()) {
        (Ok(first @ 1..), Ok(last)) if first <= last && last - first < MOST_STEPS => {
            Ok(first..=last)
        }
        _ => {
            Err(format!("expected a step from 1 on, or up to {MOST_STEPS} of them, such as 21-40"))
        }
    }
}
