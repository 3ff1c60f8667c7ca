//! `cargo judge bench`

use crate::run::measured;
use crate::terminal::{progress, table};
use anyhow::{Context, Result, ensure};
use judge_bundle::{Toolchain, submission};
use judge_core::job::Job;
use judge_core::run::{OutputLimit, Run};
use judge_core::{Comparison, Limits, MB, Problem, Program, Source, Submit, Workspace};
use judge_core::{megabytes, text::preview};
use judge_reference::Rng;
use std::path::Path;
use std::time::Duration;

const SEED: u64 = 1;

/// Only there to stop a runaway.
const LIMITS: Limits = Limits { time: Duration::from_secs(120), memory: 1024 * MB };

#[derive(clap::Args)]
pub struct Args {
    /// [default: our five]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Commands or queries in each workload
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    size: u32,
    /// How often the programs take turns
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

pub(super) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let mut problems = super::problems::unparked(workspace, &args.problems)?;
    if args.problems.is_empty() {
        for problem in problems.extract_if(.., |it| judge_reference::find(it).is_none()) {
            eprintln!("note: {problem} is left out, as it has no workload");
        }
    }
    let baseline = include_bytes!("../../examples/baseline.rs");
    let baseline = Source::alone(Path::new("baseline.rs"), baseline, None).compile()?;
    let mut rows = vec!["problem\tprogram\tms\ttime / binary's\tpeak MB".to_string()];
    for problem in progress(problems.len()).wrap_iter(problems.into_iter()) {
        let model = judge_reference::find(problem)
            .with_context(|| format!("{problem} has no workload; only our five do"))?;
        let input = model.workload(&mut Rng::with_seed(SEED), args.size as usize);
        let Some(reports) = race(&workspace.problem(problem)?, &input, &baseline, args.rounds)?
        else {
            return Ok(false);
        };
        for (name, runs) in &reports {
            let millis = median(runs.iter().map(|run| run.time.as_secs_f64() * 1000.0));
            let pairs = runs.iter().zip(&reports[0].1);
            let ratio = median(pairs.map(|(run, binary)| run.time.div_duration_f64(binary.time)));
            let peak = megabytes(runs.iter().map(|run| run.usage.memory).max().unwrap_or(0));
            rows.push(format!("{problem}\t{name}\t{millis:.0}\t{ratio:.2}\t{peak:.1}"));
        }
    }
    table(&rows).map(|()| true)
}

type Reports = Vec<(&'static str, Vec<Run>)>;

/// Each program's runs, the binary's first. `None`, after saying why, if the outputs differ.
fn race(
    problem: &Problem,
    input: &str,
    baseline: &Program,
    rounds: u32,
) -> Result<Option<Reports>> {
    let alone = |kind| submission(problem, kind, &Toolchain::default()).map(|it| it.program);
    let mut entrants = vec![("binary", Source::solution(problem)?.program()?)];
    entrants.push(("bundle", alone(Submit::Rust)?));
    entrants.extend(problem.twin().map(|_| alone(Submit::C)).transpose()?.map(|it| ("C twin", it)));
    entrants.push(("I/O baseline", baseline.clone()));
    let (_, answer) = finish(&entrants[0].1, input)?;
    let baseline_input = format!("{}\n{input}", answer.len());

    let mut reports: Reports = entrants.iter().map(|(name, _)| (*name, Vec::new())).collect();
    for _ in 0..rounds {
        for ((name, program), (_, runs)) in entrants.iter().zip(&mut reports) {
            let is_baseline = program.path() == baseline.path();
            let (run, output) = finish(program, if is_baseline { &baseline_input } else { input })?;
            if is_baseline {
                ensure!(output.len() == answer.len(), "the baseline wrote the wrong amount");
            } else if let Some(difference) = Comparison::default().difference(&answer, &output) {
                let (problem, place) = (&problem.name, difference.detail);
                eprintln!("error: {problem}: the {name} differs from the binary at {place}");
                return Ok(None);
            }
            runs.push(run);
        }
    }
    Ok(Some(reports))
}

/// A run from a file to a file, and its output. A pipe would time its reader too.
fn finish(program: &Program, input: &str) -> Result<(Run, Vec<u8>)> {
    let job = Job::new(program, LIMITS)?;
    let output = job.folder.join("stdout");
    let stdin = job.stdin(input.as_bytes())?;
    let stdout = fs_err::File::create(&output)?.into_file();
    let run = job.run_on(measured, stdin.into(), stdout.into(), OutputLimit::Maximum)?;
    ensure!(run.status == Some(0), "a program ended with {}\n{}", run.ending, preview(&run.stderr));
    Ok((run, fs_err::read(output)?))
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
