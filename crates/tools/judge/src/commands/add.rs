//! `cargo judge add`

use super::flags::JudgeFlags;
use super::outcome::Outcome;
use super::{problems, test};
use crate::inputs::{Input, model_of};
use crate::new_case::NewCase;
use crate::reference::Reference;
use crate::subject::{Build, Candidate};
use crate::terminal::{read_file_or_stdin, say};
use anyhow::{Result, bail, ensure};
use judge_core::cases::Expected;
use judge_core::text::shown;
use judge_core::{Comparison, Judge, Problem, tell, unchecked};
use std::io::{IsTerminal, stdin};
use std::path::{Path, PathBuf};

const STDIN: &str = "-";
const END_KEY: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

#[derive(clap::Args)]
pub struct Args {
    /// A crate, a judge's number such as hdu2184, a letter of this contest, or . for this folder's
    #[arg(default_value = ".")]
    problem: String,
    /// The name of the case [default: case-1, case-2 and so on]
    #[arg(long)]
    name: Option<String>,
    /// The input; - is stdin [default: stdin, and at a terminal the answer is then asked for too]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The right output; - is stdin [default: the reference's]
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<Outcome> {
    let problem = problems::open(&args.problem)?;
    // Whatever can be refused is refused before the user has typed anything.
    let judge = JudgeFlags::default().judge(Some(&problem))?;
    let case = match &args.name {
        Some(name) => NewCase::named(&problem.cases, name)?,
        None => NewCase::with_free_name(&problem.cases)?,
    };
    let input_file = args.input.as_deref().unwrap_or(STDIN.as_ref());
    let both_are_piped =
        input_file == Path::new(STDIN) && args.answer.as_deref() == Some(input_file);
    ensure!(
        !both_are_piped || stdin().is_terminal(),
        "only one of the input and the answer can be stdin"
    );

    let input = read(input_file, "Type or paste the input")?;
    let was_left_out = args.input.is_none() && input.text.is_empty();
    ensure!(!was_left_out, "the input is empty, so nothing was stored");
    let answer = match given_answer(args, &problem)? {
        Some(answer) => Some(answer),
        None => references_answer(&problem, &judge, &input)?,
    };
    check_against_our_model(&problem, &input, answer.as_deref())?;
    say(case.store(input.bytes(), answer.as_deref(), &problem.folders.root)?)?;
    test::run(test::Args::for_one_case(&problem, &case.input_file()))
}

fn read(file: &Path, prompt: &str) -> Result<Input> {
    if file == Path::new(STDIN) && stdin().is_terminal() {
        tell!("{prompt}, and end it with {END_KEY} on a line of its own:");
    }
    Input::from_saved(&read_file_or_stdin(file)?, &shown(file))
}

fn given_answer(args: &Args, problem: &Problem) -> Result<Option<Vec<u8>>> {
    if let Some(file) = &args.answer {
        return Ok(Some(read(file, "Type or paste the answer")?.text.into()));
    }
    if args.input.is_some() || !stdin().is_terminal() {
        return Ok(None);
    }
    let prompt = if problem.settings.interactor.is_some() {
        "Type the answer, or nothing if the interactor needs none"
    } else {
        "Type the answer, or nothing for the reference's"
    };
    let typed = read(STDIN.as_ref(), prompt)?.text;
    Ok(if typed.trim().is_empty() { None } else { Some(typed.into()) })
}

/// `None` if there is no reference, and the case can do without an answer.
fn references_answer(problem: &Problem, judge: &Judge, input: &Input) -> Result<Option<Vec<u8>>> {
    let solution = Candidate::Solution.source_file(Some(problem));
    if let Some(reference) = Reference::new(None, Some(problem), judge, solution)? {
        return Ok(Some(reference.answer(input)?));
    }
    if !can_be_judged_without_an_answer(problem, judge, input)? {
        bail!(
            "{} has no reference, so nothing was stored. Give the answer too, or write a brute \
             force as src/bin/brute.rs",
            problem.name
        );
    }
    Ok(None)
}

/// Only an output can tell. If the solution gives none yet, the case is judged once it does.
fn can_be_judged_without_an_answer(
    problem: &Problem,
    judge: &Judge,
    input: &Input,
) -> Result<bool> {
    if !judge.may_do_without_answers() {
        return Ok(false);
    }
    let Build::Ready(subject) = Candidate::Solution.build(Some(problem), judge.limits, false)?
    else {
        return Ok(true);
    };
    match judge.input(&subject.program, input.bytes(), &Expected::without_answer()) {
        Ok(_) => Ok(true),
        Err(error) if unchecked(&error).is_some() => Ok(false),
        Err(error) => Err(error),
    }
}

/// `cargo test` would fail for a case of our five that our model disagrees with.
fn check_against_our_model(problem: &Problem, input: &Input, answer: Option<&[u8]>) -> Result<()> {
    let Some(model) = model_of(Some(problem)) else { return Ok(()) };
    ensure!(
        model.within_statement(&input.text),
        "the statement does not allow this input, so nothing was stored"
    );
    let right = model.answer(&input.text)?;
    if let Some(difference) =
        Comparison::default().difference(right.as_bytes(), answer.unwrap_or_default())
    {
        bail!(
            "nothing was stored, as the answer differs from the reference's at {}",
            difference.detail
        );
    }
    Ok(())
}
