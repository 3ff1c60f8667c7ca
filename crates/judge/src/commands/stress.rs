//! `cargo judge stress`

use super::flags::{JudgeFlags, ProgramFlags};
use crate::cases::{Expected, role, visible_files};
use crate::run::{Judgement, Trial, Verdict};
use crate::terminal::{progress, say};
use crate::workspace::{Problem, Workspace};
use anyhow::{Context, Result, ensure};
use judge_core::text::{indented, preview};
use judge_reference::{FULL_SIZE, Reference, Rng};
use std::collections::HashSet;
use std::time::{Duration, Instant};

/// Shrinking a time-out costs the whole limit on every try, so it cannot go on without bound.
const SHRINK_FOR: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Args {
    problem: String,
    /// Judge this C, C++, Rust, Python or Java file instead of the problem's crate
    #[arg(long, value_name = "FILE")]
    source: Option<std::path::PathBuf>,
    #[command(flatten)]
    program: ProgramFlags,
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

struct Failure {
    input: String,
    answer: Vec<u8>,
    output: Vec<u8>,
    judgement: Judgement,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let problem = workspace.find(&args.problem)?;
    let reference = super::reference(problem)?;
    if let Some(name) = &args.save {
        check_case_name(problem, name)?;
    }
    let program = args.program.build(args.source.as_deref(), Some(problem))?;
    let judge = args.judge.judge(Some(problem))?;
    let failure_on = |input: String| {
        let expected = Expected::answer(reference.answer(&input)?);
        let Trial { judgement, output } =
            judge.input(&program, input.as_bytes(), &expected, None)?;
        let failure = Failure { input, answer: expected.stdout, output, judgement };
        Ok(Some(failure).filter(|failure| failure.judgement.verdict != Verdict::AC))
    };

    let (seed, runs) = (args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000)), args.runs);
    let mut rng = Rng::with_seed(seed);
    let bar = progress(runs as usize);
    for run in bar.wrap_iter(0..runs) {
        let Some(failure) = failure_on(reference.random(&mut rng, size_of_run(run, runs)))? else {
            continue;
        };
        bar.abandon_with_message("failed; shrinking");
        let (failure, is_minimal) = shrink(failure, reference, failure_on)?;
        let Failure { input, answer, output, judgement } = &failure;
        let shrunk = if is_minimal { "Shrunk" } else { "Partly shrunk (out of time)" };
        say(format!(
            "{:?} on run {} of --seed {seed} --runs {runs}. {shrunk} input:",
            judgement.verdict,
            run + 1
        ))?;
        say(indented(input))?;
        say(format!(
            "expected:\n{}\nfound:\n{}\n{}",
            preview(answer),
            preview(output),
            judgement.detail
        ))?;
        if let Some(name) = &args.save {
            fs_err::write(problem.cases.join(format!("{name}.in")), input)?;
            fs_err::write(problem.cases.join(format!("{name}.out")), answer)?;
            say(format!("saved as judge-cases/{}/{name}.in and .out", problem.name))?;
        }
        return Ok(false);
    }
    say(format!("{runs} runs agree with the reference (--seed {seed})")).map(|()| true)
}

/// Sizes grow slowly at first, and the last third of the runs are full size.
fn size_of_run(run: u32, runs: u32) -> u32 {
    let growth = (1.5 * f64::from(run + 1) / f64::from(runs)).min(1.0);
    (growth * growth * f64::from(FULL_SIZE)).ceil() as u32
}

/// Takes simpler inputs that earn the same verdict until none does. False if time ran out first.
fn shrink(
    mut failure: Failure,
    reference: &dyn Reference,
    failure_on: impl Fn(String) -> Result<Option<Failure>>,
) -> Result<(Failure, bool)> {
    let (start, verdict) = (Instant::now(), failure.judgement.verdict);
    let mut tried = HashSet::new();
    'simpler: loop {
        for input in reference.simpler(&failure.input) {
            if start.elapsed() > SHRINK_FOR {
                return Ok((failure, false));
            }
            if reference.within_statement(&input)
                && tried.insert(input.clone())
                && let Some(smaller) = failure_on(input)?
                && smaller.judgement.verdict == verdict
            {
                failure = smaller;
                continue 'simpler;
            }
        }
        return Ok((failure, true));
    }
}

fn check_case_name(problem: &Problem, name: &str) -> Result<()> {
    let is_plain = |c: char| c.is_alphanumeric() || "-_ .".contains(c);
    ensure!(
        name.starts_with(char::is_alphanumeric) && name.chars().all(is_plain),
        "--save takes a plain name, such as off-by-one, not {name:?}"
    );
    let files = visible_files(&problem.cases).context("cannot save a case")?;
    let stem = problem.cases.join(name);
    let taken = files.iter().any(|file| role(file).is_some() && file.with_extension("") == stem);
    ensure!(!taken, "{} has a case called {name} already", problem.name);
    Ok(())
}
