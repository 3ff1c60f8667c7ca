//! Replays the case folders against our five binaries, byte for byte. No verdict of the tool's takes
//! part, so this is a second opinion on it. Cases in other layouts are left to `forms.rs`.

use judge_tests::{binary, run, text_of};
use predicates::prelude::*;
use rstest::rstest;
use std::{fs, path::PathBuf};

#[rstest]
fn passes_its_cases(
    #[values("uva101-blocks", "wiki3145", "hdu-hanoi8", "hdu2175", "hdu2511")] problem: &str,
    #[values(".", "lenient", "invalid")] folder: &str,
) {
    let files = fs::read_dir(format!("../../judge-cases/{problem}/{folder}")).unwrap();
    let mut inputs: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    let has = |input: &PathBuf, extension| input.with_extension(extension).exists();
    inputs.retain(|file| file.with_extension("in") == *file && !has(file, "ans"));
    inputs.retain(|input| has(input, "out") || has(input, "err"));
    assert!(!inputs.is_empty());

    for input in inputs {
        let stdin = if folder == "." { text_of(&input).into() } else { fs::read(&input).unwrap() };
        run(&binary(problem), stdin)
            .append_context("case", input.display().to_string())
            .code(predicate::eq(i32::from(folder == "invalid")))
            .stdout(predicate::str::diff(text_of(&input.with_extension("out"))))
            .stderr(predicate::str::diff(text_of(&input.with_extension("err"))));
    }
}
