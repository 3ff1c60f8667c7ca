//! Building our solutions and their twins, and checking what they print.

use crate::time_out::assert_or_time_out;
use assert_cmd::assert::Assert;
use judge_core::cases::{Folder, scan};
use judge_core::text::{as_clean_file, excerpt};
use judge_core::{Comparison, Source};
use judge_replay::WORKSPACE;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// The problems that ship with the repository. Each must keep its reference, its other forms and
/// its mistakes, which are optional for any other, and none can be parked.
pub const OUR_FIVE: [&str; 5] = ["hdu-hanoi8", "hdu2175", "hdu2511", "uva101-blocks", "wiki3145"];

/// One of our source files, built. It is displayed as the path of that file.
#[derive(Clone)]
pub struct Program {
    source: String,
    pub executable: PathBuf,
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.source)
    }
}

impl Program {
    /// The problem's binary, which `cargo test` does not build for another package's tests. It has
    /// overflow checks: ours must not overflow, even where that is harmless.
    pub fn solution(problem: &str) -> Program {
        Program::built_once(format!("crates/{problem}/src/main.rs"), || {
            let problem = WORKSPACE.problem(problem).unwrap();
            let mut source = Source::solution(&problem).unwrap();
            source.is_debug = true;
            let built = source.program().unwrap();
            // The build's own folder goes when `built` is dropped.
            let kept = kept_folder().join(built.path().file_name().unwrap());
            fs_err::rename(built.path(), &kept).unwrap();
            kept
        })
    }

    /// The problem's `twin.c`, compiled alone.
    pub fn twin(problem: &str) -> Program {
        let file = format!("crates/{problem}/twin.c");
        Program::built_once(file.clone(), || {
            let saved = fs_err::read(WORKSPACE.folders.root.join(file)).unwrap();
            let text = as_clean_file(&saved);
            let source = Source::alone(Path::new("twin.c"), &text, None);
            source.kept_in(&kept_folder()).unwrap()
        })
    }

    fn built_once(source: String, build: impl FnOnce() -> PathBuf) -> Program {
        static BUILT: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());
        // A build that has failed must not fail the tests of other problems.
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        let executable = built.entry(source.clone()).or_insert_with(build).clone();
        Program { source, executable }
    }

    /// Runs it to its end, and panics if it has none.
    #[track_caller]
    pub fn run(&self, input: impl AsRef<[u8]>) -> Assert {
        let input = input.as_ref();
        match assert_or_time_out(&self.executable, input) {
            Ok(run) => run.append_context("program", self.to_string()),
            Err(reason) => self.fail(input, &reason),
        }
    }

    /// What it prints for an input that it must take without complaint.
    #[track_caller]
    pub fn answer(&self, input: &str) -> String {
        let run = self.run(input);
        let output = run.get_output();
        if !output.status.success() || !output.stderr.is_empty() {
            let stderr = String::from_utf8_lossy(&output.stderr);
            self.fail(input.as_bytes(), &format!("it ends with {}\n{stderr}", output.status));
        }
        String::from_utf8_lossy(&output.stdout).into()
    }

    #[track_caller]
    pub fn assert_answers(&self, input: &str, expected: &str) {
        let found = self.answer(input);
        if let Some(difference) = first_difference(expected.as_bytes(), found.as_bytes()) {
            self.fail(input.as_bytes(), &format!("it differs at {difference}"));
        }
    }

    #[track_caller]
    fn fail(&self, input: &[u8], reason: &str) -> ! {
        panic!("{self} fails on this input:\n{}\n{reason}", excerpt(input, 10, None))
    }
}

fn kept_folder() -> PathBuf {
    let folder = WORKSPACE.folders.target.join("tmp/our-five");
    fs_err::create_dir_all(&folder).unwrap();
    folder
}

/// The files in and below `judge-cases/PROBLEM`, paired up as cases.
pub fn cases_of(problem: &str) -> Folder {
    scan(&WORKSPACE.cases_of(problem), false).unwrap()
}

/// The line and column at which two texts first differ, with both lines.
pub fn first_difference(expected: &[u8], found: &[u8]) -> Option<String> {
    let difference = Comparison::default().difference(expected, found)?;
    Some(difference.detail)
}
