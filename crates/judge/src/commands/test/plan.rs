//! From the flags to one settled plan. Nothing after this sees a flag.

use super::args::Args;
use super::suite::{Readiness, Suite};
use crate::commands::flags::JudgeFlags;
use crate::commands::problems::{find, in_hand, workspace};
use crate::{companion::message::DIALOGUE, subject::Entrant};
use anyhow::{Context, Result, bail, ensure};
use judge_core::cases::{self, Folder, Kind};
use judge_core::files::visible_files;
use judge_core::text::{shown, tool};
use judge_core::{Problem, ensure_program, is_source};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// A line for each case.
    Lines,
    /// A row for each file of a class.
    Table,
    Json,
}

pub(super) struct Plan {
    pub suites: Vec<Suite>,
    /// Among several, one that cannot be judged does not stop the others.
    pub unjudged: Vec<Unjudged>,
    /// It takes the place of the cases.
    pub input: Option<PathBuf>,
    pub form: Form,
    pub is_verbose: bool,
    pub fails_fast: bool,
    /// Each problem's own solution gets all its cases, under its own rule and limits.
    pub is_whole: bool,
}

impl Plan {
    /// Every case is found and every program built first, so that a wrong set-up shows before any AC.
    pub(super) fn new(mut args: Args) -> Result<Plan> {
        // `--source` takes all the words after it, and so also a problem that is named last.
        if let ([], [_, .., last]) = (&args.problems[..], &args.source[..])
            && !is_source(last)
            && (args.cases.is_none() || !last.exists())
            && let Some(name) = last.to_str()
            && workspace().is_ok_and(|it| find(&it, name).is_ok())
        {
            args.problems.push(name.to_string());
            args.source.pop();
        }
        let is_class = args.source.len() > 1 || args.source.iter().any(|path| path.is_dir());
        ensure!(!is_class || args.input.is_none(), "--input is for one program");
        let is_own = args.source.is_empty() && args.program.run.is_none();
        let is_for_one = !is_own || args.cases.is_some() || args.input.is_some();
        let has_own_rule = args.judge == JudgeFlags::default() && !args.program.debug;
        let mut plan = Plan {
            suites: Vec::new(),
            unjudged: Vec::new(),
            input: args.input.clone(),
            form: if args.json {
                Form::Json
            } else if is_class {
                Form::Table
            } else {
                Form::Lines
            },
            is_verbose: args.verbose,
            fails_fast: args.fail_fast,
            is_whole: !is_for_one && has_own_rule && args.case.is_none(),
        };
        let suite = |problem| args.suite(problem, is_own, is_class);
        if args.problems.is_empty() && args.cases.is_some() && !is_own {
            plan.suites.extend(suite(None)?);
        } else {
            let workspace = workspace()?;
            let names = in_hand(&workspace, &args.problems, args.workspace)?;
            let is_alone = names.len() == 1;
            let advice = "--run, --source, --cases and --input are for one problem: name it";
            ensure!(is_alone || !is_for_one, advice);
            for name in names {
                match workspace.problem(name).and_then(|problem| suite(Some(problem))) {
                    Err(error) if !is_alone => plan.unjudged.push(Unjudged::new(name, "", &error)),
                    suite => plan.suites.extend(suite?),
                }
            }
        }
        for Suite { problem, unfinished, .. } in &plan.suites {
            let name = problem.as_ref().map_or("", |it| &it.name);
            plan.unjudged
                .extend(unfinished.iter().map(|it| Unjudged::new(name, &it.name, &it.complaint)));
        }
        if plan.suites.is_empty() && plan.unjudged.is_empty() {
            let among = if is_own { "" } else { " outside lenient/ and invalid/" };
            bail!("--case {:?} matches no case{among}", args.case.unwrap_or_default());
        }
        Ok(plan)
    }
}

/// A case that has a file missing or, with no case, a whole problem.
#[derive(Clone, serde::Serialize)]
pub(super) struct Unjudged {
    pub problem: String,
    pub case: String,
    reason: String,
}

impl Unjudged {
    /// It says why at once.
    pub(super) fn new(problem: &str, case: &str, reason: &impl std::fmt::Display) -> Unjudged {
        crate::interrupt::stop_if_interrupted();
        let it =
            Unjudged { problem: problem.into(), case: case.into(), reason: format!("{reason:#}") };
        eprintln!("error: {}: {}", it.label(), it.reason);
        it
    }

    pub(super) fn label(&self) -> String {
        format!("{}/{}", self.problem, self.case).trim_matches('/').into()
    }
}

impl Args {
    /// `None` if `--case` matches none of its cases.
    fn suite(
        &self,
        problem: Option<Problem>,
        is_own: bool,
        is_class: bool,
    ) -> Result<Option<Suite>> {
        let (entrants, mut cases, mut unfinished) = (self.entrants()?, Vec::new(), Vec::new());
        if self.input.is_none() {
            let folder = self.cases.as_ref().or(problem.as_ref().map(|it| &it.cases));
            let folder = folder.context("name a problem, or --cases")?;
            Folder { cases, unfinished, .. } = self.wanted_cases(folder, problem.as_ref())?;
            cases.retain(|case| is_own || case.kind == Kind::Statement);
            match (&cases[..], &self.case) {
                ([], _) if !unfinished.is_empty() => {
                    bail!(Vec::from_iter(unfinished.into_iter().map(|it| it.complaint)).join("\n"))
                }
                ([], None) => bail!("{} has no cases outside lenient/ and invalid/", shown(folder)),
                ([], Some(_)) => return Ok(None),
                _ => {}
            }
        }
        let judge = self.judge.judge(problem.as_ref())?;
        let ready = |entrant: &Entrant| {
            if let Some(file) = entrant.file().filter(|_| is_class) {
                if let Err(reason) = ensure_program(file) {
                    return Ok(Readiness::Unfit(reason.to_string()));
                } else if !is_source(file) && !self.source.iter().any(|named| named == file) {
                    let reason = "it is a program, which is run only if it is named";
                    return Ok(Readiness::Unfit(reason.into()));
                }
            }
            match entrant.build(problem.as_ref(), judge.limits, self.program.debug) {
                Err(error) if is_class => Ok(Readiness::Unsupported(format!("{error:#}"))),
                built => Ok(match built? {
                    Ok(subject) => Readiness::Ready(subject.into()),
                    Err(trial) => Readiness::Rejected(trial.into()),
                }),
            }
        };
        let entries = entrants.into_iter().map(|it| ready(&it).map(|readiness| (it, readiness)));
        Ok(Some(Suite {
            entries: entries.collect::<Result<_>>()?,
            problem,
            judge,
            cases,
            unfinished,
        }))
    }

    fn entrants(&self) -> Result<Vec<Entrant>> {
        let mut entrants = Vec::from_iter(self.source.is_empty().then(|| self.program.entrant()));
        for path in &self.source {
            ensure!(path.exists(), "there is no file {}", shown(path));
            let files = visible_files(path)?;
            ensure!(!files.is_empty(), "there is no file in {}", shown(path));
            entrants.extend(files.into_iter().map(Entrant::File));
        }
        Ok(entrants)
    }

    /// A part of a case's name will do, and so will its label or its path as a report shows them.
    fn wanted_cases(&self, folder: &Path, problem: Option<&Problem>) -> Result<Folder> {
        let is_wanted = |name: &str, file: &Path| {
            let label = problem.map(|problem| format!("{}/{name}", problem.name));
            let is_named =
                |it: &String| name.contains(it) || label.as_ref() == Some(it) || file.ends_with(it);
            self.case.as_ref().is_none_or(is_named)
        };
        let is_interactive =
            self.judge.interactor.is_some() || problem.is_some_and(Problem::is_interactive);
        if let Some(Problem { name, .. }) = problem.filter(|it| it.folder().join(DIALOGUE).exists())
        {
            let (run, bundle) =
                (format!("{} run {name}", tool()), format!("{} bundle --force {name}", tool()));
            let advice =
                format!("You can still talk to it with `{run}`, and get its file with `{bundle}`");
            ensure!(
                is_interactive,
                "{name} has a {DIALOGUE}, and no `interactor` to test it with. {advice}"
            );
        }
        let mut found = cases::survey(folder, is_interactive)?;
        for case in found.unfinished.extract_if(.., |case| !is_wanted(&case.name, &case.file)) {
            eprintln!("warning: {}", case.complaint);
        }
        found.cases.retain(|case| is_wanted(&case.name, &case.input));
        Ok(found)
    }
}
