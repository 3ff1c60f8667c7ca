//! The workspace and the judge, as tests have them.

use anyhow::{Result, ensure};
use judge_core::{Judge, Problem, Program, Workspace, cases::Case, job::unmeasured, text::shown};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

/// Long enough for a busy machine. It catches hangs and measures nothing.
pub const TIME_OUT: Duration = Duration::from_secs(10);

/// The workspace in which the test runs, wherever it was compiled.
pub static WORKSPACE: LazyLock<Workspace> = LazyLock::new(|| {
    let mut workspace = Workspace::open(Path::new(".")).expect("the workspace should load");
    let folders = &mut workspace.folders;
    // A relative CARGO_TARGET_DIR starts from the user's folder, and a test runs in its crate's.
    if folders.build == folders.target
        && let Some(folder) = folder_of_this_build()
    {
        folders.build = folder.clone();
        folders.target = folder;
    }
    // Nothing tidies up after Ctrl-C in a test, so what is left should lie where `cargo clean` goes.
    let temporary = folders.target.join("tmp");
    fs_err::create_dir_all(&temporary).expect("the target folder should be writable");
    let _ = tempfile::env::override_temp_dir(&temporary);
    workspace
});

/// The target folder that holds this test program. Cargo marks it with a file.
fn folder_of_this_build() -> Option<PathBuf> {
    let program = std::env::current_exe().ok()?;
    let folder = program.ancestors().find(|folder| folder.join(".rustc_info.json").exists())?;
    Some(folder.into())
}

/// The judge of `cargo judge test`, except that it measures neither time nor memory.
pub fn judge_of(problem: &Problem) -> Result<Judge> {
    let mut judge = Judge::new(&problem.settings, Some(problem), unmeasured)?;
    // Only the clock stops a program here, and the other tests keep the machine busy.
    judge.limits.time = judge.limits.time.max(TIME_OUT / 5);
    Ok(judge)
}

/// An error, saying why, unless `program` passes `case`. Only a verdict starts with the `complaint`,
/// since any other error is a fault of the set-up.
pub fn ensure_passes(judge: &Judge, program: &Program, case: &Case, complaint: &str) -> Result<()> {
    let trial = judge.case(program, case)?;
    let input = shown(&case.input);
    ensure!(trial.passed(), "{complaint}: {:?} on {input}:\n{}", trial.verdict, trial.detail());
    Ok(())
}
