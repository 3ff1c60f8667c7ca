//! `cargo judge add`: storing a case that the user gives, and judging the solution on it.

use super::flags::{JudgeFlags, ProgramFlags};
use super::outcome::Outcome;
use super::{problems, test};
use crate::inputs::{Input, model_of};
use crate::keyboard::Keyboard;
use crate::new_case::{NewCase, Stored};
use crate::reference::Reference;
use crate::subject::{Build, Candidate};
use crate::terminal::{read_file_or_stdin, say};
use crate::unsaved_case::UnsavedCase;
use anyhow::{Result, bail, ensure};
use crossterm::tty::IsTty;
use judge_core::cases::Expected;
use judge_core::text::shown;
use judge_core::{Comparison, IF_IT_NEEDS_NO_ANSWER, Judge, Problem, unchecked};
use std::io::stdin;
use std::path::{Path, PathBuf};

const STDIN: &str = "-";

#[derive(clap::Args)]
pub struct Args {
    /// A problem's name or number, such as hdu2184. Inside a contest, a letter will do, and . is the
    /// problem of this folder
    #[arg(default_value = ".")]
    problem: String,
    /// The name of the case [default: case-1, case-2 and so on]
    #[arg(long)]
    name: Option<String>,
    /// The input; - is stdin [default: stdin, and at a terminal the answer is then asked for too]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The right output; - is stdin [default: the reference's]
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// Judge this C, C++, Rust, Python or Java file instead of the problem's crate
    #[arg(long, value_name = "FILE")]
    source: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramFlags,
}

pub(super) fn run(args: &Args) -> Result<Outcome> {
    let problem = problems::open(&args.problem)?;
    // Whatever can be refused is refused before the user has typed anything.
    let judge = JudgeFlags::default().judge(Some(&problem))?;
    if let Some(file) = &args.source {
        ensure!(file.is_file(), "there is no file {}", shown(file));
    }
    let candidate = args.source.clone().map_or(args.program.candidate(), Candidate::File);
    let case = NewCase::new(&problem.cases, args.name.as_deref())?;
    // std takes the pipe of Git Bash for a terminal, but crossterm would get no key from it.
    let given = if stdin().is_tty() && args.reads_stdin() {
        Keyboard::with(|keyboard| read_at_terminal(args, &problem, &judge, keyboard))?
    } else {
        read_files(args)?
    };
    let stored = match store(&case, &problem, &judge, &candidate, &given) {
        Ok(stored) => stored,
        Err(error) if !args.reads_stdin() => return Err(error),
        Err(error) => {
            let unsaved =
                UnsavedCase { input: given.input.bytes(), answer: given.answer.as_deref() };
            let command = unsaved.command_to_add(&problem, &candidate)?;
            bail!("{error:#}\nWhat you gave is kept. To try again with it:\n  {command}");
        }
    };
    say(stored.message)?;
    let mut test = test::Args::for_one_case(&problem, &stored.input_file);
    test.source.extend(args.source.clone());
    test.program = args.program.clone();
    test::run(test)
}

/// What the user has given.
struct Given {
    input: Input,
    answer: Option<Vec<u8>>,
}

impl Args {
    fn input_file(&self) -> &Path {
        self.input.as_deref().unwrap_or(STDIN.as_ref())
    }

    fn answer_is_stdin(&self) -> bool {
        self.answer.as_deref() == Some(STDIN.as_ref())
    }

    fn reads_stdin(&self) -> bool {
        self.input_file() == Path::new(STDIN) || self.answer_is_stdin()
    }

    /// An empty input has to be asked for by name.
    fn ensure_it_is_meant(&self, input: &Input) -> Result<()> {
        let was_left_out = self.input.is_none() && input.text.is_empty();
        ensure!(!was_left_out, "the input is empty, so nothing was stored");
        Ok(())
    }
}

fn read_file(file: &Path) -> Result<Input> {
    Input::from_saved(&read_file_or_stdin(file)?, &shown(file))
}

fn read_files(args: &Args) -> Result<Given> {
    let both_are_piped = args.input_file() == Path::new(STDIN) && args.answer_is_stdin();
    ensure!(!both_are_piped, "only one of the input and the answer can be stdin");
    let input = read_file(args.input_file())?;
    args.ensure_it_is_meant(&input)?;
    let answer = match &args.answer {
        Some(file) => Some(read_file(file)?.text.into()),
        None => None,
    };
    Ok(Given { input, answer })
}

fn read_at_terminal(
    args: &Args,
    problem: &Problem,
    judge: &Judge,
    keyboard: &mut Keyboard,
) -> Result<Given> {
    // A file that is missing should show before anything is typed.
    let mut answer = None;
    if let Some(file) = args.answer.as_ref().filter(|_| !args.answer_is_stdin()) {
        answer = Some(read_file(file)?.text.into());
    }
    let prompt_for_the_answer = prompt_for_the_answer(args, problem, judge);

    let input = if args.input_file() == Path::new(STDIN) {
        let typed =
            keyboard.read("Type or paste the input, and then Ctrl-D on a line of its own:")?;
        Input::from_saved(typed.as_bytes(), "the input")?
    } else {
        read_file(args.input_file())?
    };
    args.ensure_it_is_meant(&input)?;

    if args.answer_is_stdin() || (args.input.is_none() && args.answer.is_none()) {
        let typed = keyboard.read(&prompt_for_the_answer)?;
        if !typed.trim().is_empty() {
            answer = Some(Input::from_saved(typed.as_bytes(), "the answer")?.text.into());
        } else if !typed.is_empty() || args.answer_is_stdin() {
            answer = Some(Vec::new());
        }
    }
    Ok(Given { input, answer })
}

fn prompt_for_the_answer(args: &Args, problem: &Problem, judge: &Judge) -> String {
    let has_reference =
        model_of(Some(problem)).is_some() || matches!(problem.reference(), Ok(Some(_)));
    let offer = if args.answer_is_stdin() {
        ""
    } else if has_reference {
        "\nCtrl-D alone takes the reference's."
    } else if judge.may_do_without_answers() {
        "\nCtrl-D alone gives none, if the checker or the interactor needs none."
    } else {
        ""
    };
    format!("Type the answer, and then Ctrl-D. One blank line means an empty answer.{offer}")
}

fn store(
    case: &NewCase,
    problem: &Problem,
    judge: &Judge,
    candidate: &Candidate,
    given: &Given,
) -> Result<Stored> {
    let answer = match &given.answer {
        Some(answer) => Some(answer.clone()),
        None => references_answer(problem, judge, candidate, &given.input)?,
    };
    check_against_our_model(problem, &given.input, answer.as_deref())?;
    case.store(given.input.bytes(), answer.as_deref(), &problem.folders.root)
}

/// `None` if there is no reference, and the case can do without an answer.
fn references_answer(
    problem: &Problem,
    judge: &Judge,
    candidate: &Candidate,
    input: &Input,
) -> Result<Option<Vec<u8>>> {
    let solution = candidate.source_file(Some(problem));
    if let Some(reference) = Reference::new(None, Some(problem), judge, solution)? {
        return Ok(Some(reference.answer(input)?));
    }
    if !can_be_judged_without_an_answer(problem, judge, candidate, input)? {
        let way_out = if judge.checker.is_some() { IF_IT_NEEDS_NO_ANSWER } else { "" };
        bail!(
            "{} has no reference, so nothing was stored. Give the answer with --answer FILE, or write a \
             brute force as src/bin/brute.rs. {way_out}",
            problem.name
        );
    }
    Ok(None)
}

/// Only a dialogue shows whether an interactor leaves an OUTPUT to be compared. If the solution does
/// not get that far yet, the case is judged once it does.
fn can_be_judged_without_an_answer(
    problem: &Problem,
    judge: &Judge,
    candidate: &Candidate,
    input: &Input,
) -> Result<bool> {
    if judge.checker.is_some() || judge.interactor.is_none() {
        return Ok(judge.may_do_without_answers());
    }
    let Build::Ready(subject) = candidate.build(Some(problem), judge.limits, false)? else {
        return Ok(true);
    };
    match judge.input(&subject.program, input.bytes(), &Expected::without_answer()) {
        Ok(_) => Ok(true),
        Err(error) if unchecked(&error).is_some() => Ok(false),
        Err(error) => Err(error),
    }
}

/// `cargo test` would fail for a case of our five that our model disagrees with.
fn check_against_our_model(problem: &Problem, input: &Input, answer: Option<&[u8]>) -> Result<()> {
    let Some(model) = model_of(Some(problem)) else { return Ok(()) };
    ensure!(
        model.within_statement(&input.text),
        "the statement does not allow this input, so nothing was stored"
    );
    let right = model.answer(&input.text)?;
    if let Some(difference) =
        Comparison::default().difference(right.as_bytes(), answer.unwrap_or_default())
    {
        bail!(
            "nothing was stored, as the answer differs from the reference's at {}",
            difference.detail
        );
    }
    Ok(())
}
