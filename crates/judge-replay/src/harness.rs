//! libtest-mimic, with several filters, in which `-`, `_` and `/` match alike.

use crate::setting::WORKSPACE;
use anyhow::Result;
use clap::Parser;
use std::{process::ExitCode, sync::LazyLock};

pub(crate) use libtest_mimic::Trial as Test;

#[derive(Parser)]
pub(crate) struct Options {
    #[command(flatten)]
    pub(crate) harness: libtest_mimic::Arguments,
    more_filters: Vec<String>,
    /// The same as --nocapture
    #[arg(long)]
    no_capture: bool,
}

pub(crate) static OPTIONS: LazyLock<Options> = LazyLock::new(Options::parse);

impl Options {
    pub(crate) fn filters(&self) -> impl Iterator<Item = &String> {
        self.harness.filter.iter().chain(&self.more_filters)
    }

    pub(crate) fn matches(&self, test: &str, filter: &str) -> bool {
        if self.harness.exact { test == filter } else { folded(test).contains(&folded(filter)) }
    }

    /// Whether a filter is the problem's name, or starts with it.
    pub(crate) fn names(&self, problem: &str) -> bool {
        let start = folded(problem) + "_";
        self.filters().any(|filter| (folded(filter) + "_").starts_with(&start))
    }

    pub(crate) fn selects(&self, test: &str) -> bool {
        if self.harness.skip.iter().any(|filter| self.matches(test, filter)) {
            return false;
        }
        self.harness.filter.is_none() || self.filters().any(|filter| self.matches(test, filter))
    }
}

fn folded(name: &str) -> String {
    name.replace(|c: char| !c.is_alphanumeric(), "_")
}

pub(crate) fn test(name: &str, body: impl FnOnce() -> Result<()> + Send + 'static) -> Test {
    Test::test(name, || body().map_err(|error| with_short_paths(&error).into()))
}

/// A test runs in its crate's folder, but its reader is at the top of the workspace.
fn with_short_paths(error: &anyhow::Error) -> String {
    let root = WORKSPACE.folders.root.join("");
    format!("{error:#}").replace(&*root.to_string_lossy(), "")
}

pub(crate) fn run(tests: Vec<Test>) -> ExitCode {
    // libtest-mimic knows one plain filter, so it is told exactly which tests to skip instead.
    let unselected = tests.iter().map(Test::name).filter(|name| !OPTIONS.selects(name));
    let mut arguments = OPTIONS.harness.clone();
    arguments.filter = None;
    arguments.exact = true;
    arguments.skip = unselected.map(String::from).collect();
    if arguments.test_threads.is_none()
        && let Ok(threads) = std::env::var("RUST_TEST_THREADS")
    {
        arguments.test_threads = threads.parse().ok();
    }
    libtest_mimic::run(&arguments, tests).exit_code()
}
