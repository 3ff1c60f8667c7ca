//! libtest-mimic, with several filters, in which `-`, `_` and `/` match alike.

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
        self.filters().any(|filter| (folded(filter) + "_").starts_with(&(folded(problem) + "_")))
    }

    pub(crate) fn selects(&self, test: &str) -> bool {
        let matches = |filter: &String| self.matches(test, filter);
        (self.harness.filter.is_none() || self.filters().any(matches))
            && !self.harness.skip.iter().any(matches)
    }
}

fn folded(name: &str) -> String {
    name.replace(|c: char| !c.is_alphanumeric(), "_")
}

pub(crate) fn test(name: &str, body: impl FnOnce() -> Result<()> + Send + 'static) -> Test {
    Test::test(name, || body().map_err(|error| format!("{error:#}").into()))
}

pub(crate) fn run(tests: Vec<Test>) -> ExitCode {
    let skip = tests.iter().map(Test::name).filter(|name| !OPTIONS.selects(name));
    let mut arguments = OPTIONS.harness.clone();
    (arguments.filter, arguments.exact, arguments.skip) =
        (None, true, skip.map(Into::into).collect());
    let threads = || std::env::var("RUST_TEST_THREADS").ok()?.parse().ok();
    arguments.test_threads = arguments.test_threads.or_else(threads);
    libtest_mimic::run(&arguments, tests).exit_code()
}
