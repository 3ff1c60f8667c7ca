//! `cargo judge stress`

use super::flags::{JudgeFlags, ProgramFlags};
use crate::explain::{self, Failure, HOW_TO_ADD, Hunt, Model, REPORT_LINES, Shrunk};
use crate::terminal::{progress, say};
use crate::{subject::Entrant, user_files};
use anyhow::{Context, Result, ensure};
use judge_core::cases::has_case_extension;
use judge_core::files::visible_files;
use judge_core::{Problem, Verdict, Workspace, text::excerpt};
use judge_reference::{FULL_SIZE, Rng};
use std::path::PathBuf;
use std::time::Duration;

/// A program may be slow on every try, so shrinking cannot go on without bound.
const SHRINK_FOR: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Args {
    /// A crate's name or a judge's number, such as hdu2184, or . for the problem of this folder
    #[arg(default_value = ".")]
    problem: String,
    /// Judge this C, C++, Rust, Python or Java file instead of the problem's crate
    #[arg(long, value_name = "FILE")]
    source: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramFlags,
    /// A source file or program that prints an input, called as `generator SEED SIZE`
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// A source file or program that reads an input and prints the answer
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// Repeats an earlier run [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Store a failure as the case NAME
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
    #[command(flatten)]
    judge: JudgeFlags,
}

pub(super) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let mut problem = workspace.problem(super::problems::find(workspace, &args.problem)?)?;
    let settings = &mut problem.settings;
    settings.generator = args.generator.clone().or(settings.generator.take());
    settings.reference = args.reference.clone().or(settings.reference.take());
    let (problem, name) = (&problem, &problem.name);
    if let Some(name) = &args.save {
        check_name(problem, name)?;
    }
    let (model, judge) = (Model::new(problem)?, args.judge.judge(Some(problem))?);
    ensure!(
        model.has_answers() || judge.works_without_answers(),
        "{name} has no reference. {HOW_TO_ADD}"
    );
    ensure!(model.has_inputs(), "{name} has no generator. {HOW_TO_ADD}");
    let entrant = args.source.clone().map_or(args.program.entrant(), Entrant::File);
    let subject = match entrant.build(Some(problem), judge.limits, args.program.debug)? {
        Ok(subject) => subject,
        Err(trial) => return say(entrant.rejection(Some(problem), &trial)).map(|()| false),
    };
    let mut hunt = Hunt::new(&model, &judge, &subject);

    let (seed, runs) = (args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000)), args.runs);
    let mut rng = Rng::with_seed(seed);
    let (mut first_input, mut inputs_vary, mut flukes) = (None, false, 0);
    let bar = progress(runs as usize);
    for run in bar.wrap_iter(0..runs) {
        let this_run = || format!("run {} of --seed {seed} --runs {runs}", run + 1);
        let probe = model.generate(&mut rng, size_of_run(run, runs)).with_context(this_run)?;
        inputs_vary |= *first_input.get_or_insert_with(|| probe.input.clone()) != probe.input;
        let Some(failure) = hunt.failure_on(probe, Duration::MAX).with_context(this_run)? else {
            continue;
        };
        let verdict = failure.verdict();
        // A busy machine can cost a right program time or memory, but it changes no output.
        if matches!(verdict, Verdict::TLE | Verdict::MLE)
            && hunt.other_verdict(&failure).with_context(this_run)? == Some(Verdict::AC)
        {
            flukes += 1;
            bar.suspend(|| eprintln!("warning: {verdict:?} on {} did not repeat", this_run()));
            continue;
        }
        bar.finish_and_clear();
        let input = excerpt(failure.probe.input.as_bytes(), explain::SHORT_LINES, None);
        // Nothing that goes wrong with stdout may keep the case from being saved.
        let announced =
            say(format!("{verdict:?} on {}, with this input:\n{input}\nShrinking it.", this_run()));
        let known = explain::known_mistakes(Some(problem), &judge, &subject, &[], &[verdict]);
        let why = explain::explain(&mut hunt, failure, &known, SHRINK_FOR, false);
        let saved = args.save.as_ref().map(|name| save(problem, name, &why.failure, &model));

        let state = match why.shrunk {
            Shrunk::No => "The",
            Shrunk::Partly => "Partly shrunk",
            Shrunk::Fully => "Shrunk",
        };
        let origin = why.failure.probe.origin.as_ref().map(|origin| format!(", from {origin}"));
        let heading = format!("{state} input{}:", origin.unwrap_or_default());
        let reported = announced
            .and_then(|()| say(format!("\n{}", why.report(&heading, &model, REPORT_LINES - 3))));
        let saved = saved.transpose()?;
        return reported.and_then(|()| saved.map_or(Ok(()), say)).map(|()| false);
    }
    bar.finish_and_clear();
    if runs > 1 && !inputs_vary {
        eprintln!("warning: every run had the same input; does the generator use SEED and SIZE?");
    }
    let agree = match (&judge.interactor, model.has_answers()) {
        (Some(_), _) => "satisfy the interactor",
        (None, true) => "agree with the reference",
        (None, false) => "satisfy the checker",
    };
    let rest = if flukes > 0 { format!(", and {flukes} failed only once") } else { String::new() };
    say(format!("{} runs {agree}{rest} (--seed {seed})", runs - flukes)).map(|()| true)
}

/// Sizes grow slowly at first, and the last third of the runs are full size.
fn size_of_run(run: u32, runs: u32) -> u32 {
    let growth = (1.5 * f64::from(run + 1) / f64::from(runs)).min(1.0);
    (growth * growth * f64::from(FULL_SIZE)).ceil() as u32
}

fn check_name(problem: &Problem, name: &str) -> Result<()> {
    let is_plain = |c: char| c.is_alphanumeric() || "-_ .".contains(c);
    ensure!(
        name.starts_with(char::is_alphanumeric) && name.chars().all(is_plain),
        "--save takes a plain name, such as off-by-one, not {name:?}"
    );
    fs_err::create_dir_all(&problem.cases)?;
    // Some file systems ignore letter case.
    let stem = problem.cases.join(name).into_os_string();
    let is_it = |file: &PathBuf| file.with_extension("").as_os_str().eq_ignore_ascii_case(&stem);
    let taken =
        visible_files(&problem.cases)?.iter().any(|file| has_case_extension(file) && is_it(file));
    ensure!(!taken, "{} has a case called {name} already", problem.name);
    Ok(())
}

/// Stores both files or neither, and returns the line that says so.
fn save(problem: &Problem, name: &str, failure: &Failure, model: &Model) -> Result<String> {
    // The layout tests hold a stored answer to our own model, whatever --reference said.
    let ours = model
        .format
        .map(|ours| ours.answer(&failure.probe.input).map(|answer| Some(answer.into())));
    let answer = ours.unwrap_or_else(|| model.answer(&failure.probe))?.unwrap_or_default();
    let file = |extension, text| (problem.cases.join(format!("{name}.{extension}")), Some(text));
    let files = [file("in", failure.probe.input.clone().into()), file("out", answer)];
    let count = if failure.trial.dialogue.is_some() && !model.has_answers() { 1 } else { 2 };
    user_files::create(&files[..count], || Ok(()))
        .with_context(|| format!("the case {name} is not saved"))?;
    Ok(format!(
        "saved as judge-cases/{}/{name}.{}",
        problem.name,
        ["in", "out"][..count].join(" and .")
    ))
}
