//! A problem's metadata: the keys of `[package.metadata.judge]`.

use crate::compare::Comparison;
use crate::program::{Limits, MB};
use crate::text::one_line;
use crate::text::tell;
use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// REFERENCE.md has a table of these keys. A key's default is that of its type.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub struct Settings {
    pub title: String,
    #[serde(default)]
    pub url: String,
    pub time_limit_ms: u64,
    pub memory_limit_mb: u64,
    #[serde(default)]
    pub submit: BTreeMap<String, Submit>,
    #[serde(flatten)]
    pub comparison: Comparison,
    pub checker: Option<PathBuf>,
    /// `None` means that the checker does.
    pub needs_answer: Option<bool>,
    pub interactor: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub reference: Option<PathBuf>,
    pub provided: Option<Vec<String>>,
    #[serde(default)]
    pub unsolved: bool,
}

/// Which of a problem's two files a judge takes.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Submit {
    /// The bundle.
    Rust,
    /// The twin.
    C,
}

impl Settings {
    /// For a problem whose limits nobody has given.
    pub fn usual(title: &str) -> Settings {
        let title = title.into();
        Settings { title, time_limit_ms: 2000, memory_limit_mb: 256, ..Settings::default() }
    }

    /// The table of the crate in `folder`. A key that is like none of ours gets a warning.
    pub(crate) fn read(table: &Value, folder: &Path, place: &str) -> Result<Settings> {
        if let Some(table) = table.as_object() {
            for key in table.keys() {
                check_key(key, place)?;
            }
        }
        let mut settings = Settings::deserialize(table)?;
        for path in settings.helpers() {
            *path = folder.join(&path);
        }
        settings.validate()?;
        Ok(settings)
    }

    /// The files of the programs that it names.
    pub fn helpers(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let Settings { checker, interactor, generator, reference, .. } = self;
        [checker, interactor, generator, reference].into_iter().flatten()
    }

    /// Whether it names a checker or an interactor, which may be able to do without an answer.
    pub fn has_custom_judge(&self) -> bool {
        self.checker.is_some() || self.interactor.is_some()
    }

    /// The keys of `submit` that take this file, each safe to print.
    pub fn judges_that_take(&self, file: Submit) -> Vec<String> {
        let mut judges = Vec::new();
        for (judge, &kind) in &self.submit {
            if kind == file {
                judges.push(one_line(judge));
            }
        }
        judges
    }

    /// Refuses values that make no sense.
    pub fn validate(&self) -> Result<()> {
        ensure!(self.time_limit_ms > 0 && self.memory_limit_mb > 0, "limits must be above 0");
        let Comparison { tolerance, ignore_case, .. } = self.comparison;
        if let Some(tolerance) = tolerance {
            let rule = "a tolerance is 0 or more and below 1, such as 1e-6";
            ensure!((0.0..1.0).contains(&tolerance), "{rule}, not {tolerance}");
        }
        if self.checker.is_some() {
            ensure!(tolerance.is_none(), "a checker decides alone: drop it or the tolerance");
            ensure!(!ignore_case, "a checker decides alone: drop it or ignore-case");
        } else if self.needs_answer == Some(false) {
            bail!("only a checker can do without the answer, and none is named");
        }
        Ok(())
    }

    /// The limits that it states.
    pub fn limits(&self) -> Limits {
        let memory = self.memory_limit_mb.saturating_mul(MB);
        Limits { time: Duration::from_millis(self.time_limit_ms), memory }
    }
}

/// A misspelling of one of our keys is an error, and any other unknown key gets a warning.
fn check_key(key: &str, place: &str) -> Result<()> {
    let defaults = serde_json::to_value(Settings::default())?;
    let defaults = BTreeMap::<String, Value>::deserialize(defaults)?;
    let known: Vec<&str> = defaults.keys().map(String::as_str).collect();
    if known.contains(&key) {
        return Ok(());
    }
    let folded = key.to_lowercase().replace('_', "-");
    for meant in &known {
        let typos_allowed = (meant.len() / 4).max(1);
        if strsim::osa_distance(&folded, meant) <= typos_allowed {
            bail!("unknown key {key:?}; did you mean {meant:?}?");
        }
    }
    tell!("warning: unknown key {key:?} of {place}; the keys are {}", known.join(", "));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;
    use serde_json::json;

    #[rstest]
    #[case("tolerence", json!(1e-6), "did you mean \"tolerance\"?")]
    #[case("ignore_case", json!(true), "did you mean \"ignore-case\"?")]
    #[case("chekcer", json!("a.c"), "did you mean \"checker\"?")]
    #[case("Compare", json!("lines"), "did you mean \"compare\"?")]
    #[case("tolerance", json!(1e6), "such as 1e-6, not 1000000")]
    #[case("tolerance", json!(1), "such as 1e-6, not 1")]
    #[case("needs-answer", json!(false), "none is named")]
    #[case("time-limit-ms", json!(0), "above 0")]
    fn a_wrong_key_is_an_error(#[case] key: &str, #[case] value: Value, #[case] says: &str) {
        let mut table =
            json!({ "title": "", "time-limit-ms": 1, "memory-limit-mb": 1, "tags": [] });
        assert!(Settings::read(&table, Path::new(""), "").is_ok());
        table[key] = value;
        let error = Settings::read(&table, Path::new(""), "").err().unwrap().to_string();
        assert!(error.contains(says), "{error}");
    }
}
