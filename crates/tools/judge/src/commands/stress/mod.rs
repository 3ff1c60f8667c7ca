//! `cargo judge stress`: comparing a solution with the reference on random inputs.

mod search; // random inputs, until one fails
mod keep; // storing a failure as a case

use super::flags::{JudgeFlags, ProgramFlags};
use super::outcome::Outcome;
use super::problems;
use crate::explain::{self, Failure, Investigation, Occasion, Shown};
use crate::helpers::{HOW_TO_ADD_A_GENERATOR, HOW_TO_ADD_A_REFERENCE, HelperFiles, Helpers};
use crate::inputs::Generator;
use crate::subject::{Build, Candidate};
use crate::terminal::say;
use anyhow::{Result, bail};
use judge_core::text::excerpt;
use judge_core::{IF_IT_NEEDS_NO_ANSWER, Judge, Problem, unchecked};
use judge_reference::FULL_SIZE;
use keep::Keeper;
use search::Search;
use std::path::PathBuf;
use std::time::Duration;

/// A program may be slow on every try, so shrinking cannot go on without bound.
const BUDGET: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Args {
    /// A problem's name or number, such as hdu2184. Inside a contest, a letter will do, and . is the
    /// problem of this folder
    #[arg(default_value = ".")]
    problem: String,
    /// Judge this C, C++, Rust, Python or Java file instead of the problem's crate
    #[arg(long, value_name = "FILE")]
    source: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramFlags,
    #[command(flatten)]
    helpers: HelperFiles,
    /// The seed of an earlier run, to repeat it [default: a new seed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The largest SIZE to ask the generator for
    #[arg(long, value_name = "N", default_value_t = FULL_SIZE, value_parser = clap::value_parser!(u32).range(1..))]
    max_size: u32,
    /// Store a failure as the case NAME
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
    #[command(flatten)]
    judge: JudgeFlags,
}

pub(super) fn run(args: &Args) -> Result<Outcome> {
    let problem = args.open_problem()?;
    let problem = problem.as_ref();
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let candidate = args.source.clone().map_or(args.program.candidate(), Candidate::File);
    let keeper = Keeper::new(problem, &candidate, args.save.as_deref())?;
    let judge = args.judge.judge(problem)?;
    let helpers = Helpers::new(&args.helpers, problem, &judge, candidate.source_file(problem))?;
    let generator = args.usable_generator(&helpers, &judge, problem)?;

    let subject = match candidate.build(problem, judge.limits, args.program.debug)? {
        Build::Ready(subject) => subject,
        Build::Rejected(trial) => {
            say(candidate.rejection(problem, &trial))?;
            return Ok(Outcome::Failed);
        }
    };
    let investigation = Investigation::new(&helpers, &judge, &subject);
    let mut search = Search::new(investigation, generator, seed, args.runs, args.max_size);
    match search.find_failure() {
        Ok(Some(failure)) => report_failure(search, failure, problem, &keeper),
        Ok(None) => search.report_agreement(),
        Err(error) => match unchecked(&error) {
            Some(reason) => bail!("{reason}\nSo it needs a reference. {HOW_TO_ADD_A_REFERENCE}"),
            None => Err(error),
        },
    }
}

impl Args {
    /// `None` where there is no workspace, and the flags name a program.
    fn open_problem(&self) -> Result<Option<Problem>> {
        let names_a_program = self.source.is_some() || self.program.run.is_some();
        if self.problem == "." && names_a_program && problems::are_absent()? {
            return Ok(None);
        }
        Ok(Some(problems::open(&self.problem)?))
    }

    /// It is an error unless there is a generator, and something to judge its inputs by.
    fn usable_generator<'a>(
        &self,
        helpers: &'a Helpers,
        judge: &Judge,
        problem: Option<&Problem>,
    ) -> Result<&'a Generator> {
        let name = problem.map_or("this call", |problem| &problem.name);
        let mut missing = Vec::new();
        if helpers.generator.is_none() {
            missing.push(format!("{name} has no generator. {HOW_TO_ADD_A_GENERATOR}"));
        }
        if helpers.reference.is_none() && !judge.may_do_without_answers() {
            let way_out = match judge.checker {
                Some(_) => IF_IT_NEEDS_NO_ANSWER,
                None => "A checker that needs no answer may do instead.",
            };
            missing.push(format!("{name} has no reference. {HOW_TO_ADD_A_REFERENCE} {way_out}"));
        }
        let generator = match &helpers.generator {
            Some(generator) if missing.is_empty() => generator,
            _ => bail!("{}", missing.join("\n")),
        };
        if matches!(generator, Generator::Model(_)) && self.max_size > FULL_SIZE {
            bail!("the random inputs of {name} stop at size {FULL_SIZE}");
        }
        Ok(generator)
    }
}

fn report_failure(
    mut search: Search,
    failure: Failure,
    problem: Option<&Problem>,
    keeper: &Keeper,
) -> Result<Outcome> {
    let verdict = failure.verdict();
    let input = excerpt(failure.input.bytes(), explain::SHORT_LINES, None);
    // Nothing that goes wrong with stdout may keep the case from being saved.
    let announced =
        say(format!("{verdict:?} on {}, with this input:\n{input}\nShrinking it.", search.label()));

    let investigation = &mut search.investigation;
    let Investigation { judge, subject, .. } = *investigation;
    let known = explain::known_mistakes(problem, judge, subject, &[], &[verdict]);
    let origin = failure.input.origin.clone();
    let explanation = explain::explain(investigation, failure, &known, BUDGET);
    let last_lines = keeper.keep(explanation.smallest(), investigation);

    let name = match problem {
        Some(problem) => format!("a random input for {}", problem.name),
        None => "a random input".into(),
    };
    let occasion = Occasion { name: &name, origin: origin.as_deref(), shown: Shown::Input };
    let reported = say(format!("\n{}", explain::report(&explanation, &occasion)));
    let last_lines = last_lines?;
    announced?;
    reported?;
    say(last_lines)?;
    Ok(Outcome::Failed)
}
