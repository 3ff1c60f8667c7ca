//! A problem's generator, reference and model, which let the tool try a program on new inputs.

use crate::inputs::{Generator, model_of};
use crate::reference::Reference;
use anyhow::Result;
use judge_core::{Judge, Problem};
use judge_reference::Model;
use std::path::{Path, PathBuf};

pub(crate) const HOW_TO_ADD_A_GENERATOR: &str = "Put gen.py in the crate, or gen.* in another \
    language, or pass --generator. It is called as `gen SEED SIZE`, and prints one input.";
pub(crate) const HOW_TO_ADD_A_REFERENCE: &str = "Put brute.py in the crate, or brute.* in another \
    language, or pass --reference. It reads an input and prints the answer.";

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
    pub model: Option<&'static dyn Model>,
    pub generator: Option<Generator>,
    pub reference: Option<Reference>,
}

impl Helpers {
    /// `tested` is the source of the program that they are for.
    pub(crate) fn new(
        files: &HelperFiles,
        problem: Option<&Problem>,
        judge: &Judge,
        tested: Option<&Path>,
    ) -> Result<Helpers> {
        Ok(Helpers {
            model: model_of(problem),
            generator: Generator::new(files.generator.as_deref(), problem)?,
            reference: Reference::new(files.reference.as_deref(), problem, judge, tested)?,
        })
    }
}
