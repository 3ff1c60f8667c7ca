//! `cargo judge bench`

use crate::run::measured;
use crate::submission::{Submission, Toolchain};
use crate::terminal::{progress, table};
use anyhow::{Context, Result, ensure};
use judge_core::cargo::{Profile, build_solution};
use judge_core::compare::difference;
use judge_core::program::{Limits, MB, Program, megabytes};
use judge_core::run::{self, Bounds, Report, Run};
use judge_core::source::Source;
use judge_core::text::preview;
use judge_core::workspace::{Problem, Workspace};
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

pub fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let mut problems = super::problems::unparked(workspace, &args.problems)?;
    if args.problems.is_empty() {
        for problem in problems.extract_if(.., |it| judge_reference::find(&it.name).is_none()) {
            eprintln!("note: {} is left out, as it has no workload", problem.name);
        }
    }
    let baseline = include_str!("../../examples/baseline.rs");
    let baseline = Source::alone(Path::new("baseline.rs"), baseline).compile()?;
    let mut rows = vec!["problem\tprogram\tms\ttime / binary's\tpeak MB".to_string()];
    for problem in progress(problems.len()).wrap_iter(problems.into_iter()) {
        let model = judge_reference::find(&problem.name)
            .with_context(|| format!("{} has no workload; only our five do", problem.name))?;
        let input = model.workload(&mut Rng::with_seed(SEED), args.size as usize);
        let Some(reports) = race(problem, &input, &baseline.path, args.rounds)? else {
            return Ok(false);
        };
        for (name, runs) in &reports {
            let millis = median(runs.iter().map(|run| run.time.as_secs_f64() * 1000.0));
            let pairs = runs.iter().zip(&reports[0].1);
            let ratio = median(pairs.map(|(run, binary)| run.time.div_duration_f64(binary.time)));
            let peak = megabytes(
                runs.iter().flat_map(|run| run.usage).map(|it| it.memory).max().unwrap_or(0),
            );
            rows.push(format!("{}\t{name}\t{millis:.0}\t{ratio:.2}\t{peak:.1}", problem.name));
        }
    }
    table(&rows).map(|()| true)
}

type Reports = Vec<(&'static str, Vec<Report>)>;

/// Each program's runs, the binary's first. `None`, after saying why, if the outputs differ.
fn race(problem: &Problem, input: &str, baseline: &Path, rounds: u32) -> Result<Option<Reports>> {
    let binary = build_solution(problem, Profile::Release)?.binary;
    let bundle = Submission::bundle(problem, Toolchain::default())?.compiled;
    let twin = problem.twin().map(|_| Submission::twin(problem)).transpose()?;
    let answer = finish(&binary, input)?.stdout;
    let baseline_input = format!("{}\n{input}", answer.len());

    let mut entrants = vec![("binary", &*binary), ("bundle", &bundle.path)];
    entrants.extend(twin.iter().map(|twin| ("C twin", &*twin.compiled.path)));
    entrants.push(("I/O baseline", baseline));
    let mut reports: Reports = entrants.iter().map(|&(name, _)| (name, Vec::new())).collect();
    for _ in 0..rounds {
        for (&(name, path), (_, runs)) in entrants.iter().zip(&mut reports) {
            let run = finish(path, if path == baseline { &baseline_input } else { input })?;
            if path == baseline {
                ensure!(run.stdout.len() == answer.len(), "the baseline wrote the wrong amount");
            } else if let Some(difference) = difference(&answer, &run.stdout) {
                eprintln!(
                    "error: {}: the {name} differs from the binary at {difference}",
                    problem.name
                );
                return Ok(None);
            }
            runs.push(run.report);
        }
    }
    Ok(Some(reports))
}

fn finish(program: &Path, input: &str) -> Result<Run> {
    let bounds = Bounds { writes_to_file: true, ..Bounds::new(LIMITS, MB) };
    let run = run::run(measured, &Program::new(program), input.as_bytes(), bounds)?;
    let (ending, stderr) = (&run.report.ending, preview(&run.stderr));
    ensure!(run.report.status == Some(0), "{} ended with {ending}\n{stderr}", program.display());
    Ok(run)
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
