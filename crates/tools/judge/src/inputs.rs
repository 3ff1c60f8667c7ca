//! Inputs that are not stored cases, and the generator that makes them.

use crate::run::measured;
use anyhow::{Context, Result, bail, ensure};
use judge_core::text::{as_clean_file, preview};
use judge_core::{Helper, Problem};
use judge_reference::{FULL_SIZE, Model, Rng};
use std::path::Path;

/// Above its full size, a model makes an input with that many commands or queries.
pub(crate) const LARGEST_WORKLOAD: u32 = 10_000_000;

pub(crate) fn model_of(problem: Option<&Problem>) -> Option<&'static dyn Model> {
    judge_reference::find(&problem?.name)
}

/// An input that a program is tried on.
#[derive(Clone)]
pub(crate) struct Input {
    pub text: String,
    /// The SIZE that was asked for.
    pub size: u32,
    /// The call that printed it, if a generator of the problem's own did.
    pub origin: Option<String>,
}

impl Input {
    /// One that no generator has printed.
    pub(crate) fn new(text: String) -> Input {
        Input { text, size: FULL_SIZE, origin: None }
    }

    /// The contents of the file called `name`, however it was saved.
    pub(crate) fn from_saved(saved: &[u8], name: &str) -> Result<Input> {
        match String::from_utf8(as_clean_file(saved).into()) {
            Ok(text) => Ok(Input::new(text)),
            Err(_) => bail!("{name} is not UTF-8 text; save it as UTF-8"),
        }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        self.text.as_bytes()
    }

    /// Whether it fits a row of a table.
    pub(crate) fn is_short(&self) -> bool {
        self.text.len() <= 60
    }

    pub(crate) fn describe(&self) -> String {
        match &self.origin {
            Some(origin) => format!("the input from {origin}"),
            None => format!("this input:\n{}\n", preview(self.bytes())),
        }
    }
}

/// A source of random inputs.
pub(crate) enum Generator {
    Model(&'static dyn Model),
    /// It is called as `generator SEED SIZE`. If there is a model, that validates what it prints.
    Program(Helper, Option<&'static dyn Model>),
}

impl Generator {
    /// The program in `file`, or else the problem's own, or else our model of the problem.
    pub(crate) fn new(file: Option<&Path>, problem: Option<&Problem>) -> Result<Option<Generator>> {
        let file = match (file, problem) {
            (None, Some(problem)) => problem.generator()?,
            _ => file.map(Path::to_owned),
        };
        let model = model_of(problem);
        match Helper::new("generator", file.as_deref(), problem, measured)? {
            Some(helper) => Ok(Some(Generator::Program(helper, model))),
            None => Ok(model.map(Generator::Model)),
        }
    }

    pub(crate) fn generate(&self, rng: &mut Rng, size: u32) -> Result<Input> {
        match self {
            Generator::Model(model) if size <= FULL_SIZE => {
                Ok(Input { text: model.random(rng, size), size, origin: None })
            }
            Generator::Model(model) => {
                ensure!(
                    size <= LARGEST_WORKLOAD,
                    "our own generators stop at size {LARGEST_WORKLOAD}"
                );
                Ok(Input { text: model.workload(rng, size as usize), size, origin: None })
            }
            Generator::Program(helper, model) => {
                // The seed fits the `int` of any language.
                let seed = rng.u32(1..1 << 31);
                let name = &helper.name;
                let text = print_input(helper, *model, seed, size).with_context(|| {
                    format!("the generator {name} failed on seed {seed}, size {size}")
                })?;
                let origin = format!("{name} with seed {seed}, size {size}");
                Ok(Input { text, size, origin: Some(origin) })
            }
        }
    }
}

fn print_input(
    generator: &Helper,
    model: Option<&dyn Model>,
    seed: u32,
    size: u32,
) -> Result<String> {
    let run = generator.run_to_success(&[seed.to_string(), size.to_string()], b"")?;
    let text = String::from_utf8(as_clean_file(&run.stdout).into())?;
    ensure!(!text.is_empty(), "it printed nothing");
    if let Some(model) = model
        && !model.within_statement(&text)
    {
        bail!("it printed an invalid input:\n{}", preview(text.as_bytes()));
    }
    Ok(text)
}
