//! Whatever a problem has for trying a program on new inputs.

use crate::inputs::{Generator, Model, model_of};
use crate::reference::Reference;
use anyhow::Result;
use judge_core::{Judge, Problem};
use std::path::PathBuf;

pub(crate) const HOW_TO_ADD: &str = r#"Put these files in the crate, in any language, or name others in its metadata or by flags:
    generator = "gen.py"              # called as: generator SEED SIZE, with SIZE from 1 to 64; prints one input
    reference = "src/bin/brute.rs"    # reads an input, prints the answer; not needed with a checker"#;

/// Files that take the place of the problem's own.
#[derive(clap::Args, Clone, Default)]
pub(crate) struct HelperFiles {
    /// A source file or program that prints an input, called as `generator SEED SIZE`
    #[arg(long, value_name = "FILE")]
    pub generator: Option<PathBuf>,
    /// A source file or program that reads an input and prints the answer
    #[arg(long, value_name = "FILE")]
    pub reference: Option<PathBuf>,
}

#[derive(Default)]
pub(crate) struct Helpers {
    pub model: Option<Model>,
    pub generator: Option<Generator>,
    pub reference: Option<Reference>,
}

impl Helpers {
    pub(crate) fn new(
        files: &HelperFiles,
        problem: Option<&Problem>,
        judge: &Judge,
    ) -> Result<Helpers> {
        Ok(Helpers {
            model: model_of(problem),
            generator: Generator::new(files.generator.as_deref(), problem)?,
            reference: Reference::new(files.reference.as_deref(), problem, judge)?,
        })
    }
}
