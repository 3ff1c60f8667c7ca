//! `cargo judge bench`: timing each form of our five solutions on one large input.

use super::outcome::Outcome;
use super::problems;
use crate::inputs::LARGEST_WORKLOAD;
use crate::run::measured;
use crate::terminal::{progress, table};
use anyhow::{Context, Result, ensure};
use judge_bundle::{Toolchain, submission};
use judge_core::job::Job;
use judge_core::run::{OutputLimit, Run};
use judge_core::{Comparison, Limits, MB, Problem, Program, Source, Submit, Workspace, tell};
use judge_core::{megabytes, text::preview};
use judge_reference::Rng;
use std::path::Path;
use std::time::Duration;

const SEED: u64 = 1;

/// Only there to stop a runaway.
const LIMITS: Limits = Limits { time: Duration::from_secs(120), memory: 1024 * MB };

#[derive(clap::Args)]
pub struct Args {
    /// The problems to time [default: our five]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Commands or queries in each workload
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = clap::value_parser!(u32).range(1..=i64::from(LARGEST_WORKLOAD)))]
    size: u32,
    /// How often the programs take turns
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

/// One form of a solution, and its runs so far.
struct Form {
    name: &'static str,
    program: Program,
    runs: Vec<Run>,
}

impl Form {
    fn new(name: &'static str, program: Program) -> Form {
        Form { name, program, runs: Vec::new() }
    }

    /// Its cells of the table.
    fn figures(&self, binary: &Form) -> String {
        let millis = median(self.runs.iter().map(|run| run.time.as_secs_f64() * 1000.0));
        let pairs = self.runs.iter().zip(&binary.runs);
        let ratio = median(pairs.map(|(run, binary)| run.time.div_duration_f64(binary.time)));
        let peak = megabytes(self.runs.iter().map(|run| run.usage.memory).max().unwrap_or(0));
        format!("{}\t{millis:.0}\t{ratio:.2}\t{peak:.1}", self.name)
    }
}

pub(super) fn run(workspace: &Workspace, args: &Args) -> Result<Outcome> {
    let names = names_to_time(workspace, args)?;
    let baseline = include_bytes!("../../examples/baseline.rs");
    let baseline = Source::alone(Path::new("baseline.rs"), baseline, None).compile()?;
    let mut rows = vec!["problem\tprogram\tms\ttime / binary's\tpeak MB".to_string()];
    for name in progress(names.len()).wrap_iter(names.into_iter()) {
        let model = judge_reference::find(name)
            .with_context(|| format!("{name} has no workload; only our five do"))?;
        let input = model.workload(&mut Rng::with_seed(SEED), args.size as usize);
        let mut forms = forms_of(&workspace.problem(name)?)?;
        let mut baseline = Form::new("I/O baseline", baseline.clone());
        if let Some(mismatch) = take_turns(&mut forms, &mut baseline, &input, args.rounds)? {
            tell!("error: {name}: {mismatch}");
            return Ok(Outcome::Failed);
        }
        forms.push(baseline);
        for form in &forms {
            rows.push(format!("{name}\t{}", form.figures(&forms[0])));
        }
    }
    table(&rows)?;
    Ok(Outcome::Passed)
}

fn names_to_time<'a>(workspace: &'a Workspace, args: &Args) -> Result<Vec<&'a str>> {
    if !args.problems.is_empty() {
        return problems::named(workspace, &args.problems);
    }
    let mut names = problems::unparked(workspace)?;
    for name in names.extract_if(.., |name| judge_reference::find(name).is_none()) {
        tell!("note: {name} is left out, as it has no workload");
    }
    ensure!(!names.is_empty(), "no problem here has a workload; only our five do");
    Ok(names)
}

/// The binary comes first.
fn forms_of(problem: &Problem) -> Result<Vec<Form>> {
    let toolchain = Toolchain::default();
    let mut forms = vec![
        Form::new("binary", Source::solution(problem)?.program()?),
        Form::new("bundle", submission(problem, Submit::Rust, &toolchain)?.programs.remove(0)),
    ];
    if problem.twin().is_some() {
        forms.push(Form::new(
            "C twin",
            submission(problem, Submit::C, &toolchain)?.programs.remove(0),
        ));
    }
    Ok(forms)
}

/// Runs each program once a round. If a form prints something else than the binary, it says where.
fn take_turns(
    forms: &mut [Form],
    baseline: &mut Form,
    input: &str,
    rounds: u32,
) -> Result<Option<String>> {
    let (_, answer) = finish(&forms[0].program, input)?;
    let baseline_input = format!("{}\n{input}", answer.len());
    for _ in 0..rounds {
        for form in forms.iter_mut() {
            let (run, output) = finish(&form.program, input)?;
            if let Some(difference) = Comparison::default().difference(&answer, &output) {
                let place = difference.detail;
                return Ok(Some(format!("the {} differs from the binary at {place}", form.name)));
            }
            form.runs.push(run);
        }
        let (run, output) = finish(&baseline.program, &baseline_input)?;
        ensure!(output.len() == answer.len(), "the baseline wrote the wrong amount");
        baseline.runs.push(run);
    }
    Ok(None)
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
