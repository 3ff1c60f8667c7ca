//! Turning the flags of `cargo judge test` into a plan. No code after this reads a flag.

use super::args::Args;
use super::suite::{Entry, Readiness, Suite, Unjudged};
use crate::commands::flags::JudgeFlags;
use crate::commands::problems::{self, stray_folder_complaint};
use crate::helpers::HelperFiles;
use crate::subject::{Build, Candidate};
use anyhow::{Context, Result, bail, ensure};
use judge_core::cases::{self, Folder, Kind};
use judge_core::files::visible_files;
use judge_core::text::shown;
use judge_core::{Judge, Limits, Problem, ensure_program, is_source, tell};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// A line for each case.
    Lines,
    /// A row for each file of a class.
    Table,
    Json,
}

/// One input that takes the place of the cases.
pub(super) enum LoneInput {
    File(PathBuf),
    /// The generator's, for this size.
    Generated(u32),
}

pub(super) struct Plan {
    pub suites: Vec<Suite>,
    /// Among several, one that cannot be judged does not stop the others.
    pub unjudged: Vec<Unjudged>,
    pub input: Option<LoneInput>,
    pub helpers: HelperFiles,
    pub form: Form,
    pub is_verbose: bool,
    pub fails_fast: bool,
    /// Each problem's own solution gets all its cases, under its own rule and limits.
    pub may_unpark: bool,
    /// No problem was named. One that is named is judged even if it is parked.
    pub skips_parked: bool,
}

impl Plan {
    /// Every case is found and every program built first, so that a wrong set-up shows before any AC.
    pub(super) fn new(mut args: Args) -> Result<Plan> {
        args.take_problem_from_sources();
        ensure!(
            !args.is_for_a_class() || args.lone_input().is_none(),
            "--input and --size are for one program"
        );
        let has_own_rule = args.judge == JudgeFlags::default() && !args.program.debug;
        let mut plan = Plan {
            suites: Vec::new(),
            unjudged: Vec::new(),
            input: args.lone_input(),
            helpers: args.helpers.clone(),
            form: args.form(),
            is_verbose: args.verbose,
            fails_fast: args.fail_fast,
            may_unpark: !args.is_for_one_problem() && has_own_rule && args.case.is_none(),
            skips_parked: args.problems.is_empty(),
        };
        if args.needs_no_problem()? {
            plan.suites.extend(args.suite(None)?);
        } else {
            plan.add_problems(&args)?;
        }
        for suite in &plan.suites {
            for case in &suite.unfinished {
                plan.unjudged.push(Unjudged::case(suite.name(), &case.name, &case.complaint));
            }
        }
        if plan.suites.is_empty() && plan.unjudged.is_empty() {
            let among =
                if args.is_for_the_solution() { "" } else { " outside lenient/ and invalid/" };
            bail!("--case {:?} matches no case{among}", args.case.unwrap_or_default());
        }
        Ok(plan)
    }

    fn add_problems(&mut self, args: &Args) -> Result<()> {
        let workspace = problems::workspace()?;
        let selection = problems::select(&workspace, &args.problems, args.workspace)?;
        let is_alone = selection.names.len() == 1;
        if !args.is_for_one_problem() {
            for name in &selection.stray_folders {
                self.unjudged.push(Unjudged::stray_folder(name, stray_folder_complaint(name)));
            }
        } else if !is_alone {
            bail!("--run, --source, --cases, --input and --size are for one problem: name it");
        }
        for name in selection.names {
            match workspace.problem(name).and_then(|problem| args.suite(Some(problem))) {
                Ok(suite) => self.suites.extend(suite),
                Err(error) if is_alone => return Err(error),
                Err(error) => self.unjudged.push(Unjudged::problem(name, &error)),
            }
        }
        Ok(())
    }
}

// What kind of call it is.
impl Args {
    /// `--source` takes all the words after it, and so also a problem that is named last.
    fn take_problem_from_sources(&mut self) {
        if let [_, .., last] = &self.source[..]
            && self.problems.is_empty()
            && !is_source(last)
            && (self.cases.is_none() || !last.exists())
            && let Some(name) = last.to_str()
            && problems::workspace().is_ok_and(|workspace| problems::find(&workspace, name).is_ok())
        {
            self.problems.push(name.to_string());
            self.source.pop();
        }
    }

    fn is_for_the_solution(&self) -> bool {
        self.source.is_empty() && self.program.run.is_none()
    }

    fn is_for_a_class(&self) -> bool {
        self.source.len() > 1 || self.source.iter().any(|path| path.is_dir())
    }

    fn is_for_one_problem(&self) -> bool {
        !self.is_for_the_solution() || self.cases.is_some() || self.lone_input().is_some()
    }

    fn needs_no_problem(&self) -> Result<bool> {
        if !self.problems.is_empty() || self.is_for_the_solution() {
            return Ok(false);
        }
        Ok(self.cases.is_some() || problems::are_absent()?)
    }

    fn lone_input(&self) -> Option<LoneInput> {
        match (&self.input, self.size) {
            (Some(file), _) => Some(LoneInput::File(file.clone())),
            (None, size) => size.map(LoneInput::Generated),
        }
    }

    fn form(&self) -> Form {
        if self.json {
            Form::Json
        } else if self.is_for_a_class() {
            Form::Table
        } else {
            Form::Lines
        }
    }
}

// Making one problem's suite.
impl Args {
    /// `None` if `--case` matches none of its cases.
    fn suite(&self, problem: Option<Problem>) -> Result<Option<Suite>> {
        let candidates = self.candidates()?;
        let judge = self.judge.judge(problem.as_ref())?;
        let mut found = Folder::default();
        if self.lone_input().is_none() {
            found = self.wanted_cases(problem.as_ref(), &judge)?;
            if found.cases.is_empty() {
                return Ok(None);
            }
        }
        let mut entries = Vec::new();
        for candidate in candidates {
            let readiness = self.prepare(&candidate, problem.as_ref(), judge.limits)?;
            entries.push(Entry { candidate, readiness });
        }
        Ok(Some(Suite {
            problem,
            judge,
            cases: found.cases,
            unfinished: found.unfinished,
            entries,
        }))
    }

    fn candidates(&self) -> Result<Vec<Candidate>> {
        if self.source.is_empty() {
            return Ok(vec![self.program.candidate()]);
        }
        let mut candidates = Vec::new();
        for path in &self.source {
            ensure!(path.exists(), "there is no file {}", shown(path));
            let files = visible_files(path)?;
            ensure!(!files.is_empty(), "there is no file in {}", shown(path));
            candidates.extend(files.into_iter().map(Candidate::File));
        }
        Ok(candidates)
    }

    fn prepare(
        &self,
        candidate: &Candidate,
        problem: Option<&Problem>,
        limits: Limits,
    ) -> Result<Readiness> {
        if self.is_for_a_class()
            && let Some(file) = candidate.file()
        {
            if let Err(reason) = ensure_program(file) {
                return Ok(Readiness::Unfit(reason.to_string()));
            }
            if !is_source(file) && !self.source.iter().any(|named| named == file) {
                let reason = "it is a program, which is run only if it is named";
                return Ok(Readiness::Unfit(reason.into()));
            }
        }
        match candidate.build(problem, limits, self.program.debug) {
            Ok(Build::Ready(subject)) => Ok(Readiness::Ready(subject)),
            Ok(Build::Rejected(trial)) => Ok(Readiness::Rejected(trial)),
            Err(error) if self.is_for_a_class() => Ok(Readiness::Unsupported(format!("{error:#}"))),
            Err(error) => Err(error),
        }
    }

    /// It is an error if there are none, unless that is because of `--case`.
    fn wanted_cases(&self, problem: Option<&Problem>, judge: &Judge) -> Result<Folder> {
        let folder = self.cases.as_ref().or(problem.map(|problem| &problem.cases));
        let folder =
            folder.context("there is no workspace here, so give --cases, --input or --size")?;
        let mut found = cases::survey(folder, judge.is_custom())?;
        let is_unwanted =
            |case: &mut cases::Unfinished| !self.wants(problem, &case.name, &case.file);
        for case in found.unfinished.extract_if(.., is_unwanted) {
            tell!("warning: {}", case.complaint);
        }
        found.cases.retain(|case| self.wants(problem, &case.name, &case.input));
        if !self.is_for_the_solution() {
            found.cases.retain(|case| case.kind == Kind::Statement);
        }
        if found.cases.is_empty() {
            let complaints: Vec<&str> =
                found.unfinished.iter().map(|case| &*case.complaint).collect();
            ensure!(complaints.is_empty(), complaints.join("\n"));
            ensure!(
                self.case.is_some(),
                "{} has no cases outside lenient/ and invalid/",
                shown(folder)
            );
        }
        Ok(found)
    }

    /// A part of a case's name will do, and so will its label or its path as a report shows them.
    fn wants(&self, problem: Option<&Problem>, case_name: &str, file: &Path) -> bool {
        let Some(wanted) = &self.case else { return true };
        let is_label =
            problem.is_some_and(|problem| *wanted == format!("{}/{case_name}", problem.name));
        case_name.contains(wanted) || is_label || file.ends_with(wanted)
    }
}
