//! Where a problem's random inputs and their answers come from: its own programs, or our models.

use crate::run::helper_output;
use crate::terminal::shown;
use anyhow::{Context, Result, ensure};
use judge_core::program::Program;
use judge_core::text::{as_clean_file, preview};
use judge_core::{settings::Settings, source, workspace::Problem};
use judge_reference::{Reference, Rng};
use std::path::PathBuf;

pub const HOW_TO_ADD: &str = r#"Add these to [package.metadata.judge], or pass the flags of the same names:
    generator = "gen.py"              # called as: generator SEED SIZE, with SIZE from 1 to 64; prints one input
    reference = "src/bin/brute.rs"    # reads an input, prints the answer; not needed with a checker"#;

pub struct Model {
    /// It can validate an input, and so edit one. The problem's own programs go before it.
    pub built_in: Option<&'static dyn Reference>,
    generator: Option<Helper>,
    reference: Option<Helper>,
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
    pub fn new(problem: &Problem, settings: &Settings) -> Result<Model> {
        let helper = |role, file: &Option<PathBuf>| {
            let build = |file: &PathBuf| {
                anyhow::Ok(Helper {
                    name: shown(file),
                    program: source::helper(role, file, Some(problem))?,
                })
            };
            file.as_ref().map(build).transpose()
        };
        Ok(Model {
            built_in: judge_reference::find(&problem.name),
            generator: helper("generator", &settings.generator)?,
            reference: helper("reference", &settings.reference)?,
        })
    }

    pub fn has_inputs(&self) -> bool {
        self.built_in.is_some() || self.generator.is_some()
    }

    pub fn has_answers(&self) -> bool {
        self.built_in.is_some() || self.reference.is_some()
    }

    pub fn generate(&self, rng: &mut Rng, size: u32) -> Result<Sample> {
        let Some(Helper { name, program }) = &self.generator else {
            let input = self.built_in.context("there is no generator")?.random(rng, size);
            return Ok(Sample { input, size, origin: None });
        };
        // It fits the `int` of any language.
        let seed = rng.u32(1..1 << 31);
        let print = || {
            let program = program.clone().with_args([seed, size].map(|arg| arg.to_string()));
            let input = String::from_utf8(as_clean_file(&helper_output(&program, b"")?).into())?;
            ensure!(!input.is_empty(), "it printed nothing");
            let is_valid = self.built_in.is_none_or(|model| model.within_statement(&input));
            ensure!(is_valid, "it printed an invalid input:\n{}", preview(input.as_bytes()));
            Ok(input)
        };
        let input = print()
            .with_context(|| format!("the generator {name} failed on seed {seed}, size {size}"))?;
        Ok(Sample { input, size, origin: Some(format!("{name} with seed {seed}, size {size}")) })
    }

    /// With no reference, a checker gets an empty answer.
    pub fn answer(&self, sample: &Sample) -> Result<Vec<u8>> {
        match (&self.reference, self.built_in) {
            (Some(Helper { name, program }), _) => {
                let answer = helper_output(program, sample.input.as_bytes());
                answer.with_context(|| {
                    format!("the reference {name} failed on {}", sample.describe())
                })
            }
            (None, Some(model)) => Ok(model.answer(&sample.input)?.into()),
            (None, None) => Ok(Vec::new()),
        }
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
