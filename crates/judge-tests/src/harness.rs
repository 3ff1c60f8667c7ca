//! Reading the arguments of `cargo test`, and running tests whose names Rust's harness cannot have.

use anyhow::Result;
use std::process::ExitCode;

pub(crate) struct Test {
    pub name: String,
    /// `None` for a problem that is parked.
    pub body: Option<Box<dyn FnOnce() -> Result<()> + Send>>,
}

impl Test {
    pub fn new(name: String, body: impl FnOnce() -> Result<()> + Send + 'static) -> Test {
        Test { name, body: Some(Box::new(body)) }
    }
}

#[derive(Default)]
pub(crate) struct Call {
    pub filters: Vec<String>,
    /// The values of `--skip`.
    pub skipped: Vec<String>,
    options: Vec<String>,
}

impl Call {
    /// Rust's harness takes any number of filters, and libtest-mimic would refuse a second.
    pub fn read() -> Call {
        const TAKE_A_VALUE: [&str; 5] =
            ["--test-threads", "--color", "--format", "--logfile", "-Z"];
        let (mut call, mut args) = (Call::default(), std::env::args().skip(1));
        while let Some(arg) = args.next() {
            if arg == "--skip" {
                call.skipped.extend(args.next());
            } else if let Some(part) = arg.strip_prefix("--skip=") {
                call.skipped.push(part.into());
            } else if TAKE_A_VALUE.contains(&&*arg) {
                call.options.extend([arg].into_iter().chain(args.next()));
            } else if arg.starts_with('-') {
                call.options.push(arg);
            } else {
                call.filters.push(arg);
            }
        }
        call
    }

    pub fn has(&self, option: &str) -> bool {
        self.options.iter().any(|it| it == option)
    }

    /// With all the options of Rust's harness.
    #[cfg(feature = "whole-suite")]
    pub fn run_all(self, tests: Vec<Test>) -> ExitCode {
        use libtest_mimic::{Arguments, Completion, Trial};
        let trial = |Test { name, body }| match body {
            Some(body) => Trial::test(name, || Ok(body().map_err(|error| format!("{error:#}"))?)),
            // `--ignored` would run an ignored test, and an unsolved problem would then fail.
            None => Trial::ignorable_test(name, || {
                Ok(Completion::ignored_with("it is marked unsolved"))
            }),
        };
        let arguments = Arguments::from_iter(["replay".into()].into_iter().chain(self.options));
        libtest_mimic::run(&arguments, tests.into_iter().map(trial).collect()).exit_code()
    }

    /// For the few that a filter picks in one problem, which are not worth building clap for.
    pub fn run_plainly(self, tests: Vec<Test>) -> ExitCode {
        let mut status = ExitCode::SUCCESS;
        for Test { name, body } in tests.into_iter().filter(|_| !self.has("--ignored")) {
            match body.filter(|_| !self.has("--list")).map(|body| body()) {
                None => println!("{name}: test"),
                Some(Ok(())) => println!("test {name} ... ok"),
                Some(Err(error)) => {
                    println!("test {name} ... FAILED\n{error:#}");
                    status = ExitCode::FAILURE;
                }
            }
        }
        status
    }
}
