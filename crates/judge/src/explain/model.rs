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
    /// What we know of one of our five: how to validate an input, and so to edit and draw one. It
    /// also stands in for a generator or a reference that the problem does not name.
    pub format: Option<&'static dyn Reference>,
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
            let Some(file) = file else { return anyhow::Ok(None) };
            Ok(Some(Helper {
                name: shown(file),
                program: source::helper(role, file, Some(problem))?,
            }))
        };
        Ok(Model {
            format: judge_reference::find(&problem.name),
            generator: helper("generator", &settings.generator)?,
            reference: helper("reference", &settings.reference)?,
        })
    }

    pub fn has_inputs(&self) -> bool {
        self.generator.is_some() || self.format.is_some()
    }

    pub fn has_answers(&self) -> bool {
        self.reference.is_some() || self.format.is_some()
    }

    pub fn generate(&self, rng: &mut Rng, size: u32) -> Result<Sample> {
        let Some(Helper { name, program }) = &self.generator else {
            let input = self.format.context("there is no generator")?.random(rng, size);
            return Ok(Sample { input, size, origin: None });
        };
        // The seed fits the `int` of any language.
        let seed = rng.u32(1..1 << 31);
        let print = || {
            let program = program.clone().with_args([seed, size].map(|arg| arg.to_string()));
            let input = String::from_utf8(as_clean_file(&helper_output(&program, b"")?).into())?;
            ensure!(!input.is_empty(), "it printed nothing");
            let is_valid = self.format.is_none_or(|it| it.within_statement(&input));
            ensure!(is_valid, "it printed an invalid input:\n{}", preview(input.as_bytes()));
            Ok(input)
        };
        let input = print()
            .with_context(|| format!("the generator {name} failed on seed {seed}, size {size}"))?;
        Ok(Sample { input, size, origin: Some(format!("{name} with seed {seed}, size {size}")) })
    }

    /// An input a step larger than this one, if there is any.
    pub fn larger(&self, sample: &Sample) -> Result<Option<Sample>> {
        if let Some(format) = self.format {
            return Ok(format
                .larger(&sample.input)
                .filter(|it| format.within_statement(it))
                .map(Sample::of));
        }
        let size = FULL_SIZE.min(sample.size + sample.size.div_ceil(8));
        (size > sample.size).then(|| self.generate(&mut Rng::with_seed(1), size)).transpose()
    }

    /// With no reference, a checker gets an empty answer.
    pub fn answer(&self, sample: &Sample) -> Result<Vec<u8>> {
        let Some(Helper { name, program }) = &self.reference else {
            return Ok(self
                .format
                .map(|it| it.answer(&sample.input))
                .transpose()?
                .unwrap_or_default()
                .into());
        };
        helper_output(program, sample.input.as_bytes())
            .with_context(|| format!("the reference {name} failed on {}", sample.describe()))
    }
}

impl Sample {
    /// An input that no generator has printed.
    pub fn of(input: String) -> Sample {
        Sample { input, size: FULL_SIZE, origin: None }
    }

    /// Whether it fits a row of a table.
    pub fn is_short(&self) -> bool {
        self.input.len() <= 60
    }

    pub fn describe(&self) -> String {
        match &self.origin {
            Some(origin) => format!("the input from {origin}"),
            None => format!("this input:\n{}\n", preview(self.input.as_bytes())),
        }
    }
}
