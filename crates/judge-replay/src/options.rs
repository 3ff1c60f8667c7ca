//! The options of Rust's test harness. libtest-mimic would read most of them, but building its
//! clap would add a quarter to the wait for a first verdict.

use anyhow::{Context, Result, ensure};
use std::num::NonZero;

/// These change nothing here: no output is captured, and none has colour.
const FLAGS_TO_PASS: [&str; 5] =
    ["--nocapture", "--no-capture", "--show-output", "--test", "--include-ignored"];
const VALUES_TO_PASS: [&str; 3] = ["--color", "--logfile", "-Z"];

#[derive(Default)]
pub(crate) struct Options {
    pub filters: Vec<String>,
    pub skipped: Vec<String>,
    pub is_exact: bool,
    pub is_listing: bool,
    pub wants_only_ignored: bool,
    /// `terse`, `json`, or else as `pretty`.
    pub format: String,
    pub threads: Option<NonZero<usize>>,
}

impl Options {
    pub fn read() -> Result<Options> {
        let threads = std::env::var("RUST_TEST_THREADS").ok().and_then(|it| it.parse().ok());
        let mut options = Options { threads, ..Options::default() };
        let mut args = std::env::args_os().skip(1).map(|arg| arg.display().to_string());
        while let Some(arg) = args.next() {
            let (name, attached) = arg.split_once('=').map_or((&*arg, None), |(a, b)| (a, Some(b)));
            let mut value = || {
                let value = attached.map(String::from).or_else(|| args.next());
                value.with_context(|| format!("{name} needs a value"))
            };
            match name {
                "--exact" => options.is_exact = true,
                "--list" => options.is_listing = true,
                "--ignored" | "--bench" => options.wants_only_ignored = true,
                "--quiet" | "-q" => options.format = "terse".into(),
                "--format" => options.format = value()?,
                "--skip" => options.skipped.push(value()?),
                "--test-threads" => options.threads = Some(value()?.parse().context(arg.clone())?),
                _ if VALUES_TO_PASS.contains(&name) => drop(value()?),
                _ if FLAGS_TO_PASS.contains(&name) || name.starts_with("-Z") => {}
                _ => {
                    ensure!(!name.starts_with('-'), "unknown option {arg}");
                    options.filters.push(arg);
                }
            }
        }
        Ok(options)
    }

    pub fn matches(&self, test: &str, filter: &str) -> bool {
        if self.is_exact { test == filter } else { folded(test).contains(&folded(filter)) }
    }

    pub fn selects(&self, test: &str) -> bool {
        let matches_any = |filters: &[String]| filters.iter().any(|it| self.matches(test, it));
        (self.filters.is_empty() || matches_any(&self.filters)) && !matches_any(&self.skipped)
    }

    /// Whether a filter is the problem's name, or starts with it.
    pub fn names(&self, problem: &str) -> bool {
        self.filters
            .iter()
            .any(|filter| (folded(filter) + "_").starts_with(&(folded(problem) + "_")))
    }
}

/// In a filter, `-`, `_` and `/` match alike.
fn folded(name: &str) -> String {
    name.replace(|c: char| !c.is_alphanumeric(), "_")
}
