//! Prints the reference answer to a well-formed input, for making a case.

use anyhow::{Context, Result};
use std::io::{Write, read_to_string, stdin, stdout};

fn main() -> Result<()> {
    let problem = std::env::args().nth(1).context("usage: judge-reference PROBLEM < INPUT")?;
    let reference = judge_reference::find(&problem)
        .with_context(|| format!("there is no reference for {problem:?}"))?;
    let input = read_to_string(stdin()).context("cannot read the input")?;
    let answer = reference.answer(&input)?;
    Ok(stdout().write_all(answer.as_bytes())?)
}
