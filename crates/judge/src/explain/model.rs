//! Where a problem's random inputs and their answers come from: its own programs, or our models.

use crate::run::helper_output;
use crate::terminal::shown;
use anyhow::{Context, Result, ensure};
use judge_core::program::Program;
use judge_core::text::{as_clean_file, preview};
use judge_core::{settings::Settings, source, workspace::Problem};
use judge_reference::{FULL_SIZE, Reference, Rng};
use std::path::PathBuf;

pub const HOW_TO_ADD: &str = r#"Add these to [package.metadata.judge], or pass the flags of the same names:
    generator = "gen.py"              # called as: generator SEED SIZE, with SIZE from 1 to 64; prints one input
    reference = "src/bin/brute.rs"    # reads an input, prints the answer; not needed with a checker"#;

#[derive(Default)]
pub struct Model {
    /// Our own knowledge of the problem, which can validate an input, and so edit and draw one.
    pub built_in: Option<&'static dyn Reference>,
    inputs: Option<Supplier>,
    answers: Option<Supplier>,
}

/// What makes the inputs, or the answers.
enum Supplier {
    BuiltIn(&'static dyn Reference),
    Program(Helper),
}

struct Helper {
    name: String,
    program: Program,
}

#[derive(Clone)]
pub struct Sample {
    pub input: String,
    /// The size that was asked for.
    pub size: u32,
    /// The call that printed it, if a generator of the problem's own did.
    pub origin: Option<String>,
}

impl Model {
    /// The problem's own programs go before a model of ours.
    pub fn new(problem: &Problem, settings: &Settings) -> Result<Model> {
        let built_in = judge_reference::find(&problem.name);
        let supplier = |role, file: &Option<PathBuf>| {
            let Some(file) = file else { return anyhow::Ok(built_in.map(Supplier::BuiltIn)) };
            let program = source::helper(role, file, Some(problem))?;
            Ok(Some(Supplier::Program(Helper { name: shown(file), program })))
        };
        let inputs = supplier("generator", &settings.generator)?;
        Ok(Model { built_in, inputs, answers: supplier("reference", &settings.reference)? })
    }

    pub fn has_inputs(&self) -> bool {
        self.inputs.is_some()
    }

    pub fn has_answers(&self) -> bool {
        self.answers.is_some()
    }

    pub fn generate(&self, rng: &mut Rng, size: u32) -> Result<Sample> {
        match self.inputs.as_ref().context("there is no generator")? {
            Supplier::BuiltIn(it) => Ok(Sample { input: it.random(rng, size), size, origin: None }),
            // The seed fits the `int` of any language.
            Supplier::Program(it) => it.generate(rng.u32(1..1 << 31), size, self.built_in),
        }
    }

    /// An input a step larger than this one, if there is any.
    pub fn larger(&self, sample: &Sample) -> Result<Option<Sample>> {
        if let Some(reference) = self.built_in {
            let input = reference.larger(&sample.input).filter(|it| reference.within_statement(it));
            return Ok(input.map(|input| Sample { input, size: sample.size, origin: None }));
        }
        let size = FULL_SIZE.min(sample.size + sample.size.div_ceil(8));
        (size > sample.size).then(|| self.generate(&mut Rng::with_seed(1), size)).transpose()
    }

    /// With no reference, a checker gets an empty answer.
    pub fn answer(&self, sample: &Sample) -> Result<Vec<u8>> {
        match &self.answers {
            Some(Supplier::BuiltIn(it)) => Ok(it.answer(&sample.input)?.into()),
            Some(Supplier::Program(Helper { name, program })) => {
                helper_output(program, sample.input.as_bytes()).with_context(|| {
                    format!("the reference {name} failed on {}", sample.describe())
                })
            }
            None => Ok(Vec::new()),
        }
    }
}

impl Helper {
    fn generate(&self, seed: u32, size: u32, validator: Option<&dyn Reference>) -> Result<Sample> {
        let Helper { name, program } = self;
        let print = || {
            let program = program.clone().with_args([seed, size].map(|arg| arg.to_string()));
            let input = String::from_utf8(as_clean_file(&helper_output(&program, b"")?).into())?;
            ensure!(!input.is_empty(), "it printed nothing");
            let is_valid = validator.is_none_or(|it| it.within_statement(&input));
            ensure!(is_valid, "it printed an invalid input:\n{}", preview(input.as_bytes()));
            Ok(input)
        };
        let input = print()
            .with_context(|| format!("the generator {name} failed on seed {seed}, size {size}"))?;
        Ok(Sample { input, size, origin: Some(format!("{name} with seed {seed}, size {size}")) })
    }
}

impl Sample {
    pub fn describe(&self) -> String {
        match &self.origin {
            Some(origin) => format!("the input from {origin}"),
            None => format!("this input:\n{}\n", preview(self.input.as_bytes())),
        }
    }
}
