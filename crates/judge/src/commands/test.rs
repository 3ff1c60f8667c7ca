//! `cargo judge test`

use crate::cases::{self, Case};
use crate::run::{Judgement, LimitFlags, Limits, Program, Verdict, judge_case};
use crate::terminal::{indented, one_line, preview, progress, say};
use crate::workspace::{Statement, Workspace};
use anyhow::{Result, ensure};
use serde::Serialize;
use std::io::Write;
use std::path::{Path, PathBuf};

/// A failure shows an input up to this size.
const SMALL_INPUT_BYTES: u64 = 400;

#[derive(clap::Args)]
pub struct Args {
    /// [default: every problem]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Judge this shell command instead, on the cases within the statement
    #[arg(long, value_name = "COMMAND")]
    run: Option<String>,
    /// Take the cases from this folder instead
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitFlags,
    /// Print one JSON document instead
    #[arg(long)]
    json: bool,
}

struct Suite {
    problem: String,
    program: Program,
    limits: Limits,
    cases: Vec<Case>,
}

#[derive(Serialize)]
struct Outcome<'a> {
    problem: &'a str,
    case: &'a str,
    #[serde(flatten)]
    judgement: Judgement,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let suites = suites(workspace, args)?;
    let all_cases =
        suites.iter().flat_map(|suite| suite.cases.iter().map(move |case| (suite, case)));
    let labels = all_cases.clone().map(|(suite, case)| label(&suite.problem, &case.name));
    let width = labels.map(|label| label.chars().count()).max().unwrap_or(0);
    let bar = progress(all_cases.clone().count());
    let mut outcomes = Vec::new();
    for (suite, case) in bar.wrap_iter(all_cases) {
        let judgement = judge_case(&suite.program, case, suite.limits)?;
        let outcome = Outcome { problem: &suite.problem, case: &case.name, judgement };
        if !args.json {
            bar.suspend(|| print(&outcome, &case.input, width))?;
        }
        outcomes.push(outcome);
    }

    let passed = outcomes.iter().filter(|outcome| outcome.judgement.verdict == Verdict::AC).count();
    let failed = outcomes.len() - passed;
    let total = format!("{passed} passed, {failed} failed");
    if args.json {
        say(format!(
            "{:#}",
            serde_json::json!({ "passed": passed, "failed": failed, "cases": outcomes })
        ))?;
    } else {
        say(&total)?;
    }
    if let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) {
        let mut summary = fs_err::OpenOptions::new().create(true).append(true).open(path)?;
        writeln!(summary, "\n{}\n{total}", markdown_table(&outcomes))?;
    }
    Ok(failed == 0)
}

/// Finds every case and builds every program first, so that a wrong set-up shows before any AC.
fn suites(workspace: &Workspace, args: &Args) -> Result<Vec<Suite>> {
    let discover =
        if args.run.is_some() { cases::discover_within_statement } else { cases::discover };
    if let ([], Some(line), Some(folder)) = (&args.problems[..], &args.run, &args.cases) {
        let (program, limits) =
            (Program::Shell(line.clone()), args.limits.over(&Statement::default()));
        return Ok(vec![Suite {
            problem: String::new(),
            program,
            limits,
            cases: discover(folder)?,
        }]);
    }
    let problems = workspace.select(&args.problems)?;
    let for_one_problem = args.run.is_some() || args.cases.is_some();
    ensure!(
        !for_one_problem || problems.len() == 1,
        "--run and --cases are for one problem: name it"
    );
    let suites = problems.into_iter().map(|problem| {
        Ok(Suite {
            problem: problem.name.clone(),
            cases: discover(args.cases.as_ref().unwrap_or(&problem.cases))?,
            program: super::program(problem, &args.run)?,
            limits: args.limits.over(&problem.statement),
        })
    });
    suites.collect()
}

fn label(problem: &str, case: &str) -> String {
    one_line(format!("{problem}/{case}").trim_start_matches('/'))
}

fn print(outcome: &Outcome, input: &Path, width: usize) -> Result<()> {
    let Judgement { verdict, time_ms, memory_mb, detail } = &outcome.judgement;
    let name = console::style(format!("{:3}", format!("{verdict:?}"))).bold();
    let name = if *verdict == Verdict::AC { name.green() } else { name.red() };
    let label = label(outcome.problem, outcome.case);
    say(format!("{name} {label:width$} {time_ms:5.0} ms {memory_mb:6.1} MB"))?;
    if *verdict != Verdict::AC {
        say(indented(detail))?;
        if fs_err::metadata(input)?.len() <= SMALL_INPUT_BYTES {
            say(indented(&format!("input:\n{}", preview(&fs_err::read(input)?))))?;
        }
    }
    Ok(())
}

fn markdown_table(outcomes: &[Outcome]) -> String {
    let escaped = |c: char| if c.is_ascii_punctuation() { format!("\\{c}") } else { c.to_string() };
    let mut table = "| verdict | case | time | memory |\n|---|---|--:|--:|\n".to_string();
    for Outcome { problem, case, judgement: Judgement { verdict, time_ms, memory_mb, .. } } in
        outcomes
    {
        let label: String = label(problem, case).chars().map(escaped).collect();
        table += &format!("| {verdict:?} | {label} | {time_ms:.0} ms | {memory_mb:.1} MB |\n");
    }
    table
}
