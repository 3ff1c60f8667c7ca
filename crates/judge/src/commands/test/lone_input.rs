//! `cargo judge test --input`: one input that has no stored answer.

use super::why::{SHRINK_FOR, as_stored, in_words};
use super::{score::usage, suite::Suite};
use crate::explain::{
    self, Failure, Hunt, Known, LARGE, Model, Probe, REPORT_LINES, VERBOSE_LINES,
};
use crate::subject::Subject;
use crate::terminal::{coloured, read_stdin, say};
use anyhow::{Context, Result, ensure};
use judge_core::text::{as_clean_file, excerpt, shown};
use judge_core::{Verdict, cases::Expected};
use std::path::Path;

pub(super) fn run(suite: &Suite, subject: &Subject, file: &Path, is_verbose: bool) -> Result<bool> {
    let (problem, judge) = (suite.problem.as_ref().context("name a problem")?, &suite.judge);
    let name = shown(file);
    let saved = if name == "-" { read_stdin()? } else { fs_err::read(file)? };
    let input = String::from_utf8(as_clean_file(&saved).into()).ok();
    let probe =
        Probe::of(input.with_context(|| format!("{name} is not UTF-8 text; save it as UTF-8"))?);
    // An interactor needs any answer from the start.
    let told =
        judge.interactor.as_ref().map(|_| Model::new(problem)?.answer(&probe)).transpose()?;
    let mut trial = match told.clone() {
        Some(answer) => judge.input(
            &subject.program,
            probe.input.as_bytes(),
            &Expected::of_valid_input(answer),
        )?,
        None => judge.unchecked(&subject.program, probe.input.as_bytes())?,
    };
    let ([cpu, memory], most) = (usage(&trial), if is_verbose { VERBOSE_LINES } else { 20 });
    say(format!("{name}: {cpu:.0} ms, {memory:.1} MB"))?;
    match trial.dialogue_within(most) {
        None => say(format!("output:\n{}", excerpt(&trial.run.stdout, most, None)))?,
        dialogue => dialogue.filter(|_| trial.passed()).map_or(Ok(()), say)?,
    }
    if trial.passed() {
        // A failure's report has it.
        explain::stderr_of(&trial, is_verbose).map_or(Ok(()), say)?;
        trial.run.stderr.clear();
    }

    // The figures come first, as a reference may take long to build and to run.
    let (model, mut expected) =
        (Model::new(problem)?, Expected::of_valid_input(told.clone().unwrap_or_default()));
    if trial.passed() && told.is_none() {
        match answer(&model, &probe) {
            Ok(answer) => expected = Expected::of_valid_input(answer),
            Err(why) => {
                return say(format!("The output was not checked: {}", why.to_string().trim_end()))
                    .map(|()| true);
            }
        }
        trial = judge.check(trial, probe.input.as_bytes(), &expected)?;
    }
    if trial.verdict == Verdict::AC {
        let whom = if told.is_some() { "the interactor" } else { "the reference's answer" };
        return say(format!("{} by {whom}", coloured(Verdict::AC))).map(|()| true);
    }
    let mut hunt = Hunt::new(&model, judge, subject);
    let evidence = as_stored(
        &name,
        file,
        [probe.input.as_bytes(), expected.answer_or_empty()],
        &trial,
        is_verbose,
    );
    let failure = Failure { probe, expected, trial };
    let why = explain::explain(&mut hunt, failure, &Known::default(), SHRINK_FOR, is_verbose);
    // The output above has taken up to 24 lines.
    let report = in_words(&why, &model, &name, REPORT_LINES - 24, is_verbose);
    say(format!("\n{}", report.unwrap_or_else(|| why.with(&evidence)))).map(|()| false)
}

fn answer(model: &Model, probe: &Probe) -> Result<Option<Vec<u8>>> {
    ensure!(model.has_answers(), "the problem has no reference");
    // Nothing could stop one of our own models.
    ensure!(
        model.format.is_none() || probe.input.len() <= 8 * LARGE,
        "the input is too large for the reference"
    );
    model
        .answer(probe)
        .map_err(|error| anyhow::anyhow!("the reference gave no answer: {}", error.root_cause()))
}
