//! `cargo judge test --input`: one input that has no stored answer.

use super::args::Args;
use super::score::{cpu_ms, memory_mb};
use super::why::{SHRINK_FOR, in_words};
use crate::explain::{self, Failure, Hunt, Known, LARGE, Model, REPORT_LINES, Sample};
use crate::terminal::{coloured, say, shown, with_short_paths};
use anyhow::{Context, Result, ensure};
use judge_core::cases::Expected;
use judge_core::text::{as_clean_file, preview};
use judge_core::verdict::Verdict;
use judge_core::{compile, workspace::Problem};
use std::path::Path;

pub fn run(problem: &Problem, file: &Path, args: &Args) -> Result<bool> {
    let name = shown(file);
    let input = String::from_utf8(as_clean_file(&fs_err::read(file)?).into());
    let sample = Sample::of(
        input.ok().with_context(|| format!("{name} is not UTF-8 text; save it as UTF-8"))?,
    );
    let (judge, source) = (args.judge.judge(Some(problem))?, args.source.first());
    let subject = match args.program.build(source.map(|it| &**it), Some(problem), judge.limits) {
        Err(error) if source.is_some() && compile::Failure::rejection(&error).is_some() => {
            let report = preview(with_short_paths(&error.to_string()).as_bytes());
            return say(format!("{}\n{report}", coloured(Verdict::CE))).map(|()| false);
        }
        subject => subject?,
    };
    let mut trial = judge.unchecked(&subject.program, sample.input.as_bytes())?;
    let (cpu, memory) = (cpu_ms(&trial.judgement), memory_mb(&trial.judgement));
    let usage = format!("{name}: {cpu:.0} ms, {memory:.1} MB");
    say(format!("{usage}\noutput:\n{}", preview(&trial.run.stdout)))?;

    // The figures come first, as a reference may take long to build and to run.
    let (model, mut expected) = (Model::new(problem, &problem.settings()?)?, Expected::answer(""));
    if trial.judgement.verdict == Verdict::AC {
        match answer(&model, &sample) {
            Ok(answer) => expected = Expected::answer(answer),
            Err(why) => {
                return say(format!("The output was not checked: {}", why.to_string().trim_end()))
                    .map(|()| true);
            }
        }
        trial = judge.input(&subject.program, sample.input.as_bytes(), &expected, None)?;
    }
    if trial.judgement.verdict == Verdict::AC {
        return say(format!("{} by the reference's answer", coloured(Verdict::AC))).map(|()| true);
    }
    let mut hunt = Hunt::new(&model, &judge, &subject);
    let failure = Failure { sample, expected, trial };
    let why = explain::explain(&mut hunt, failure, &Known::default(), SHRINK_FOR, args.verbose);
    // The output above has taken up to 24 lines.
    say(format!("\n{}", in_words(&why, &model, &name, file, REPORT_LINES - 24))).map(|()| false)
}

fn answer(model: &Model, sample: &Sample) -> Result<Vec<u8>> {
    ensure!(model.has_answers(), "the problem has no reference");
    // Nothing could stop one of our own models.
    ensure!(
        model.format.is_none() || sample.input.len() <= 8 * LARGE,
        "the input is too large for the reference"
    );
    model
        .answer(sample)
        .map_err(|error| anyhow::anyhow!("the reference gave no answer: {}", error.root_cause()))
}
