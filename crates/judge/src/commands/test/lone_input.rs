//! `cargo judge test --input`: one input that has no stored answer.

use super::why::{SHRINK_FOR, in_words};
use super::{score::usage, suite::Suite};
use crate::explain::{self, Failure, Hunt, Known, LARGE, Model, Probe, REPORT_LINES};
use crate::subject::Subject;
use crate::terminal::{coloured, say};
use anyhow::{Context, Result, ensure};
use judge_core::text::{as_clean_file, preview, shown};
use judge_core::{Verdict, cases::Expected};
use std::path::Path;

pub(super) fn run(suite: &Suite, subject: &Subject, file: &Path, is_verbose: bool) -> Result<bool> {
    let (problem, judge) = (suite.problem.as_ref().context("name a problem")?, &suite.judge);
    let name = shown(file);
    let input = String::from_utf8(as_clean_file(&fs_err::read(file)?).into());
    let probe = Probe::of(
        input.ok().with_context(|| format!("{name} is not UTF-8 text; save it as UTF-8"))?,
    );
    let mut trial = judge.unchecked(&subject.program, probe.input.as_bytes())?;
    let ([cpu, memory], output) = (usage(&trial), preview(&trial.run.stdout));
    say(format!("{name}: {cpu:.0} ms, {memory:.1} MB\noutput:\n{output}"))?;

    // The figures come first, as a reference may take long to build and to run.
    let (model, mut expected) = (Model::new(problem)?, Expected::answer(""));
    if trial.verdict == Verdict::AC {
        match answer(&model, &probe) {
            Ok(answer) => expected = Expected::answer(answer),
            Err(why) => {
                return say(format!("The output was not checked: {}", why.to_string().trim_end()))
                    .map(|()| true);
            }
        }
        trial = judge.check(trial, probe.input.as_bytes(), &expected)?;
    }
    if trial.verdict == Verdict::AC {
        return say(format!("{} by the reference's answer", coloured(Verdict::AC))).map(|()| true);
    }
    let mut hunt = Hunt::new(&model, judge, subject);
    let failure = Failure { probe, expected, trial };
    let why = explain::explain(&mut hunt, failure, &Known::default(), SHRINK_FOR, is_verbose);
    // The output above has taken up to 24 lines.
    say(format!("\n{}", in_words(&why, &model, &name, file, REPORT_LINES - 24))).map(|()| false)
}

fn answer(model: &Model, probe: &Probe) -> Result<Vec<u8>> {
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
