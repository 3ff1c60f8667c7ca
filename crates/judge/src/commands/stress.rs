//! `cargo judge stress`

use super::flags::{JudgeFlags, ProgramFlags};
use super::outcome::Outcome;
use super::problems;
use crate::explain::{self, Failure, Investigation, REPORT_LINES, Shrunk};
use crate::helpers::{HOW_TO_ADD, HelperFiles, Helpers};
use crate::inputs::Generator;
use crate::new_case::NewCase;
use crate::subject::{Build, Candidate};
use crate::terminal::{progress, say};
use anyhow::{Context, Result, bail};
use judge_core::text::excerpt;
use judge_core::{Problem, Verdict};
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
    #[command(flatten)]
    helpers: HelperFiles,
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

pub(super) fn run(args: &Args) -> Result<Outcome> {
    let problem = &problems::open(&args.problem)?;
    let new_case = match &args.save {
        Some(name) => Some(NewCase::named(&problem.cases, name)?),
        None => None,
    };
    let judge = args.judge.judge(Some(problem))?;
    let helpers = Helpers::new(&args.helpers, Some(problem), &judge)?;
    if helpers.reference.is_none() && !judge.works_without_answers() {
        bail!("{} has no reference. {HOW_TO_ADD}", problem.name);
    }
    let Some(generator) = &helpers.generator else {
        bail!("{} has no generator. {HOW_TO_ADD}", problem.name);
    };
    let candidate = args.source.clone().map_or(args.program.candidate(), Candidate::File);
    let subject = match candidate.build(Some(problem), judge.limits, args.program.debug)? {
        Build::Ready(subject) => subject,
        Build::Rejected(trial) => {
            say(candidate.rejection(Some(problem), &trial))?;
            return Ok(Outcome::Failed);
        }
    };

    let mut test = StressTest {
        investigation: Investigation::new(&helpers, &judge, &subject),
        generator,
        seed: args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000)),
        runs: args.runs,
        current_run: 0,
        passed: 0,
    };
    match test.find_failure()? {
        Some(failure) => test.report_failure(failure, problem, new_case),
        None => test.report_agreement(),
    }
}

struct StressTest<'a> {
    investigation: Investigation<'a>,
    generator: &'a Generator,
    seed: u64,
    runs: u32,
    /// From 1.
    current_run: u32,
    passed: u32,
}

impl StressTest<'_> {
    fn find_failure(&mut self) -> Result<Option<Failure>> {
        let mut rng = Rng::with_seed(self.seed);
        let mut first_text = None;
        let mut inputs_vary = false;
        let bar = progress(self.runs as usize);
        for run in bar.wrap_iter(1..=self.runs) {
            self.current_run = run;
            let label = self.label();
            let input = self.generator.generate(&mut rng, self.size()).context(label.clone())?;
            let first_text = first_text.get_or_insert_with(|| input.text.clone());
            inputs_vary |= *first_text != input.text;

            let failure = self.investigation.failure_on(input, Duration::MAX);
            let Some(failure) = failure.context(label.clone())? else {
                self.passed += 1;
                continue;
            };
            if !self.is_fluke(&failure).context(label.clone())? {
                return Ok(Some(failure));
            }
            bar.suspend(|| eprintln!("warning: {:?} on {label} did not repeat", failure.verdict()));
        }
        bar.finish_and_clear();
        if self.runs > 1 && !inputs_vary {
            eprintln!(
                "warning: every run had the same input; does the generator use SEED and SIZE?"
            );
        }
        Ok(None)
    }

    fn label(&self) -> String {
        format!("run {} of --seed {} --runs {}", self.current_run, self.seed, self.runs)
    }

    /// Sizes grow slowly at first, and the last third of the runs are full size.
    fn size(&self) -> u32 {
        let growth = (1.5 * f64::from(self.current_run) / f64::from(self.runs)).min(1.0);
        (growth * growth * f64::from(FULL_SIZE)).ceil() as u32
    }

    /// A busy machine can cost a right program time or memory, but it changes no output.
    fn is_fluke(&self, failure: &Failure) -> Result<bool> {
        Ok(failure.verdict().is_over_limit() && self.investigation.repeat(failure)? == Verdict::AC)
    }

    fn report_agreement(&self) -> Result<Outcome> {
        let StressTest { investigation, passed, seed, .. } = self;
        let flukes = self.runs - passed;
        if flukes > *passed {
            say(format!(
                "{flukes} of {} runs went over a limit, though none did so twice (--seed {seed})",
                self.runs
            ))?;
            return Ok(Outcome::Failed);
        }
        let agree = if investigation.judge.interactor.is_some() {
            "satisfy the interactor"
        } else if investigation.helpers.reference.is_some() {
            "agree with the reference"
        } else {
            "satisfy the checker"
        };
        let mut summary = format!("{passed} runs {agree}");
        if flukes > 0 {
            summary += &format!(", and {flukes} failed only once");
        }
        say(format!("{summary} (--seed {seed})"))?;
        Ok(Outcome::Passed)
    }

    fn report_failure(
        &mut self,
        failure: Failure,
        problem: &Problem,
        new_case: Option<NewCase>,
    ) -> Result<Outcome> {
        let verdict = failure.verdict();
        let input = excerpt(failure.input.bytes(), explain::SHORT_LINES, None);
        let label = self.label();
        // Nothing that goes wrong with stdout may keep the case from being saved.
        let announced =
            say(format!("{verdict:?} on {label}, with this input:\n{input}\nShrinking it."));

        let Investigation { judge, subject, .. } = self.investigation;
        let known = explain::known_mistakes(Some(problem), judge, subject, &[], &[verdict]);
        let explanation =
            explain::explain(&mut self.investigation, failure, &known, SHRINK_FOR, false);
        let saved = new_case.map(|case| self.save(&explanation.failure, &case, problem));

        let mut heading = match explanation.shrunk {
            Shrunk::No => "The input".to_string(),
            Shrunk::Partly => "Partly shrunk input".to_string(),
            Shrunk::Fully => "Shrunk input".to_string(),
        };
        if let Some(origin) = &explanation.failure.input.origin {
            heading += &format!(", from {origin}");
        }
        let reported =
            say(format!("\n{}", explanation.report(&format!("{heading}:"), REPORT_LINES - 3)));
        if let Some(line) = saved {
            say(line?)?;
        }
        announced.and(reported)?;
        Ok(Outcome::Failed)
    }

    /// Returns the line that says where.
    fn save(&self, failure: &Failure, case: &NewCase, problem: &Problem) -> Result<String> {
        let answer = self.answer_to_store(failure)?;
        case.store(failure.input.bytes(), answer.as_deref(), &problem.folders.root)
    }

    fn answer_to_store(&self, Failure { input, .. }: &Failure) -> Result<Option<Vec<u8>>> {
        let Investigation { helpers, judge, .. } = self.investigation;
        // The layout tests hold a stored answer to our own model, whatever --reference said.
        if let Some(model) = helpers.model {
            return Ok(Some(model.answer(&input.text)?.into()));
        }
        match &helpers.reference {
            Some(reference) => Ok(Some(reference.answer(input)?)),
            None if judge.interactor.is_some() => Ok(None),
            // The checker needs no answer, but a case needs the file.
            None => Ok(Some(Vec::new())),
        }
    }
}
